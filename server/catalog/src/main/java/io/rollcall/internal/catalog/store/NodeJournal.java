package io.rollcall.internal.catalog.store;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * The part of a transaction that concerns what has happened to nodes. It keeps the latest events.
 */
public final class NodeJournal {
  public static final int CAPACITY = 100_000;

  private final Transaction store;

  /** The event is joined, left, lost or gone. */
  public record Entry(
      Instant time, String node, String service, String incarnation, String event) {}

  NodeJournal(Transaction store) {
    this.store = store;
  }

  /** Oldest first. */
  public List<Entry> all() {
    Map<String, String> seen = new HashMap<>();
    UnaryOperator<String> shared = text -> seen.computeIfAbsent(text, first -> first);
    return store.query(
        "SELECT happened_at, node_id, service, incarnation, event FROM rollcall_node_events ORDER BY number",
        List.of(),
        row ->
            new Entry(
                Instant.ofEpochMilli(row.getLong(1)),
                shared.apply(row.getString(2)),
                shared.apply(row.getString(3)),
                shared.apply(row.getString(4)),
                shared.apply(row.getString(5))));
  }

  /**
   * Leaves out what is no news, since each server reports all that it sees, also after a restart.
   */
  public void add(List<Entry> entries) {
    long number =
        store
            .query(
                "SELECT coalesce(max(number), 0) FROM rollcall_node_events",
                List.of(),
                row -> row.getLong(1))
            .get(0);
    for (Entry entry : entries) {
      List<String> latest =
          store.query(
              "SELECT event FROM rollcall_node_events WHERE node_id = ? AND incarnation = ? ORDER BY number DESC LIMIT 1",
              List.of(entry.node(), entry.incarnation()),
              row -> row.getString(1));
      if (!latest.contains(entry.event())) {
        store.update(
            "INSERT INTO rollcall_node_events (number, happened_at, node_id, service, incarnation, event) VALUES (?, ?, ?, ?, ?, ?)",
            ++number,
            entry.time().toEpochMilli(),
            entry.node(),
            entry.service(),
            entry.incarnation().replace('\0', ' '),
            entry.event());
      }
    }
    store.update("DELETE FROM rollcall_node_events WHERE number <= ?", number - CAPACITY);
  }
}
