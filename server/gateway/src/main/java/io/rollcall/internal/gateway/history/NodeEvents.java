package io.rollcall.internal.gateway.history;

import io.rollcall.internal.catalog.LocalTable;
import io.rollcall.internal.catalog.store.NodeJournal;
import io.rollcall.internal.catalog.store.Store;
import io.rollcall.internal.catalog.time.Scheduler;
import io.rollcall.internal.catalog.time.WorkGroup;
import io.rollcall.internal.gateway.cluster.NodeEvent;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.Names;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.protocol.TableSpec;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** {@code cluster.node_events}, and what writes it. Thread-safe. */
final class NodeEvents implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(NodeEvents.class);
  private static final Duration GATHERING = Duration.ofMillis(200);
  private static final Duration RETRY = Duration.ofSeconds(5);
  private static final TableSpec SPEC =
      new TableSpec(
          "cluster",
          "node_events",
          "When nodes came and went",
          List.of(
              new Column("time", DataType.TIMESTAMPTZ, "When a server noticed it"),
              new Column("node_id", DataType.VARCHAR, "The node's id"),
              new Column("node_service", DataType.VARCHAR, "The service that it is a copy of"),
              new Column("event", DataType.VARCHAR, "joined, left, lost or gone")));

  private final Store store;
  private final WorkGroup work;
  private final Queue<NodeJournal.Entry> unwritten =
      new LinkedBlockingQueue<>(NodeJournal.CAPACITY);
  private final AtomicBoolean due = new AtomicBoolean();

  NodeEvents(Store store, Scheduler scheduler) {
    this.store = store;
    work = new WorkGroup(scheduler);
  }

  static LocalTable table(Store store) {
    return new LocalTable(
        SPEC,
        user ->
            store.look(now -> now.nodeEvents().all()).stream()
                .map(
                    entry ->
                        Arrays.<@Nullable Object>asList(
                            entry.time(), entry.node(), entry.service(), entry.event()))
                .toList(),
        NodeJournal.CAPACITY);
  }

  /** Does not block. */
  void note(NodeEvent event) {
    String kind = Names.fold(event.kind().name());
    unwritten.offer(
        new NodeJournal.Entry(
            event.time(), event.id(), event.service(), event.incarnation(), kind));
    writeAfter(GATHERING);
  }

  /** Call it before the nodes' links are ended, since that is nothing that happens to them. */
  @Override
  public void close() {
    work.close();
    write();
  }

  private void writeAfter(Duration delay) {
    if (!due.getAndSet(true)) {
      work.after(delay, this::write);
    }
  }

  private synchronized void write() {
    due.set(false);
    List<NodeJournal.Entry> entries = List.copyOf(unwritten);
    try {
      if (!entries.isEmpty()) {
        store.apply(change -> change.nodeEvents().add(entries));
        entries.forEach(written -> unwritten.remove());
      }
    } catch (RollcallException e) {
      LOG.debug("The nodes' events must wait for the store.", e);
      writeAfter(RETRY);
    }
  }
}
