package io.rollcall.jdbc.internal;

import static java.util.Objects.requireNonNullElse;

import io.rollcall.internal.protocol.wire.client.ClientReply;
import io.rollcall.internal.protocol.wire.client.ClientRequest;
import io.rollcall.internal.protocol.wire.client.Prepare;
import io.rollcall.internal.protocol.wire.client.Shape;
import io.rollcall.internal.protocol.wire.client.UseCatalog;
import io.rollcall.internal.protocol.wire.client.UseSchema;
import io.rollcall.jdbc.ResultWriter;
import io.rollcall.jdbc.RollcallConnection;
import java.sql.Array;
import java.sql.Blob;
import java.sql.CallableStatement;
import java.sql.Clob;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.NClob;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.SQLXML;
import java.sql.Savepoint;
import java.sql.Statement;
import java.sql.Struct;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** A connection. Every statement commits itself, so the calls about transactions change nothing. */
public final class JdbcConnection extends SelfWrapper implements RollcallConnection {
  private final ConnectionOptions options;
  private final Route route;
  private final Warnings warnings = new Warnings();
  private volatile boolean autoCommit = true;
  private volatile boolean readOnly;
  private final AtomicBoolean uncommitted = new AtomicBoolean();

  private JdbcConnection(ConnectionOptions options, Route route) {
    this.options = options;
    this.route = route;
  }

  public static Connection open(ConnectionOptions options, int loginSeconds) throws SQLException {
    return new JdbcConnection(options, new Route(options, loginSeconds));
  }

  Route route() {
    return route;
  }

  ConnectionOptions options() {
    return options;
  }

  void noteWrite() {
    uncommitted.set(!autoCommit);
  }

  @Override
  public ResultWriter write(String query) {
    return new CreateTableWriter(this::update, query);
  }

  private long update(String sql) throws SQLException {
    try (Statement statement = createStatement()) {
      long rows = statement.executeLargeUpdate(sql);
      for (SQLWarning next = statement.getWarnings(); next != null; next = next.getNextWarning()) {
        warnings.add(String.valueOf(next.getMessage()));
      }
      return rows;
    }
  }

  @Override
  public Statement createStatement() throws SQLException {
    route.checkOpen();
    return new JdbcStatement(this);
  }

  @Override
  public Statement createStatement(int type, int concurrency) throws SQLException {
    downgrade(type, concurrency);
    return createStatement();
  }

  @Override
  public Statement createStatement(int type, int concurrency, int holdability) throws SQLException {
    return createStatement(type, concurrency);
  }

  @Override
  public PreparedStatement prepareStatement(String sql) throws SQLException {
    Prepare.Builder prepare = Prepare.newBuilder().setSql(SqlSpelling.statement(sql));
    Shape shape = ask(Link.checkSize(ClientRequest.newBuilder().setPrepare(prepare))).getShape();
    return new JdbcPreparedStatement(this, sql, shape);
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int type, int concurrency)
      throws SQLException {
    downgrade(type, concurrency);
    return prepareStatement(sql);
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int type, int concurrency, int holdability)
      throws SQLException {
    return prepareStatement(sql, type, concurrency);
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int generatedKeys) throws SQLException {
    return prepareStatement(sql);
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int[] keyColumns) throws SQLException {
    throw Errors.unsupported("generated keys");
  }

  @Override
  public PreparedStatement prepareStatement(String sql, String[] keyColumns) throws SQLException {
    throw Errors.unsupported("generated keys");
  }

  private ClientReply ask(ClientRequest.Builder request) throws SQLException {
    return route.persist(link -> link.ask(request));
  }

  private void downgrade(int type, int concurrency) {
    if (type != ResultSet.TYPE_FORWARD_ONLY || concurrency != ResultSet.CONCUR_READ_ONLY) {
      warnings.add("Rollcall's results are forward-only and read-only.");
    }
  }

  @Override
  public String nativeSQL(String sql) throws SQLException {
    route.checkOpen();
    return sql;
  }

  @Override
  public DatabaseMetaData getMetaData() throws SQLException {
    route.checkOpen();
    return new JdbcMetaData(this);
  }

  @Override
  public void close() {
    route.close(Runnable::run);
  }

  @Override
  public void abort(Executor executor) throws SQLException {
    Errors.given(executor, "The executor");
    route.close(Background::run);
  }

  @Override
  public boolean isClosed() {
    return route.isClosed();
  }

  @Override
  public boolean isValid(int seconds) throws SQLException {
    Errors.checkNotNegative(seconds, "The timeout");
    return route
        .current()
        .ping(seconds == 0 ? route.current().networkTimeoutMillis() : Link.clamp(seconds * 1000L));
  }

  @Override
  public void setNetworkTimeout(@Nullable Executor executor, int millis) throws SQLException {
    route.checkOpen();
    Errors.checkNotNegative(millis, "The timeout");
    route.current().setNetworkTimeoutMillis(millis);
  }

  @Override
  public int getNetworkTimeout() throws SQLException {
    route.checkOpen();
    return route.current().networkTimeoutMillis();
  }

  @Override
  public void setCatalog(@Nullable String catalog) throws SQLException {
    UseCatalog.Builder use = UseCatalog.newBuilder().setCatalog(requireNonNullElse(catalog, ""));
    ask(ClientRequest.newBuilder().setUseCatalog(use));
  }

  @Override
  public String getCatalog() throws SQLException {
    route.checkOpen();
    return route.current().catalog();
  }

  @Override
  public void setSchema(@Nullable String schema) throws SQLException {
    UseSchema.Builder use = UseSchema.newBuilder().setSchema(requireNonNullElse(schema, ""));
    ask(ClientRequest.newBuilder().setUseSchema(use));
  }

  @Override
  public String getSchema() throws SQLException {
    route.checkOpen();
    return route.current().schema();
  }

  @Override
  public void setAutoCommit(boolean value) throws SQLException {
    route.checkOpen();
    autoCommit = value;
    if (value) {
      uncommitted.set(false);
    }
  }

  @Override
  public boolean getAutoCommit() throws SQLException {
    route.checkOpen();
    return autoCommit;
  }

  @Override
  public void commit() throws SQLException {
    route.checkOpen();
    uncommitted.set(false);
  }

  @Override
  public void rollback() throws SQLException {
    route.checkOpen();
    if (uncommitted.getAndSet(false)) {
      warnings.add("The rollback undid nothing: each write commits itself.");
    }
  }

  @Override
  public void setReadOnly(boolean value) throws SQLException {
    route.checkOpen();
    readOnly = value;
  }

  @Override
  public boolean isReadOnly() throws SQLException {
    route.checkOpen();
    return readOnly;
  }

  @Override
  public void setTransactionIsolation(int level) throws SQLException {
    route.checkOpen();
    if (level != TRANSACTION_NONE) {
      warnings.add("Rollcall has no transactions, so the isolation level has no effect.");
    }
  }

  @Override
  public int getTransactionIsolation() throws SQLException {
    route.checkOpen();
    return TRANSACTION_NONE;
  }

  @Override
  public void setHoldability(int holdability) throws SQLException {
    route.checkOpen();
  }

  @Override
  public int getHoldability() throws SQLException {
    route.checkOpen();
    return ResultSet.HOLD_CURSORS_OVER_COMMIT;
  }

  @Override
  public @Nullable SQLWarning getWarnings() throws SQLException {
    route.checkOpen();
    return warnings.first();
  }

  @Override
  public void clearWarnings() throws SQLException {
    route.checkOpen();
    warnings.clear();
  }

  @Override
  public void setClientInfo(String name, @Nullable String value) {
    warnings.add("Rollcall keeps no client information, so " + name + " has no effect.");
  }

  @Override
  public void setClientInfo(@Nullable Properties properties) {
    if (properties != null) {
      properties.stringPropertyNames().forEach(name -> setClientInfo(name, null));
    }
  }

  @Override
  public @Nullable String getClientInfo(String name) throws SQLException {
    route.checkOpen();
    return null;
  }

  @Override
  public Properties getClientInfo() throws SQLException {
    route.checkOpen();
    return new Properties();
  }

  @Override
  public Map<String, Class<?>> getTypeMap() throws SQLException {
    route.checkOpen();
    return new HashMap<>();
  }

  @Override
  public void setTypeMap(@Nullable Map<String, Class<?>> map) throws SQLException {
    if (map != null && !map.isEmpty()) {
      throw Errors.unsupported("user-defined types");
    }
  }

  @Override
  public CallableStatement prepareCall(String sql) throws SQLException {
    throw Errors.unsupported("stored procedures");
  }

  @Override
  public CallableStatement prepareCall(String sql, int type, int concurrency) throws SQLException {
    return prepareCall(sql);
  }

  @Override
  public CallableStatement prepareCall(String sql, int type, int concurrency, int holdability)
      throws SQLException {
    return prepareCall(sql);
  }

  @Override
  public Savepoint setSavepoint() throws SQLException {
    throw Errors.unsupported("savepoints");
  }

  @Override
  public Savepoint setSavepoint(String name) throws SQLException {
    throw Errors.unsupported("savepoints");
  }

  @Override
  public void rollback(Savepoint savepoint) throws SQLException {
    throw Errors.unsupported("savepoints");
  }

  @Override
  public void releaseSavepoint(Savepoint savepoint) throws SQLException {
    throw Errors.unsupported("savepoints");
  }

  @Override
  public Clob createClob() throws SQLException {
    throw Errors.unsupported("CLOB");
  }

  @Override
  public Blob createBlob() throws SQLException {
    throw Errors.unsupported("BLOB");
  }

  @Override
  public NClob createNClob() throws SQLException {
    throw Errors.unsupported("NCLOB");
  }

  @Override
  public SQLXML createSQLXML() throws SQLException {
    throw Errors.unsupported("XML");
  }

  @Override
  public Array createArrayOf(String type, Object[] elements) throws SQLException {
    return JdbcArray.of(Errors.given(type, "The type"), Errors.given(elements, "The elements"));
  }

  @Override
  public Struct createStruct(String type, Object[] attributes) throws SQLException {
    throw Errors.unsupported("STRUCT");
  }
}
