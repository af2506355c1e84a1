package io.rollcall.internal.sql.create;

import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.Gap;
import io.rollcall.internal.catalog.KeptQuery;
import io.rollcall.internal.catalog.SchemaName;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.Timeline;
import io.rollcall.internal.catalog.store.Job;
import io.rollcall.internal.catalog.store.Transaction;
import io.rollcall.internal.catalog.write.Publication;
import io.rollcall.internal.catalog.write.SnapshotSave;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;

/**
 * What CREATE TABLE does beyond writing, if it has APPEND EVERY. Its own rows are the first run's.
 */
record FirstSnapshot(Timeline timeline, Timeline.Schedule schedule, Execution execution) {
  static Optional<FirstSnapshot> of(
      CreateTableAsSelect node, SchemaName path, Execution execution) {
    Timeline said = node.descriptor().storage().timeline();
    if (said == null || said.schedule() == null) {
      return Optional.empty();
    }
    Timeline.Schedule schedule =
        new Timeline.Schedule(
            said.schedule().every(), KeptQuery.of(said.schedule().query().sql(), path, execution));
    return Optional.of(
        new FirstSnapshot(new Timeline(schedule, said.keep(), 0, List.of()), schedule, execution));
  }

  Instant at() {
    return execution.startedAt().truncatedTo(ChronoUnit.MILLIS);
  }

  Publication around(Publication save) {
    return new SnapshotSave(save, at(), () -> Gap.of(execution, at()), this::start);
  }

  /** A table that was appended to keeps its rows and their gaps, under the new schedule. */
  private void start(Transaction store, TableDescriptor table) {
    Timeline earlier = table.storage().timeline();
    store.put(table.withTimeline(earlier == null ? timeline : timeline.withGaps(earlier.gaps())));
    store
        .jobs()
        .put(Job.of(table.id(), Job.Kind.TABLE, schedule.every(), at()).ran(at(), at(), ""));
  }
}
