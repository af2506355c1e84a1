package io.rollcall.tck.bench;

import io.rollcall.tck.harness.ChildJvm;
import io.rollcall.tck.harness.ServerProcess;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** The packaged server and the node JVMs a, b and c, which hold the requests between them. */
public final class RequestsCluster implements AutoCloseable {
  public static final String LOG = "requests";
  public static final String RECORDS = "request_records";
  public static final String SMALL = "few_requests";

  private static final Duration PATIENCE = Duration.ofMinutes(3);

  private final ServerProcess server = ServerProcess.start("-Xmx1g");
  private final List<ChildJvm> nodes = new ArrayList<>();

  private RequestsCluster() {}

  /** Returns once the server sees all rows. */
  public static RequestsCluster start() throws SQLException {
    RequestsCluster cluster = new RequestsCluster();
    try {
      cluster.startNodes();
      return cluster;
    } catch (SQLException | RuntimeException e) {
      cluster.close();
      throw e;
    }
  }

  private void startNodes() throws SQLException {
    for (String id : List.of("a", "b", "c")) {
      nodes.add(
          ChildJvm.start(
              RequestsNode.class,
              List.of("-Xms1g", "-Xmx1g"),
              server.address(),
              id,
              Integer.toString(nodes.size())));
    }
    nodes.forEach(node -> node.awaitLine(RequestsNode.READY, PATIENCE));
    Instant deadline = Instant.now().plus(PATIENCE);
    try (Connection connection = server.connect()) {
      while (!isComplete(connection)) {
        if (Instant.now().isAfter(deadline)) {
          throw new SQLException("The nodes did not join the server in time.");
        }
        LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
      }
    }
  }

  private static boolean isComplete(Connection connection) {
    try {
      return Rows.of(connection, "SELECT count(*) FROM app." + SMALL)
          .equals(List.of(List.of((long) Request.SMALL_ROWS)));
    } catch (SQLException notYetOffered) {
      return false;
    }
  }

  public ServerProcess server() {
    return server;
  }

  @Override
  public void close() {
    nodes.forEach(ChildJvm::close);
    server.close();
  }
}
