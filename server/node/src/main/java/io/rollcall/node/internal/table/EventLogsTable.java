package io.rollcall.node.internal.table;

import java.time.Instant;
import java.util.Collection;

/** {@code cluster.event_logs}. */
public final class EventLogsTable {
  private EventLogsTable() {}

  /** Lists the event logs that are among those tables at the time of each statement. */
  public static NodeTable over(Collection<NodeTable> tables) {
    TableLayout layout =
        new BuiltIn<>(LogTable.Reach.class)
            .column("table_name", String.class, LogTable.Reach::table, "The log, as schema.table")
            .column(
                "capacity", Integer.class, LogTable.Reach::capacity, "The most rows that it shows")
            .column("row_count", Long.class, LogTable.Reach::rows, "The rows that it shows now")
            .column(
                "dropped",
                Long.class,
                LogTable.Reach::dropped,
                "The older rows that it has dropped")
            .column(
                "oldest_at",
                Instant.class,
                LogTable.Reach::oldestAt,
                "How far back it reaches: it has every row appended after this; NULL if it is empty")
            .column(
                "used_bytes",
                Long.class,
                LogTable.Reach::bytes,
                "An estimate of the heap that it holds")
            .layout(
                "cluster",
                "event_logs",
                "The event logs of each node, and how far back each reaches");
    return new ObjectTable(
        layout,
        () ->
            tables.stream()
                .filter(LogTable.class::isInstance)
                .map(log -> ((LogTable) log).reach())
                .toList());
  }
}
