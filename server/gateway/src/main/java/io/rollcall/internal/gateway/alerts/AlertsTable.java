package io.rollcall.internal.gateway.alerts;

import io.rollcall.internal.catalog.Alert;
import io.rollcall.internal.catalog.LocalTable;
import io.rollcall.internal.catalog.Rights;
import io.rollcall.internal.catalog.store.Job;
import io.rollcall.internal.catalog.store.Store;
import io.rollcall.internal.catalog.store.Transaction;
import io.rollcall.internal.catalog.store.format.AlertMemo;
import io.rollcall.internal.gateway.schedules.JobRun;
import io.rollcall.internal.gateway.schedules.KeptQueries;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.TableSpec;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code cluster.alerts}. */
public final class AlertsTable {
  private static final TableSpec SPEC =
      new TableSpec(
          "cluster",
          "alerts",
          "The alerts, and how they stand",
          List.of(
              new Column("name", DataType.VARCHAR, "The alert's name"),
              new Column("state", DataType.VARCHAR, "ok, pending, firing, unknown or paused"),
              new Column(
                  "since",
                  DataType.TIMESTAMPTZ,
                  "When it entered that state; NULL while it is paused"),
              new Column(
                  "failure",
                  DataType.VARCHAR,
                  "What its condition could not see, or why a capture or a notice failed"),
              new Column(
                  "fired_at",
                  DataType.TIMESTAMPTZ,
                  "When it fired, until it ends; it may be unknown meanwhile"),
              new Column("last_run_at", DataType.TIMESTAMPTZ, "When it last evaluated or sent"),
              new Column("target", DataType.VARCHAR, "Whom it notifies"),
              new Column(
                  "capture_table", DataType.VARCHAR, "The table of its captures, as schema.table"),
              new Column("creator", DataType.VARCHAR, "The user whose rights it has")));

  private AlertsTable() {}

  public static LocalTable over(Store store, InstantSource clock) {
    return new LocalTable(SPEC, user -> store.look(now -> rows(now, user, clock.instant())));
  }

  private static List<List<@Nullable Object>> rows(Transaction store, Rights user, Instant now) {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (Alert alert : store.alerts().all()) {
      AlertMemo memo = store.jobs().memo(alert.id(), AlertMemo.parser());
      store.jobs().find(alert.id()).ifPresent(job -> rows.add(row(alert, job, memo, user, now)));
    }
    return rows;
  }

  private static List<@Nullable Object> row(
      Alert alert, Job job, AlertMemo memo, Rights user, Instant now) {
    AlertState remembered = new AlertState(alert, memo);
    String state = memo.getState();
    long since = memo.getSince();
    String failure = job.failure().isEmpty() ? remembered.failure() : job.failure();
    if (job.paused()) {
      state = "paused";
      since = 0;
    } else if (state.equals(AlertState.OK)
        && JobRun.isOverdue(remembered.evaluateAt(), alert.every(), now)) {
      state = AlertState.UNKNOWN;
      since = memo.getEvaluateAt();
      failure = failure.isEmpty() ? "Its evaluation is overdue." : failure;
    }
    return Arrays.asList(
        alert.name(),
        state,
        moment(since),
        KeptQueries.shownTo(user, alert.condition(), failure),
        moment(memo.getEpisode().getFiredAt()),
        moment(job.lastRunAt().toEpochMilli()),
        alert.target(),
        alert.capture() == null ? null : alert.capture().into().toString(),
        alert.condition().creator());
  }

  private static @Nullable Instant moment(long millis) {
    return millis == 0 ? null : Instant.ofEpochMilli(millis);
  }
}
