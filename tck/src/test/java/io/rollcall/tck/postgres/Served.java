package io.rollcall.tck.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.rollcall.node.Node;
import io.rollcall.tck.engines.Console;
import io.rollcall.tck.harness.ServerProcess;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** The packaged server that these suites share, with a node, a stored table and a view. */
final class Served {
  static final Duration PATIENCE = Duration.ofSeconds(90);
  private static ServerProcess shared;

  record Order(long id, String customer, Instant placedAt, double weight, boolean paid) {}

  private Served() {}

  static synchronized ServerProcess server() {
    if (shared == null) {
      shared = start();
    }
    return shared;
  }

  @SuppressWarnings("resource") // Both last as long as this JVM.
  private static ServerProcess start() {
    ServerProcess server = ServerProcess.start("-Xmx512m", "-XX:TieredStopAtLevel=1");

    Instant noon = Instant.parse("2026-03-01T12:00:00.250Z");
    Node.builder()
        .server(server.address())
        .id("web-1")
        .start()
        .publish(
            "orders",
            Order.class,
            () ->
                List.of(
                    new Order(1, "ada", noon, 1.5, true),
                    new Order(2, "bob", noon.plusSeconds(60), 2, false)));
    try (Console sql = new Console(server)) {
      await().atMost(PATIENCE).until(() -> !sql.rows("SHOW TABLES FROM app").isEmpty());
      sql.update(
          "CREATE TABLE prices USING memory AS SELECT 7 AS item, CAST(19.99 AS DECIMAL(6, 2)) AS price, DATE '2026-03-01' AS since");
      sql.update("CREATE VIEW paid AS SELECT id, customer FROM app.orders WHERE paid");
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
    return server;
  }

  static String url(ServerProcess server, String options) {
    return "jdbc:postgresql://" + server.address() + "/rollcall?user=ada&" + options;
  }

  static Connection connect(String options) throws SQLException {
    return DriverManager.getConnection(url(server(), options));
  }

  /** A command that finds the server by libpq's variables. */
  static ProcessBuilder client(String... command) {
    ProcessBuilder client = new ProcessBuilder(command);
    client.environment().keySet().removeIf(name -> name.startsWith("PG"));
    client
        .environment()
        .putAll(
            Map.of(
                "PGHOST",
                "127.0.0.1",
                "PGPORT",
                "" + server().port(),
                "PGUSER",
                "ada",
                "PGDATABASE",
                "rollcall",
                "LC_ALL",
                "C.UTF-8"));
    return client;
  }

  /** What it prints. It must succeed. */
  static String run(ProcessBuilder command) throws IOException, InterruptedException {
    Path printed = Files.createTempFile("rollcall-client", null);
    Process client = command.redirectErrorStream(true).redirectOutput(printed.toFile()).start();
    try {
      boolean ended = client.waitFor(5, TimeUnit.MINUTES);
      String output = Files.readString(printed);
      assertThat(ended && client.exitValue() == 0).withFailMessage("%s", output).isTrue();
      return output;
    } finally {
      client.destroyForcibly();
      Files.delete(printed);
    }
  }

  /** Skips the test unless the command succeeds. */
  static void needs(ProcessBuilder probe) throws InterruptedException {
    boolean there;
    try {
      there =
          probe
                  .redirectErrorStream(true)
                  .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                  .start()
                  .waitFor()
              == 0;
    } catch (IOException absent) {
      there = false;
    }
    assumeTrue(there, () -> "This client is not installed: " + probe.command());
  }

  static String script(String name) throws URISyntaxException {
    return Path.of(Served.class.getResource("/postgres/" + name).toURI()).toString();
  }
}
