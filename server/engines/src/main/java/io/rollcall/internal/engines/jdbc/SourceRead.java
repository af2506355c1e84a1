package io.rollcall.internal.engines.jdbc;

import static java.util.Objects.requireNonNullElse;

import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.TableName;
import io.rollcall.internal.catalog.time.Scheduler;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.Cancellation;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.internal.protocol.RollcallException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A query's rows, fetched one batch ahead on the source's threads. The statement's own thread never
 * blocks in a driver, so it can be cancelled however the source behaves.
 */
final class SourceRead implements BatchSource {
  private static final Logger LOG = LoggerFactory.getLogger(SourceRead.class);
  private static final long POLL_MILLIS = 50;
  private static final int CANCEL_ATTEMPTS = 4;
  private static final long CANCEL_WAIT_MILLIS = 500;

  /** As on a node. Unread rows hold a transaction and its locks in the source. */
  private static final Duration UNREAD_LIMIT = Duration.ofMinutes(2);

  private final SourceCatalog catalog;
  private final Source source;
  private final TableName table;
  private final Cancellation cancellation;
  private final MemoryBudget.Reservation memory;
  private final SourceCursor cursor;
  private final AtomicBoolean stopped = new AtomicBoolean();
  private volatile @Nullable CompletableFuture<Batch> pending;
  private volatile Scheduler.Task unread = () -> {};
  private volatile boolean abandoned;

  SourceRead(SourceCatalog catalog, TableName table, Query query, Execution execution) {
    this.catalog = catalog;
    this.table = table;
    source = catalog.source();
    cancellation = execution.cancellation();
    memory = execution.budget().reserve("Reading " + table);
    cursor =
        new SourceCursor(
            source,
            query,
            new Cells(clause -> execution.warn("In " + table + ", " + clause + ".")));
    cancellation.onCancel(this::stop);
  }

  /** The query starts on the first call, so that a join holds few connections at a time. */
  @Override
  public @Nullable Batch next() {
    unread.cancel();
    CompletableFuture<Batch> coming = pending;
    if (coming == null) {
      if (cursor.isFinished()) {
        memory.close();
        return null;
      }
      coming = source.submit(this::fetch);
      pending = coming;
    }
    Batch batch = waitFor(coming);
    // This batch, the next, and the driver's buffer.
    memory.resize(batch.bytes() * (cursor.isFinished() ? 1 : 3));
    pending = cursor.isFinished() ? null : source.submit(this::fetch);
    if (!cursor.isFinished()) {
      unread = source.scheduler().after(UNREAD_LIMIT, this::abandon);
    }
    return batch.count() == 0 ? null : batch;
  }

  private void abandon() {
    if (!cursor.isFinished()) {
      abandoned = true;
      stop();
    }
  }

  private Batch fetch() {
    try {
      return cursor.fetch();
    } catch (SQLException | RuntimeException e) {
      if (!stopped.get()) {
        catalog.forget(table);
      }
      throw source.failure("Table " + table, e);
    }
  }

  /** A query may take any time, as long as its source shows that it is alive. */
  private Batch waitFor(CompletableFuture<Batch> coming) {
    long patience = source.config().timeout().toNanos();
    long probeAt = System.nanoTime() + patience;
    CompletableFuture<Boolean> probe = CompletableFuture.completedFuture(true);
    try {
      while (true) {
        boolean arrived = ends(coming, POLL_MILLIS);
        cancellation.check();
        if (abandoned) {
          throw ErrorCode.CANCELLED.error(
              "The rows of %s lay unread for more than %,d ms, so its database was let go.",
              table, UNREAD_LIMIT.toMillis());
        }
        if (stopped.get()) {
          throw ErrorCode.CANCELLED.error("The read of %s was stopped.", table);
        }
        if (arrived) {
          return coming.join();
        }
        if (probe.getNow(false) && System.nanoTime() > probeAt) {
          probe = source.probe();
          probeAt = System.nanoTime() + patience;
        }
      }
    } catch (CompletionException e) {
      stop();
      throw RollcallException.of(requireNonNullElse(e.getCause(), e));
    }
  }

  private static boolean ends(CompletableFuture<?> future, long millis) {
    try {
      future.get(millis, TimeUnit.MILLISECONDS);
      return true;
    } catch (ExecutionException | TimeoutException e) {
      return future.isDone();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw ErrorCode.CANCELLED.error("The statement was interrupted.").causedBy(e);
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // nobody waits for a source that may hang
  private void stop() {
    unread.cancel();
    if (stopped.compareAndSet(false, true) && !cursor.isFinished()) {
      source.submit(this::stopAtSource);
    }
  }

  private boolean stopAtSource() {
    try {
      try {
        for (int attempt = 0; attempt < CANCEL_ATTEMPTS; attempt++) {
          cursor.cancel();
          CompletableFuture<Batch> coming = pending;
          if (coming == null || ends(coming, CANCEL_WAIT_MILLIS)) {
            break;
          }
        }
      } finally {
        cursor.drop();
      }
      return true;
    } catch (SQLException e) {
      LOG.debug("The read of {} did not stop cleanly: {}", table, source.reason(e));
      return false;
    }
  }

  @Override
  public void close() {
    stop();
    memory.close();
  }
}
