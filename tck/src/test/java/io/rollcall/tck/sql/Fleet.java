package io.rollcall.tck.sql;

import static org.awaitility.Awaitility.await;

import io.rollcall.node.Node;
import io.rollcall.tck.harness.ServerProcess;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The packaged server, and the nodes a, b and c in this JVM. Node c is of another service. */
final class Fleet implements AutoCloseable {
  static final List<String> NODE_IDS = List.of("a", "b", "c");

  private final ServerProcess server =
      ServerProcess.start("-Xmx512m", "-Duser.timezone=Asia/Tokyo");
  private final Map<String, Node> nodes = new LinkedHashMap<>();
  private int announcements;

  Fleet() {
    NODE_IDS.forEach(
        id ->
            nodes.put(
                id,
                Node.builder()
                    .server(server.address())
                    .id(id)
                    .service(serviceOf(id))
                    .label("version", id.equals("a") ? "1" : "2")
                    .start()));
  }

  static String serviceOf(String nodeId) {
    return nodeId.equals("c") ? "batch" : "web";
  }

  Node node(String id) {
    return nodes.get(id);
  }

  String address() {
    return server.address();
  }

  String url() {
    return server.url();
  }

  Connection connect(boolean pushDown) throws SQLException {
    return DriverManager.getConnection(server.url() + "/rollcall/app?push_down=" + pushDown);
  }

  record Marker(int x) {}

  /** Returns once the server knows of all that has been published so far. */
  void awaitTables() throws SQLException {
    String marker = "marker" + announcements++;
    nodes
        .values()
        .forEach(node -> node.publish(marker, Marker.class, () -> List.of(new Marker(1))));
    try (Connection connection = connect(true)) {
      await()
          .atMost(Duration.ofMinutes(1))
          .ignoreExceptions()
          .until(
              () -> Answer.of(connection, "SELECT x FROM " + marker).rows().size() == nodes.size());
    }
    nodes.values().forEach(node -> node.withdraw(marker));
  }

  @Override
  public void close() {
    nodes.values().forEach(Node::close);
    server.close();
  }
}
