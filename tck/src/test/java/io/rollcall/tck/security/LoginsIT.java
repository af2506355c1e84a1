package io.rollcall.tck.security;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.rollcall.internal.protocol.wire.client.ClientReply;
import io.rollcall.internal.protocol.wire.client.ClientRequest;
import io.rollcall.internal.protocol.wire.client.Connect;
import io.rollcall.internal.protocol.wire.client.Connected;
import io.rollcall.internal.protocol.wire.client.Ping;
import io.rollcall.node.Node;
import io.rollcall.tck.engines.Console;
import io.rollcall.tck.harness.ChildJvm;
import io.rollcall.tck.harness.ServerProcess;
import io.rollcall.tck.security.GuardedServer.Way;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(180)
class LoginsIT {
  @TempDir static Path folder;
  private static GuardedServer server;

  @BeforeAll
  static void start() throws IOException {
    server = new GuardedServer(folder, "");
  }

  @AfterAll
  static void stop() {
    server.close();
    assertThat(server.process.jvm().output())
        .doesNotContain(GuardedServer.PASSWORD, "guess", "token-for");
  }

  @ParameterizedTest
  @EnumSource
  void aWrongPasswordAndAnUnknownUserAreRefusedAlike(Way way) throws SQLException {
    for (String user : List.of("bob", "guess-" + way)) {
      assertThatThrownBy(() -> server.login(user, "guess", way))
          .hasMessageContaining("The user or the password is wrong.");
    }
    server.login("bob").close();
  }

  @Test
  void withoutALoginOnlyHealthAnswers() throws Exception {
    assertThatThrownBy(server.process::connect)
        .isInstanceOfSatisfying(
            SQLException.class, e -> assertThat(e.getSQLState()).isEqualTo("28000"));
    for (String path : List.of("/metrics", "/rollcall-driver.jar")) {
      assertThat(server.http(path, null, null).statusCode()).as(path).isEqualTo(401);
      assertThat(server.http(path, "bob", null).statusCode()).as(path).isEqualTo(200);
    }
    assertThat(server.http("/", null, avatica("openConnection", "none")).statusCode())
        .isEqualTo(401);
    assertThat(server.http("/health", null, null).statusCode()).isEqualTo(200);
  }

  @Test
  @Tag("long")
  void guessingIsThrottledAndLeavesOpenConnectionsAlone() throws SQLException {
    try (Console open = server.login("wanda");
        Console stock = server.login("wanda", GuardedServer.PASSWORD, Way.STOCK_BASIC)) {
      await()
          .atMost(GuardedServer.PATIENCE)
          .untilAsserted(
              () -> {
                assertThatThrownBy(() -> server.login("wanda", "guess", Way.DRIVER))
                    .hasMessageContaining("Too many logins");
                assertThatThrownBy(() -> server.login("wanda"))
                    .hasMessageContaining("Too many logins");
              });
      assertThat(List.of(open.value("SELECT 1"), stock.value("SELECT 1"))).containsOnly("1");
      server.login("root").close();
    }
    await()
        .atMost(GuardedServer.PATIENCE)
        .ignoreExceptions()
        .untilAsserted(() -> server.login("wanda").close());
  }

  @Test
  void aStockConnectionsIdIsUselessToOthers() throws Exception {
    assertThat(server.http("/", "root", avatica("openConnection", "roots")).statusCode())
        .isEqualTo(200);
    for (String request : List.of("createStatement", "getCatalogs", "closeConnection")) {
      assertThat(server.http("/", null, avatica(request, "roots")).statusCode()).isEqualTo(401);
      assertThat(server.http("/", "ada", avatica(request, "roots")).body())
          .contains("28000", "another user's");
      assertThat(server.http("/", "root", avatica(request, "roots")).statusCode()).isEqualTo(200);
    }
  }

  @Test
  void ourDriversConnectionIdIsUselessToOthers() throws IOException {
    Connected roots = connect("root");
    ClientRequest.Builder ping =
        ClientRequest.newBuilder()
            .setConnectionId(roots.getConnectionId())
            .setPing(Ping.getDefaultInstance());
    assertThat(post(ping).getFailure().getSqlState()).isEqualTo("28000");
    assertThat(post(ping.setTicket(connect("ada").getTicket())).getFailure().getSqlState())
        .isEqualTo("28000");
    assertThat(post(ping.setTicket(roots.getTicket())).hasFailure()).isFalse();
  }

  /** A host whose only code is a node of that server, with a wrong token. */
  static final class Guesser {
    private Guesser() {}

    public static void main(String[] arguments) throws IOException {
      try (Node unused = Node.builder().server(arguments[0]).token("guess").start()) {
        System.in.read();
      }
    }
  }

  @Test
  void theLibrarySaysThatItIsRefused() {
    ProcessBuilder command =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-cp",
            System.getProperty("java.class.path"),
            Guesser.class.getName(),
            server.process.address());
    try (ChildJvm host = ChildJvm.start(command)) {
      assertThat(host.awaitLine("rollcall: Cannot join", GuardedServer.PATIENCE))
          .contains("token is wrong");
    }
  }

  @Test
  void aNodeNeedsATokenForItsService() throws Exception {
    Map<String, String> refusals =
        Map.of(
            "",
            "needs a node's token",
            "guess",
            "token is wrong",
            GuardedServer.WEB_TOKEN,
            "not for the service db");
    for (Map.Entry<String, String> refusal : refusals.entrySet()) {
      ProcessBuilder command =
          ServerProcess.command("node", "--server", server.process.address(), "--service", "db");
      command.environment().put("ROLLCALL_TOKEN", refusal.getKey());
      try (ChildJvm node = ChildJvm.start(command)) {
        assertThat(node.awaitLine("Cannot join", GuardedServer.PATIENCE))
            .contains(refusal.getValue());
      }
    }
    try (Console root = server.login("root");
        Node impostor = node("rollcall", GuardedServer.ANY_TOKEN);
        Node web = node("web", GuardedServer.WEB_TOKEN);
        Node db = node("db", GuardedServer.ANY_TOKEN)) {
      await()
          .atMost(GuardedServer.PATIENCE)
          .during(Duration.ofMillis(500))
          .until(
              () -> root.rows("SELECT node_id FROM cluster.nodes ORDER BY 1"),
              List.of("db", "server", "web")::equals);
    }
  }

  @Test
  void theSqlCommandTakesItsLoginFromTheEnvironment() {
    ProcessBuilder command =
        ServerProcess.command(
            "sql",
            server.process.address(),
            "--format",
            "csv",
            "-e",
            "SELECT user FROM cluster.processlist",
            "-e",
            "!schemas");
    command
        .environment()
        .putAll(Map.of("ROLLCALL_USER", "bob", "ROLLCALL_PASSWORD", GuardedServer.PASSWORD));
    try (ChildJvm sql = ChildJvm.start(command)) {
      sql.awaitLine("bob", GuardedServer.PATIENCE);
      assertThat(sql.awaitExit(GuardedServer.PATIENCE)).as(sql::output).isZero();
    }
  }

  @Test
  void anotherBindNeedsUsersAndTokens(@TempDir Path other) throws IOException {
    Path half = Files.writeString(other.resolve("half.toml"), "[[node_tokens]]\ntoken = 'a'\n");
    try (ChildJvm refused =
        ChildJvm.start(
            ServerProcess.command(
                "server",
                "--bind",
                "0.0.0.0",
                "--port",
                "0",
                "--config",
                half.toString(),
                "--data",
                other.toString()))) {
      assertThat(refused.awaitLine("Error", GuardedServer.PATIENCE))
          .contains("needs [users]", "--insecure");
    }
  }

  private static Node node(String service, String token) {
    return Node.builder()
        .server(server.process.address())
        .id(service)
        .service(service)
        .token(token)
        .start();
  }

  private static String avatica(String request, String connection) {
    return "{\"request\": \"%s\", \"connectionId\": \"%s\"}".formatted(request, connection);
  }

  private static Connected connect(String user) throws IOException {
    Map<String, String> login = Map.of("user", user, "password", GuardedServer.PASSWORD);
    return post(ClientRequest.newBuilder().setConnect(Connect.newBuilder().putAllProperties(login)))
        .getConnected();
  }

  private static ClientReply post(ClientRequest.Builder request) throws IOException {
    URLConnection http =
        URI.create("http://" + server.process.address() + "/rollcall/v1/client")
            .toURL()
            .openConnection();
    http.setDoOutput(true);
    request.build().writeTo(http.getOutputStream());
    try (InputStream reply = http.getInputStream()) {
      return ClientReply.parseFrom(reply);
    }
  }
}
