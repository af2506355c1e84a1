package io.rollcall.internal.catalog.store;

import java.time.Duration;
import java.time.Instant;

/**
 * Where work that repeats stands. Servers take turns at it through the store.
 *
 * @param id that of its table or alert
 * @param every zero if it has no runs, and only its table's upkeep can be paused
 * @param runner the incarnation of the server that is running it; otherwise empty
 * @param lastRunAt {@link #NEVER} before the first run
 * @param failure empty if the last run went well
 */
public record Job(
    String id,
    Kind kind,
    Duration every,
    boolean paused,
    Instant dueAt,
    String runner,
    Instant lastRunAt,
    String failure) {
  public static final Instant NEVER = Instant.EPOCH;

  /** The store keeps these by name. */
  public enum Kind {
    TABLE,
    HISTORY,
    ALERT
  }

  public static Job of(String id, Kind kind, Duration every, Instant dueAt) {
    return new Job(id, kind, every, false, dueAt, "", NEVER, "");
  }

  /** The first multiple of its interval, counted from 1970, that follows the moment. */
  public Instant slotAfter(Instant moment) {
    long millis = every.toMillis();
    return Instant.ofEpochMilli((Math.floorDiv(moment.toEpochMilli(), millis) + 1) * millis);
  }

  /** After a run that began then. Two runs are at least half an interval apart. */
  public Job ran(Instant began, Instant ended, String trouble) {
    Instant earliest = began.plus(every.dividedBy(2));
    Instant next = slotAfter(ended.isAfter(earliest) ? ended : earliest);
    return new Job(id, kind, every, paused, next, "", began, trouble);
  }

  public Job withRunner(String incarnation) {
    return new Job(id, kind, every, paused, dueAt, incarnation, lastRunAt, failure);
  }

  public Job withDueAt(Instant moment) {
    return new Job(id, kind, every, paused, moment, runner, lastRunAt, failure);
  }

  public Job withEvery(Duration interval) {
    return new Job(id, kind, interval, paused, dueAt, runner, lastRunAt, failure);
  }

  /** A run that has begun can then publish nothing. */
  public Job withPaused(boolean pausing) {
    return pausing == paused ? this : new Job(id, kind, every, pausing, dueAt, "", lastRunAt, "");
  }
}
