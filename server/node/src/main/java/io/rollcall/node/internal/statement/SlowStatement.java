package io.rollcall.node.internal.statement;

import io.rollcall.node.internal.table.BuiltIn;
import io.rollcall.node.internal.table.TableLayout;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A row of {@code cluster.slow_query}. The defaults are for what a feed cannot tell. */
public interface SlowStatement {
  int MAX_QUERY_LENGTH = 4096;

  TableLayout LAYOUT =
      new BuiltIn<>(SlowStatement.class)
          .column("time", Instant.class, SlowStatement::time, "When the statement ended")
          .column("duration_ms", Double.class, SlowStatement::millis, "How long it took")
          .column("user", String.class, SlowStatement::user, "Who ran it")
          .column("db", String.class, SlowStatement::db, Remarks.DB)
          .column("digest", String.class, row -> RedactableSql.hex(row.digest()), Remarks.DIGEST)
          .column("query", String.class, SlowStatement::query, Remarks.QUERY)
          .column(
              "id",
              String.class,
              SlowStatement::id,
              "The id that it had in cluster.processlist, or its file and line in a log")
          .column(
              "row_count",
              Long.class,
              SlowStatement::rows,
              "The rows that it changed or gave; NULL if unknown")
          .column(
              "sql_state",
              String.class,
              SlowStatement::sqlState,
              "The SQLSTATE of its failure; NULL if it succeeded, and for a log")
          .column(
              "failed",
              Boolean.class,
              SlowStatement::failed,
              "Whether it failed; NULL if its log does not say")
          .column("feed", String.class, row -> row.feed().label(), Remarks.FEED)
          .column(
              "client",
              String.class,
              SlowStatement::client,
              "The host that sent it; NULL unless a log says")
          .column(
              "lock_ms",
              Double.class,
              SlowStatement::lockMillis,
              "How long it waited for locks; NULL unless a log says")
          .column(
              "rows_examined",
              Long.class,
              SlowStatement::rowsExamined,
              "The rows that the database read for it; NULL unless a log says")
          .layout(
              "cluster",
              "slow_query",
              "The slow statements of servers, applications and databases");

  Feed feed();

  @Nullable Instant time();

  double millis();

  @Nullable String user();

  @Nullable String db();

  long digest();

  String query();

  String id();

  @Nullable Long rows();

  @Nullable Boolean failed();

  default @Nullable String sqlState() {
    return null;
  }

  default @Nullable String client() {
    return null;
  }

  default @Nullable Double lockMillis() {
    return null;
  }

  default @Nullable Long rowsExamined() {
    return null;
  }
}
