package io.rollcall.internal.gateway.operations;

import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Notices that a server has lost a thread which it cannot do without. Such a server would hold its
 * port and its data folder, and keep whatever supervises it from starting another.
 */
public final class Vitals implements Thread.UncaughtExceptionHandler {
  private static final Logger LOG = LoggerFactory.getLogger(Vitals.class);

  /** Counted in checks, so that a process which was stopped and goes on is not taken for dead. */
  private static final int MAX_STILL_CHECKS = 120;

  private static final Set<String> SCHEDULERS_THREADS = Set.of("rollcall-timer", "rollcall-chore");

  private final BooleanSupplier serving;
  private final LongSupplier pulse;
  private volatile boolean schedulerFailed;
  private long lastPulse;
  private int stillChecks;

  /** The pulse grows every few seconds while all is well. */
  public Vitals(BooleanSupplier serving, LongSupplier pulse) {
    this.serving = serving;
    this.pulse = pulse;
  }

  @Override
  public void uncaughtException(Thread thread, Throwable failure) {
    // Repeated work may have failed to schedule its next run.
    if (failure instanceof OutOfMemoryError && SCHEDULERS_THREADS.contains(thread.getName())) {
      schedulerFailed = true;
    }
    LOG.error("The thread {} has died.", thread.getName(), failure);
  }

  /** What has died, or null. One thread calls it, once a second. */
  public @Nullable String check() {
    long now = pulse.getAsLong();
    stillChecks = now == lastPulse ? stillChecks + 1 : 0;
    lastPulse = now;
    if (stillChecks >= MAX_STILL_CHECKS) {
      return "The server has not heard from its own node for two minutes.";
    }
    if (schedulerFailed) {
      return "The server's scheduled work ran out of memory.";
    }
    try {
      return serving.getAsBoolean() ? null : "A thread that serves the port has died.";
    } catch (OutOfMemoryError forNow) {
      return null;
    }
  }
}
