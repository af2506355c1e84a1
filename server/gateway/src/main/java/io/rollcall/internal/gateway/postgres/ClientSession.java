package io.rollcall.internal.gateway.postgres;

import io.rollcall.internal.catalog.Rights;
import io.rollcall.internal.catalog.SchemaName;
import io.rollcall.internal.gateway.connections.Caller;
import io.rollcall.internal.gateway.connections.ClientConnection;
import io.rollcall.internal.gateway.connections.Connections;
import io.rollcall.internal.gateway.connections.StatementServices;
import io.rollcall.internal.gateway.pgcatalog.SessionFacts;
import io.rollcall.internal.gateway.pgcatalog.SystemCatalog;
import io.rollcall.internal.gateway.security.Credentials;
import io.rollcall.internal.gateway.security.RandomBytes;
import io.rollcall.internal.protocol.Cancellation;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.RollcallException;
import java.time.ZoneId;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a client has on the server: its connection, settings, transaction, statements and portals.
 */
final class ClientSession implements SessionFacts {
  private static final int SECRET_BYTES = 4;
  private static final long IDLE = -1;

  final Replies replies;
  final SessionParameters parameters;
  final TransactionBlock transaction;
  final Named<PreparedRequest> statements;
  final Named<Portal> portals;
  final SystemCatalog systemCatalog;

  private final int id;
  private final String key;
  private final String user;
  private final String version;
  private final byte[] secret = RandomBytes.of(SECRET_BYTES);
  private final ClientSocket socket;
  private final Connections connections;
  private final ClientConnection connection;
  private final Credentials credentials;
  private volatile long running = IDLE;
  private long lastResultId;

  ClientSession(
      int id,
      ClientSocket socket,
      Connections connections,
      StatementServices services,
      Rights rights,
      String user,
      String database,
      String version) {
    this.id = id;
    this.socket = socket;
    this.connections = connections;
    this.user = user;
    this.version = version;
    key = "postgres:" + id;
    replies = socket.replies;
    credentials = new Credentials(socket.peer(), null, services.logins().ticket(rights));
    connection = connections.open(key, rights, Map.of(), false, caller());
    useDatabase(database);
    parameters = new SessionParameters(connection, replies, user, version);
    statements = Named.statements(services.budget());
    portals = Named.portals(services.budget());
    transaction =
        new TransactionBlock(
            parameters, replies, () -> portals.removeIf(portal -> !portal.isHeld()));
    systemCatalog = new SystemCatalog(services.catalog(), this);
  }

  private void useDatabase(String database) {
    try {
      connection.useCatalog(database);
    } catch (RollcallException e) {
      // These are what clients ask for when they were told of no database.
      if (e.code() != ErrorCode.UNKNOWN_NAME
          || !(database.equals(user) || database.equals("postgres"))) {
        connections.close(key);
        throw e.code() == ErrorCode.UNKNOWN_NAME
            ? ErrorCode.UNKNOWN_DATABASE.error(
                "There is no database '%.100s'; use rollcall, or a catalog's name.", database)
            : e;
      }
    }
  }

  byte[] secret() {
    return secret;
  }

  /** Fails if the server has dropped it. */
  ClientConnection connection() {
    connections.find(key, caller());
    connection.setReadOnly(transaction.isReadOnly());
    return connection;
  }

  /** A closed socket ends the whole connection, so no request needs to be told of it. */
  Caller caller() {
    return new Caller(new Cancellation(), socket, credentials);
  }

  long newResultId() {
    return ++lastResultId;
  }

  /** Work on a result, which a request to cancel stops. */
  <T> T cancellable(long resultId, Supplier<T> work) {
    running = resultId;
    try {
      return work.get();
    } finally {
      running = IDLE;
    }
  }

  void closeResult(long resultId) {
    connection.closeResult(resultId);
  }

  /** Any thread may call this. */
  void cancel() {
    long resultId = running;
    if (resultId != IDLE) {
      connection.cancel(resultId);
    }
  }

  /** Any thread may call this. */
  void hangUp() {
    cancel();
    connections.close(key);
    statements.release();
    portals.release();
  }

  ZoneId zone() {
    return connection.settings().zone();
  }

  @Override
  public int processId() {
    return id;
  }

  @Override
  public String user() {
    return user;
  }

  @Override
  public Rights rights() {
    return connection.rights();
  }

  @Override
  public SchemaName path() {
    return new SchemaName(connection.catalog(), connection.schema());
  }

  @Override
  public String serverVersion() {
    return version;
  }

  @Override
  public Map<String, String> settings() {
    return parameters.all();
  }

  @Override
  public String setting(String name) {
    return parameters.get(name);
  }

  @Override
  public void set(String name, @Nullable String value, boolean local) {
    transaction.set(name, value, local);
  }
}
