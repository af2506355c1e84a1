package io.rollcall.internal.catalog.time;

import java.time.Duration;

/** Work that schedules its own next run. */
final class Repetition implements Scheduler.Task {
  private final Scheduler scheduler;
  private final Duration pause;
  private final Runnable work;
  private Scheduler.Task next = () -> {};
  private boolean cancelled;

  Repetition(Scheduler scheduler, Duration pause, Runnable work) {
    this.scheduler = scheduler;
    this.pause = pause;
    this.work = work;
  }

  synchronized Repetition startAfter(Duration delay) {
    if (!cancelled) {
      next = scheduler.after(delay, this::run);
    }
    return this;
  }

  @Override
  public synchronized void cancel() {
    cancelled = true;
    next.cancel();
  }

  private void run() {
    try {
      work.run();
    } finally {
      startAfter(pause);
    }
  }
}
