package io.rollcall.tck.security;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.rollcall.internal.engines.jdbc.Drivers;
import io.rollcall.internal.gateway.Server;
import io.rollcall.internal.gateway.config.Configuration;
import io.rollcall.internal.protocol.Trust;
import io.rollcall.tck.engines.Console;
import io.rollcall.tck.harness.ChildJvm;
import io.rollcall.tck.harness.DatabaseServer;
import io.rollcall.tck.harness.Databases;
import io.rollcall.tck.harness.ServerProcess;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(180)
class TlsIT {
  private static final String TLS = "[tls]\ncertificate = 'server.pem'\nkey = 'server.key'\n";

  @TempDir static Path folder;
  private static Path trusted;
  private static Path stranger;
  private static GuardedServer server;
  private static String named;

  @BeforeAll
  static void start() throws Exception {
    trusted = Certificates.make(folder, "server");
    stranger = Certificates.make(folder, "stranger");
    server = new GuardedServer(folder, TLS);
    named = "localhost:" + server.process.port();
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @Test
  void theDriverChecksTheAuthorityAndTheName() throws Exception {
    try (Console root = connect(named + "?tls=true&tls_ca=" + trusted)) {
      assertThat(root.rows("SELECT n FROM " + Console.numbers(100_000) + " q")).hasSize(100_000);
      // After a second, an idle socket is probed before it is used again.
      Thread.sleep(1200);
      assertThat(root.value("SELECT count(*) FROM jvm.runtime WHERE node_id = 'server'"))
          .isEqualTo("1");
    }
    for (String url :
        List.of(
            named + "?tls=true",
            named + "?tls_ca=" + stranger,
            server.process.address() + "?tls_ca=" + trusted)) {
      assertThatThrownBy(() -> connect(url)).as(url).hasMessageContaining("TLS failed");
    }
    assertThatThrownBy(() -> connect(named)).hasMessageContaining("takes TLS only");
    assertThatThrownBy(() -> connect(named + "?tls_ca=absent.pem"))
        .hasMessageContaining("absent.pem");
  }

  @Test
  @Tag("long")
  void theAgentChecksTheAuthorityAndTheName() throws Exception {
    Map<String, String> refusals =
        Map.of(
            named,
            "takes TLS only",
            named + ",tls_ca=" + stranger,
            "is not trusted",
            server.process.address() + ",tls_ca=" + trusted,
            "subject alternative name");
    for (Map.Entry<String, String> refusal : refusals.entrySet()) {
      try (ChildJvm host = host(refusal.getKey())) {
        assertThat(host.awaitLine("rollcall: Cannot join", GuardedServer.PATIENCE))
            .contains(refusal.getValue());
      }
    }
    try (Console root = connect(named + "?tls_ca=" + trusted);
        ChildJvm host = host(named + ",tls_ca=" + trusted)) {
      await()
          .atMost(GuardedServer.PATIENCE)
          .untilAsserted(
              () ->
                  assertThat(root.rows("SELECT name FROM jvm.threads WHERE node_id = 'host'"))
                      .as(host::output)
                      .contains("main"));
      assertThat(host.output()).isEmpty();
    }
  }

  @Test
  void aServerWithoutTlsIsNamedAsSuch() throws IOException {
    try (Server plain = Server.start();
        ChildJvm host = host(plain.address() + ",tls=true")) {
      assertThatThrownBy(() -> connect(plain.address() + "?tls=true"))
          .hasMessageContaining("does not use TLS");
      assertThat(host.awaitLine("rollcall: Cannot join", GuardedServer.PATIENCE))
          .contains("does not use TLS");
    }
  }

  @Test
  void theAdapterUsesTheDriversTls() throws SQLException {
    Properties options = new Properties();
    options.putAll(
        Map.of(
            "lex", "JAVA",
            "schema", "cluster",
            "schemaFactory", "io.rollcall.adapter.RollcallSchemaFactory",
            "schema.url", "jdbc:rollcall://" + named + "?tls_ca=" + trusted,
            "schema.user", "root",
            "schema.password", GuardedServer.PASSWORD));
    try (Console calcite = new Console(DriverManager.getConnection("jdbc:calcite:", options))) {
      assertThat(calcite.rows("SELECT node_id FROM nodes")).contains("server");
    }
  }

  @Test
  void aClientThatOffersHttp2GetsThePagesAndOnlyHealthAnswersInClear() throws Exception {
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(null, Trust.in(Trust.read(trusted)).getTrustManagers(), null);
    HttpResponse<String> health =
        HttpClient.newBuilder()
            .sslContext(context)
            .build()
            .send(
                HttpRequest.newBuilder(URI.create("https://" + named + "/health")).build(),
                HttpResponse.BodyHandlers.ofString());
    assertThat(health.body()).isEqualTo("ok\n");
    assertThat(server.http("/health", null, null).statusCode()).isEqualTo(200);
    assertThat(server.http("/", "root", null).statusCode()).isEqualTo(403);
  }

  @Test
  void theKeyOfAnotherCertificateStopsStartUp() throws IOException {
    Path other = Files.createDirectory(folder.resolve("other"));
    Path file =
        GuardedServer.configuration(
            other, "[tls]\ncertificate = '../server.pem'\nkey = '../stranger.key'\n");
    assertThatThrownBy(() -> Configuration.read(file, Map.of(), new Drivers(List.of())))
        .hasMessageContaining("does not belong");
  }

  @Test
  @Tag("long")
  void serversThatShareAStoreJoinEachOtherOverTlsAndKeepStatementsPrivate() throws Exception {
    DatabaseServer postgres = Databases.postgres();
    Path file =
        Files.writeString(
            folder.resolve("shared.toml"),
            Files.readString(folder.resolve("rollcall.toml"))
                + "[store]\nurl = '%s'\nuser = '%s'\npassword = '%s'\n"
                    .formatted(
                        postgres.url(postgres.createDatabase()),
                        DatabaseServer.USER,
                        postgres.password()));
    try (ServerProcess first = shared(file, "s0");
        ServerProcess second = shared(file, "s1");
        Console there =
            connect("localhost:" + first.port() + "?slow_threshold_ms=0&tls_ca=" + trusted);
        Console root = connect("localhost:" + second.port() + "?tls_ca=" + trusted);
        Console bob = connect("localhost:" + second.port() + "?user=bob&tls_ca=" + trusted)) {
      there.rows("SELECT 1");
      String sql = "SELECT user FROM cluster.slow_query WHERE node_id = 's0'";
      await()
          .atMost(GuardedServer.PATIENCE)
          .ignoreExceptions()
          .until(() -> root.rows(sql), List.of("root")::equals);
      assertThat(bob.rows(sql)).isEmpty();
    }
  }

  private static ServerProcess shared(Path file, String id) throws IOException {
    int port;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    return ServerProcess.startIn(
        folder.resolve("data"),
        port,
        List.of("--config", file.toString(), "--id", id, "--advertise", "localhost:" + port));
  }

  private static Console connect(String rest) throws SQLException {
    return new Console(
        DriverManager.getConnection("jdbc:rollcall://" + rest, "root", GuardedServer.PASSWORD));
  }

  private static ChildJvm host(String options) {
    String agent =
        "-javaagent:%s=id=host,token=%s,server=%s"
            .formatted(
                ServerProcess.home().resolve("rollcall-node.jar"),
                GuardedServer.ANY_TOKEN,
                options);
    return ChildJvm.start(Idle.class, List.of(agent, "-XX:TieredStopAtLevel=1"));
  }

  /** A host that does nothing. */
  static final class Idle {
    private Idle() {}

    public static void main(String[] arguments) throws IOException {
      System.in.read();
    }
  }
}
