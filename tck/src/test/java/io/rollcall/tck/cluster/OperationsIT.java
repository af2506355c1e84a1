package io.rollcall.tck.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.rollcall.node.Node;
import io.rollcall.tck.engines.Console;
import io.rollcall.tck.harness.ServerProcess;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What an operator sees of a packaged server, from its start to SIGTERM. */
@Timeout(180)
class OperationsIT {
  @TempDir Path folder;

  record Item(long n) {}

  @Test
  void statementsAreCountedLoggedAuditedAndDrained() throws Exception {
    Path audit = folder.resolve("audit.log");
    CompletableFuture<List<Item>> rows = new CompletableFuture<>();
    try (ServerProcess server =
            ServerProcess.startIn(
                folder.resolve("data"),
                0,
                List.of("--audit-log", audit.toString(), "--drain-seconds", "120"),
                "-XX:TieredStopAtLevel=1");
        Node node = Node.builder().server(server.address()).id("a").start();
        Console ada = new Console(server.url() + "?user=ada&node_timeout_ms=100000");
        Console bob = new Console(server.url() + "?user=bob")) {
      node.publish("broken", Item.class, () -> List.of(new Item(Long.parseLong("x"))));
      node.publish("slow", Item.class, rows::join);
      await().atMost(Pair.PATIENCE).until(() -> bob.rows("SHOW TABLES FROM app").size() == 2);

      assertThat(ada.failure("SELECT *\nFROM app.broken")).startsWith("58000");
      List<JsonNode> entries = entriesOf("ada", audit);
      assertThat(entries.get(0).get("sql").asText()).isEqualTo("SELECT *\nFROM app.broken");
      assertThat(entries.get(1).get("sqlstate").asText()).isEqualTo("58000");
      await()
          .atMost(Pair.PATIENCE)
          .until(
              () ->
                  server
                      .jvm()
                      .output()
                      .contains(
                          "statement="
                              + entries.get(0).get("statement").asText()
                              + " failed with 58000"));
      assertThat(get(server, "/metrics"))
          .contains(
              "rollcall_statements_seconds_count{class=\"58\"} 1",
              "rollcall_connections 2",
              "rollcall_nodes{state=\"up\"} 2");

      FutureTask<String> running = new FutureTask<>(() -> ada.value("SELECT n FROM app.slow"));
      new Thread(running).start();
      await().atMost(Pair.PATIENCE).until(() -> entriesOf("ada", audit).size() == 3);
      server.jvm().signal("TERM");
      await().atMost(Pair.PATIENCE).until(() -> server.jvm().output().contains("Stopping once"));
      assertThatThrownBy(() -> get(server, "/health")).hasMessageContaining("503");
      assertThat(bob.failure("SELECT 1")).startsWith("08003").contains("shutting down");
      rows.complete(List.of(new Item(7)));
      assertThat(running.get()).isEqualTo("7");
      server.jvm().awaitExit(Pair.PATIENCE);
      assertThat(entriesOf("ada", audit).get(3).get("rows").asInt()).isEqualTo(1);
    } finally {
      rows.cancel(false);
    }
  }

  private static List<JsonNode> entriesOf(String user, Path audit) throws IOException {
    return new ObjectMapper()
        .readerFor(JsonNode.class).<JsonNode>readValues(audit.toFile()).readAll().stream()
            .filter(entry -> entry.get("user").asText().equals(user))
            .toList();
  }

  private static String get(ServerProcess server, String path) throws IOException {
    try (InputStream page = URI.create("http://" + server.address() + path).toURL().openStream()) {
      return new String(page.readAllBytes(), UTF_8);
    }
  }
}
