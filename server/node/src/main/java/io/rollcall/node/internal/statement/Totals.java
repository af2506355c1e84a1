package io.rollcall.node.internal.statement;

import io.rollcall.node.internal.table.BuiltIn;
import io.rollcall.node.internal.table.TableLayout;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A row of {@code cluster.statement_summary}. Thread-safe. */
public final class Totals {
  public static final long WINDOW_MILLIS = 5 * 60_000;
  public static final int MAX_QUERY_LENGTH = 1024;

  public static final TableLayout LAYOUT =
      new BuiltIn<>(Totals.class)
          .column(
              "window_start",
              Instant.class,
              Totals::windowStart,
              "The start of the five minutes in which the statements ended")
          .column("user", String.class, row -> row.key.user(), "Who ran them")
          .column("db", String.class, row -> row.key.db(), Remarks.DB)
          .column(
              "digest",
              String.class,
              Totals::digest,
              "Their digest; NULL for the rest of a window with too many digests")
          .column(
              "query",
              String.class,
              row -> row.query,
              "The text of one of them, with ? for each literal")
          .column("executions", Long.class, row -> row.executions, "How many there were")
          .column("failures", Long.class, row -> row.failures, "How many are known to have failed")
          .column("total_ms", Double.class, row -> row.totalMillis, "How long they took together")
          .column("max_ms", Double.class, row -> row.maxMillis, "How long the slowest took")
          .column(
              "row_count",
              Long.class,
              row -> row.rows < 0 ? null : row.rows,
              "The rows that they are known to have changed or given")
          .column("feed", String.class, row -> row.key.feed().label(), Remarks.FEED)
          .layout(
              "cluster",
              "statement_summary",
              "Statements summed by digest, user, db and window of time");

  private static final int OVERHEAD_BYTES = 240;

  private final @Nullable Long window;
  private final Key key;
  private final @Nullable String query;
  private long executions;
  private long failures;
  private double totalMillis;
  private double maxMillis;
  private long rows = -1;

  /** What the statements of one row have in common, within a window. */
  public record Key(Feed feed, @Nullable String user, @Nullable String db, @Nullable Long digest) {}

  public Totals(@Nullable Long window, Key key, @Nullable String query) {
    this.window = window;
    this.key = key;
    this.query = query;
  }

  public static long windowOf(long epochMillis) {
    return epochMillis - Math.floorMod(epochMillis, WINDOW_MILLIS);
  }

  public synchronized void add(double millis, @Nullable Long rowCount, boolean failed) {
    executions++;
    failures += failed ? 1 : 0;
    totalMillis += millis;
    maxMillis = Math.max(maxMillis, millis);
    if (rowCount != null) {
      long sum = Math.max(rows, 0) + rowCount;
      rows = sum < 0 ? Long.MAX_VALUE : sum;
    }
  }

  /** An upper bound of the heap that it holds, with its place in a map. */
  public int bytes() {
    return OVERHEAD_BYTES + 2 * (length(query) + length(key.user()) + length(key.db()));
  }

  /** A copy that stands still while it is read; null if nothing has been added yet. */
  synchronized @Nullable Totals snapshot() {
    Totals copy = new Totals(window, key, query);
    copy.executions = executions;
    copy.failures = failures;
    copy.totalMillis = totalMillis;
    copy.maxMillis = maxMillis;
    copy.rows = rows;
    return executions == 0 ? null : copy;
  }

  private @Nullable Instant windowStart() {
    return window == null ? null : Instant.ofEpochMilli(window);
  }

  private @Nullable String digest() {
    Long digest = key.digest();
    return digest == null ? null : RedactableSql.hex(digest);
  }

  private static int length(@Nullable String text) {
    return text == null ? 0 : text.length();
  }
}
