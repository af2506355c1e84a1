package io.rollcall.node.internal.table;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.TableFilter;
import io.rollcall.internal.protocol.wire.NodeOffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/** The tables that a node offers now. Thread-safe. */
public final class Tables {
  private final Map<String, NodeTable> byId = new ConcurrentHashMap<>();
  private final Set<String> withheld = ConcurrentHashMap.newKeySet();
  private final TableFilter rules;
  private volatile boolean closed;
  private volatile Runnable listener = () -> {};

  /** A table that the rules exclude is never held, so no server can read it. */
  public Tables(TableFilter rules) {
    this.rules = rules;
  }

  /** Sets what runs after each change, on the thread that made it. */
  public void onChange(Runnable listener) {
    this.listener = listener;
  }

  public void put(NodeTable table) {
    if (!rules.admits(table.spec().schema(), table.spec().name())) {
      withhold(table);
      return;
    }
    byId.put(table.spec().id(), table);
    if (table instanceof LogTable) {
      put(EventLogsTable.over(byId.values()));
    }
    if (closed) {
      close(table);
    }
    listener.run();
  }

  /** For a table that this node will not offer, so that no server takes it to be too old for it. */
  public void withhold(NodeTable table) {
    if (table.spec().schema().equals("jvm")) {
      withheld.add(table.spec().id());
    }
    close(table);
  }

  public void offerAgain() {
    listener.run();
  }

  /** Closes the tables that are {@link AutoCloseable}, which must bear a second close. */
  public void close() {
    closed = true;
    byId.values().forEach(Tables::close);
  }

  private static void close(NodeTable table) {
    try {
      if (table instanceof AutoCloseable closeable) {
        closeable.close();
      }
    } catch (Exception e) {
      // The others must be closed all the same, and the host can do nothing about it.
    }
  }

  public void remove(String id) {
    if (byId.remove(id) != null) {
      listener.run();
    }
  }

  public NodeTable get(String id) {
    NodeTable table = byId.get(id);
    if (table == null) {
      throw ErrorCode.NODE_FAILURE.error("The table has been withdrawn.");
    }
    return table;
  }

  public NodeOffer offer() {
    NodeOffer.Builder offer =
        NodeOffer.newBuilder().putAllEstimatedRows(estimatedRows()).addAllWithheld(withheld);
    for (NodeTable table : new TreeMap<>(byId).values()) {
      offer.addTables(table.spec().toWire());
    }
    return offer.build();
  }

  /** Whether a table is known to have at least that many rows. */
  public boolean hasOneOf(long rows) {
    return byId.values().stream().anyMatch(table -> table.estimatedRows() >= rows);
  }

  public Map<String, Long> estimatedRows() {
    Map<String, Long> estimates = new HashMap<>();
    byId.forEach((id, table) -> estimates.put(id, table.estimatedRows()));
    estimates.values().removeIf(rows -> rows < 0);
    return estimates;
  }
}
