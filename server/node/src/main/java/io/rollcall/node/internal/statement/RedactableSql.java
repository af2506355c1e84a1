package io.rollcall.node.internal.statement;

import io.rollcall.node.internal.statement.SqlTokens.Backslash;
import io.rollcall.node.internal.statement.SqlTokens.Token;
import java.util.HexFormat;

/**
 * A statement's text, and the forms of it that hold no values.
 *
 * @param cutShort whether the statement went on after this text
 */
public record RedactableSql(String sql, Dialect dialect, boolean cutShort) {
  private static final String ELLIPSIS = "...";

  /** How a database quotes. */
  public enum Dialect {
    /** Double quotes hold names. */
    STANDARD,
    /** Double quotes hold text, a backslash escapes, and {@code #} starts a comment. */
    MYSQL,
    /** MySQL's, with blanks for line breaks as TiDB logs it, so a line's comment has no end. */
    FLATTENED
  }

  public static RedactableSql of(String sql, Dialect dialect) {
    return new RedactableSql(sql, dialect, false);
  }

  /** The same for texts that differ only in constants, spacing, case or the lengths of lists. */
  public long digest() {
    Backslash usual = dialect == Dialect.STANDARD ? Backslash.PLAIN : Backslash.ESCAPES;
    return Outline.digest(sql, new SqlTokens(sql, dialect, reading(usual)), cutShort);
  }

  public static String hex(long digest) {
    return HexFormat.of().toHexDigits(digest);
  }

  /** The text with {@code ?} for each literal, without comments, on one line. */
  public String masked(int maxLength) {
    StringBuilder masked = new StringBuilder();
    SqlTokens tokens = new SqlTokens(sql, dialect, reading(Backslash.UNKNOWN));
    for (Token token = tokens.next();
        token != Token.END && masked.length() <= maxLength;
        token = tokens.next()) {
      if (tokens.followsSpace() && !masked.isEmpty()) {
        masked.append(' ');
      }
      if (token == Token.LITERAL) {
        masked.append('?');
      } else if (token == Token.ENDLESS_COMMENT) {
        masked.append("/* ? */");
      } else {
        masked.append(sql, tokens.start(), Math.min(tokens.end(), tokens.start() + maxLength + 1));
      }
    }
    return shortened(masked.toString(), maxLength);
  }

  /** Whether a quote is still open at the end, however backslashes are read. */
  public boolean endsInLiteral() {
    return !cutShort
        && new SqlTokens(sql, dialect, Backslash.ESCAPES).endsInLiteral()
        && new SqlTokens(sql, dialect, Backslash.PLAIN).endsInLiteral();
  }

  /** Whether it has a comment that may have swallowed a part of the statement. */
  public boolean hasEndlessComment() {
    return dialect == Dialect.FLATTENED
        && (sql.contains("--") || sql.indexOf('#') >= 0)
        && new SqlTokens(sql, dialect, Backslash.ESCAPES).hasEndlessComment();
  }

  /** The text as it was given, unless it sets a password. */
  public String verbatim(int maxLength) {
    return new SqlTokens(sql, dialect, Backslash.UNKNOWN).namesAPassword()
        ? masked(maxLength)
        : shortened(sql, maxLength);
  }

  private String shortened(String text, int maxLength) {
    if (text.length() <= maxLength && !cutShort) {
      return text;
    }
    return text.substring(0, Math.min(text.length(), maxLength - ELLIPSIS.length())) + ELLIPSIS;
  }

  /** Whether 'a\' has ended depends on the session, but mostly only one reading makes sense. */
  private Backslash reading(Backslash inDoubt) {
    if (sql.indexOf('\\') < 0) {
      return inDoubt;
    }
    boolean escapes = new SqlTokens(sql, dialect, Backslash.ESCAPES).readsCleanly(cutShort);
    boolean plain = new SqlTokens(sql, dialect, Backslash.PLAIN).readsCleanly(cutShort);
    if (escapes == plain) {
      return inDoubt;
    }
    return escapes ? Backslash.ESCAPES : Backslash.PLAIN;
  }
}
