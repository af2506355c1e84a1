package io.rollcall.internal.gateway.connections;

import io.rollcall.internal.catalog.Rights;
import io.rollcall.internal.catalog.time.Scheduler;
import io.rollcall.internal.gateway.security.Credentials;
import io.rollcall.internal.gateway.security.Login;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Names;
import io.rollcall.internal.protocol.RollcallException;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;

/** All the connections of one server. Thread-safe. */
public final class Connections implements AutoCloseable {

  private final StatementServices services;
  private final Leases leases;
  private final String statementPrefix;
  private final Workers workers;
  private final Scheduler.Task reclaiming;
  private final AtomicLong statements = new AtomicLong();
  private final Map<String, ClientConnection> open = new ConcurrentHashMap<>();

  private volatile boolean draining;

  public Connections(
      String serverId, StatementServices services, Leases leases, Scheduler scheduler) {
    this.services = services;
    this.leases = leases;
    workers = new Workers(services.limits().statements(), scheduler);
    statementPrefix = serverId + "-";
    Duration pause = leases.grace().dividedBy(4);
    reclaiming = scheduler.every(pause, pause, this::reclaim);
  }

  /** Threads for requests, one for each. */
  public Executor workers() {
    return workers::later;
  }

  /**
   * Opens a connection under an id that no other has.
   *
   * @param pings whether the client keeps sending requests for as long as it lives
   */
  public ClientConnection open(
      String id, Map<String, String> properties, boolean pings, Caller caller) {
    return open(
        id, services.logins().check(credentials(properties, caller)), properties, pings, caller);
  }

  /** The login among a connection's properties, or else that of the request. */
  private static Credentials credentials(Map<String, String> properties, Caller caller) {
    Map<String, String> folded = new HashMap<>();
    properties.forEach((name, value) -> folded.put(Names.fold(name), value));
    Login login = new Login(folded.getOrDefault("user", ""), folded.getOrDefault("password", ""));
    Credentials sent = caller.credentials();
    return login.password().isEmpty() && sent.login() != null ? sent : sent.with(login);
  }

  /** For a caller whose login has been checked. */
  public ClientConnection open(
      String id, Rights rights, Map<String, String> properties, boolean pings, Caller caller) {
    if (draining) {
      throw stopping();
    }
    ClientConnection connection =
        new ClientConnection(
            services, workers, rights, () -> statementPrefix + statements.incrementAndGet(), pings);
    connection.configure(properties);
    connection.heardFrom(caller);
    synchronized (this) {
      if (open.size() >= services.limits().connections()) {
        makeRoom();
      }
      if (open.putIfAbsent(id, connection) != null) {
        throw ErrorCode.INVALID_ARGUMENT.error("A connection with that id is already open.");
      }
    }
    return connection;
  }

  public ClientConnection find(String id, Caller caller) {
    ClientConnection connection = open.get(id);
    if (connection == null) {
      throw unknown();
    }
    services.logins().checkOwner(connection.rights(), caller.credentials());
    connection.heardFrom(caller);
    return connection;
  }

  /** What later requests on that connection show in place of the password. */
  public String ticket(ClientConnection connection) {
    return services.logins().ticket(connection.rights());
  }

  public int count() {
    return open.size();
  }

  /** Opens no further connection. */
  public void drain() {
    draining = true;
  }

  /** Does nothing if there is no such connection. */
  public void close(String id, Caller caller) {
    ClientConnection connection = open.get(id);
    if (connection != null) {
      services.logins().checkOwner(connection.rights(), caller.credentials());
      close(id);
    }
  }

  /** For the server's own use. */
  public void close(String id) {
    ClientConnection connection = open.remove(id);
    if (connection != null) {
      connection.close();
    }
  }

  @Override
  public void close() {
    open.keySet().forEach(this::close);
    reclaiming.cancel();
    workers.close();
  }

  /** Nothing has run, so a client may take the statement to another server. */
  public static RollcallException stopping() {
    return ErrorCode.CONNECTION_GONE.error("The server is shutting down; connect again.");
  }

  static RollcallException unknown() {
    return ErrorCode.CONNECTION_GONE.error(
        "The server no longer has this connection, after a restart or a long silence; connect again.");
  }

  private void reclaim() {
    open.forEach(
        (id, connection) -> {
          if (connection.reclaim(leases)) {
            close(id);
          }
        });
  }

  private void makeRoom() {
    close(
        open.entrySet().stream()
            .filter(entry -> entry.getValue().isSilentFor(leases.result()))
            .min(Comparator.comparingLong(entry -> entry.getValue().lastHeard()))
            .orElseThrow(
                () ->
                    ErrorCode.TOO_BUSY.error(
                        "The server already has its limit of %,d connections.",
                        services.limits().connections()))
            .getKey());
  }
}
