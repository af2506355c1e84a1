package io.rollcall.node.internal.jvm;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.node.internal.config.Host;
import io.rollcall.node.internal.table.ScanContext;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Rations the readings that stop the JVM. Time earns credit, up to a small allowance, and pauses
 * spend it; while it is overdrawn, scans wait. Those that wait for the same kind of reading share
 * it, and none joins one that has begun. Thread-safe.
 */
final class PauseBudget {
  /** One for all nodes, or attaching again would bring fresh credit. */
  static final PauseBudget OF_JVM = new PauseBudget(System::nanoTime);

  private static final long ALLOWANCE_NANOS = Duration.ofMillis(500).toNanos();
  private static final long LONGEST_WAIT_NANOS = Duration.ofSeconds(20).toNanos();
  private static final long POLL_MS = 20;

  private final LongSupplier clock;
  private final Deque<Reading<?>> waiting = new ArrayDeque<>();
  private @Nullable Reading<?> taking;
  private boolean serving;
  private int percent = 1;
  private long credit = ALLOWANCE_NANOS;
  private long creditedAt;

  /** A kind of reading. Scans share one if their sources are equal. */
  interface Source<T> {
    /** What it returns is shared between threads, and must be covered by the reservation. */
    T read(Stopwatch pauses, MemoryBudget.Reservation memory);
  }

  /** Charges the whole time of a call, which is a little more than its pause. */
  final class Stopwatch {
    private Stopwatch() {}

    <T> T time(Supplier<T> stopsTheJvm) {
      long began = clock.getAsLong();
      try {
        return stopsTheJvm.get();
      } finally {
        charge(began);
      }
    }
  }

  /** One scan's claim on a reading, whose memory is freed when the last has closed. */
  final class Share<T> implements AutoCloseable {
    private final Reading<T> reading;
    private final long deadline = clock.getAsLong() + LONGEST_WAIT_NANOS;
    private final CompletableFuture<T> result = new CompletableFuture<>();

    private Share(Reading<T> reading) {
      this.reading = reading;
    }

    CompletableFuture<?> ready() {
      return result;
    }

    /** Waits for it, unless it is ready. */
    T value() {
      try {
        return result.join();
      } catch (CompletionException e) {
        throw RollcallException.of(e.getCause() == null ? e : e.getCause());
      }
    }

    @Override
    public void close() {
      synchronized (PauseBudget.this) {
        if (reading.shares.remove(this) && reading.shares.isEmpty()) {
          waiting.remove(reading);
          reading.memory.close();
        }
      }
      // The scan's cancellation outlives it, and must not keep a reading that is no longer counted.
      if (!result.isCompletedExceptionally()) {
        result.obtrudeException(ErrorCode.CANCELLED.error("The reading is closed."));
      }
    }

    private void fail(RollcallException why) {
      if (result.completeExceptionally(why)) {
        close();
      }
    }
  }

  private static final class Reading<T> {
    final Source<T> source;
    final MemoryBudget.Reservation memory;
    final List<Share<T>> shares = new ArrayList<>();

    Reading(Source<T> source, MemoryBudget.Reservation memory) {
      this.source = source;
      this.memory = memory;
    }
  }

  PauseBudget(LongSupplier clock) {
    this.clock = clock;
    creditedAt = clock.getAsLong();
  }

  /** Asks for a reading that begins after this call. It fails if the wait would be too long. */
  <T> Share<T> request(Source<T> source, Host host, ScanContext context) {
    Share<T> share;
    boolean unserved;
    synchronized (this) {
      percent = host.maxPausePercent();
      share = new Share<>(next(source, context));
      share.reading.shares.add(share);
      unserved = !serving;
      serving = true;
    }
    context
        .cancellation()
        .onCancel(() -> share.fail(ErrorCode.CANCELLED.error("It was cancelled.")));
    try {
      if (unserved) {
        host.threads().execute(this::serve);
      }
    } catch (RejectedExecutionException | OutOfMemoryError noThread) {
      giveUp(ErrorCode.TOO_BUSY.error("It cannot start a thread.").causedBy(noThread));
    }
    return share;
  }

  @SuppressWarnings("unchecked") // equal sources are of one type
  private <T> Reading<T> next(Source<T> source, ScanContext context) {
    for (Reading<?> each : waiting) {
      if (each.source.equals(source)) {
        return (Reading<T>) each;
      }
    }
    Reading<T> reading = new Reading<>(source, context.budget().reserve("A reading of the JVM"));
    waiting.add(reading);
    return reading;
  }

  /** Futures complete outside the lock, because the workers whom they wake close shares. */
  private void serve() {
    try {
      while (true) {
        Reading<?> due;
        long wait;
        long now = clock.getAsLong();
        synchronized (this) {
          if (waiting.isEmpty()) {
            taking = null;
            serving = false;
            return;
          }
          earn(now);
          wait = Math.max(0, -credit) * 100 / percent;
          due = wait == 0 ? waiting.remove() : null;
          taking = due;
        }
        if (due != null) {
          take(due);
        } else {
          sharesThatWait().stream()
              .filter(share -> now + wait - share.deadline > 0)
              .forEach(share -> share.fail(overdrawn(wait)));
          Thread.sleep(POLL_MS);
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      giveUp(ErrorCode.CANCELLED.error("The node is closing.").causedBy(e));
    } catch (RuntimeException | Error e) {
      giveUp(e);
    }
  }

  private <T> void take(Reading<T> reading) {
    T value = null;
    Throwable failure = null;
    try {
      value = reading.source.read(new Stopwatch(), reading.memory);
    } catch (RuntimeException | Error e) {
      failure = e;
    }
    List<Share<T>> shares;
    synchronized (this) {
      shares = List.copyOf(reading.shares);
      if (shares.isEmpty()) {
        reading.memory.close();
      }
    }
    for (Share<T> share : shares) {
      if (failure == null) {
        share.result.complete(value);
      } else {
        share.fail(RollcallException.of(failure));
      }
    }
  }

  private void giveUp(Throwable why) {
    synchronized (this) {
      serving = false;
    }
    sharesThatWait().forEach(share -> share.fail(RollcallException.of(why)));
  }

  private synchronized List<Share<?>> sharesThatWait() {
    List<Share<?>> shares = new ArrayList<>();
    waiting.forEach(reading -> shares.addAll(reading.shares));
    if (taking != null) {
      shares.addAll(taking.shares);
    }
    return shares;
  }

  private synchronized RollcallException overdrawn(long waitNanos) {
    return ErrorCode.TIME_BUDGET.error(
        "Readings have paused the JVM for their share of %d%% of the time; ask again in %,d s, or raise the node's max_pause_percent.",
        percent, Duration.ofNanos(waitNanos).toSeconds() + 1);
  }

  private synchronized void charge(long began) {
    long now = clock.getAsLong();
    earn(began);
    credit -= now - began;
    earn(now);
  }

  private void earn(long until) {
    credit = Math.min(ALLOWANCE_NANOS, credit + (until - creditedAt) / 100 * percent);
    creditedAt = until;
  }
}
