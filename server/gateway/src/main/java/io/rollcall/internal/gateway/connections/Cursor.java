package io.rollcall.internal.gateway.connections;

import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.time.Scheduler;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.sql.ResultColumn;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One execution and its result, which is computed only as frames are asked for. However it ends,
 * its work stops and its memory is freed. Thread-safe.
 */
public final class Cursor {
  /** As a limit of rows: the statement starts, and gives only its columns. */
  public static final int NO_ROWS_YET = Integer.MIN_VALUE;

  private static final long CLOSE_PATIENCE_MILLIS = 500;

  /** What a cursor reads. A statement has either columns or update counts. */
  record Rows(List<ResultColumn> columns, BatchSource batches, List<Long> updateCounts) {
    static Rows written(List<Long> updateCounts) {
      return new Rows(List.of(), BatchSource.of(List.of()), updateCounts);
    }
  }

  /** Is told once how the execution ended. */
  interface Outcome {
    void ended(long rows, @Nullable RollcallException failure);
  }

  private final Execution execution;
  private final Workers workers;
  private final long timeoutMillis;
  private final boolean urgent;
  private final MemoryBudget.Reservation memory;
  private final ReentrantLock lock = new ReentrantLock();
  private final AtomicReference<@Nullable Caller> waiting = new AtomicReference<>();
  private volatile boolean readEnough;
  private volatile boolean timedOut;
  private volatile boolean ended;
  private volatile long lastUsed = System.nanoTime();
  private Outcome outcome = (rows, failure) -> {};
  private @Nullable Framer framer;
  private @Nullable Frame<?> previous;
  private List<Long> updateCounts = List.of();
  private List<ResultColumn> columns = List.of();
  private long nanosLeft;

  Cursor(Execution execution, Workers workers, long timeoutMillis, boolean urgent) {
    this.urgent = urgent;
    this.execution = execution;
    this.workers = workers;
    this.timeoutMillis = timeoutMillis;
    nanosLeft = TimeUnit.MILLISECONDS.toNanos(timeoutMillis);
    memory = execution.budget().reserve("An open result");
  }

  public boolean returnsRows() {
    return !columns.isEmpty();
  }

  /** The rows written by a statement that gives none, or by each item of a batch. */
  public List<Long> updateCounts() {
    return updateCounts;
  }

  public List<ResultColumn> columns() {
    return columns;
  }

  /** Whether its timeout stopped it. */
  public boolean timedOut() {
    return timedOut;
  }

  /** How many rows its frames have held so far. */
  public long offset() {
    lock.lock();
    try {
      return framer == null ? 0 : framer.offset();
    } finally {
      lock.unlock();
    }
  }

  /** The frame at an offset: the next one, or the previous one again if its reply was lost. */
  @SuppressWarnings("unchecked") // A result is read through one protocol.
  public <T> Frame<T> fetch(long offset, int rowLimit, FrameEncoder<T> encoder, Caller caller) {
    lock.lock();
    try {
      execution.cancellation().check();
      if (previous != null && previous.rows() > 0 && offset == previous.offset()) {
        return (Frame<T>) previous;
      }
      if (framer == null || offset != framer.offset()) {
        throw ErrorCode.INVALID_CURSOR.error("The result cannot be read from row %d.", offset);
      }
      if (ended) {
        return new Frame<>(offset, 0, encoder.finish(), true, List.of());
      }
      Framer frames = framer;
      return compute(caller, () -> frames.next(rowLimit, encoder));
    } finally {
      lastUsed = System.nanoTime();
      lock.unlock();
    }
  }

  /** Runs the statement up to its first frame. */
  <T> Frame<T> open(
      Supplier<Outcome> begin,
      Supplier<Rows> run,
      int rowLimit,
      FrameEncoder<T> encoder,
      Caller caller) {
    lock.lock();
    try {
      execution.cancellation().check();
      outcome = begin.get();
      // Whoever cancels must not wait, and between two fetches no thread would notice.
      execution.cancellation().onCancel(() -> workers.later(() -> dispose(Long.MAX_VALUE)));
      return compute(
          caller,
          () -> {
            Rows rows = run.get();
            columns = rows.columns();
            updateCounts = rows.updateCounts();
            if (!returnsRows()) {
              return new Frame<>(0, 0, encoder.finish(), true, execution.warnings());
            }
            framer = new Framer(rows.batches(), execution, memory);
            return rowLimit == NO_ROWS_YET
                ? new Frame<>(0, 0, encoder.finish(), false, List.of())
                : framer.next(rowLimit, encoder);
          });
    } finally {
      lastUsed = System.nanoTime();
      lock.unlock();
    }
  }

  /** Fails the statement. Returns at once. */
  void cancel(RollcallException reason) {
    execution.cancellation().cancel(reason);
  }

  /** Stops the statement without counting it as failed. */
  void close() {
    readEnough = true;
    cancel(ErrorCode.CANCELLED.error("The result was closed."));
    dispose(CLOSE_PATIENCE_MILLIS);
  }

  /** Whether it has given its last frame, or failed. */
  boolean hasEnded() {
    return ended;
  }

  /** Whether it has given its last frame. */
  boolean isComplete() {
    return ended && !execution.cancellation().isCancelled();
  }

  boolean isIdleFor(Duration duration) {
    return !lock.isLocked() && System.nanoTime() - lastUsed > duration.toNanos();
  }

  private <T> Frame<T> compute(Caller caller, Supplier<Frame<T>> step) {
    waiting.set(caller);
    caller
        .hungUp()
        .onCancel(
            () -> {
              if (waiting.compareAndSet(caller, null)) {
                cancel(ErrorCode.CANCELLED.error("The client stopped waiting for the statement."));
              }
            });
    long start = System.nanoTime();
    Scheduler.Task deadline = timeoutMillis > 0 ? workers.after(nanosLeft, this::timeOut) : null;
    try {
      Frame<T> frame = urgent ? workers.admitUrgent(step) : workers.admit(step);
      // A write that has committed must not be reported as cancelled.
      if (returnsRows()) {
        execution.cancellation().check();
      }
      // A result of one frame is never fetched, so nothing of it is kept.
      if (!frame.last() || previous != null) {
        previous = frame;
      } else {
        memory.close();
      }
      if (frame.last()) {
        end(null);
      }
      return frame;
    } catch (RuntimeException | Error e) {
      cancel(RollcallException.of(e));
      RollcallException first = reason();
      memory.close();
      end(first);
      throw first;
    } finally {
      waiting.set(null);
      nanosLeft -= System.nanoTime() - start;
      if (deadline != null) {
        deadline.cancel();
      }
    }
  }

  private void timeOut() {
    timedOut = !execution.cancellation().isCancelled();
    cancel(
        ErrorCode.CANCELLED.error("The statement ran past its timeout of %d ms.", timeoutMillis));
  }

  private RollcallException reason() {
    try {
      execution.cancellation().check();
    } catch (RollcallException e) {
      return e;
    }
    throw new IllegalStateException("The execution is not cancelled.");
  }

  /** Frees all that a cancelled execution holds, once no thread is computing a frame. */
  private void dispose(long patienceMillis) {
    try {
      if (lock.tryLock(patienceMillis, TimeUnit.MILLISECONDS)) {
        try {
          previous = null;
          memory.close();
          end(reason());
        } finally {
          lock.unlock();
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void end(@Nullable RollcallException failure) {
    if (ended) {
      return;
    }
    ended = true;
    try {
      if (framer != null) {
        framer.close();
      }
    } finally {
      long written = updateCounts.stream().mapToLong(Long::longValue).sum();
      outcome.ended(framer == null ? written : framer.offset(), readEnough ? null : failure);
    }
  }
}
