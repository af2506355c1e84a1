package io.rollcall.internal.gateway.history;

import io.rollcall.internal.catalog.store.format.HistoryMemo;
import io.rollcall.internal.catalog.store.format.NodeCounters;
import io.rollcall.internal.gateway.schedules.JobRun;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Turns the nodes' running totals into what each has used since its previous row. The totals are
 * kept in the store, so that servers which take turns count nothing twice.
 */
final class Counters {
  /** After a longer absence, all of its pauses would land in one row and look like an incident. */
  private static final int INTERVALS_REMEMBERED = 20;

  private final HistoryMemo.Builder memo;
  private final Instant at;
  private final long everyMillis;

  /** Null where it is unknown. */
  record Use(@Nullable Double cpuPercent, @Nullable Double gcPauseMs) {}

  Counters(HistoryMemo earlier, JobRun run) {
    at = run.at();
    everyMillis = run.job().every().toMillis();
    memo = HistoryMemo.newBuilder();
    long oldest = at.toEpochMilli() - INTERVALS_REMEMBERED * everyMillis;
    earlier
        .getNodesMap()
        .forEach(
            (node, counters) -> {
              if (counters.getReadAt() >= oldest) {
                memo.putNodes(node, counters);
              }
            });
  }

  Use advance(
      String node, @Nullable Number uptimeMs, @Nullable Number cpuMs, @Nullable Number gcPauseMs) {
    NodeCounters.Builder now =
        NodeCounters.newBuilder()
            .setReadAt(at.toEpochMilli())
            .setUptimeMs(uptimeMs == null ? 0 : uptimeMs.longValue());
    if (cpuMs != null) {
      now.setCpuMs(cpuMs.doubleValue());
    }
    if (gcPauseMs != null) {
      now.setGcPauseMs(gcPauseMs.doubleValue());
    }
    NodeCounters before = baseOf(node, now);
    memo.putNodes(node, now.build());
    long elapsed = now.getUptimeMs() - before.getUptimeMs();
    return new Use(
        now.hasCpuMs() && before.hasCpuMs() && elapsed > 0
            ? tenths(100 * (now.getCpuMs() - before.getCpuMs()) / elapsed)
            : null,
        now.hasGcPauseMs() && before.hasGcPauseMs()
            ? tenths(now.getGcPauseMs() - before.getGcPauseMs())
            : null);
  }

  HistoryMemo memo() {
    return memo.build();
  }

  /** A JVM that has just started counts from zero; another that is new to us has no base. */
  private NodeCounters baseOf(String node, NodeCounters.Builder now) {
    NodeCounters last = memo.getNodesMap().get(node);
    if (last != null
        && last.getUptimeMs() <= now.getUptimeMs()
        && last.getCpuMs() <= now.getCpuMs()) {
      return last;
    }
    return now.getUptimeMs() <= 2 * everyMillis
        ? NodeCounters.newBuilder().setCpuMs(0).setGcPauseMs(0).build()
        : NodeCounters.getDefaultInstance();
  }

  /** Few distinct values are what keeps a row small on disk. */
  private static @Nullable Double tenths(double value) {
    return value < 0 ? null : Double.valueOf(Math.round(value * 10) / 10.0);
  }
}
