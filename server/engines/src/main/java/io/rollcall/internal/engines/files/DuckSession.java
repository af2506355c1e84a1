package io.rollcall.internal.engines.files;

import io.rollcall.internal.engines.jdbc.DuckDbSelect;
import io.rollcall.internal.protocol.Cancellation;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.RollcallException;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.duckdb.DuckDBChunkedResult;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBPreparedStatement;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One statement's connection to DuckDB. Its calls can be cancelled, and fail in our words. */
final class DuckSession implements AutoCloseable {
  /** Begins the clause that our SQL gives DuckDB's {@code error} for a value that does not fit. */
  static final String MISFIT = "Misfit: ";

  private static final Logger LOG = LoggerFactory.getLogger(DuckSession.class);
  private static final long INTERRUPT_MILLIS = 50;

  private final DuckDb duck;
  private final DuckDBConnection connection;
  private final String subject;
  private final Cancellation cancellation;
  private volatile @Nullable Statement running;
  private volatile boolean busy;

  /** Work with the connection. */
  interface Call<T> {
    T run() throws SQLException;
  }

  /** Gives a statement its parameters. */
  interface Binder {
    void bind(PreparedStatement statement) throws SQLException;
  }

  DuckSession(DuckDb duck, DuckDBConnection connection, String subject, Cancellation cancellation) {
    this.duck = duck;
    this.connection = connection;
    this.subject = subject;
    this.cancellation = cancellation;
    cancellation.onCancel(this::interruptSoon);
  }

  DuckDBConnection connection() {
    return connection;
  }

  /** Gives the count of the rows that it changed or copied, if it has one. */
  long execute(String sql) {
    return call(
        () -> {
          try (Statement statement = connection.createStatement()) {
            running = statement;
            statement.execute(sql);
            return statement.getLargeUpdateCount();
          }
        });
  }

  /** The result must be read inside {@link #call}, and ends with the session or its next query. */
  ResultSet query(String sql, Binder binder) {
    return call(
        () -> {
          PreparedStatement statement = connection.prepareStatement(sql);
          running = statement;
          statement.closeOnCompletion();
          binder.bind(statement);
          try {
            return statement.executeQuery();
          } catch (SQLException e) {
            if (String.valueOf(e.getMessage()).contains("Invalid result set")) {
              throwCause(sql, binder);
            }
            throw e;
          }
        });
  }

  /**
   * The driver loses the message of a stream that fails before its first row. Its chunked reader
   * has that message, but cannot take over: it ends in silence when a later row fails.
   */
  private void throwCause(String sql, Binder binder) throws SQLException {
    cancellation.check();
    try (DuckDBPreparedStatement again = connection.prepare(sql)) {
      running = again;
      binder.bind(again);
      try (DuckDBChunkedResult result = again.query()) {
        result.nextChunk();
      }
    }
  }

  <T> T call(Call<T> work) {
    busy = true;
    try {
      cancellation.check();
      T result = work.run();
      cancellation.check();
      return result;
    } catch (SQLException e) {
      cancellation.check();
      throw failure(e);
    } finally {
      busy = false;
    }
  }

  private RollcallException failure(SQLException e) {
    String message = String.valueOf(e.getMessage());
    if (message.contains("INTERNAL Error") || message.contains("FATAL Error")) {
      LOG.warn("DuckDB failed, and is started anew.", e);
      duck.stop();
    }
    if (message.contains(DuckDbSelect.SUM_OVERFLOW)) {
      return ErrorCode.OUT_OF_RANGE.error(DuckDbSelect.SUM_OVERFLOW).causedBy(e);
    }
    int misfit = message.indexOf(MISFIT);
    if (misfit >= 0) {
      return ErrorCode.INVALID_CAST
          .error("%s: %s.", subject, message.substring(misfit + MISFIT.length()))
          .causedBy(e);
    }
    if (message.contains("Out of Memory Error") && !Failures.isFullDisk(message)) {
      return ErrorCode.MEMORY_BUDGET
          .error(
              "%s: DuckDB needs more than its %,d MB; raise them with -D%s.",
              subject, duck.megabytes(), DuckDb.MEMORY_PROPERTY)
          .causedBy(e);
    }
    return Failures.of(subject, e);
  }

  /** DuckDB forgets an interrupt that comes just before a query begins, so it is repeated. */
  private void interruptSoon() {
    if (busy) {
      CompletableFuture.delayedExecutor(INTERRUPT_MILLIS, TimeUnit.MILLISECONDS)
          .execute(this::interrupt);
    }
  }

  private void interrupt() {
    Statement statement = running;
    try {
      if (statement != null) {
        statement.cancel();
      }
    } catch (SQLException e) {
      LOG.debug("A statement ended while it was being cancelled: {}", e.toString());
    }
    interruptSoon();
  }

  @Override
  public void close() {
    try {
      connection.close();
    } catch (SQLException e) {
      LOG.debug("A connection to DuckDB did not close cleanly: {}", e.toString());
    }
  }
}
