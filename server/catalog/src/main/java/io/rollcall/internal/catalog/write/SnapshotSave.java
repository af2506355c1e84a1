package io.rollcall.internal.catalog.write;

import io.rollcall.internal.catalog.Gap;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.Timeline;
import io.rollcall.internal.catalog.store.Debris;
import io.rollcall.internal.catalog.store.Transaction;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/**
 * The write of one snapshot. What its answer lacked becomes gaps in its stretch of time.
 *
 * @param gaps asked for once all rows are written
 * @param also what must happen in the same transaction, given the table's new version
 */
public record SnapshotSave(
    Publication save,
    Instant previousRun,
    Supplier<List<Gap>> gaps,
    BiConsumer<Transaction, TableDescriptor> also)
    implements Publication {
  /** Adds gaps to a table of snapshots. */
  public static void addGaps(
      Transaction store, String tableId, List<Gap> gaps, Instant previousRun) {
    TableDescriptor table = gaps.isEmpty() ? null : store.table(tableId).orElse(null);
    Timeline timeline = table == null ? null : table.storage().timeline();
    if (table != null && timeline != null) {
      store.put(table.withTimeline(timeline.plus(gaps, previousRun)));
    }
  }

  @Override
  public TableDescriptor begin(Transaction store) {
    return save.begin(store);
  }

  @Override
  public Optional<List<Debris>> apply(Transaction store, TableDescriptor written) {
    Optional<List<Debris>> outcome = save.apply(store, written);
    if (outcome.isPresent()) {
      also.accept(store, store.table(written.id()).orElseThrow());
      addGaps(store, written.id(), gaps.get(), previousRun);
    }
    return outcome;
  }
}
