package io.rollcall.node.internal.statement;

import io.rollcall.node.internal.statement.SqlTokens.Token;

/**
 * Follows a statement's tokens to find the passwords that are not written as literals, as in
 * Oracle's {@code IDENTIFIED BY tulip} or H2's {@code SET PASSWORD "tulip"}.
 */
final class PasswordClauses {
  private static final String[] ADMINISTRATION =
      words("create alter grant set change start connect administer backup restore execute");

  /** In these, a word such as "password" is a column's name. */
  private static final String[] WITH_COLUMNS =
      words("table view index trigger function procedure select on");

  private static final String[] AFTER_IDENTIFIED = words("by as using values replace");
  private static final String[] NO_PASSWORDS =
      words("password values random null expire history reuse require default for old_password");

  private boolean atStart = true;
  private boolean administers;
  private boolean hasColumns;
  private boolean identified;
  private boolean connects;
  private boolean setsForUser;
  private boolean expected;
  private boolean sawOne;

  /** Told of each token in turn. */
  boolean isPassword(Token token, String sql, int start, int end) {
    char symbol = token == Token.SYMBOL ? sql.charAt(start) : 0;
    if (symbol == ';') {
      atStart = true;
      return false;
    }
    if (atStart && token != Token.ENDLESS_COMMENT) {
      atStart = hasColumns = identified = setsForUser = expected = false;
      administers = isAny(ADMINISTRATION, sql, start, end);
      connects = is("connect", sql, start, end);
      return false;
    }
    if (!administers) {
      return false;
    }
    if (symbol == '=' || symbol == '(') {
      expected |= setsForUser;
      return false;
    }
    if (expected && symbol != ',' && symbol != ')' && !isAny(NO_PASSWORDS, sql, start, end)) {
      expected = setsForUser = false;
      sawOne = true;
      return true;
    }
    setsForUser |= expected && is("for", sql, start, end);
    identified |= is("identified", sql, start, end);
    hasColumns |= isAny(WITH_COLUMNS, sql, start, end);
    expected =
        (connects && symbol == '/')
            || ((identified || connects) && isAny(AFTER_IDENTIFIED, sql, start, end))
            || ((identified || !hasColumns) && token == Token.WORD && namesOne(sql, start, end));
    return false;
  }

  boolean sawOne() {
    return sawOne;
  }

  private static boolean namesOne(String sql, int start, int end) {
    return is("password", sql, Math.max(start, end - "password".length()), end)
        || is("secret", sql, Math.max(start, end - "secret".length()), end);
  }

  private static boolean isAny(String[] words, String sql, int start, int end) {
    for (String word : words) {
      if (is(word, sql, start, end)) {
        return true;
      }
    }
    return false;
  }

  private static boolean is(String word, String sql, int start, int end) {
    return end - start == word.length() && sql.regionMatches(true, start, word, 0, word.length());
  }

  private static String[] words(String all) {
    return all.split(" ", -1);
  }
}
