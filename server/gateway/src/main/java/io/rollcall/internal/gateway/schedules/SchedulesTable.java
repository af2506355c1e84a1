package io.rollcall.internal.gateway.schedules;

import io.rollcall.internal.catalog.KeptQuery;
import io.rollcall.internal.catalog.LocalTable;
import io.rollcall.internal.catalog.Rights;
import io.rollcall.internal.catalog.SchemaName;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.TableName;
import io.rollcall.internal.catalog.Timeline;
import io.rollcall.internal.catalog.store.Job;
import io.rollcall.internal.catalog.store.Store;
import io.rollcall.internal.catalog.store.Transaction;
import io.rollcall.internal.catalog.time.Periods;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.TableSpec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code cluster.schedules}. */
public final class SchedulesTable {
  private static final TableSpec SPEC =
      new TableSpec(
          "cluster",
          "schedules",
          "The tables that the servers append to, or trim, by themselves",
          List.of(
              new Column(
                  "name", DataType.VARCHAR, "The table, with its schema unless that is public"),
              new Column(
                  "state",
                  DataType.VARCHAR,
                  "ok, failing, paused, or off if it is the history and disabled"),
              new Column(
                  "last_run_at", DataType.TIMESTAMPTZ, "When the last run that has ended began"),
              new Column("failure", DataType.VARCHAR, "Why that run failed; NULL if it did not"),
              new Column("next_run_at", DataType.TIMESTAMPTZ, "When the next run is due"),
              new Column(
                  "run_every",
                  DataType.VARCHAR,
                  "The interval; NULL for a table that is only trimmed"),
              new Column("keep_for", DataType.VARCHAR, "How long rows stay; NULL if for good"),
              new Column("creator", DataType.VARCHAR, "The user whose rights its runs have")));

  private SchedulesTable() {}

  public static LocalTable over(Store store) {
    return new LocalTable(SPEC, user -> store.look(now -> rows(now, user)));
  }

  /** As a statement in the default schema names it. */
  public static String shortName(TableName name) {
    return name.folded().schemaName().equals(SchemaName.DEFAULT) ? name.table() : name.toString();
  }

  private static List<List<@Nullable Object>> rows(Transaction store, Rights user) {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (Job job : store.jobs().all()) {
      store
          .table(job.id())
          .filter(
              table ->
                  user.rules()
                      .admits(table.name().catalog(), table.name().schema(), table.name().table()))
          .ifPresent(table -> rows.add(row(job, table, user)));
    }
    return rows;
  }

  private static List<@Nullable Object> row(Job job, TableDescriptor table, Rights user) {
    Timeline timeline = table.storage().timeline();
    KeptQuery query =
        timeline == null || timeline.schedule() == null ? null : timeline.schedule().query();
    boolean runs = !job.every().isZero();
    return Arrays.asList(
        shortName(table.name()),
        state(job),
        job.lastRunAt().equals(Job.NEVER) ? null : job.lastRunAt(),
        KeptQueries.shownTo(user, query, job.failure()),
        runs && !job.paused() ? job.dueAt() : null,
        runs ? Periods.text(job.every()) : null,
        timeline == null || timeline.keep() == null ? null : Periods.text(timeline.keep()),
        query == null ? null : query.creator());
  }

  private static String state(Job job) {
    if (job.paused()) {
      return "paused";
    }
    if (job.kind() == Job.Kind.HISTORY && job.every().isZero()) {
      return "off";
    }
    return job.failure().isEmpty() ? "ok" : "failing";
  }
}
