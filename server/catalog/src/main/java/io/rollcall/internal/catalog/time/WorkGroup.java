package io.rollcall.internal.catalog.time;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/** One owner's work on a shared scheduler, all of which ends when the owner closes it. */
public final class WorkGroup implements Scheduler, AutoCloseable {
  private static final int CLOSING_SECONDS = 5;

  private final Scheduler shared;
  private final ReadWriteLock running = new ReentrantReadWriteLock();
  private volatile boolean closed;

  public WorkGroup(Scheduler shared) {
    this.shared = shared;
  }

  @Override
  public Instant instant() {
    return shared.instant();
  }

  @Override
  public long nanoTime() {
    return shared.nanoTime();
  }

  @Override
  public Task after(Duration delay, Runnable work) {
    return shared.after(delay, () -> run(work));
  }

  /** Starts nothing more, and waits a few seconds for what has begun. */
  @Override
  public void close() {
    closed = true;
    try {
      if (running.writeLock().tryLock(CLOSING_SECONDS, TimeUnit.SECONDS)) {
        running.writeLock().unlock();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void run(Runnable work) {
    running.readLock().lock();
    try {
      if (!closed) {
        work.run();
      }
    } finally {
      running.readLock().unlock();
    }
  }
}
