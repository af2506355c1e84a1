package io.rollcall.internal.engines.jdbc;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.Vector;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/**
 * A query at its source. One thread at a time fetches from it, and any other may stop it. The
 * connection goes back to the pool only after the last row.
 */
final class SourceCursor {
  /** Small, since nothing is known yet of how wide the rows are. */
  private static final int FIRST_FETCH = 32;

  private static final long BATCH_BYTES = 4 << 20;
  private static final int CELL_BYTES = 16;

  private final Source source;
  private final Query query;
  private final Cells cells;
  private final @Nullable PostgresPrepared whole;
  private @Nullable Connection connection;
  private @Nullable PreparedStatement statement;
  private @Nullable ResultSet rows;
  private long widestRow = CELL_BYTES;
  private long fetched;
  private volatile boolean stopped;
  private volatile boolean finished;

  SourceCursor(Source source, Query query, Cells cells) {
    this.source = source;
    this.query = query;
    this.cells = cells;
    whole =
        query.reduces() && source.product() == Product.POSTGRESQL
            ? new PostgresPrepared(query.sql())
            : null;
  }

  boolean isFinished() {
    return finished;
  }

  /** The next rows, which may be none if they are the last. */
  Batch fetch() throws SQLException {
    ResultSet result = rows == null ? execute() : rows;
    Vector[] columns =
        query.cells().stream().map(cell -> Vector.of(cell.type(), 0)).toArray(Vector[]::new);
    int count = 0;
    long bytes = 0;
    while (count < Batch.MAX_ROWS && bytes < BATCH_BYTES && !stopped) {
      if (!result.next()) {
        release();
        break;
      }
      long width = readRow(result, columns, count++);
      bytes += width;
      widestRow = Math.max(widestRow, width);
      if (++fetched % FIRST_FETCH == 0) {
        adjustFetchSize(result);
      }
    }
    return Batch.of(columns, count);
  }

  private long readRow(ResultSet result, Vector[] columns, int row) throws SQLException {
    long bytes = 0;
    for (int c = 0; c < columns.length; c++) {
      Query.Cell cell = query.cells().get(c);
      Object value = cell.reader().read(result);
      columns[c].ensureCapacity(row + 1);
      if (value == null) {
        columns[c].setNull(row);
      } else {
        cells.set(columns[c], row, cell.name(), value);
      }
      bytes += CELL_BYTES;
      if (value instanceof String text) {
        bytes += text.length();
      } else if (value instanceof byte[] binary) {
        bytes += binary.length;
      }
    }
    return bytes;
  }

  private void adjustFetchSize(ResultSet result) throws SQLException {
    long size = Math.max(1, Math.min(Batch.MAX_ROWS, BATCH_BYTES / widestRow));
    result.setFetchSize((int) (query.maxRows() > 0 ? Math.min(size, query.maxRows()) : size));
  }

  private ResultSet execute() throws SQLException {
    Connection borrowed = source.borrow(() -> stopped);
    synchronized (this) {
      if (stopped) {
        borrowed.close();
        throw new SQLException("the statement was stopped");
      }
      connection = borrowed;
    }
    if (whole != null) {
      prepare(borrowed, whole.prepare()).execute();
    }
    PreparedStatement prepared = prepare(borrowed, whole == null ? query.sql() : whole.execute());
    prepared.setFetchSize(
        (int) (query.maxRows() > 0 ? Math.min(FIRST_FETCH, query.maxRows()) : FIRST_FETCH));
    if (query.maxRows() > 0) {
      prepared.setMaxRows((int) query.maxRows());
    }
    rows = prepared.executeQuery();
    return rows;
  }

  /** The statement goes with its connection, and until then is the one to cancel. */
  private PreparedStatement prepare(Connection borrowed, Sql sql) throws SQLException {
    PreparedStatement prepared = borrowed.prepareStatement(sql.text());
    synchronized (this) {
      statement = prepared;
    }
    sql.bind(prepared);
    return prepared;
  }

  private void release() throws SQLException {
    Connection done;
    synchronized (this) {
      // A cancel that is under way could hit the connection's next user.
      if (stopped) {
        return;
      }
      finished = true;
      done = requireNonNull(connection);
      connection = null;
    }
    try (done) {
      if (whole != null) {
        done.prepareStatement(whole.deallocate().text()).execute();
      }
    }
  }

  /** Asks the source to stop. It may not hear, if it has not begun. */
  void cancel() throws SQLException {
    Connection busy;
    Statement running;
    synchronized (this) {
      stopped = true;
      busy = connection;
      running = statement;
    }
    if (busy != null && running != null) {
      source.product().cancel(busy, running);
    }
  }

  /** Follows {@link #cancel}. Closing in the usual way would first read all remaining rows. */
  void drop() throws SQLException {
    Connection busy;
    synchronized (this) {
      busy = connection;
      connection = null;
    }
    if (busy != null) {
      try {
        busy.abort(Runnable::run);
      } finally {
        source.discard(busy);
      }
    }
  }
}
