package io.rollcall.node.internal.link;

import io.rollcall.internal.executor.Rehearsal;
import io.rollcall.internal.protocol.Cancellation;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.node.internal.table.Tables;
import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.util.concurrent.ThreadFactory;

/**
 * Loads the executor, once, when the node first has a large table. The host is not ours to warm,
 * and that takes most of half a second of CPU, so the JIT is left to the statements.
 */
final class WarmUp {
  private static final int IDLE_JIT_MS = 100;

  private final Tables tables;
  private final ThreadFactory threads;
  private final Cancellation cancellation = new Cancellation();
  private boolean begun;
  private long compiledMs;

  WarmUp(Tables tables, ThreadFactory threads) {
    this.tables = tables;
    this.threads = threads;
  }

  /** Called once a second. */
  void beginIfDue() {
    if (!begun && tables.hasOneOf(Rehearsal.WORTH_ROWS) && (!Links.HAS_JMX || isJitIdle())) {
      begun = true;
      threads.newThread(this::rehearse).start();
    }
  }

  /** A busy JIT belongs to a host that is still starting, and needs its CPU. */
  private boolean isJitIdle() {
    CompilationMXBean jit = ManagementFactory.getCompilationMXBean();
    if (jit == null || !jit.isCompilationTimeMonitoringSupported()) {
      return false;
    }
    long before = compiledMs;
    compiledMs = jit.getTotalCompilationTime();
    return compiledMs - before < IDLE_JIT_MS;
  }

  private void rehearse() {
    try {
      Metaspace.checkRoomToAnswer();
      Rehearsal.run(1, cancellation, (batch, types) -> {});
    } catch (RollcallException stopped) {
      // The first statement is then merely slower.
    }
  }

  void stop() {
    cancellation.cancel(ErrorCode.CANCELLED.error("The node has closed."));
  }
}
