package io.rollcall.node.internal.statement;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Walks through any database's SQL without allocating, because it runs for every statement of the
 * host. Where databases disagree on the end of a literal, it takes too much rather than too little.
 */
final class SqlTokens {
  /** Where a statement probably goes on after a comment that has lost its end. */
  private static final Pattern RESUMPTION =
      Pattern.compile(
          "(?i)['\"]|\\b(?:select|insert|update|delete|replace|from|join|where|values|(?:group|order) by)\\b");

  private final String sql;
  private final boolean mysql;
  private final boolean flattened;
  private final Backslash backslash;
  private final PasswordClauses passwords = new PasswordClauses();
  private int start;
  private int position;
  private boolean followsSpace;
  private boolean inVersionComment;
  private boolean unclosed;
  private boolean stray;
  private boolean afterEndlessComment;

  enum Token {
    WORD,
    QUOTED_NAME,
    LITERAL,
    SYMBOL,
    /** Only in flattened text: from a comment's mark to where the statement seems to go on. */
    ENDLESS_COMMENT,
    END
  }

  /** What a backslash does to the quote after it, which a session's settings decide. */
  enum Backslash {
    ESCAPES,
    PLAIN,
    /** The literal is taken to reach as far as any could. */
    UNKNOWN
  }

  SqlTokens(String sql, RedactableSql.Dialect dialect, Backslash backslash) {
    this.sql = sql;
    this.backslash = backslash;
    mysql = dialect != RedactableSql.Dialect.STANDARD;
    flattened = dialect == RedactableSql.Dialect.FLATTENED;
  }

  int start() {
    return start;
  }

  int end() {
    return position;
  }

  /** Whether blanks or a comment came before the last token. */
  boolean followsSpace() {
    return followsSpace;
  }

  /** Reads to the end, and says whether the quotes made sense in this reading of backslashes. */
  boolean readsCleanly(boolean cutShort) {
    return (!endsInLiteral() || cutShort) && !stray;
  }

  /** Reads to the end. */
  boolean endsInLiteral() {
    readToEnd();
    return unclosed;
  }

  /** Reads to the end. */
  boolean hasEndlessComment() {
    readToEnd();
    return afterEndlessComment;
  }

  /** Reads to the end. */
  boolean namesAPassword() {
    readToEnd();
    return passwords.sawOne();
  }

  private void readToEnd() {
    Token token;
    do {
      token = next();
    } while (token != Token.END);
  }

  Token next() {
    Token token = scan();
    if (token == Token.END || !passwords.isPassword(token, sql, start, position)) {
      return token;
    }
    // Unquoted, it may hold any character, and a statement that fails is recorded too.
    boolean quoted = "'\"`".indexOf(sql.charAt(position - 1)) >= 0;
    while (!quoted && at(position) > ' ' && !endsPassword()) {
      position++;
    }
    return Token.LITERAL;
  }

  private boolean endsPassword() {
    return at(position) == '\'' || (";,)".indexOf(at(position)) >= 0 && at(position + 1) <= ' ');
  }

  private Token scan() {
    int previousEnd = position;
    skipSpace();
    followsSpace = position > previousEnd;
    start = position;
    if (position == sql.length()) {
      return Token.END;
    }
    if (startsLineComment()) {
      return endlessComment();
    }
    char first = sql.charAt(position++);
    if (first == '\'' || (mysql && first == '"')) {
      return quoted(first, backslash);
    } else if (first == '`' && afterEndlessComment) {
      return Token.SYMBOL;
    } else if (first == '"' || first == '`') {
      position = after(first == '"' ? "\"" : "`", position);
      return Token.QUOTED_NAME;
    } else if (isDigit(first) || (first == '.' && isDigit(at(position)))) {
      return number();
    } else if (first == '$' && skipDollarQuoted()) {
      return Token.LITERAL;
    } else if (isWordPart(first)) {
      return word();
    }
    stray |= first == '\\';
    return Token.SYMBOL;
  }

  private void skipSpace() {
    while (position < sql.length()) {
      char c = sql.charAt(position);
      char second = at(position + 1);
      if (c <= ' ' || (c > 127 && Character.isWhitespace(c))) {
        position++;
      } else if (!flattened && startsLineComment()) {
        position = after("\n", position);
      } else if (c == '/' && second == '*') {
        skipBlockComment();
      } else if (c == '*' && second == '/' && inVersionComment) {
        inVersionComment = false;
        position += 2;
      } else {
        return;
      }
    }
  }

  private boolean startsLineComment() {
    char c = at(position);
    return (c == '-' && at(position + 1) == '-' && (!mysql || at(position + 2) <= ' '))
        || (mysql && c == '#');
  }

  private Token endlessComment() {
    afterEndlessComment = true;
    Matcher next = RESUMPTION.matcher(sql);
    position = next.find(position) ? next.start() : sql.length();
    while (at(position - 1) == ' ') {
      position--;
    }
    return Token.ENDLESS_COMMENT;
  }

  private void skipBlockComment() {
    if (mysql && at(position + 2) == '!') {
      // MySQL runs what such a comment holds after its version number.
      inVersionComment = true;
      position += 3;
      while (isDigit(at(position))) {
        position++;
      }
      return;
    }
    int depth = 0;
    do {
      if (sql.startsWith("/*", position) && (depth == 0 || !mysql)) {
        depth++;
        position += 2;
      } else if (sql.startsWith("*/", position)) {
        depth--;
        position += 2;
      } else {
        position++;
      }
    } while (depth > 0 && position < sql.length());
  }

  private Token number() {
    for (char c = at(position); isWordPart(c) || c == '.'; c = at(position)) {
      char sign = at(position + 1);
      boolean exponent = (c == 'e' || c == 'E') && (sign == '+' || sign == '-');
      position += exponent && isDigit(at(position + 2)) ? 2 : 1;
    }
    return Token.LITERAL;
  }

  /** A word, or a literal with a prefix, as in N'x' or _utf8'x'. */
  private Token word() {
    while (isWordPart(at(position))) {
      position++;
    }
    if (at(position) == '&' && at(position + 1) == '\'' && is("u")) {
      position += 2;
      return quoted('\'', backslash);
    }
    if (at(position) != '\'') {
      return Token.WORD;
    }
    if (is("q") || is("nq")) {
      skipToLastQuote(position + 1);
      return Token.LITERAL;
    }
    boolean escaped = is("e");
    if (escaped || is("n") || is("x") || is("b") || sql.charAt(start) == '_') {
      position++;
      return quoted('\'', escaped ? Backslash.ESCAPES : backslash);
    }
    return Token.WORD;
  }

  private boolean is(String word) {
    return position - start == word.length()
        && sql.regionMatches(true, start, word, 0, word.length());
  }

  private boolean skipDollarQuoted() {
    int end = position;
    while (at(end) != '$' && isWordPart(at(end))) {
      end++;
    }
    if (at(end) != '$' || isDigit(at(position))) {
      return false;
    }
    position = after(sql.substring(start, end + 1), end + 1);
    return true;
  }

  private Token quoted(char quote, Backslash reading) {
    if (afterEndlessComment) {
      // The quote may be the comment's apostrophe, which would turn every literal inside out.
      skipToLastQuote(position);
      return Token.LITERAL;
    }
    while (position < sql.length()) {
      char c = sql.charAt(position++);
      if (c == '\\' && reading != Backslash.PLAIN) {
        if (reading == Backslash.UNKNOWN && at(position) == quote) {
          skipToLastQuote(position + 1);
          return Token.LITERAL;
        }
        position = Math.min(position + 1, sql.length());
      } else if (c == quote) {
        if (at(position) != quote) {
          stray |= isWordPart(at(position));
          return Token.LITERAL;
        }
        position++;
      }
    }
    unclosed = true;
    return Token.LITERAL;
  }

  private void skipToLastQuote(int from) {
    int last = Math.max(sql.lastIndexOf('\''), mysql ? sql.lastIndexOf('"') : -1);
    position = last < from || sql.indexOf('$', from) >= 0 ? sql.length() : last + 1;
  }

  private int after(String end, int from) {
    int found = sql.indexOf(end, from);
    return found < 0 ? sql.length() : found + end.length();
  }

  private char at(int index) {
    return index < sql.length() ? sql.charAt(index) : '\0';
  }

  static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  private static boolean isWordPart(char c) {
    if (c < 128) {
      return ((c | 32) >= 'a' && (c | 32) <= 'z') || isDigit(c) || c == '_' || c == '$';
    }
    return Character.isLetterOrDigit(c) || Character.isSurrogate(c);
  }
}
