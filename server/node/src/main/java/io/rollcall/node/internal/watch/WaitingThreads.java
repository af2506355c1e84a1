package io.rollcall.node.internal.watch;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.node.internal.config.Host;
import io.rollcall.node.internal.jvm.SeenThread;
import io.rollcall.node.internal.jvm.ThreadReading;
import io.rollcall.node.internal.reach.Reach;
import io.rollcall.node.internal.table.ScanContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The waits for locks that Flight Recorder leaves out: those that began before the watch, those
 * that have not ended, and those of virtual threads. Threads' states are polled, which stops none.
 */
final class WaitingThreads {
  private static final int FRAMES = 128;
  private static final long POLL_MS = 50;

  /** So that polling takes a fiftieth of a processor at most. */
  private static final int REST_FACTOR = 50;

  private final Watch watch;
  private final Host host;
  private final ScanContext polling;
  private final Map<Long, Wait> open = new HashMap<>();
  private final List<Wait> all = new ArrayList<>();
  private Map<Long, Sample> atStart = Map.of();
  private long nextMillis;

  /** A stretch in which each poll found a thread waiting for the same thing. */
  static final class Wait {
    final long thread;
    final int blocker;
    final long fromMillis;
    long toMillis;

    /** Null for a platform thread's wait that Flight Recorder is going to log. */
    @Nullable Sample seen;

    private Wait(long thread, int blocker, long fromMillis) {
      this.thread = thread;
      this.blocker = blocker;
      this.fromMillis = fromMillis;
    }
  }

  WaitingThreads(Watch watch, Host host, MemoryBudget budget) {
    this.watch = watch;
    this.host = host;
    polling = new ScanContext(budget);
  }

  /**
   * Conditions, latches and futures are waits for work or for a result, and idle pools have them.
   */
  static boolean isLock(String blockerClass) {
    return (blockerClass.endsWith("Sync") && !blockerClass.contains("Latch"))
        || blockerClass.endsWith("Lock")
        || blockerClass.endsWith("Mutex");
  }

  /** On a worker, before the watch: stacks may have to be waited for. */
  void lookBefore(ScanContext context) {
    if (Reach.platformThreads().stream().anyMatch(WaitingThreads::waits)) {
      atStart = platformWaits(context);
    }
  }

  void poll(boolean last, int watches) {
    long now = System.currentTimeMillis();
    if (!last && now < nextMillis) {
      return;
    }
    for (Thread thread : Reach.platformThreads()) {
      if (isNewWait(thread, now)) {
        requireNonNull(open.get(thread.getId())).seen = atStart.get(thread.getId());
      }
    }
    atStart = Map.of();
    try (ThreadReading fresh =
        ThreadReading.virtualOnly(host, FRAMES, thread -> isNewWait(thread, now), polling)) {
      fresh.forEach(thread -> requireNonNull(open.get(thread.id())).seen = sampleOf(thread));
    }
    polling.takeWarnings().forEach(watch::warn);
    // A wait ended some time since the poll that last saw it.
    open.values().stream()
        .filter(wait -> wait.toMillis < now)
        .forEach(wait -> wait.toMillis = (wait.toMillis + now) / 2);
    open.values().removeIf(wait -> wait.toMillis < now);
    nextMillis =
        now + Math.max(POLL_MS, (System.currentTimeMillis() - now) * REST_FACTOR * watches);
  }

  /** On a worker, after the watch. */
  List<Wait> finish(ScanContext context) {
    List<Wait> unended = open.values().stream().filter(wait -> wait.seen == null).toList();
    if (!unended.isEmpty()) {
      Map<Long, Sample> atEnd = platformWaits(context);
      unended.forEach(wait -> wait.seen = atEnd.get(wait.thread));
    }
    return all.stream().filter(wait -> wait.seen != null).toList();
  }

  private boolean isNewWait(Thread thread, long now) {
    if (!waits(thread)) {
      return false;
    }
    int blocker = System.identityHashCode(LockSupport.getBlocker(thread));
    Wait wait = open.get(thread.getId());
    boolean fresh = wait == null || wait.blocker != blocker;
    if (wait == null || fresh) {
      if (!watch.admitsSample()) {
        return false;
      }
      wait = new Wait(thread.getId(), blocker, now);
      open.put(thread.getId(), wait);
      all.add(wait);
    }
    wait.toMillis = now;
    return fresh;
  }

  private static boolean waits(Thread thread) {
    Object blocker = LockSupport.getBlocker(thread);
    return blocker == null
        ? thread.getState() == Thread.State.BLOCKED
        : isLock(blocker.getClass().getName());
  }

  private Map<Long, Sample> platformWaits(ScanContext context) {
    Map<Long, Sample> waits = new HashMap<>();
    try (ThreadReading threads = ThreadReading.take(host, FRAMES, false, context)) {
      while (!threads.ready().isDone()) {
        // Waiting for the budget of pauses is no stall.
        context.cancellation().check();
        context.advance();
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(POLL_MS));
      }
      for (SeenThread thread : threads.platform()) {
        String lock = lockClass(thread);
        if (thread.state() == Thread.State.BLOCKED || (lock != null && isLock(lock))) {
          waits.put(thread.id(), sampleOf(thread));
        }
      }
    }
    return waits;
  }

  private Sample sampleOf(SeenThread thread) {
    CallStack stack = watch.stacks.of(List.of(thread.stack()), thread.stack().length == FRAMES);
    Sample sample = new Sample(0, thread.name(), stack, 0);
    String lock = lockClass(thread);
    sample.className = lock == null ? null : watch.stacks.shared(lock);
    sample.detail = thread.lockOwner();
    return sample;
  }

  private static @Nullable String lockClass(SeenThread thread) {
    String name = thread.lockName();
    return name == null ? null : name.substring(0, name.lastIndexOf('@'));
  }
}
