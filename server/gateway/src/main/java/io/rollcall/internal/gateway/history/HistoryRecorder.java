package io.rollcall.internal.gateway.history;

import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.Gap;
import io.rollcall.internal.catalog.Rights;
import io.rollcall.internal.catalog.Settings;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.store.Store;
import io.rollcall.internal.catalog.store.format.HistoryMemo;
import io.rollcall.internal.gateway.connections.StatementServices;
import io.rollcall.internal.gateway.schedules.Duty;
import io.rollcall.internal.gateway.schedules.JobRun;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Setting;
import io.rollcall.internal.sql.Result;
import io.rollcall.internal.sql.ResultColumn;
import io.rollcall.internal.sql.Session;
import io.rollcall.internal.sql.create.SnapshotWrite;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Appends a row for each JVM to {@code jvm.history}. None of its readings pauses a host. */
record HistoryRecorder(StatementServices services) implements Duty {
  private static final String RUNTIME =
      "SELECT node_id, node_service, uptime_ms, cpu_ms, gc_pause_ms, heap_used_bytes, threads FROM jvm.runtime";
  private static final String OS = "SELECT node_id, rss_bytes, open_files FROM jvm.os";
  private static final String POOLS = "SELECT node_id, waiting FROM jvm.hikari_pools";

  @Override
  public void run(JobRun run) {
    Store store = services.catalog().store();
    String id = run.job().id();
    TableDescriptor table =
        store
            .look(now -> now.table(id))
            .orElseThrow(
                () ->
                    ErrorCode.STORE_FAILURE.error(
                        "The stored definition of jvm.history is damaged."));
    Counters counters =
        new Counters(store.look(now -> now.jobs().memo(id, HistoryMemo.parser())), run);
    Execution main = execution(run);
    List<List<@Nullable Object>> rows = new ArrayList<>();
    // All three at once, so that a frozen node is waited for once.
    try (Result runtime = start(RUNTIME, main);
        Result os = start(OS, execution(run));
        Result pools = start(POOLS, execution(run))) {
      Map<Object, List<@Nullable Object>> osByNode = new HashMap<>();
      Map<Object, Long> waiting = new HashMap<>();
      List<List<@Nullable Object>> jvms = new ArrayList<>();
      each(runtime, jvms::add);
      each(os, row -> osByNode.put(row.get(0), row));
      each(
          pools,
          row ->
              waiting.merge(
                  row.get(0),
                  row.get(1) instanceof Number count ? count.longValue() : 0L,
                  Long::sum));
      for (List<@Nullable Object> jvm : jvms) {
        String node = String.valueOf(jvm.get(0));
        List<@Nullable Object> process = osByNode.getOrDefault(node, Collections.nCopies(3, null));
        Counters.Use use =
            counters.advance(node, (Number) jvm.get(2), (Number) jvm.get(3), (Number) jvm.get(4));
        rows.add(
            Arrays.asList(
                node,
                jvm.get(1),
                use.cpuPercent(),
                jvm.get(5),
                use.gcPauseMs(),
                jvm.get(6),
                process.get(1),
                process.get(2),
                waiting.get(node)));
      }
    }
    // Only a node without a row is a gap: what another could not see is NULL in its row.
    List<Gap> gaps =
        Gap.of(main, run.at()).stream().filter(gap -> gap.cause() == Gap.Cause.MISSING).toList();
    List<ResultColumn> columns =
        HistoryTable.COLUMNS.stream()
            .map(column -> ResultColumn.computed(column.name(), column.type()))
            .toList();
    new SnapshotWrite(
            table,
            run.at(),
            run.job().lastRunAt(),
            () -> run.withMissedRuns(gaps),
            change -> {
              run.finish(change, "");
              change.jobs().note(id, counters.memo());
            })
        .run(services.catalog(), Result.ofRows(columns, rows), main);
  }

  private Execution execution(JobRun run) {
    Settings settings = services.defaults().with(Setting.PARTIAL_RESULTS.key(), "true");
    Execution execution =
        new Execution("history", Rights.UNRESTRICTED, settings, services.budget(), run.at());
    execution.cancellation().follow(run.cancellation());
    return execution;
  }

  private Result start(String sql, Execution execution) {
    return services.sql().execute(sql, List.of(), 0, new Session(), execution);
  }

  private static void each(Result result, Consumer<List<@Nullable Object>> take) {
    for (Batch batch = result.next(); batch != null; batch = result.next()) {
      for (int row = 0; row < batch.count(); row++) {
        take.accept(batch.values(row));
      }
    }
  }
}
