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

  boolean matches(String name);

  default boolean matchesAll() {
    return false;
  }
}
