package io.rollcall.internal.catalog.write;

import io.rollcall.internal.catalog.Engine;
import io.rollcall.internal.catalog.StoringEngine;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.store.Debris;
import io.rollcall.internal.catalog.store.Journal;
import io.rollcall.internal.catalog.store.ServerEntry;
import io.rollcall.internal.catalog.store.Store;
import io.rollcall.internal.catalog.time.Scheduler;
import io.rollcall.internal.catalog.time.WorkGroup;
import io.rollcall.internal.protocol.RollcallException;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Removes debris once no server is writing or reading it. The store's journal lists all of it, so
 * what a crash or a failure leaves is removed later. Thread-safe.
 */
public final class Janitor {
  private static final Logger LOG = LoggerFactory.getLogger(Janitor.class);
  private static final Duration ROUND = Duration.ofSeconds(1);
  private static final Duration RETRY = Duration.ofSeconds(30);

  private final Store store;
  private final Function<TableDescriptor, Engine> engines;
  private final Readers readers;
  private final String incarnation = Debris.newId();
  private final Set<String> writing = ConcurrentHashMap.newKeySet();
  private final Set<String> removing = ConcurrentHashMap.newKeySet();
  private final Map<String, Long> failedAt = new ConcurrentHashMap<>();

  /**
   * For each piece of debris, the statements that were reading its table when it was first seen.
   */
  private final Map<String, List<Readers.Pin>> earlierReaders = new HashMap<>();

  private final WorkGroup work;

  private volatile Consumer<String> publications = tableId -> {};
  private volatile @Nullable Peers peers;
  private volatile List<ServerEntry> otherServers = List.of();
  private final AtomicBoolean due = new AtomicBoolean(true);

  public Janitor(
      Store store,
      Function<TableDescriptor, Engine> engines,
      Readers readers,
      Scheduler scheduler) {
    work = new WorkGroup(scheduler);
    this.store = store;
    this.engines = engines;
    this.readers = readers;
  }

  /** Lists this server in a store that others may share. Call it before any statement runs. */
  public void joinPeers(String id, String address) {
    Peers joined = new Peers(incarnation, id, address);
    beat(joined);
    peers = joined;
    work.every(ROUND, ROUND, () -> logFailure(() -> beat(joined)));
  }

  /** From now on it sweeps in the background, and tries a store that has failed. */
  public void start() {
    work.every(ROUND, ROUND, () -> logFailure(store::probe));
    work.every(Duration.ZERO, ROUND, () -> logFailure(this::sweepIfDue));
  }

  /** What tells this start of the server from every other. */
  public String incarnation() {
    return incarnation;
  }

  /** The other servers that share the store, as of about a second ago. */
  public List<ServerEntry> otherServers() {
    return otherServers;
  }

  /** Removes at once what nobody reads of a statement's own debris. The statement has succeeded. */
  public void sweepNow(List<Debris> debris, Consumer<String> warn) {
    if (debris.isEmpty()) {
      return;
    }
    try {
      Set<String> ids = debris.stream().map(Debris::id).collect(Collectors.toSet());
      for (Debris each : store.change(change -> removable(change.journal()))) {
        if (ids.contains(each.id())) {
          remove(each, warn);
        }
      }
    } catch (RollcallException e) {
      warn.accept("The old rows will be freed later. " + e.getMessage());
    } finally {
      due.set(true);
    }
  }

  public void close() {
    work.close();
    if (peers != null) {
      logFailure(() -> store.apply(change -> change.journal().removeServer(incarnation)));
    }
  }

  /** Whether that start of a server may still be at work. */
  public boolean isAlive(String server, Journal journal) {
    return server.equals(incarnation)
        || journal.servers().stream().anyMatch(other -> other.incarnation().equals(server));
  }

  /** Sets what is told the id of each table that this server writes. */
  void onPublication(Consumer<String> listener) {
    publications = listener;
  }

  void published(String tableId) {
    publications.accept(tableId);
  }

  Engine engineOf(TableDescriptor table) {
    return engines.apply(table);
  }

  Readers readers() {
    return readers;
  }

  Store store() {
    return store;
  }

  /** A write that is left alone until {@link #endWrite}. The caller adds it to the journal. */
  Debris beginWrite(String writeId, TableDescriptor table) {
    writing.add(writeId);
    return new Debris(writeId, Debris.Stage.STAGED, incarnation, table);
  }

  void endWrite(String writeId, boolean published) {
    writing.remove(writeId);
    if (!published) {
      due.set(true);
    }
  }

  /** The files go first: on a full disk, that is what lets the store commit again. */
  void remove(Debris debris, Consumer<String> warn) {
    if (!removing.add(debris.id())) {
      return;
    }
    try {
      TableDescriptor table = debris.table();
      if (engines.apply(table) instanceof StoringEngine engine) {
        if (debris.isUnpublished()) {
          engine.abandon(table, debris.id());
        } else {
          engine.discard(table, debris.stage() == Debris.Stage.DROPPED);
        }
      }
      store.apply(change -> change.journal().remove(debris.id()));
    } catch (RuntimeException e) {
      failedAt.put(debris.id(), work.nanoTime());
      warn.accept(
          "The rows of "
              + debris.table().name()
              + " were not freed. "
              + RollcallException.of(e).getMessage());
    } finally {
      removing.remove(debris.id());
    }
  }

  private void beat(Peers all) {
    otherServers =
        store.change(
            change -> {
              List<Debris> debris = change.journal().debris();
              if (!debris.isEmpty()) {
                due.set(true);
              }
              return all.beat(change.journal(), unread(debris));
            });
  }

  private void sweepIfDue() {
    if (!due.getAndSet(false)) {
      return;
    }
    failedAt.values().removeIf(nanos -> work.nanoTime() - nanos > RETRY.toNanos());
    try {
      for (Debris debris : store.change(change -> removable(change.journal()))) {
        if (!failedAt.containsKey(debris.id())) {
          remove(debris, LOG::warn);
        }
      }
    } catch (RollcallException e) {
      due.set(true);
      throw e;
    }
  }

  private List<Debris> removable(Journal journal) {
    journal.abandonOrphans(incarnation);
    List<Debris> all = journal.debris();
    Set<String> unread = unread(all);
    for (ServerEntry server : journal.servers()) {
      if (!server.incarnation().equals(incarnation)) {
        unread.retainAll(server.cleared());
      }
    }
    if (!all.isEmpty()) {
      due.set(true);
    }
    return all.stream()
        .filter(
            debris ->
                switch (debris.stage()) {
                  case STAGED ->
                      debris.server().equals(incarnation) && !writing.contains(debris.id());
                  case ABANDONED -> true;
                  case RETIRED, DROPPED -> unread.contains(debris.id());
                })
        .toList();
  }

  /** The ids of the journal's debris that no statement of this server can be reading. */
  private synchronized Set<String> unread(List<Debris> journal) {
    earlierReaders.keySet().retainAll(journal.stream().map(Debris::id).collect(Collectors.toSet()));
    Set<String> unread = new HashSet<>();
    for (Debris debris : journal) {
      String table = debris.table().id();
      if (!debris.isUnpublished()
          && earlierReaders.computeIfAbsent(debris.id(), id -> readers.of(table)).stream()
              .noneMatch(pin -> pin.mayRead(table))) {
        unread.add(debris.id());
      }
    }
    return unread;
  }

  private static void logFailure(Runnable step) {
    try {
      step.run();
    } catch (RuntimeException e) {
      LOG.debug("Sweeping must wait for the store", e);
    }
  }
}
