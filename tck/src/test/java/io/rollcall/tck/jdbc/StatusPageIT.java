package io.rollcall.tck.jdbc;

import static io.rollcall.tck.jdbc.Results.firstRow;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.rollcall.node.Node;
import io.rollcall.tck.harness.ServerProcess;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.Properties;
import org.junit.jupiter.api.Test;

/** What a browser gets from the server. */
@JdbcSuite
class StatusPageIT {
  private static final String MARKUP = "<img src=x onerror=alert(1)>";
  private static final String AS_TEXT = "&lt;img src=x onerror=alert(1)&gt;";

  @Test
  @SuppressWarnings("try")
  void showsNodesTablesAndStatementsAsText(Fixture fixture) throws Exception {
    Properties login = new Properties();
    login.put("user", MARKUP);
    try (Node node =
            Node.builder()
                .server(fixture.server().address())
                .id("marked")
                .label("note", MARKUP)
                .start();
        Connection connection = DriverManager.getConnection(fixture.server().url(), login)) {
      await()
          .atMost(Fixture.PATIENCE)
          .until(() -> fixture.ask("SELECT node_id FROM cluster.nodes").contains("marked"));
      firstRow(connection, Fixture.ENDLESS_ROWS + " /* </td>" + MARKUP + " */");

      HttpResponse<String> page = get(fixture, "/", HttpResponse.BodyHandlers.ofString());
      assertThat(page.body())
          .contains(
              ">" + fixture.server().url() + "<",
              "<td>a</td><td>tck</td><td class=\"state up\">up</td>",
              "<td>app.numbers</td>",
              "note=" + AS_TEXT,
              "<td>" + AS_TEXT + "</td>",
              "app.endless /* &lt;/td&gt;" + AS_TEXT)
          .doesNotContain("<img", "processlist WHERE", "AS &quot;Node&quot;", "class=\"note\"");
      assertThat(page.headers().firstValue("Content-Security-Policy").orElseThrow())
          .startsWith("default-src 'none'");
    }
    fixture.awaitNoEndlessWork();
  }

  @Test
  void servesTheDriverAndNoOtherFile(Fixture fixture) throws Exception {
    assertThat(get(fixture, "/rollcall-driver.jar", HttpResponse.BodyHandlers.ofByteArray()).body())
        .isEqualTo(Files.readAllBytes(ServerProcess.home().resolve("rollcall-driver.jar")));
    assertThat(get(fixture, "/status.js", HttpResponse.BodyHandlers.ofString()).body())
        .contains("clipboard");
    assertThat(
            get(fixture, "/StatusPages.class", HttpResponse.BodyHandlers.ofString()).statusCode())
        .isEqualTo(404);
  }

  private static <T> HttpResponse<T> get(
      Fixture fixture, String path, HttpResponse.BodyHandler<T> body)
      throws IOException, InterruptedException {
    URI page = URI.create("http://" + fixture.server().address() + path);
    return HttpClient.newHttpClient().send(HttpRequest.newBuilder(page).build(), body);
  }
}
