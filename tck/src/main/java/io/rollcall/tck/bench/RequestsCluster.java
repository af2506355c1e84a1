package io.rollcall.tck.bench;

import io.rollcall.tck.harness.ChildJvm;
import io.rollcall.tck.harness.ServerProcess;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** The packaged server and the node JVMs a, b and c, which hold the requests between them. */
public final class RequestsCluster implements AutoCloseable {
  public static final String LOG = "requests";
  public static final String RECORDS = "request_records";
  public static final String SMALL = "few_requests";

  private static final Duration PATIENCE = Duration.ofMinutes(3);

  private final ServerProcess server = ServerProcess.start("-Xmx1g");
  private final List<ChildJvm> nodes = new ArrayList<>();

  private final List<ChildJvm> stores = new ArrayList<>();

  private RequestsCluster() {}

  /** Returns once the server sees all rows. */
  public static RequestsCluster start() throws SQLException {
    return start(Request.ROWS);
  }

  static RequestsCluster start(int rows) throws SQLException {
    RequestsCluster cluster = new RequestsCluster();
    try {
      cluster.startNodes(rows);
      return cluster;
    } catch (SQLException | RuntimeException e) {
      cluster.close();
      throw e;
    }
  }

  private void startNodes(int rows) throws SQLException {
    for (String id : List.of("a", "b", "c")) {
      nodes.add(
          ChildJvm.start(
              RequestsNode.class,
              List.of("-Xms1g", "-Xmx1g"),
              server.address(),
              id,
              Integer.toString(nodes.size()),
              Integer.toString(rows)));
    }
    nodes.forEach(node -> node.awaitLine(RequestsNode.READY, PATIENCE));
    try (Connection connection = server.connect()) {
      Rows.awaitCount(connection, "app." + SMALL, Request.SMALL_ROWS);
    }
  }

  /**
   * Starts three {@code --store} nodes, and copies the event logs and the small table into memory
   * tables of the same names.
   */
  void copyToMemory() throws SQLException {
    for (String id : List.of("x", "y", "z")) {
      ProcessBuilder command =
          ServerProcess.command(
              "node", "--server", server.address(), "--id", id, "--store", "500m");
      command.environment().put("JAVA_OPTS", "-Xms1g -Xmx1g");
      stores.add(ChildJvm.start(command));
    }
    try (Connection connection = server.connect();
        Statement statement = connection.createStatement()) {
      Rows.awaitCount(
          connection,
          "cluster.nodes WHERE node_service = 'rollcall-node' AND state = 'up'",
          stores.size());
      for (String table : List.of(LOG, SMALL)) {
        statement.execute("CREATE TABLE " + table + " USING memory AS SELECT * FROM app." + table);
      }
    }
  }

  /** What the nodes' JVMs have allocated since the last call. */
  long bytesAllocated() {
    long bytes = 0;
    for (ChildJvm node : nodes) {
      node.send("");
      String line = node.awaitLine(RequestsNode.ALLOCATED, PATIENCE);
      bytes += Long.parseLong(line.substring(RequestsNode.ALLOCATED.length()));
    }
    return bytes;
  }

  public ServerProcess server() {
    return server;
  }

  @Override
  public void close() {
    nodes.forEach(ChildJvm::close);
    stores.forEach(ChildJvm::close);
    server.close();
  }
}
