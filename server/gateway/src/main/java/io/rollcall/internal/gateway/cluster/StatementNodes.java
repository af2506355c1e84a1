package io.rollcall.internal.gateway.cluster;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.LocalTable;
import io.rollcall.internal.catalog.NodeOutcome;
import io.rollcall.internal.catalog.Rights;
import io.rollcall.internal.catalog.TableName;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.TableSpec;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** {@code cluster.statement_nodes}: what each node did for recent statements. Thread-safe. */
final class StatementNodes {
  private static final int CAPACITY = 10_000;

  /** The server's own statements, which would crowd all else out. */
  private static final Set<String> UNASKED = Set.of("history", "warm-up");

  private static final TableSpec TABLE =
      new TableSpec(
          "cluster",
          "statement_nodes",
          "Each node's outcome for this server's recent statements",
          List.of(
              new Column(
                  "statement_id", DataType.VARCHAR, "The statement's id in cluster.processlist"),
              new Column("time", DataType.TIMESTAMPTZ, "When the statement began"),
              new Column("table_name", DataType.VARCHAR, "The table that it read"),
              new Column("node_id", DataType.VARCHAR, "The node that it needed"),
              new Column(
                  "outcome",
                  DataType.VARCHAR,
                  "answered, missing, or stopped because the statement ended first"),
              new Column(
                  "row_count", DataType.BIGINT, "The rows that the server took from the node"),
              new Column("byte_count", DataType.BIGINT, "The size of the messages that held them"),
              new Column(
                  "duration_ms",
                  DataType.DOUBLE,
                  "The time from sending the fragment to the outcome"),
              new Column(
                  "failure", DataType.VARCHAR, "Why the node is missing; NULL if it is not")));

  private final Deque<Row> rows = new ArrayDeque<>();

  private record Row(@Nullable String user, List<@Nullable Object> values) {}

  LocalTable table() {
    return new LocalTable(TABLE, this::rows);
  }

  synchronized void record(Execution execution, TableName table, List<NodeTask> tasks) {
    if (UNASKED.contains(execution.id())) {
      return;
    }
    String tableName = table.toString();
    Map<String, NodeOutcome> outcomes = new LinkedHashMap<>();
    Map<String, NodeTask.Verdict> verdicts = new HashMap<>();
    for (NodeTask task : tasks) {
      outcomes.merge(task.nodeId(), task.outcome(), NodeOutcome::plus);
      verdicts.merge(
          task.nodeId(), task.verdict(), BinaryOperator.maxBy(Comparator.naturalOrder()));
    }
    for (NodeOutcome outcome : outcomes.values()) {
      if (rows.size() == CAPACITY) {
        rows.remove();
      }
      rows.add(
          new Row(
              execution.rights().user(),
              Arrays.asList(
                  execution.id(),
                  execution.startedAt(),
                  tableName,
                  outcome.nodeId(),
                  requireNonNull(verdicts.get(outcome.nodeId())).name().toLowerCase(Locale.ROOT),
                  outcome.rows(),
                  outcome.bytes(),
                  outcome.elapsed().toNanos() / 1e6,
                  outcome.failure())));
    }
  }

  private synchronized List<List<@Nullable Object>> rows(Rights rights) {
    String owner = rights.onlyStatementsOf();
    return rows.stream()
        .filter(row -> owner == null || owner.equals(row.user))
        .map(Row::values)
        .toList();
  }
}
