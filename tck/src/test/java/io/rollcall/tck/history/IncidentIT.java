package io.rollcall.tck.history;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.rollcall.tck.engines.Console;
import io.rollcall.tck.harness.ChildJvm;
import io.rollcall.tck.harness.ServerProcess;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The packaged product, a real Alertmanager, and a service that knows nothing of either. */
@Timeout(400)
@Tag("long")
class IncidentIT {
  private static final Duration PATIENCE = Duration.ofMinutes(2);
  private static final Path ALERTMANAGER = Path.of("/usr/bin/prometheus-alertmanager");
  private static final String GROWN =
      "WHEN (SELECT node_id, heap_used_bytes FROM jvm.runtime WHERE node_id LIKE 'leaky%' AND heap_used_bytes > 40000000)";

  @TempDir Path folder;

  /** Leaks 10 MB for each line that it reads. */
  static final class LeakyService {
    static final Map<Integer, byte[]> SESSIONS = new ConcurrentHashMap<>();

    public static void main(String[] arguments) throws IOException {
      BufferedReader lines = new BufferedReader(new InputStreamReader(System.in, UTF_8));
      while (lines.readLine() != null) {
        for (int i = 0; i < 1000; i++) {
          SESSIONS.put(SESSIONS.size(), new byte[10_000]);
        }
      }
    }
  }

  @Test
  void theEvidenceOfALeakOutlivesTheServiceAndTheServer() throws Exception {
    List<String> arguments = configured("[history]\nevery = '1 second'\n");
    try (ServerProcess server = ServerProcess.startIn(folder.resolve("data"), 0, arguments);
        Console sql = new Console(server);
        ChildJvm service = leaky(server)) {
      awaitRow(sql, "SELECT 1 FROM jvm.history WHERE node_id = 'leaky'");
      sql.update(
          "CREATE ALERT threads EVERY '1 second' "
              + GROWN
              + " CAPTURE (SELECT * FROM jvm.threads) INTO last_threads");
      sql.update(
          "CREATE ALERT holders EVERY '1 second' "
              + GROWN
              + " CAPTURE (SELECT * FROM jvm.collections) INTO last_collections");
      for (int step = 1; step <= 5; step++) {
        service.send("");
        awaitRow(
            sql,
            "SELECT 1 FROM jvm.history WHERE node_id = 'leaky' AND heap_used_bytes > "
                + step * 10_000_000);
      }
      awaitRow(sql, "SELECT 1 FROM last_threads, last_collections");
      service.send("\n".repeat(20));
      assertThat(service.awaitExit(PATIENCE)).isEqualTo(3);
      assertThat(service.output()).contains("OutOfMemoryError");
      awaitRow(sql, "SELECT 1 FROM cluster.node_events WHERE event = 'lost'");
      awaitRow(
          sql, "SELECT 1 FROM cluster.alerts HAVING count(*) FILTER (WHERE state = 'unknown') = 2");
      server.jvm().kill();
    }

    try (ServerProcess server = ServerProcess.startIn(folder.resolve("data"), 0, arguments);
        Console sql = new Console(server)) {
      assertThat(
              sql.value(
                  "SELECT max(heap_used_bytes) - min(heap_used_bytes) > 25000000 FROM jvm.history WHERE node_id = 'leaky'"))
          .isEqualTo("true");
      assertThat(
              sql.rows(
                  "SELECT event FROM cluster.node_events WHERE node_id = 'leaky' AND time > (SELECT max(snapshot_at) FROM last_threads)"))
          .contains("lost");
      assertThat(
              sql.rows(
                  "SELECT node_id FROM last_threads WHERE name = 'main' AND stack LIKE '%LeakyService%'"))
          .containsExactly("leaky");
      assertThat(sql.rows("SELECT DISTINCT node_id FROM last_threads")).containsExactly("leaky");
      assertThat(sql.value("SELECT path FROM last_collections ORDER BY size DESC LIMIT 1"))
          .endsWith("LeakyService.SESSIONS");
      assertThat(sql.rows("SELECT state FROM cluster.alerts WHERE fired_at IS NOT NULL"))
          .containsExactly("unknown", "unknown");
      sql.update("FORGET NODE 'leaky'");
      awaitRow(sql, "SELECT 1 FROM cluster.alerts HAVING count(fired_at) = 0");
    }
  }

  @Test
  void alertmanagerShowsItFiringAndThenResolved() throws Exception {
    assumeTrue(Files.isExecutable(ALERTMANAGER) || "true".equals(System.getenv("CI")));
    int port;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    String address = "127.0.0.1:" + port;
    try (Listener receiver = new Listener();
        ChildJvm unused = alertmanager(address, receiver);
        ServerProcess server =
            ServerProcess.startIn(
                folder.resolve("data"),
                0,
                configured(
                    "[notify.oncall]\nformat = 'alertmanager'\nurl = 'http://" + address + "'\n"));
        Console sql = new Console(server)) {
      URL active = URI.create("http://" + address + "/api/v2/alerts").toURL();
      sql.update("CREATE TABLE trouble AS SELECT '{{ \"<b>\" }}' AS what");
      sql.update(
          "CREATE ALERT \"pool dry\" EVERY '1 second' WHEN (SELECT * FROM trouble) NOTIFY oncall");
      await().atMost(PATIENCE).until(() -> !receiver.at("/page").isEmpty());
      JsonNode alert = new ObjectMapper().readTree(active).get(0);
      assertThat(alert.at("/labels/alertname").asText()).isEqualTo("pool dry");
      assertThat(alert.at("/status/state").asText()).isEqualTo("active");
      assertThat(alert.at("/annotations/description").asText()).isEqualTo("what={{ \"<b>\" }}");

      sql.update("INSERT OVERWRITE trouble SELECT * FROM trouble WHERE false");
      await().atMost(PATIENCE).until(() -> receiver.at("/page").size() == 2);
      assertThat(receiver.at("/page"))
          .extracting(page -> page.get("status").asText())
          .containsExactly("firing", "resolved");
      assertThat(new ObjectMapper().readTree(active)).isEmpty();
    }
  }

  private ChildJvm alertmanager(String address, Listener receiver) throws IOException {
    Path settings =
        Files.writeString(
            folder.resolve("alertmanager.yml"),
            """
            route: {receiver: pager, group_wait: 1s, group_interval: 1s}
            receivers: [{name: pager, webhook_configs: [{url: '%s'}]}]
            """
                .formatted(receiver.url("/page")));
    return ChildJvm.start(
        new ProcessBuilder(
            ALERTMANAGER.toString(),
            "--config.file=" + settings,
            "--storage.path=" + folder.resolve("alertmanager"),
            "--web.listen-address=" + address,
            "--cluster.listen-address="));
  }

  private static ChildJvm leaky(ServerProcess server) throws URISyntaxException {
    return ChildJvm.start(
        LeakyService.class,
        List.of(
            "-cp",
            Path.of(LeakyService.class.getProtectionDomain().getCodeSource().getLocation().toURI())
                .toString(),
            "-Xmx128m",
            "-Xmn8m",
            "-XX:+UseSerialGC",
            "-XX:+ExitOnOutOfMemoryError",
            "-javaagent:"
                + ServerProcess.home().resolve("rollcall-node.jar")
                + "=server="
                + server.address()
                + ",id=leaky"));
  }

  private List<String> configured(String toml) throws IOException {
    return List.of("--config", Files.writeString(folder.resolve("rollcall.toml"), toml).toString());
  }

  private static void awaitRow(Console sql, String query) {
    await(query).atMost(PATIENCE).until(() -> !sql.rows(query).isEmpty());
  }
}
