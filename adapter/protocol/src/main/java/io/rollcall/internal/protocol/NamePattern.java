package io.rollcall.internal.protocol;

/** Matches one part of a table's name, in any case. */
interface NamePattern {
  NamePattern ANY =
      new NamePattern() {
        @Override
        public boolean matches(String name) {
          return true;
        }

        @Override
        public boolean matchesAll() {
          return true;
        }
      };

  static NamePattern exactly(String literal) {
    String folded = Names.fold(literal);
    return name -> name.equals(folded) || Names.fold(name).equals(folded);
  }

  /** Folding can change a name's length, as from ß to ss, so both forms are tried. */
  static NamePattern of(Wildcard wildcard) {
    return wildcard.symbols().allMatch(symbol -> symbol == Wildcard.ANY_RUN)
        ? ANY
        : name -> wildcard.matches(name) || wildcard.matches(Names.fold(name));
  }

  boolean matches(String name);

  default boolean matchesAll() {
    return false;
  }
}
