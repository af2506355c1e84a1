package io.rollcall.internal.sql.parse;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.sql.text.Lexeme;
import io.rollcall.internal.sql.text.Lexer;

/** Refuses, in one pass over its text, a statement that would cost too much even to parse. */
public final class TextLimits {
  private static final int MAX_CHARACTERS = 2_000_000;
  private static final int MAX_DEPTH = 100;
  private static final int MAX_LIST_ITEMS = 50_000;

  /** The parser's work grows with the square of a chain's length, and cannot be stopped. */
  private static final int MAX_CHAIN = 10_000;

  private static final int MAX_SET_OPERATORS = 1000;

  /** What parsing and planning keep of a word or a sign, roughly. */
  private static final int BYTES_PER_TOKEN = 250;

  private static final int BYTES_PER_CHARACTER = 8;

  private TextLimits() {}

  public static void checkLength(String sql) {
    if (sql.length() > MAX_CHARACTERS) {
      throw ErrorCode.LIMIT_EXCEEDED.error(
          "The statement has %,d characters, and the limit is %,d; bind long values as parameters.",
          sql.length(), MAX_CHARACTERS);
    }
  }

  /** Gives an estimate of the memory that planning the statement takes. */
  static long check(String sql) {
    checkLength(sql);
    int[] commas = new int[MAX_DEPTH + 1];
    int depth = 0;
    int[] chained = new int[MAX_DEPTH + 1];
    long tokens = 0;
    int setOperators = 0;
    Lexer lexer = new Lexer(sql);
    for (Lexeme next = lexer.nextSignificant();
        next.kind() != Lexeme.Kind.END;
        next = lexer.nextSignificant()) {
      tokens++;
      chained[depth] = next.is(",") || next.is("when") ? 0 : chained[depth] + 1;
      setOperators += next.is("union") || next.is("except") || next.is("intersect") ? 1 : 0;
      if (chained[depth] > MAX_CHAIN || setOperators > MAX_SET_OPERATORS) {
        throw ErrorCode.TOO_COMPLEX.error(
            "The statement has too long a chain of operators: the limits are %,d words and signs in a row, and %,d UNIONs; use IN or VALUES.",
            MAX_CHAIN, MAX_SET_OPERATORS);
      }
      if (next.is("(")) {
        if (++depth > MAX_DEPTH) {
          throw ErrorCode.TOO_COMPLEX.error(
              "The statement is nested too deeply: the limit is %d levels of brackets.", MAX_DEPTH);
        }
        commas[depth] = 0;
        chained[depth] = 0;
      } else if (next.is(")")) {
        depth = Math.max(0, depth - 1);
      } else if (next.is(",") && ++commas[depth] >= MAX_LIST_ITEMS) {
        throw ErrorCode.LIMIT_EXCEEDED.error(
            "A list has more than the limit of %,d items; put them into a table, and join it.",
            MAX_LIST_ITEMS);
      }
    }
    return tokens * BYTES_PER_TOKEN + (long) sql.length() * BYTES_PER_CHARACTER;
  }

  /** Whether that is the statement's first word, after any comments. */
  public static boolean startsWith(String sql, String word) {
    return new Lexer(sql).nextSignificant().is(word);
  }
}
