package io.rollcall.internal.gateway.connections;

import io.rollcall.internal.catalog.time.Scheduler;
import io.rollcall.internal.protocol.ErrorCode;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/** The threads that statements use, and the limit on how many compute at once. */
final class Workers implements AutoCloseable {
  private static final long MAX_WAIT_MILLIS = 1000;

  /** Calcite recurses once for each OR or UNION of a chain, and tools write long ones. */
  private static final long STACK_BYTES = 8 << 20;

  private final AtomicLong threads = new AtomicLong();
  private final ExecutorService pool =
      Executors.newCachedThreadPool(
          task -> {
            Thread thread =
                new Thread(null, task, "rollcall-worker-" + threads.incrementAndGet(), STACK_BYTES);
            thread.setDaemon(true);
            return thread;
          });
  private final Scheduler scheduler;
  private final Semaphore computing;
  private final Semaphore queue;
  private final Semaphore urgent = new Semaphore(4);
  private final int most;

  Workers(int most, Scheduler scheduler) {
    this.scheduler = scheduler;
    this.most = most;
    computing = new Semaphore(most, true);
    queue = new Semaphore(Math.max(1, most / 4));
  }

  /** Runs work on this thread. Pings and cancels do not come here, so they always get through. */
  <T> T admit(Supplier<T> work) {
    if (!computing.tryAcquire() && !awaitTurn()) {
      throw ErrorCode.TOO_BUSY.error(
          "The server is already working on %d statements; try again shortly.", most);
    }
    try {
      return work.get();
    } finally {
      computing.release();
    }
  }

  /** A few more, for KILL, which is needed most when all turns are taken. */
  <T> T admitUrgent(Supplier<T> work) {
    if (!urgent.tryAcquire()) {
      return admit(work);
    }
    try {
      return work.get();
    } finally {
      urgent.release();
    }
  }

  private boolean awaitTurn() {
    if (!queue.tryAcquire()) {
      return false;
    }
    try {
      return computing.tryAcquire(MAX_WAIT_MILLIS, TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    } finally {
      queue.release();
    }
  }

  void later(Runnable task) {
    pool.execute(task);
  }

  Scheduler.Task after(long nanos, Runnable task) {
    return scheduler.after(Duration.ofNanos(nanos), task);
  }

  @Override
  public void close() {

    pool.shutdown();
  }
}
