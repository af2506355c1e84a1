package io.rollcall.node.internal.link;

import io.rollcall.node.internal.config.Notices;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Makes all of a node's threads, as named daemons, and can wait for their end. */
final class NodeThreads {
  private final Set<Thread> made = ConcurrentHashMap.newKeySet();
  private final AtomicInteger deaths = new AtomicInteger();

  ThreadFactory named(String name) {
    return task -> {
      Thread thread = new Thread(null, task, "rollcall-" + name, 0, false);
      thread.setDaemon(true);
      // The host's default handler might end the process.
      thread.setUncaughtExceptionHandler(this::died);
      made.removeIf(old -> old.getState() == Thread.State.TERMINATED);
      made.add(thread);
      return thread;
    };
  }

  /** Grows whenever a thread dies of an error, and so leaves its work half done. */
  int deaths() {
    return deaths.get();
  }

  private void died(Thread dead, Throwable thrown) {
    deaths.incrementAndGet();
    if (!(thrown instanceof OutOfMemoryError)) {
      Notices.print(dead.getName() + " failed: " + thrown);
    }
  }

  void awaitEnd(Duration limit) throws InterruptedException {
    long deadline = System.nanoTime() + limit.toNanos();
    while (deadline - System.nanoTime() > 0) {
      // Looked up afresh, because one thread may have started another.
      Optional<Thread> alive =
          made.stream()
              .filter(thread -> thread.isAlive() && !thread.equals(Thread.currentThread()))
              .findAny();
      if (alive.isEmpty()) {
        return;
      }
      TimeUnit.NANOSECONDS.timedJoin(alive.get(), deadline - System.nanoTime());
    }
  }
}
