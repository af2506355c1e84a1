package io.rollcall.internal.gateway.connections;

import io.rollcall.internal.gateway.operations.Drain;
import io.rollcall.internal.gateway.port.Caller;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.RollcallException;
import java.util.Comparator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;

/** All the connections of one server. Thread-safe. */
public final class Connections implements AutoCloseable {
  private static final int MAX_CONNECTIONS = 10_000;

  private final Backend backend;
  private final Leases leases;
  private final String statementPrefix;
  private final Workload workload = new Workload();
  private final AtomicLong statements = new AtomicLong();
  private final Map<String, ClientConnection> open = new ConcurrentHashMap<>();

  private volatile boolean draining;

  public Connections(String serverId, Backend backend, Leases leases) {
    this.backend = backend;
    this.leases = leases;
    statementPrefix = serverId + "-";
    workload.every(leases.grace().dividedBy(4), this::reclaim);
  }

  /** Threads for requests, one for each. */
  public Executor workers() {
    return workload::later;
  }

  /**
   * Opens a connection under an id that no other has.
   *
   * @param pings whether the client keeps sending requests for as long as it lives
   */
  public ClientConnection open(
      String id, Map<String, String> properties, boolean pings, Caller caller) {
    if (draining) {
      throw Drain.refusal();
    }
    ClientConnection connection =
        new ClientConnection(
            backend, workload, () -> statementPrefix + statements.incrementAndGet(), pings);
    connection.configure(properties);
    connection.heardFrom(caller);
    if (open.size() >= MAX_CONNECTIONS) {
      makeRoom();
    }
    if (open.putIfAbsent(id, connection) != null) {
      throw ErrorCode.INVALID_ARGUMENT.error("A connection with that id is already open.");
    }
    return connection;
  }

  public ClientConnection find(String id, Caller caller) {
    ClientConnection connection = open.get(id);
    if (connection == null) {
      throw unknown();
    }
    connection.heardFrom(caller);
    return connection;
  }

  public int count() {
    return open.size();
  }

  /** Opens no further connection. */
  public void drain() {
    draining = true;
  }

  /** Does nothing if there is no such connection. */
  public void close(String id) {
    ClientConnection connection = open.remove(id);
    if (connection != null) {
      connection.close();
    }
  }

  @Override
  public void close() {
    open.keySet().forEach(this::close);
    workload.close();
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
                        "The server already has %,d connections.", MAX_CONNECTIONS))
            .getKey());
  }
}
