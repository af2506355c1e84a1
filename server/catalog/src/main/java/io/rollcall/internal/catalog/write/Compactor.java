package io.rollcall.internal.catalog.write;

import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.Part;
import io.rollcall.internal.catalog.ScanRequest;
import io.rollcall.internal.catalog.Settings;
import io.rollcall.internal.catalog.StoringEngine;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.Timeline;
import io.rollcall.internal.catalog.store.Debris;
import io.rollcall.internal.catalog.store.Store;
import io.rollcall.internal.catalog.store.Transaction;
import io.rollcall.internal.catalog.time.Scheduler;
import io.rollcall.internal.catalog.time.WorkGroup;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.LongVector;
import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.protocol.wire.Fragment;
import io.rollcall.internal.protocol.wire.Scan;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/**
 * Merges small parts and drops expired ones, one table at a time, beside readers and writers. Each
 * server looks after the tables that it writes, and now and then after all. Thread-safe.
 */
public final class Compactor implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Compactor.class);
  private static final Duration ROUND = Duration.ofSeconds(1);
  private static final Duration AFTER_WRITE = Duration.ofSeconds(10);
  private static final Duration ALL_TABLES = Duration.ofMinutes(10);

  private final Janitor janitor;
  private final Store store;
  private final MemoryBudget budget;
  private final WorkGroup work;

  /** When to look at each table, by its id. */
  private final Map<String, Instant> due = new ConcurrentHashMap<>();

  /** The tables whose last merge failed or gained nothing, until all are looked at again. */
  private final Set<String> resting = ConcurrentHashMap.newKeySet();

  private volatile @Nullable Execution running;
  private volatile boolean closed;

  public Compactor(Janitor janitor, MemoryBudget budget, Scheduler scheduler) {
    this.janitor = janitor;
    this.budget = budget;
    store = janitor.store();
    work = new WorkGroup(scheduler);
  }

  public void start() {
    janitor.onPublication(this::lookSoonAt);
    work.every(Duration.ZERO, ALL_TABLES, this::lookAtAll);
    work.every(ROUND, ROUND, this::round);
  }

  public void lookSoonAt(String tableId) {
    lookAt(tableId, work.instant().plus(AFTER_WRITE));
  }

  @Override
  public void close() {
    closed = true;
    Execution merging = running;
    if (merging != null) {
      merging.cancellation().cancel(ErrorCode.CANCELLED.error("The server is stopping."));
    }
    work.close();
  }

  private void lookAt(String tableId, Instant when) {
    due.merge(tableId, when, BinaryOperator.minBy(Comparator.naturalOrder()));
  }

  private void lookAtAll() {
    resting.clear();
    try {
      // Each part's name holds a write's id, so a shorter definition has too few parts to merge.
      int leastBytes = MergeChoice.MIN_PARTS * Debris.newId().length();
      store.look(now -> now.tableIds(leastBytes)).forEach(this::lookSoonAt);
    } catch (RollcallException e) {
      LOG.debug("Compaction must wait for the store.", e);
    }
  }

  private void round() {
    for (Map.Entry<String, Instant> entry : Map.copyOf(due).entrySet()) {
      String id = entry.getKey();
      if (!closed
          && !entry.getValue().isAfter(work.instant())
          && due.remove(id, entry.getValue())) {
        try {
          tend(id);
        } catch (OutdatedPlan | RollcallException e) {
          LOG.debug("The upkeep of table {} must wait.", id, e);
          lookSoonAt(id);
        }
      }
    }
  }

  private void tend(String id) {
    if (tended(id).filter(table -> new Retention(table, work.instant()).dropsAny()).isPresent()) {
      janitor.sweepNow(store.change(change -> expire(change, id)), LOG::warn);
    }
    try (Readers.Pin pin = janitor.readers().pin()) {
      TableDescriptor table = tended(id).orElse(null);
      if (table != null) {
        pin.reads(table);
        pin.settle();
        Retention retention = new Retention(table, work.instant());
        if (!resting.contains(id) && rewrite(retention, pin)) {
          lookAt(id, work.instant());
        } else {
          retention.nextChange().ifPresent(when -> lookAt(id, when));
        }
      }
    }
  }

  /**
   * Other programs read the files at a LOCATION, and would see a merge's rows twice for a moment.
   */
  private Optional<TableDescriptor> tended(String id) {
    return store.look(
        now ->
            now.table(id)
                .filter(
                    table ->
                        table.storage().location() == null || table.storage().timeline() != null)
                .filter(table -> !now.jobs().isPaused(id)));
  }

  private List<Debris> expire(Transaction change, String id) {
    TableDescriptor table = change.table(id).orElse(null);
    if (table == null || change.jobs().isPaused(id)) {
      return List.of();
    }
    Retention retention = new Retention(table, work.instant());
    List<Part> expired = retention.expired();
    if (change.journal().claimsOn(expired) > 0) {
      throw new OutdatedPlan(table.name());
    }
    change.put(retention.without(expired));
    return expired.isEmpty()
        ? List.of()
        : List.of(change.journal().add(Debris.retired(table.withParts(expired))));
  }

  /** Gives whether it changed the table. */
  private boolean rewrite(Retention retention, Readers.Pin pin) {
    TableDescriptor table = retention.table();
    List<Part> parts = table.storage().parts();
    List<Part> overstaying = parts.stream().filter(retention::overstays).toList();
    boolean trims = !overstaying.isEmpty();
    // Asked first, so that a table with nothing to do loads no engine.
    if (!trims && MergeChoice.among(parts, retention.widestPart()).isEmpty()) {
      return false;
    }
    try {
      if (!(janitor.engineOf(table) instanceof StoringEngine engine)) {
        return false;
      }
      List<Part> chosen =
          trims
              ? overstaying
              : MergeChoice.among(
                  parts.stream().filter(engine::isSmall).toList(), retention.widestPart());
      if (chosen.isEmpty()) {
        return false;
      }
      if (merge(new Merge(table.withParts(chosen), trims), engine, retention, pin)) {
        return true;
      }
    } catch (RollcallException e) {
      LOG.atLevel(closed ? Level.DEBUG : Level.WARN)
          .log("Table {} was not compacted. {}", table.name(), e.getMessage());
    }
    resting.add(table.id());
    return false;
  }

  private boolean merge(Merge merge, StoringEngine engine, Retention retention, Readers.Pin pin) {
    Execution execution = new Execution("compaction", Settings.DEFAULTS, budget);
    running = execution;
    List<Part> beside = retention.table().storage().parts();
    try (StagedWrite write = new StagedWrite(janitor, merge, beside, execution)) {
      write.write(
          engine,
          () -> {
            BatchSource rows = engine.open(wholeOf(merge.table()), execution).closing(pin::close);
            return merge.trims() ? since(retention.cutoff(), rows, merge.table()) : rows;
          });
      return write.publish();
    }
  }

  private static ScanRequest wholeOf(TableDescriptor table) {
    Scan.Builder scan = Scan.newBuilder().setTableId(table.id());
    table
        .columns()
        .forEach(column -> scan.addColumns(new Column(column.name(), column.type()).toWire()));
    return new ScanRequest(table, Fragment.newBuilder().setScan(scan).build(), List.of(), false);
  }

  private static BatchSource since(Instant cutoff, BatchSource rows, TableDescriptor table) {
    int column = Timeline.timeColumnOf(table);
    BatchSource recent =
        () -> {
          for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
            long[] millis = ((LongVector) batch.column(column)).values();
            int[] kept =
                Arrays.stream(batch.rows(), 0, batch.count())
                    .filter(row -> millis[row] >= cutoff.toEpochMilli())
                    .toArray();
            if (kept.length > 0) {
              return batch.select(kept, kept.length);
            }
          }
          return null;
        };
    return recent.closing(rows::close);
  }
}
