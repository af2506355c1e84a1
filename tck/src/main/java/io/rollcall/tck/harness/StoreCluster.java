package io.rollcall.tck.harness;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.gateway.TemporaryFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The packaged server and three packaged {@code --store} nodes, a to c. All can be restarted. */
public final class StoreCluster implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private final TemporaryFolder folder = new TemporaryFolder();
  private final Map<String, ChildJvm> nodes = new LinkedHashMap<>();
  private final List<String> arguments = new ArrayList<>();
  private final String space;
  private final String[] jvmFlags;
  private ServerProcess server;

  /**
   * Returns once all nodes have joined.
   *
   * @param space each node's {@code --store}
   * @param configuration the server's, in TOML; it keeps no history, whose files tests would count
   * @param jvmFlags for the server and the nodes
   */
  public StoreCluster(String space, String configuration, String... jvmFlags)
      throws IOException, SQLException, InterruptedException {
    this.space = space;
    this.jvmFlags = jvmFlags.clone();
    Path file =
        Files.writeString(
            folder.path().resolve("rollcall.toml"),
            configuration + "\n[history]\nenabled = false\n");
    arguments.addAll(
        List.of(
            "--config",
            file.toString(),
            "--files",
            Files.createDirectory(folder.path().resolve("files")).toString()));
    server = ServerProcess.startIn(folder.path().resolve("data"), 0, arguments, jvmFlags);
    List.of("a", "b", "c").forEach(this::startNode);
    awaitNodes();
  }

  public ServerProcess server() {
    return server;
  }

  public Path data() {
    return folder.path().resolve("data");
  }

  /** The one folder that a LOCATION may lead into. */
  public Path files() {
    return folder.path().resolve("files");
  }

  public ChildJvm node(String id) {
    return requireNonNull(nodes.get(id));
  }

  /** Kills the server unless it is dead already, and starts it on the same port and folder. */
  public void restartServer() throws SQLException, InterruptedException {
    server.jvm().kill();
    server.close();
    server = ServerProcess.startIn(data(), server.port(), arguments, jvmFlags);
    awaitNodes();
  }

  /** Starts a node, which need not have joined when this returns. An earlier start is ended. */
  public void startNode(String id) {
    ChildJvm earlier = nodes.remove(id);
    if (earlier != null) {
      earlier.close();
    }
    ProcessBuilder command =
        ServerProcess.command("node", "--server", server.address(), "--id", id, "--store", space);
    command.environment().put("JAVA_OPTS", String.join(" ", jvmFlags));
    nodes.put(id, ChildJvm.start(command));
  }

  public void awaitNodes() throws SQLException, InterruptedException {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    try (Connection connection = server.connect();
        Statement statement = connection.createStatement()) {
      while (System.nanoTime() < deadline) {
        try (ResultSet up =
            statement.executeQuery(
                "SELECT count(*) FROM cluster.nodes WHERE state = 'up' AND node_service = 'rollcall-node'")) {
          if (up.next() && up.getInt(1) == nodes.size()) {
            return;
          }
        }
        Thread.sleep(100);
      }
    }
    throw new IllegalStateException(
        "The nodes did not join: " + nodes.values().stream().map(ChildJvm::output).toList());
  }

  @Override
  public void close() {
    nodes.values().forEach(ChildJvm::close);
    server.close();
    folder.close();
  }
}
