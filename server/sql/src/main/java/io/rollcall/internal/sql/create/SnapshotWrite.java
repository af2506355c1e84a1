package io.rollcall.internal.sql.create;

import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.Gap;
import io.rollcall.internal.catalog.SaveMode;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.TableName;
import io.rollcall.internal.catalog.lookup.Catalog;
import io.rollcall.internal.catalog.store.Job;
import io.rollcall.internal.catalog.store.Store;
import io.rollcall.internal.catalog.store.Transaction;
import io.rollcall.internal.catalog.write.SnapshotSave;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.sql.Result;
import io.rollcall.internal.sql.ResultColumn;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * One run's append to a table of snapshots: by name, whole or not at all, and with any new columns.
 *
 * @param previousRun a gap that lasted until then is prolonged, and not listed again
 * @param gaps asked for once the rows have been closed
 * @param also done in the transaction that publishes the rows, which it may fail
 */
public record SnapshotWrite(
    TableDescriptor table,
    Instant at,
    Instant previousRun,
    Supplier<List<Gap>> gaps,
    Consumer<Transaction> also) {
  /** The columns of a table for the snapshots of a query. */
  public static TableDescriptor tableFor(TableName name, List<ResultColumn> query) {
    List<Column> columns =
        SourceRows.of(query, () -> BatchSource.of(List.of())).takenAt(Job.NEVER).columns();
    return TableRules.checked(
        new TableDescriptor(Store.newId(), name, "", "", columns, Map.of(), 0));
  }

  /** Reads the result to its end, and gives the number of its rows. */
  public long run(Catalog catalog, Result result, Execution execution) {
    SourceRows rows = SourceRows.of(result.columns(), () -> result).takenAt(at);
    TableDescriptor wide = NewColumns.added(table, NewColumns.of(rows, table, label -> true));
    Assignment byName =
        Assignment.of(
            wide, rows.columns().stream().map(Column::name).toList(), "The query", execution);
    byName.check(rows);
    return new Destination(catalog, wide, SaveMode.APPEND, true, true)
        .asSnapshot(
            save ->
                new SnapshotSave(save, previousRun, gaps, (store, written) -> also.accept(store)))
        .write(() -> byName.rows(rows), execution);
  }
}
