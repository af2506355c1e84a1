package io.rollcall.internal.gateway.cluster;

import com.google.common.util.concurrent.Uninterruptibles;
import com.google.protobuf.InvalidProtocolBufferException;
import io.rollcall.internal.catalog.Member;
import io.rollcall.internal.catalog.store.KnownNodes;
import io.rollcall.internal.catalog.store.ServerEntry;
import io.rollcall.internal.catalog.store.Store;
import io.rollcall.internal.catalog.store.Transaction;
import io.rollcall.internal.catalog.time.Scheduler;
import io.rollcall.internal.gateway.cluster.RosterEntry.State;
import io.rollcall.internal.protocol.TableSpec;
import io.rollcall.internal.protocol.wire.NodeHello;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps the roster in the store, so that a server awaits the nodes that were there before it
 * restarted, and those that have joined only another server. Statements never wait for it.
 */
final class RosterMemory {
  private static final Logger LOG = LoggerFactory.getLogger(RosterMemory.class);
  private static final Duration GATHER = Duration.ofMillis(20);
  private static final Duration POLL = Duration.ofSeconds(1);
  private static final long LAST_SAVE_SECONDS = 2;

  /** In place of a witness, before the time since which a node is gone and missed. */
  private static final String GONE = "gone ";

  private final Roster roster;
  private final Store store;
  private final String incarnation;
  private final boolean shared;
  private final AtomicBoolean due = new AtomicBoolean();
  private final Scheduler scheduler;
  private final Scheduler.Task polling;
  private final ReentrantLock saving = new ReentrantLock();
  private volatile boolean closed;

  /** By node id, as of the last transaction that committed. */
  private Map<String, Seen> seen = Map.of();

  /** A row of the store, and the tables that the node had here when it was read. */
  private record Seen(KnownNodes.Entry row, @Nullable Map<String, TableSpec> tables) {}

  /** Returns once the roster holds the nodes that the store lists. */
  RosterMemory(
      Roster roster, Store store, String incarnation, boolean shared, Scheduler scheduler) {
    this.scheduler = scheduler;
    this.roster = roster;
    this.store = store;
    this.incarnation = incarnation;
    this.shared = shared;
    reconcile();
    roster.onChange(this::reconcileSoon);
    polling = scheduler.every(POLL, POLL, () -> reconcileIfDue(0));
  }

  /** Saves the last changes, such as the goodbye of the server's own node. */
  void close() {
    roster.onChange(() -> {});
    polling.cancel();
    CountDownLatch saved = new CountDownLatch(1);
    scheduler.after(
        Duration.ZERO,
        () -> {
          reconcileIfDue(LAST_SAVE_SECONDS);
          saved.countDown();
        });
    if (!Uninterruptibles.awaitUninterruptibly(saved, LAST_SAVE_SECONDS, TimeUnit.SECONDS)) {
      LOG.warn("The store did not take the last changes to the roster in time.");
    }
    closed = true;
  }

  private void reconcileSoon() {
    if (due.compareAndSet(false, true)) {
      scheduler.after(GATHER, () -> reconcileIfDue(LAST_SAVE_SECONDS));
    }
  }

  /** What is due stays so if another round takes too long. */
  private void reconcileIfDue(long patienceSeconds) {
    if (!Uninterruptibles.tryLockUninterruptibly(saving, patienceSeconds, TimeUnit.SECONDS)) {
      return;
    }
    try {
      if (!closed && (due.getAndSet(false) || shared)) {
        reconcile();
      }
    } catch (RuntimeException e) {
      due.set(true);
      LOG.debug("The roster will be saved later.", e);
    } finally {
      saving.unlock();
    }
  }

  private void reconcile() {
    Round round = new Round();
    store.change(round::run);
    seen = round.rows;
    roster.markElsewhere(round.elsewhere);
    round.hellos.forEach(roster::remember);
    round.gone.forEach(roster::rememberGone);
    round.forgotten.forEach(roster::forget);
    if (shared) {
      roster.announce(round.addresses);
    }
  }

  /** One comparison of the roster with the store, and what the roster is to learn if it commits. */
  private final class Round {
    final Map<String, Seen> rows = new HashMap<>();
    final Set<String> elsewhere = new HashSet<>();
    final List<NodeHello> hellos = new ArrayList<>();
    final Map<NodeHello, Instant> gone = new HashMap<>();
    final List<String> forgotten = new ArrayList<>();
    final List<String> addresses = new ArrayList<>();
    private final Set<String> otherServers = new HashSet<>();

    boolean run(Transaction change) {
      List<ServerEntry> servers = change.journal().servers();
      servers.stream().map(ServerEntry::address).distinct().sorted().forEach(addresses::add);
      servers.stream()
          .map(ServerEntry::incarnation)
          .filter(other -> !other.equals(incarnation))
          .forEach(otherServers::add);
      KnownNodes nodes = change.nodes();
      Map<String, KnownNodes.Entry> stored = new HashMap<>();
      nodes.all().forEach(row -> stored.put(row.id(), row));
      for (Roster.Standing node : roster.standings()) {
        // A lone server's own node is no news to its next start.
        if (shared || !node.hello().getService().equals(Member.SERVER_SERVICE)) {
          compare(node, stored.remove(node.hello().getId()), nodes);
        }
      }
      stored.values().forEach(row -> learn(row, nodes));
      return true;
    }

    private void compare(Roster.Standing node, KnownNodes.@Nullable Entry row, KnownNodes nodes) {
      String id = node.hello().getId();
      Seen before = seen.get(id);
      boolean sameStart = row != null && row.incarnation().equals(node.hello().getIncarnation());
      boolean known =
          before != null && before.row.incarnation().equals(node.hello().getIncarnation());
      // Whether this server's view of the node is newer than any that it has compared.
      boolean news = before == null || !node.offer().tables().equals(before.tables);
      if (node.state() == State.UP) {
        boolean ours = row != null && row.witness().equals(incarnation);
        boolean keep =
            row != null && (ours ? sameStart && !news : otherServers.contains(row.witness()));
        rows.put(
            id,
            new Seen(
                row != null && keep ? row : save(node, incarnation, nodes), node.offer().tables()));
      } else if (row == null) {
        if ((node.state() == State.LOST || node.missed()) && known) {
          forgotten.add(id);
        } else if (node.state() == State.LOST) {
          rows.put(id, new Seen(save(node, "", nodes), null));
        }
      } else if (row.witness().equals(incarnation) && !sameStart) {
        nodes.remove(id);
        due.set(true);
      } else if (sameStart && node.missed() && !otherServers.contains(row.witness())) {
        // A row that merely vanished would tell the other servers that the node was forgotten.
        rows.put(id, new Seen(isGone(row) ? row : save(node, GONE + node.since(), nodes), null));
      } else if (sameStart
          && node.state() != State.LOST
          && (node.state() == State.LEFT || !otherServers.contains(row.witness()))) {
        nodes.remove(id);
      } else {
        if (row.witness().equals(incarnation)) {
          nodes.clearWitness(id);
        }
        if (sameStart
            && node.state() == State.LOST
            && before != null
            && !isGone(row)
            && before.row.revision().equals(row.revision())) {
          note(row);
        } else {
          learn(row, nodes);
        }
      }
    }

    private KnownNodes.Entry save(Roster.Standing node, String witness, KnownNodes nodes) {
      KnownNodes.Entry row =
          new KnownNodes.Entry(
              node.hello().getId(), node.hello().getIncarnation(), witness, Store.newId());
      nodes.put(
          row, node.hello().toBuilder().setOffer(node.offer().toWire()).build().toByteArray());
      return row;
    }

    private void learn(KnownNodes.Entry row, KnownNodes nodes) {
      try {
        NodeHello hello = NodeHello.parseFrom(nodes.hello(row));
        if (isGone(row)) {
          gone.put(hello, Instant.parse(row.witness().substring(GONE.length())));
        } else {
          hellos.add(hello);
        }
        note(row);
      } catch (InvalidProtocolBufferException damaged) {
        nodes.remove(row.id());
      }
    }

    private static boolean isGone(KnownNodes.Entry row) {
      return row.witness().startsWith(GONE);
    }

    private void note(KnownNodes.Entry row) {
      rows.put(row.id(), new Seen(row, null));
      if (otherServers.contains(row.witness())) {
        elsewhere.add(row.id());
      }
    }
  }
}
