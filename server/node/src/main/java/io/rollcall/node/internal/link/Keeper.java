package io.rollcall.node.internal.link;

import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Makes a check once a second, on a thread that needs no heap to wait. While the host's heap is
 * full, any other thread of the node may die, or drop a step half done.
 */
final class Keeper {
  private static final long INTERVAL_NANOS = TimeUnit.SECONDS.toNanos(1);

  private final Runnable check;
  private final Thread thread;
  private volatile boolean stopped;

  Keeper(ThreadFactory threads, Runnable check) {
    this.check = check;
    thread = threads.newThread(this::run);
  }

  void start() {
    thread.start();
  }

  void stop() {
    stopped = true;
    LockSupport.unpark(thread);
  }

  private void run() {
    while (!stopped) {
      try {
        check.run();
      } catch (OutOfMemoryError stillFull) {
        // The next check tries again.
      }
      // Or an interrupt by the host would end every wait from now on.
      Thread.interrupted();
      LockSupport.parkNanos(INTERVAL_NANOS);
    }
  }
}
