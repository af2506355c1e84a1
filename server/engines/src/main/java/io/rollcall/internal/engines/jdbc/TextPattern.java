package io.rollcall.internal.engines.jdbc;

import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.protocol.Wildcard;

/** A pattern of literal characters and the two wildcards, in the spellings of LIKE and GLOB. */
record TextPattern(String asLike, String asGlob) {
  private static final int MAX_LENGTH = 1000;
  private static final TextPattern ANY_RUN = new TextPattern("%", "*");
  private static final TextPattern ANY_ONE = new TextPattern("_", "?");

  /** An empty escape means that there is none. A malformed pattern is for us to refuse. */
  static TextPattern ofLike(String like, String escape) {
    NotExact.unless(like.length() <= MAX_LENGTH);
    try {
      return Wildcard.like(like, escape)
          .symbols()
          .mapToObj(
              symbol ->
                  switch (symbol) {
                    case Wildcard.ANY_RUN -> ANY_RUN;
                    case Wildcard.ANY_ONE -> ANY_ONE;
                    default -> literal(Character.toString(symbol));
                  })
          .reduce(literal(""), TextPattern::then);
    } catch (RollcallException malformed) {
      throw new NotExact();
    }
  }

  static TextPattern startingWith(String text) {
    return literal(text).then(ANY_RUN);
  }

  static TextPattern endingWith(String text) {
    return ANY_RUN.then(literal(text));
  }

  /** The escape of the LIKE form is {@code !}. */
  private static TextPattern literal(String text) {
    NotExact.unless(text.length() <= MAX_LENGTH);
    return new TextPattern(text.replaceAll("[%_!]", "!$0"), text.replaceAll("[*?\\[]", "[$0]"));
  }

  private TextPattern then(TextPattern next) {
    return new TextPattern(asLike + next.asLike, asGlob + next.asGlob);
  }
}
