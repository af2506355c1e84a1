package io.rollcall.internal.gateway.schedules;

import io.rollcall.internal.catalog.Gap;
import io.rollcall.internal.catalog.TimeSpan;
import io.rollcall.internal.catalog.store.Job;
import io.rollcall.internal.catalog.store.Transaction;
import io.rollcall.internal.protocol.Cancellation;
import io.rollcall.internal.protocol.ErrorCode;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.stream.Stream;

/**
 * One run of a job that this server has claimed.
 *
 * @param job as it was before the claim
 * @param at when the run began
 */
public record JobRun(
    Job job, Instant at, String server, Cancellation cancellation, InstantSource clock) {
  private static final Duration GRACE = Duration.ofMinutes(1);

  /** Whether work that repeats so often, and was due then, has been left out more than briefly. */
  public static boolean isOverdue(Instant dueAt, Duration every, Instant now) {
    return now.isAfter(dueAt.plus(every.compareTo(GRACE) > 0 ? every : GRACE));
  }

  /** The job as it is now. Fails the transaction if the run is no longer this server's. */
  public Job held(Transaction store) {
    return store
        .jobs()
        .find(job.id())
        .filter(now -> now.runner().equals(server))
        .orElseThrow(
            () ->
                ErrorCode.CONCURRENT_CHANGE.error(
                    "The job was paused, changed or taken over while it ran."));
  }

  /** Lets go of the job, and gives it as it then stands. The failure is empty if there was none. */
  public Job finish(Transaction store, String failure) {
    Job held = held(store);
    Job next = held.every().isZero() ? held.withRunner("") : held.ran(at, clock.instant(), failure);
    store.jobs().put(next);
    return next;
  }

  /** These gaps, and one for the runs that were left out before this one. */
  public List<Gap> withMissedRuns(List<Gap> gaps) {
    if (!isOverdue(job.dueAt(), job.every(), at)) {
      return gaps;
    }
    Gap missed = new Gap(Gap.Cause.NO_RUN, "", new TimeSpan(job.dueAt(), at.minusMillis(1)));
    return Stream.concat(Stream.of(missed), gaps.stream()).toList();
  }
}
