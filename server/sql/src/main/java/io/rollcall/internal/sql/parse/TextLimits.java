package io.rollcall.internal.sql.parse;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.sql.text.Lexeme;
import io.rollcall.internal.sql.text.Lexer;
import io.rollcall.internal.sql.text.Positions;
import java.util.regex.Pattern;

/** Refuses, in one pass over its text, a statement that would cost too much even to parse. */
public final class TextLimits {
  private static final int MAX_CHARACTERS = 2_000_000;
  private static final int MAX_DEPTH = 100;
  private static final int MAX_LIST_ITEMS = 50_000;
  private static final int MAX_PARAMETERS = 200_000;

  /** Reading a number takes the square of its length. */
  private static final int MAX_NUMBER_LENGTH = 1000;

  private static final Pattern LONG_EXPONENT = Pattern.compile("[eE][+-]?0*+\\d{5}");

  /** The parser's work grows with the square of a chain's length, and cannot be stopped. */
  private static final int MAX_CHAIN = 10_000;

  private static final int MAX_SET_OPERATORS = 1000;

  /** What parsing and planning keep of a word or a sign, roughly. */
  private static final int BYTES_PER_TOKEN = 250;

  private static final int BYTES_PER_CHARACTER = 8;

  private final int[] commas = new int[MAX_DEPTH + 1];
  private final int[] chained = new int[MAX_DEPTH + 1];
  private int depth;
  private int prefixes;
  private int setOperators;
  private int questionMarks;
  private boolean afterNumericType;

  private TextLimits() {}

  public static void checkLength(String sql) {
    if (sql.length() > MAX_CHARACTERS) {
      throw ErrorCode.LIMIT_EXCEEDED.error(
          "The statement has %,d characters, and the limit is %,d; bind long values as parameters.",
          sql.length(), MAX_CHARACTERS);
    }
  }

  /** Whether that is the statement's first word, after any comments. */
  public static boolean startsWith(String sql, String word) {
    return new Lexer(sql).nextSignificant().is(word);
  }

  /** Gives an estimate of the memory that planning the statement takes. */
  static long check(String sql) {
    checkLength(sql);
    TextLimits limits = new TextLimits();
    Lexer lexer = new Lexer(sql);
    long tokens = 0;
    for (Lexeme next = lexer.nextSignificant();
        next.kind() != Lexeme.Kind.END;
        next = lexer.nextSignificant()) {
      limits.countOperators(next);
      limits.countBrackets(next);
      limits.checkValue(next);
      tokens++;
    }
    return tokens * BYTES_PER_TOKEN + (long) sql.length() * BYTES_PER_CHARACTER;
  }

  private void countOperators(Lexeme next) {
    chained[depth] = next.is(",") || next.is("when") ? 0 : chained[depth] + 1;
    setOperators += next.is("union") || next.is("except") || next.is("intersect") ? 1 : 0;
    if (chained[depth] > MAX_CHAIN || setOperators > MAX_SET_OPERATORS) {
      throw ErrorCode.TOO_COMPLEX.error(
          "The statement has too long a chain of operators: the limits are %,d words and signs in a row, and %,d UNIONs; use IN or VALUES.",
          MAX_CHAIN, MAX_SET_OPERATORS);
    }
    prefixes =
        next.is("not") || next.is("-") || next.is("+") || next.is("exists") || next.is("unique")
            ? prefixes + 1
            : 0;
    if (prefixes > MAX_DEPTH) {
      throw ErrorCode.TOO_COMPLEX.error(
          "The statement is nested too deeply: the limit is %d NOTs or signs in a row.", MAX_DEPTH);
    }
  }

  private void countBrackets(Lexeme next) {
    if (next.is("(") || next.is("[") || next.is("{")) {
      if (++depth > MAX_DEPTH) {
        throw ErrorCode.TOO_COMPLEX.error(
            "The statement is nested too deeply: the limit is %d levels of brackets.", MAX_DEPTH);
      }
      commas[depth] = 0;
      chained[depth] = 0;
    } else if (next.is(")") || next.is("]") || next.is("}")) {
      depth = Math.max(0, depth - 1);
    } else if (next.is(",") && ++commas[depth] >= MAX_LIST_ITEMS) {
      throw ErrorCode.LIMIT_EXCEEDED.error(
          "A list has more than the limit of %,d items; put them into a table, and join it.",
          MAX_LIST_ITEMS);
    }
  }

  private void checkValue(Lexeme next) {
    String text = next.text();
    boolean numeric =
        next.kind() == Lexeme.Kind.NUMBER
            || (next.kind() == Lexeme.Kind.STRING && afterNumericType);
    afterNumericType =
        next.is("decimal") || next.is("interval") || (afterNumericType && prefixes > 0);
    if (numeric && (text.length() > MAX_NUMBER_LENGTH || LONG_EXPONENT.matcher(text).find())) {
      throw Positions.error(
          ErrorCode.OUT_OF_RANGE,
          "The number %.20s... is out of range".formatted(text),
          next.line(),
          next.column());
    }
    if (next.kind() == Lexeme.Kind.PARAMETER) {
      int number =
          next.is("?")
              ? ++questionMarks
              : text.length() > 9 ? 0 : Integer.parseInt(text.substring(1));
      if (number < 1 || number > MAX_PARAMETERS) {
        throw ErrorCode.LIMIT_EXCEEDED.error(
            "Parameters count from 1 up to the limit of %,d.", MAX_PARAMETERS);
      }
    }
  }
}
