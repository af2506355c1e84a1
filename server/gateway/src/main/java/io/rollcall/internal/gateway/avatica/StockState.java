package io.rollcall.internal.gateway.avatica;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.rollcall.internal.gateway.connections.ClientConnection;
import io.rollcall.internal.gateway.connections.Cursor;
import io.rollcall.internal.gateway.connections.Query;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.wire.client.Expectation;
import java.sql.Connection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.calcite.avatica.ConnectionPropertiesImpl;
import org.apache.calcite.avatica.Meta;
import org.jspecify.annotations.Nullable;

/** What Avatica's protocol makes the server remember of a connection. */
final class StockState {
  private static final int MAX_STATEMENTS = 10_000;

  private final Map<Integer, Prepared> statements = new HashMap<>();
  private final Map<Integer, LastWrite> lastWrites = new HashMap<>();
  // A client that reconnects keeps its connection's id, and its old statement ids must not match.
  private int lastId = ThreadLocalRandom.current().nextInt(1 << 30);
  private final Set<Cursor> readByOffset = Collections.newSetFromMap(new WeakHashMap<>());
  private boolean autoCommit = true;
  private boolean readOnly;
  private boolean uncommitted;
  private String reportedCatalog = "";
  private String reportedSchema = "";

  /** A statement's definition. A plain Statement has no text. */
  record Prepared(@Nullable String sql, List<DataType> parameters, long maxRows) {}

  synchronized int nextId() {
    lastId = (lastId + 1) & Integer.MAX_VALUE;
    return lastId;
  }

  synchronized int add(Prepared statement) {
    if (statements.size() >= MAX_STATEMENTS) {
      throw ErrorCode.LIMIT_EXCEEDED.error(
          "The connection already has %,d open statements; close some.", MAX_STATEMENTS);
    }
    int id = nextId();
    statements.put(id, statement);
    return id;
  }

  synchronized boolean has(int id) {
    return statements.containsKey(id);
  }

  synchronized Query bind(int id, List<@Nullable Object> parameters) {
    return Query.single(
        text(id),
        parameters,
        Expectation.EXPECT_ANYTHING,
        requireNonNull(statements.get(id)).maxRows(),
        0);
  }

  synchronized String text(int id) {
    Prepared statement = statements.get(id);
    if (statement == null || statement.sql() == null) {
      throw ErrorCode.INVALID_CURSOR.error(
          "This connection has no such prepared statement; prepare it again.");
    }
    return statement.sql();
  }

  synchronized LastWrite lastWrite(int id) {
    return has(id) ? lastWrites.computeIfAbsent(id, unused -> new LastWrite()) : new LastWrite();
  }

  /** Before its version 5.3 the Go client sends the offset 0 with every fetch. */
  synchronized boolean asksForNext(Cursor cursor, long offset) {
    if (offset != 0) {
      readByOffset.add(cursor);
    }
    return !readByOffset.contains(cursor);
  }

  synchronized void wrote(long rows) {
    uncommitted |= rows > 0 && !autoCommit;
  }

  synchronized void commit() {
    uncommitted = false;
  }

  /** Avatica has no warnings, so an error has to say that the rows stay. */
  synchronized void rollback() {
    if (uncommitted) {
      uncommitted = false;
      throw ErrorCode.UNSUPPORTED.error("The rollback undid nothing: each write commits itself.");
    }
  }

  synchronized void remove(int id) {
    statements.remove(id);
    lastWrites.remove(id);
  }

  synchronized List<DataType> parameterTypes(int id) {
    Prepared statement = statements.get(id);
    return statement == null ? List.of() : statement.parameters();
  }

  synchronized ConnectionPropertiesImpl sync(
      Meta.ConnectionProperties wanted, ClientConnection connection) {
    // The client sends our last answer back with each change, which must not undo a later USE.
    if (wanted.getCatalog() != null && !wanted.getCatalog().equals(reportedCatalog)) {
      connection.useCatalog(wanted.getCatalog());
    }
    if (wanted.getSchema() != null && !wanted.getSchema().equals(reportedSchema)) {
      connection.useSchema(wanted.getSchema());
    }
    reportedCatalog = connection.catalog();
    reportedSchema = connection.schema();
    autoCommit = requireNonNullElse(wanted.isAutoCommit(), autoCommit);
    uncommitted &= !autoCommit;
    readOnly = requireNonNullElse(wanted.isReadOnly(), readOnly);
    connection.setReadOnly(readOnly);
    return new ConnectionPropertiesImpl(
        autoCommit, readOnly, Connection.TRANSACTION_NONE, reportedCatalog, reportedSchema);
  }
}
