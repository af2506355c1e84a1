package io.rollcall.internal.gateway.schedules;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.catalog.Cluster;
import io.rollcall.internal.catalog.Gap;
import io.rollcall.internal.catalog.Member;
import io.rollcall.internal.catalog.TimeSpan;
import io.rollcall.internal.catalog.lookup.Catalog;
import io.rollcall.internal.catalog.store.Job;
import io.rollcall.internal.catalog.store.Store;
import io.rollcall.internal.catalog.store.Transaction;
import io.rollcall.internal.catalog.time.Periods;
import io.rollcall.internal.catalog.time.Scheduler;
import io.rollcall.internal.catalog.time.WorkGroup;
import io.rollcall.internal.catalog.write.Janitor;
import io.rollcall.internal.catalog.write.OutdatedPlan;
import io.rollcall.internal.catalog.write.SnapshotSave;
import io.rollcall.internal.protocol.Cancellation;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.RollcallException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs the store's jobs as they fall due. What was missed is not made up for. Thread-safe. */
public final class JobRunner implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(JobRunner.class);
  private static final int TICK_MILLIS = 1000;
  private static final int MAX_RUNNING = 32;
  private static final int SECONDS_FOR_NODES = 15;

  /** Twice what a watching function may take. */
  private static final Duration LEAST_PATIENCE = Duration.ofMinutes(10);

  /** A due time so far beyond its interval was set by a clock that has been put back since. */
  private static final Duration CLOCK_ERROR = Duration.ofHours(1);

  private final Store store;
  private final Janitor janitor;
  private final Cluster cluster;
  private final Map<Job.Kind, Duty> duties;
  private final WorkGroup work;
  private final Map<String, Cancellation> running = new ConcurrentHashMap<>();
  private volatile boolean closed;

  public JobRunner(Catalog catalog, Map<Job.Kind, Duty> duties, Scheduler scheduler) {
    store = catalog.store();
    janitor = catalog.janitor();
    cluster = catalog.cluster();
    this.duties = Map.copyOf(duties);
    work = new WorkGroup(scheduler);
  }

  public void start() {
    work.after(Duration.ZERO, () -> awaitNodes(SECONDS_FOR_NODES));
  }

  @Override
  public void close() {
    closed = true;
    running
        .values()
        .forEach(run -> run.cancel(ErrorCode.CANCELLED.error("The server is stopping.")));
    work.close();
  }

  /** Otherwise each restart would leave a gap for every node that was about to rejoin. */
  private void awaitNodes(int secondsLeft) {
    if (secondsLeft == 0 || cluster.roster().stream().allMatch(Member::up)) {
      tick();
    } else {
      work.after(Duration.ofSeconds(1), () -> awaitNodes(secondsLeft - 1));
    }
  }

  private void tick() {
    try {
      for (Job job : store.look(this::due)) {
        Cancellation cancellation = new Cancellation();
        if (running.size() < MAX_RUNNING && running.putIfAbsent(job.id(), cancellation) == null) {
          work.after(Duration.ZERO, () -> claimAndRun(job.id(), cancellation));
        }
      }
    } catch (RollcallException e) {
      LOG.debug("Jobs must wait for the store.", e);
    } finally {
      // On the second, as most due times are.
      work.after(
          Duration.ofMillis(TICK_MILLIS - Math.floorMod(work.millis(), TICK_MILLIS)), this::tick);
    }
  }

  private List<Job> due(Transaction now) {
    return now.jobs().all().stream()
        .filter(job -> isDue(job, now))
        .sorted(Comparator.comparing(Job::dueAt))
        .toList();
  }

  private boolean isDue(Job job, Transaction state) {
    Instant now = work.instant();
    return !job.paused()
        && !job.every().isZero()
        && (!job.dueAt().isAfter(now)
            || job.dueAt().isAfter(now.plus(job.every().multipliedBy(2)).plus(CLOCK_ERROR)))
        && (job.runner().isEmpty()
            || job.runner().equals(janitor.incarnation())
            || !janitor.isAlive(job.runner(), state.journal()));
  }

  private void claimAndRun(String id, Cancellation cancellation) {
    try {
      store.change(change -> claim(change, id, cancellation)).ifPresent(this::run);
    } catch (RollcallException e) {
      LOG.debug("Job {} must wait for the store.", id, e);
    } finally {
      running.remove(id);
    }
  }

  private Optional<JobRun> claim(Transaction change, String id, Cancellation cancellation) {
    Instant at = work.instant().truncatedTo(ChronoUnit.MILLIS);
    Optional<Job> job = change.jobs().find(id).filter(found -> isDue(found, change));
    job.ifPresent(found -> change.jobs().put(found.withRunner(janitor.incarnation())));
    return job.map(found -> new JobRun(found, at, janitor.incarnation(), cancellation, work));
  }

  private void run(JobRun run) {
    Duration patience = Collections.max(List.of(run.job().every(), LEAST_PATIENCE));
    Scheduler.Task deadline =
        work.after(
            patience,
            () ->
                run.cancellation()
                    .cancel(
                        ErrorCode.CANCELLED.error(
                            "The run took more than %s.", Periods.text(patience))));
    try {
      requireNonNull(duties.get(run.job().kind())).run(run);
    } catch (OutdatedPlan e) {
      release(run);
    } catch (RuntimeException | VirtualMachineError | LinkageError e) {
      if (closed) {
        release(run);
      } else {
        fail(run, RollcallException.of(e));
      }
    } finally {
      deadline.cancel();
    }
  }

  /** The job stays due. */
  private void release(JobRun run) {
    store.apply(change -> change.jobs().put(run.held(change).withRunner("")));
  }

  private void fail(JobRun run, RollcallException failure) {
    store.apply(
        change -> {
          run.finish(change, failure.getMessage());
          List<Gap> gaps =
              run.withMissedRuns(List.of(new Gap(Gap.Cause.NO_RUN, "", TimeSpan.at(run.at()))));
          SnapshotSave.addGaps(change, run.job().id(), gaps, run.job().lastRunAt());
        });
    if (run.job().failure().isEmpty()) {
      LOG.warn(
          "A run has failed; see cluster.schedules and cluster.alerts. {}",
          failure.getMessage(),
          failure.code() == ErrorCode.INTERNAL ? failure : null);
    }
  }
}
