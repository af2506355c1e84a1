package io.rollcall.jdbc.internal;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.wire.client.Execute;
import io.rollcall.internal.protocol.wire.client.Expectation;
import io.rollcall.internal.protocol.wire.client.Parameter;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A statement, with at most one execution at a time. */
class JdbcStatement extends SelfWrapper implements Statement {
  private final JdbcConnection connection;
  private final Warnings warnings = new Warnings();
  private final List<Execute.Builder> batch = new ArrayList<>();
  private volatile @Nullable RemoteResult execution;
  private volatile @Nullable JdbcResultSet resultSet;
  private volatile boolean closed;
  private List<Long> updateCounts = List.of();
  private long maxRows;
  private int timeoutSeconds;
  private int fetchSize;
  private boolean poolable;
  private boolean closeOnCompletion;

  JdbcStatement(JdbcConnection connection) {
    this.connection = connection;
  }

  /** The request for a text that was passed to one of Statement's own methods. */
  Execute.Builder request(String sql) throws SQLException {
    return Execute.newBuilder().setSql(SqlSpelling.statement(sql));
  }

  /** Returns whether there are rows. */
  final boolean run(Execute.Builder request, Expectation expectation) throws SQLException {
    checkOpen();
    discardResult();
    warnings.clear();
    request.setReadOnly(connection.isReadOnly());
    request
        .setExpectation(expectation)
        .setMaxRows(maxRows)
        .setTimeoutMs(timeoutSeconds * 1000L)
        .setFrameRows(fetchSize);
    if (SqlSpelling.writes(request.getSql())) {
      connection.route().checkBeforeWrite();
    }
    RemoteResult result = connection.route().persist(link -> start(link, request));
    if (result.returnsRows()) {
      resultSet = new JdbcResultSet(this, result, fetchSize);
    } else {
      updateCounts = result.updateCounts();
    }
    if (result.writes()) {
      connection.noteWrite();
    }
    if (hasFloored(request)) {
      warnings.add(
          "Rollcall keeps time in milliseconds, so a parameter's finer digits were dropped.");
    }
    return result.returnsRows();
  }

  private RemoteResult start(Link link, Execute.Builder request) throws SQLException {
    RemoteResult result = new RemoteResult(link, warnings);
    execution = result;
    if (closed) {
      result.cancel();
    }
    result.start(request);
    return result;
  }

  private static boolean hasFloored(Execute.Builder request) {
    return Stream.concat(
            request.getParametersList().stream(),
            request.getBatchList().stream().flatMap(item -> item.getParametersList().stream()))
        .anyMatch(Parameter::getFloored);
  }

  final ResultSet query(Execute.Builder request) throws SQLException {
    run(request, Expectation.EXPECT_ROWS);
    ResultSet rows = resultSet;
    if (rows == null) {
      throw Errors.of(ErrorCode.NOT_A_QUERY, "The statement gave no result.");
    }
    return rows;
  }

  /** The rows written, once or for each item of the request's batch. */
  final long[] update(Execute.Builder request) throws SQLException {
    run(request, Expectation.EXPECT_NO_ROWS);
    return updateCounts.stream().mapToLong(Long::longValue).toArray();
  }

  final void checkOpen() throws SQLException {
    connection.route().checkOpen();
    if (closed) {
      throw Errors.of(Errors.WRONG_CALL, "The statement is closed.");
    }
  }

  /** The program has closed that result. */
  final void completed(JdbcResultSet rows) {
    if (closeOnCompletion && rows.equals(resultSet)) {
      close();
    }
  }

  private void discardResult() {
    JdbcResultSet rows = resultSet;
    RemoteResult result = execution;
    resultSet = null;
    updateCounts = List.of();
    if (rows != null) {
      rows.close();
    }
    if (result != null) {
      result.close();
    }
  }

  @Override
  public boolean execute(String sql) throws SQLException {
    return run(request(sql), Expectation.EXPECT_ANYTHING);
  }

  @Override
  public boolean execute(String sql, int generatedKeys) throws SQLException {
    return execute(sql);
  }

  @Override
  public boolean execute(String sql, int[] keyColumns) throws SQLException {
    throw Errors.unsupported("generated keys");
  }

  @Override
  public boolean execute(String sql, String[] keyColumns) throws SQLException {
    throw Errors.unsupported("generated keys");
  }

  @Override
  public ResultSet executeQuery(String sql) throws SQLException {
    return query(request(sql));
  }

  @Override
  public int executeUpdate(String sql) throws SQLException {
    return Link.clamp(executeLargeUpdate(sql));
  }

  @Override
  public int executeUpdate(String sql, int generatedKeys) throws SQLException {
    return executeUpdate(sql);
  }

  @Override
  public int executeUpdate(String sql, int[] keyColumns) throws SQLException {
    throw Errors.unsupported("generated keys");
  }

  @Override
  public int executeUpdate(String sql, String[] keyColumns) throws SQLException {
    throw Errors.unsupported("generated keys");
  }

  @Override
  public long executeLargeUpdate(String sql) throws SQLException {
    return update(request(sql))[0];
  }

  @Override
  public long executeLargeUpdate(String sql, int generatedKeys) throws SQLException {
    return executeLargeUpdate(sql);
  }

  @Override
  public void addBatch(String sql) throws SQLException {
    checkOpen();
    batch.add(request(sql));
  }

  @Override
  public void clearBatch() throws SQLException {
    checkOpen();
    batch.clear();
  }

  @Override
  public long[] executeLargeBatch() throws SQLException {
    checkOpen();
    long[] counts = new long[batch.size()];
    int done = 0;
    try {
      for (; done < counts.length; done++) {
        counts[done] = update(batch.get(done))[0];
      }
      return counts;
    } catch (SQLException e) {
      throw new BatchUpdateException(
          "Item " + (done + 1) + " of the batch failed: " + e.getMessage(),
          e.getSQLState(),
          0,
          Arrays.copyOf(counts, done),
          e);
    } finally {
      batch.clear();
    }
  }

  @Override
  public int[] executeBatch() throws SQLException {
    return Arrays.stream(executeLargeBatch()).mapToInt(Link::clamp).toArray();
  }

  @Override
  public @Nullable ResultSet getResultSet() throws SQLException {
    checkOpen();
    return resultSet;
  }

  @Override
  public int getUpdateCount() throws SQLException {
    return Link.clamp(getLargeUpdateCount());
  }

  @Override
  public long getLargeUpdateCount() throws SQLException {
    checkOpen();
    return updateCounts.size() == 1 ? updateCounts.get(0) : -1;
  }

  @Override
  public boolean getMoreResults() throws SQLException {
    checkOpen();
    discardResult();
    return false;
  }

  @Override
  public boolean getMoreResults(int current) throws SQLException {
    if (current == KEEP_CURRENT_RESULT) {
      throw Errors.unsupported("several open results of one statement");
    }
    return getMoreResults();
  }

  @Override
  public ResultSet getGeneratedKeys() throws SQLException {
    checkOpen();
    return new JdbcMetaData(connection).list("getGeneratedKeys");
  }

  @Override
  public void cancel() {
    RemoteResult result = execution;
    if (result != null) {
      result.cancel();
    }
  }

  @Override
  public void close() {
    closed = true;
    discardResult();
  }

  @Override
  public boolean isClosed() {
    return closed || connection.isClosed();
  }

  @Override
  public void closeOnCompletion() throws SQLException {
    checkOpen();
    closeOnCompletion = true;
  }

  @Override
  public boolean isCloseOnCompletion() throws SQLException {
    checkOpen();
    return closeOnCompletion;
  }

  @Override
  public Connection getConnection() throws SQLException {
    checkOpen();
    return connection;
  }

  @Override
  public @Nullable SQLWarning getWarnings() throws SQLException {
    checkOpen();
    return warnings.first();
  }

  @Override
  public void clearWarnings() throws SQLException {
    checkOpen();
    warnings.clear();
  }

  @Override
  public int getMaxRows() throws SQLException {
    return (int) Math.min(getLargeMaxRows(), Integer.MAX_VALUE);
  }

  @Override
  public void setMaxRows(int rows) throws SQLException {
    setLargeMaxRows(rows);
  }

  @Override
  public long getLargeMaxRows() throws SQLException {
    checkOpen();
    return maxRows;
  }

  @Override
  public void setLargeMaxRows(long rows) throws SQLException {
    checkOpen();
    Errors.checkNotNegative(rows, "The row limit");
    maxRows = rows;
  }

  @Override
  public int getQueryTimeout() throws SQLException {
    checkOpen();
    return timeoutSeconds;
  }

  @Override
  public void setQueryTimeout(int seconds) throws SQLException {
    checkOpen();
    Errors.checkNotNegative(seconds, "The timeout");
    timeoutSeconds = seconds;
  }

  @Override
  public int getFetchSize() throws SQLException {
    checkOpen();
    return fetchSize;
  }

  @Override
  public void setFetchSize(int rows) throws SQLException {
    checkOpen();
    Errors.checkNotNegative(rows, "The fetch size");
    fetchSize = rows;
  }

  @Override
  public int getMaxFieldSize() throws SQLException {
    checkOpen();
    return 0;
  }

  @Override
  public void setMaxFieldSize(int bytes) throws SQLException {
    checkOpen();
    Errors.checkNotNegative(bytes, "The field size");
    if (bytes > 0) {
      warnings.add("Rollcall never cuts values short, so the field size has no effect.");
    }
  }

  @Override
  public void setEscapeProcessing(boolean enable) throws SQLException {
    checkOpen();
  }

  @Override
  public void setCursorName(String name) throws SQLException {
    checkOpen();
  }

  @Override
  public void setFetchDirection(int direction) throws SQLException {
    checkOpen();
  }

  @Override
  public int getFetchDirection() throws SQLException {
    checkOpen();
    return ResultSet.FETCH_FORWARD;
  }

  @Override
  public int getResultSetConcurrency() {
    return ResultSet.CONCUR_READ_ONLY;
  }

  @Override
  public int getResultSetType() {
    return ResultSet.TYPE_FORWARD_ONLY;
  }

  @Override
  public int getResultSetHoldability() {
    return ResultSet.HOLD_CURSORS_OVER_COMMIT;
  }

  @Override
  public void setPoolable(boolean value) throws SQLException {
    checkOpen();
    poolable = value;
  }

  @Override
  public boolean isPoolable() throws SQLException {
    checkOpen();
    return poolable;
  }
}
