package io.rollcall.internal.catalog.time;

import java.time.Duration;
import java.time.InstantSource;

/** Tells the time and runs work later. A task may block, and holds up no other. Thread-safe. */
public interface Scheduler extends InstantSource {
  /** Work that is yet to run. */
  interface Task {
    /** A run that has begun goes on. */
    void cancel();
  }

  /** As {@link System#nanoTime}: for spans, which setting the machine's clock must not change. */
  long nanoTime();

  Task after(Duration delay, Runnable work);

  /** The pause counts from the end of a run, so runs never overlap. A failed run ends nothing. */
  default Task every(Duration firstDelay, Duration pause, Runnable work) {
    return new Repetition(this, pause, work).startAfter(firstDelay);
  }
}
