package io.rollcall.node.internal.statement;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Splits any database's SQL into tokens, with {@code ?} for each literal. Where databases disagree
 * on the end of a literal, it hides too much rather than too little.
 */
final class SqlTokens {
  private static final String LITERAL = "?";
  private static final Pattern DOLLAR_QUOTE = Pattern.compile("\\$(?:[\\p{L}_][\\p{L}\\d_]*+)?\\$");
  private static final Pattern NUMBER = Pattern.compile("\\.?\\d(?:[eE][+-]\\d|[\\w.])*+");
  private static final Pattern PREFIX = Pattern.compile("(?i)(?:n?q|[nxbe]|u&|_\\w++)'");

  private final String sql;
  private final boolean mysql;
  private int position;
  private boolean followsSpace;

  SqlTokens(String sql, SqlText.Dialect dialect) {
    this.sql = sql;
    mysql = dialect == SqlText.Dialect.MYSQL;
  }

  /** Whether blanks or a comment came before the last token. */
  boolean followsSpace() {
    return followsSpace;
  }

  @Nullable String next() {
    int previousEnd = position;
    skipSpace();
    followsSpace = position > previousEnd;
    if (position == sql.length()) {
      return null;
    }
    if (skipLiteral()) {
      return LITERAL;
    }
    int start = position;
    char first = sql.charAt(position++);
    if (first == '"' || first == '`') {
      position = after(String.valueOf(first), position);
    } else if (isWordPart(first)) {
      while (position < sql.length() && isWordPart(sql.charAt(position))) {
        position++;
      }
    }
    return sql.substring(start, position);
  }

  private void skipSpace() {
    while (position < sql.length()) {
      if (Character.isWhitespace(sql.charAt(position))) {
        position++;
      } else if (sql.startsWith("--", position) || (mysql && sql.charAt(position) == '#')) {
        position = after("\n", position);
      } else if (sql.startsWith("/*", position)) {
        skipBlockComment();
      } else {
        return;
      }
    }
  }

  private void skipBlockComment() {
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

  private boolean skipLiteral() {
    char first = sql.charAt(position);
    if (first == '\'' || (mysql && first == '"')) {
      skipQuoted(first, position + 1);
      return true;
    }
    String prefix = match(PREFIX);
    if (prefix != null) {
      if (prefix.toLowerCase(Locale.ROOT).endsWith("q'")) {
        skipToLast('\'', position + prefix.length());
      } else {
        skipQuoted('\'', position + prefix.length());
      }
      return true;
    }
    String tag = match(DOLLAR_QUOTE);
    if (tag != null) {
      position = after(tag, position + tag.length());
      return true;
    }
    String number = match(NUMBER);
    position += number == null ? 0 : number.length();
    return number != null;
  }

  private void skipQuoted(char quote, int from) {
    position = from;
    while (position < sql.length()) {
      if (sql.charAt(position++) != quote) {
        continue;
      }
      if (sql.charAt(position - 2) == '\\') {
        // An escape or the end, depending on the session's settings.
        skipToLast(quote, position);
        return;
      }
      if (position == sql.length() || sql.charAt(position) != quote) {
        return;
      }
      position++;
    }
  }

  private void skipToLast(char quote, int from) {
    int last =
        Math.max(
            sql.lastIndexOf(quote),
            mysql ? Math.max(sql.lastIndexOf('"'), sql.lastIndexOf('\'')) : -1);
    position = last < from || sql.indexOf('$', from) >= 0 ? sql.length() : last + 1;
  }

  private @Nullable String match(Pattern pattern) {
    Matcher matcher = pattern.matcher(sql).region(position, sql.length());
    return matcher.lookingAt() ? matcher.group() : null;
  }

  private int after(String end, int from) {
    int found = sql.indexOf(end, from);
    return found < 0 ? sql.length() : found + end.length();
  }

  private static boolean isWordPart(char c) {
    return Character.isLetterOrDigit(c) || Character.isSurrogate(c) || c == '_' || c == '$';
  }
}
