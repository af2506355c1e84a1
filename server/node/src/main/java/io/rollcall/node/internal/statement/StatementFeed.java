package io.rollcall.node.internal.statement;

import io.rollcall.node.internal.table.BuiltIn;
import io.rollcall.node.internal.table.LogTable;
import io.rollcall.node.internal.table.NodeTable;
import io.rollcall.node.internal.table.ObjectTable;
import io.rollcall.node.internal.table.Shape;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A node's running and slow statements, from whatever source. Thread-safe. */
public final class StatementFeed {
  private static final String SCHEMA = "cluster";
  private static final int SLOW_CAPACITY = 1000;
  private static final int MAX_QUERY_LENGTH = 4096;

  private final Set<Running> running = ConcurrentHashMap.newKeySet();
  private final AtomicLong lastNumber = new AtomicLong();
  private final LogTable slow = new LogTable(slowQueryShape(), SLOW_CAPACITY);

  /**
   * Where statements come from.
   *
   * @param masked whether literals become {@code ?}
   */
  public record Source(@Nullable String user, String db, SqlText.Dialect dialect, boolean masked) {}

  private record Finished(
      Running statement, double millis, @Nullable Long rows, @Nullable String sqlState) {}

  public List<NodeTable> tables() {
    return List.of(slow, new ObjectTable(processlistShape(), () -> running));
  }

  /** Lists a statement until its end. Without an id it gets a number. Its text is not read yet. */
  public Running began(@Nullable String id, Source source, String sql) {
    Running statement = new Running(id, source, sql);
    running.add(statement);
    return statement;
  }

  /** A statement that has begun. */
  public final class Running {
    private final long number = lastNumber.incrementAndGet();
    private final long beganMillis = System.currentTimeMillis();
    private final long beganNanos = System.nanoTime();
    private final String thread = Thread.currentThread().getName();
    private final @Nullable String id;
    private final Source source;
    private final String sql;
    private volatile @Nullable SqlText text;

    private Running(@Nullable String id, Source source, String sql) {
      this.id = id;
      this.source = source;
      this.sql = sql;
    }

    /** Only the first call counts. The SQLSTATE is null if the statement succeeded. */
    public void end(Duration slowThreshold, @Nullable Long rows, @Nullable String sqlState) {
      Duration took = elapsed();
      if (running.remove(this) && took.compareTo(slowThreshold) >= 0) {
        text(); // now, rather than under the log's lock
        slow.append(new Finished(this, took.toNanos() / 1e6, rows, sqlState));
      }
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Running that && number == that.number;
    }

    /** An identity hash would cost the host more. */
    @Override
    public int hashCode() {
      return Long.hashCode(number);
    }

    private Duration elapsed() {
      return Duration.ofNanos(System.nanoTime() - beganNanos);
    }

    private String id() {
      return id == null ? Long.toString(number) : id;
    }

    private SqlText text() {
      SqlText known = text;
      if (known == null) {
        known = SqlText.of(sql, source.dialect());
        text = known;
      }
      return known;
    }

    private String query() {
      String shown = source.masked() ? text().masked() : sql;
      return shown.length() <= MAX_QUERY_LENGTH
          ? shown
          : shown.substring(0, MAX_QUERY_LENGTH - 3) + "...";
    }
  }

  private static Shape slowQueryShape() {
    return new BuiltIn<>(Finished.class)
        .column("time", Instant.class, row -> Instant.now(), "When the statement ended")
        .column("duration_ms", Double.class, Finished::millis, "How long it took")
        .column("user", String.class, row -> row.statement().source.user(), "Who ran it")
        .column(
            "db",
            String.class,
            row -> row.statement().source.db(),
            "The observed data source, or the schema of a Rollcall statement")
        .column(
            "digest",
            String.class,
            row -> row.statement().text().digest(),
            "The same for statements that differ only in constants, spacing or case")
        .column(
            "query",
            String.class,
            row -> row.statement().query(),
            "Its text; an application's literals are shown as ?")
        .column(
            "id",
            String.class,
            row -> row.statement().id(),
            "The id that it had in cluster.processlist")
        .column(
            "row_count",
            Long.class,
            Finished::rows,
            "The rows that it changed or gave; NULL if unknown")
        .column(
            "sql_state",
            String.class,
            Finished::sqlState,
            "The SQLSTATE of its failure; NULL if it succeeded")
        .shape(SCHEMA, "slow_query", "The newest slow statements of each node");
  }

  private static Shape processlistShape() {
    return new BuiltIn<>(Running.class)
        .column("id", String.class, Running::id, "The statement's id on its node")
        .column("user", String.class, row -> row.source.user(), "Who runs it")
        .column(
            "db",
            String.class,
            row -> row.source.db(),
            "The observed data source, or the schema of a Rollcall statement")
        .column(
            "time", Instant.class, row -> Instant.ofEpochMilli(row.beganMillis), "When it began")
        .column("duration_ms", Duration.class, Running::elapsed, "How long it has run")
        .column(
            "digest",
            String.class,
            row -> row.text().digest(),
            "The same for statements that differ only in constants, spacing or case")
        .column(
            "query",
            String.class,
            Running::query,
            "Its text; an application's literals are shown as ?")
        .column("thread", String.class, row -> row.thread, "The name of the thread that began it")
        .shape(SCHEMA, "processlist", "The statements that each node is running now");
  }
}
