package io.rollcall.internal.sql.parse;

import io.rollcall.internal.protocol.ErrorCode;
import java.util.function.IntPredicate;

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
    for (int at = 0; at < sql.length(); at = endOfToken(sql, at)) {
      char first = sql.charAt(at);
      if (Character.isWhitespace(first)) {
        continue;
      }
      tokens++;
      chained[depth] = first == ',' || isWord(sql, at, "when") ? 0 : chained[depth] + 1;
      setOperators +=
          isWord(sql, at, "union") || isWord(sql, at, "except") || isWord(sql, at, "intersect")
              ? 1
              : 0;
      if (chained[depth] > MAX_CHAIN || setOperators > MAX_SET_OPERATORS) {
        throw ErrorCode.TOO_COMPLEX.error(
            "The statement has too long a chain of operators: the limits are %,d words and signs in a row, and %,d UNIONs; use IN or VALUES.",
            MAX_CHAIN, MAX_SET_OPERATORS);
      }
      if (first == '(') {
        if (++depth > MAX_DEPTH) {
          throw ErrorCode.TOO_COMPLEX.error(
              "The statement is nested too deeply: the limit is %d levels of brackets.", MAX_DEPTH);
        }
        commas[depth] = 0;
        chained[depth] = 0;
      } else if (first == ')') {
        depth = Math.max(0, depth - 1);
      } else if (first == ',' && ++commas[depth] >= MAX_LIST_ITEMS) {
        throw ErrorCode.LIMIT_EXCEEDED.error(
            "A list has more than the limit of %,d items; put them into a table, and join it.",
            MAX_LIST_ITEMS);
      }
    }
    return tokens * BYTES_PER_TOKEN + (long) sql.length() * BYTES_PER_CHARACTER;
  }

  /** Whether that is the statement's first word, after any comments. */
  public static boolean startsWith(String sql, String word) {
    int at = 0;
    while (at < sql.length() && (Character.isWhitespace(sql.charAt(at)) || isComment(sql, at))) {
      at = endOfToken(sql, at);
    }
    return isWord(sql, at, word);
  }

  private static boolean isComment(String sql, int at) {
    return sql.startsWith("--", at) || sql.startsWith("//", at) || sql.startsWith("/*", at);
  }

  private static boolean isWord(String sql, int at, String word) {
    return sql.regionMatches(true, at, word, 0, word.length())
        && endOfToken(sql, at) == at + word.length();
  }

  /** A doubled quotation mark passes as the end of one token and the start of the next. */
  private static int endOfToken(String sql, int at) {
    char first = sql.charAt(at);
    if (first == '\'' || first == '"' || first == '`') {
      return after(sql, String.valueOf(first), at + 1);
    }
    if (sql.startsWith("--", at) || sql.startsWith("//", at)) {
      return skip(sql, at, c -> c != '\n' && c != '\r');
    }
    if (sql.startsWith("/*", at)) {
      return after(sql, "*/", at + 2);
    }
    if (sql.regionMatches(true, at, "E'", 0, 2)) {
      int end = at + 2;
      while (end < sql.length() && sql.charAt(end) != '\'') {
        end += sql.charAt(end) == '\\' ? 2 : 1;
      }
      return end + 1;
    }
    return Math.max(at + 1, skip(sql, at, c -> Character.isLetterOrDigit(c) || c == '_'));
  }

  private static int after(String sql, String mark, int from) {
    int found = sql.indexOf(mark, from);
    return found < 0 ? sql.length() : found + mark.length();
  }

  private static int skip(String sql, int from, IntPredicate passes) {
    int end = from;
    while (end < sql.length() && passes.test(sql.charAt(end))) {
      end++;
    }
    return end;
  }
}
