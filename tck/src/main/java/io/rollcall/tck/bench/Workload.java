package io.rollcall.tck.bench;

import io.rollcall.tck.harness.DuckDb;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;

/** The statements that are timed, and the same rows in DuckDB. */
public enum Workload {
  Q1("SELECT shard, count(*) FROM %s GROUP BY shard"),
  Q2("SELECT endpoint, count(*), avg(latency_ms), sum(bytes) FROM %s GROUP BY endpoint"),
  Q3("SELECT count(*), max(latency_ms) FROM %s WHERE status >= 500 AND latency_ms > 100"),
  Q4("SELECT user_id, sum(bytes) b FROM %s GROUP BY user_id ORDER BY b DESC, user_id LIMIT 10"),
  Q5("SELECT count(DISTINCT user_id) FROM %s"),
  Q6("SELECT id, latency_ms FROM %s ORDER BY latency_ms DESC, id LIMIT 10");

  private final String sql;

  Workload(String sql) {
    this.sql = sql;
  }

  public String over(String table) {
    return sql.replace("%s", table);
  }

  /** A database with the tables {@code app.requests} and {@code app.few_requests}. */
  public static Connection loadDuckDb() throws SQLException {
    return loadDuckDb(Request.ROWS);
  }

  static Connection loadDuckDb(int count) throws SQLException {
    Connection connection = DuckDb.open();
    try (Statement statement = connection.createStatement()) {
      statement.execute("CREATE SCHEMA app");
      statement.execute("CREATE TABLE app.requests (" + Request.COLUMNS + ")");
      try (DuckDBAppender rows =
          connection.unwrap(DuckDBConnection.class).createAppender("app", RequestsCluster.LOG)) {
        for (long i = 0; i < count; i++) {
          Request row = Request.number(i);
          rows.beginRow()
              .append(row.id())
              .append(row.shard())
              .append(LocalDateTime.ofInstant(row.ts(), ZoneOffset.UTC))
              .append(row.endpoint())
              .append(row.status())
              .append(row.userId())
              .append(row.latencyMs())
              .append(row.bytes())
              .endRow();
        }
      }
      statement.execute(
          "CREATE TABLE app."
              + RequestsCluster.SMALL
              + " AS FROM app.requests WHERE id < "
              + Request.SMALL_ROWS);
    }
    return connection;
  }
}
