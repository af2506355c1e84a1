package io.rollcall.tck.security;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rollcall.tck.engines.Console;
import io.rollcall.tck.harness.ChildJvm;
import io.rollcall.tck.harness.ServerProcess;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Base64;
import java.util.Map;
import java.util.Properties;

/** A packaged server with four users, who share one password, and two node tokens. */
final class GuardedServer implements AutoCloseable {
  static final String PASSWORD = "pass: w%rd&";
  static final String WEB_TOKEN = "token-for-web";
  static final String ANY_TOKEN = "token-for-any";
  static final Duration PATIENCE = Duration.ofSeconds(60);

  private static final String USERS =
      """
      [users.ada]
      password_hash = "${HASH}"
      rules = ["app.*", "!app.carts", "!app.logins", "cluster.*", "public.*", "jvm.*"]

      [users.bob]
      password_hash = "${HASH}"
      rules = ["*.*"]

      [users.wanda]
      password_hash = "${HASH}"
      role = "writer"
      rules = ["app.orders", "public.*", "cluster.slow_query"]

      [users.root]
      password_hash = "${HASH}"
      role = "admin"

      [[node_tokens]]
      token = "token-for-web"
      services = ["web"]

      [[node_tokens]]
      token = "token-for-any"
      """;

  private static String hash;

  final ServerProcess process;

  /** The ways in that take SQL. */
  enum Way {
    DRIVER,
    STOCK_JSON,
    STOCK_PROTOBUF,
    STOCK_BASIC,
    POSTGRES
  }

  GuardedServer(Path folder, String more) throws IOException {
    process = ServerProcess.startWith(configuration(folder, more), Map.of());
  }

  static Path configuration(Path folder, String more) throws IOException {
    return Files.writeString(
        folder.resolve("rollcall.toml"), USERS.replace("${HASH}", hash()) + more);
  }

  private static synchronized String hash() {
    if (hash == null) {
      try (ChildJvm command = ChildJvm.start(ServerProcess.command("hash-password"))) {
        command.send(PASSWORD);
        hash = command.awaitLine("scram-sha-256", PATIENCE);
      }
    }
    return hash;
  }

  Console login(String user) throws SQLException {
    return login(user, PASSWORD, Way.DRIVER);
  }

  Console login(String user, String password, Way way) throws SQLException {
    Properties login = new Properties();
    if (way == Way.STOCK_BASIC) {
      login.putAll(
          Map.of("authentication", "BASIC", "avatica_user", user, "avatica_password", password));
    } else {
      login.putAll(Map.of("user", user, "password", password));
    }
    if (way == Way.POSTGRES) {
      return new Console(
          DriverManager.getConnection(
              "jdbc:postgresql://" + process.address() + "/rollcall", login));
    }
    String url =
        way == Way.DRIVER
            ? process.url()
            : process.avaticaUrl(way == Way.STOCK_JSON ? "json" : "protobuf");
    return new Console(DriverManager.getConnection(url, login));
  }

  /** The JSON that the console gets for a statement. */
  String console(String user, String sql) throws IOException, InterruptedException {
    return http("/console/api/sql", user, "{\"sql\": \"" + sql + "\"}").body();
  }

  /** A GET, or with a body a POST. Without a user, it has no login. */
  HttpResponse<String> http(String path, String user, String body)
      throws IOException, InterruptedException {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create("http://" + process.address() + path));
    if (user != null) {
      request.header(
          "Authorization",
          "Basic " + Base64.getEncoder().encodeToString((user + ":" + PASSWORD).getBytes(UTF_8)));
    }
    if (body != null) {
      request.POST(HttpRequest.BodyPublishers.ofString(body));
    }
    return HttpClient.newHttpClient().send(request.build(), HttpResponse.BodyHandlers.ofString());
  }

  @Override
  public void close() {
    process.close();
  }
}
