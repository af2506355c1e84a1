package io.rollcall.internal.gateway.schedules;

import io.rollcall.internal.catalog.Gap;
import io.rollcall.internal.catalog.KeptQuery;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.Timeline;
import io.rollcall.internal.catalog.lookup.Catalog;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.sql.create.SnapshotWrite;

/** Appends a snapshot to a table that has APPEND EVERY. */
public record ScheduledTables(Catalog catalog, KeptQueries queries) implements Duty {
  @Override
  public void run(JobRun run) {
    TableDescriptor table =
        catalog
            .store()
            .look(now -> now.table(run.job().id()))
            .orElseThrow(
                () -> ErrorCode.STORE_FAILURE.error("The table's stored definition is damaged."));
    Timeline timeline = table.storage().timeline();
    if (timeline == null || timeline.schedule() == null) {
      throw ErrorCode.CONCURRENT_CHANGE.error("Table %s was replaced.", table.name());
    }
    KeptQuery query = timeline.schedule().query();
    queries.checkMayWrite(query, table.name());
    queries.run(
        query,
        null,
        run.at(),
        run.cancellation(),
        (rows, execution) ->
            new SnapshotWrite(
                    table,
                    run.at(),
                    run.job().lastRunAt(),
                    () -> run.withMissedRuns(Gap.of(execution, run.at())),
                    store -> run.finish(store, ""))
                .run(catalog, rows, execution));
  }
}
