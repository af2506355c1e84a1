package io.rollcall.internal.catalog.time;

import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** Time that stands still until a test moves it. Work runs on the thread that does. Thread-safe. */
public final class ManualScheduler implements Scheduler {
  private final Instant start;
  private final PriorityQueue<Waiting> waiting =
      new PriorityQueue<>(Comparator.comparingLong(Waiting::due).thenComparingLong(Waiting::order));
  private long nanos;
  private long added;

  private record Waiting(long due, long order, Runnable work) {}

  public ManualScheduler() {
    this(Instant.now());
  }

  public ManualScheduler(Instant start) {
    this.start = start;
  }

  @Override
  public synchronized Instant instant() {
    return start.plusNanos(nanos);
  }

  @Override
  public synchronized long nanoTime() {
    return nanos;
  }

  @Override
  public synchronized Task after(Duration delay, Runnable work) {
    Waiting entry = new Waiting(nanos + Math.max(0, delay.toNanos()), added++, work);
    waiting.add(entry);
    return () -> cancel(entry);
  }

  /** Runs all that falls due in this span, each at its own time. A failure reaches the test. */
  public void advance(Duration span) {
    long end = nanoTime() + span.toNanos();
    for (Runnable work = next(end); work != null; work = next(end)) {
      work.run();
    }
  }

  /** Moves the time and runs nothing, as for a process that was stopped. */
  public synchronized void skip(Duration span) {
    nanos += span.toNanos();
  }

  private synchronized void cancel(Waiting entry) {
    waiting.remove(entry);
  }

  private synchronized @Nullable Runnable next(long end) {
    Waiting first = waiting.peek();
    if (first == null || first.due > end) {
      nanos = Math.max(nanos, end);
      return null;
    }
    nanos = Math.max(nanos, first.due);
    return waiting.remove().work;
  }
}
