package io.rollcall.internal.gateway.slowlog;

import io.rollcall.node.internal.statement.Feed;
import io.rollcall.node.internal.statement.RedactableSql;
import io.rollcall.node.internal.statement.SlowStatement;
import java.time.Instant;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One statement of a log. Its text is not looked at until a column needs it.
 *
 * @param epochMillis null if the log does not say
 */
record Entry(
    LogOptions options,
    String file,
    Place place,
    Header header,
    @Nullable Long epochMillis,
    @Nullable String db,
    RedactableSql logged)
    implements SlowStatement {

  /** TiDB ends a prepared statement with its bound values, which it need not quote. */
  private static final String ARGUMENTS = " [arguments: ";

  /** TiDB ends a statement that it has shortened with its length. */
  private static final Pattern LENGTH = Pattern.compile("\\(len:\\d+\\)$");

  @Override
  public Feed feed() {
    return Feed.LOG;
  }

  @Override
  public @Nullable Instant time() {
    return epochMillis == null ? null : Instant.ofEpochMilli(epochMillis);
  }

  @Override
  public double millis() {
    return header.millis;
  }

  @Override
  public @Nullable String user() {
    return header.user;
  }

  @Override
  public long digest() {
    RedactableSql text = text();
    if (!text.hasEndlessComment()) {
      return text.digest();
    }
    // What we take for the comment may be the part in which two statements differ.
    String distinct =
        header.digest == null || header.digest.isEmpty()
            ? text.sql().replace("--", " ").replace('#', ' ')
            : "tidb_" + header.digest;
    return RedactableSql.of(distinct, RedactableSql.Dialect.MYSQL).digest();
  }

  @Override
  public String query() {
    return options.keepsLiterals()
        ? logged.verbatim(MAX_QUERY_LENGTH)
        : text().masked(MAX_QUERY_LENGTH);
  }

  @Override
  public String id() {
    return file + ":" + place.line();
  }

  /** Not every server logs the rows that were changed, and an UPDATE sends none. */
  @Override
  public @Nullable Long rows() {
    Long sent = header.rowsSent;
    if (sent != null && (sent > 0 || logged.sql().regionMatches(true, 0, "select", 0, 6))) {
      return sent;
    }
    return header.rowsAffected;
  }

  @Override
  public @Nullable Boolean failed() {
    return header.failed;
  }

  @Override
  public @Nullable String client() {
    return header.client;
  }

  @Override
  public @Nullable Double lockMillis() {
    return header.lockMillis;
  }

  @Override
  public @Nullable Long rowsExamined() {
    return header.rowsExamined;
  }

  /** A literal may rightly hold any bytes. */
  boolean showsUndecodedBytes() {
    return isUndecoded(db)
        || isUndecoded(header.user)
        || (isUndecoded(logged.sql()) && isUndecoded(text().masked(MAX_QUERY_LENGTH)));
  }

  private static boolean isUndecoded(@Nullable String text) {
    return text != null && text.indexOf('\uFFFD') >= 0;
  }

  /** The statement alone. */
  RedactableSql text() {
    String sql = logged.sql();
    RedactableSql.Dialect dialect =
        header.ofTidb && sql.indexOf('\n') < 0 ? RedactableSql.Dialect.FLATTENED : logged.dialect();
    int arguments = header.ofTidb || sql.endsWith("]") ? sql.indexOf(ARGUMENTS) : -1;
    if (arguments >= 0) {
      sql = sql.substring(0, arguments);
    }
    if (header.ofTidb && sql.endsWith(")")) {
      Matcher length = LENGTH.matcher(sql);
      if (length.find(Math.max(0, sql.length() - 30))) {
        return new RedactableSql(sql.substring(0, length.start()), dialect, true);
      }
    }
    return new RedactableSql(sql, dialect, arguments < 0 && logged.cutShort());
  }
}
