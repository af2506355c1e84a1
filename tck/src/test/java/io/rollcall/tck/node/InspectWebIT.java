package io.rollcall.tck.node;

import static io.rollcall.tck.node.Acme.warnings;
import static io.rollcall.tck.node.Sql.PATIENCE;
import static io.rollcall.tck.node.Sql.await;
import static io.rollcall.tck.node.Sql.rows;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Requests and logs on Jetty, on WebFlux with Netty, and with Log4j 2. */
@Timeout(300)
class InspectWebIT extends HostSuite {
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private int port;

  private void start(String main, String id, String... flags) {
    ProcessBuilder command =
        Acme.command(main, List.of(flags), "--server.port=0", "--server.address=127.0.0.1");
    command.command().add(1, Acme.inspecting(server, id));
    port = Integer.parseInt(jvms.start(command).awaitLine("port ", PATIENCE).substring(5));
  }

  private int get(String path) throws IOException, InterruptedException {
    return HTTP.send(
            HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path)).build(),
            HttpResponse.BodyHandlers.discarding())
        .statusCode();
  }

  private static String requests(String id) {
    return "SELECT method, route, status, exception, count(*) FROM jvm.http_requests WHERE node_id = '"
        + id
        + "' GROUP BY 1, 2, 3, 4 ORDER BY 2, 3";
  }

  @Test
  void springOnJetty() throws Exception {
    start("WebApplication", "jetty");
    assertSpringIsSeen("jetty");
  }

  @Test
  @Tag("long")
  void webFluxOnNetty() throws Exception {
    start("WebApplication", "netty", "-Dspring.main.web-application-type=reactive");
    assertSpringIsSeen("netty");
  }

  private void assertSpringIsSeen(String id) throws Exception {
    for (int order = 0; order < 20; order++) {
      assertThat(get("/orders/" + order + "?token=hunter2")).isEqualTo(order == 0 ? 500 : 200);
    }
    assertThat(List.of(get("/quote"), get("/log/ada"))).containsOnly(200);
    await(
        connection,
        requests(id),
        "GET /log/{customer} 200 null 1",
        "GET /orders/{id} 200 null 19",
        "GET /orders/{id} 500 java.lang.IllegalStateException 1",
        "GET /quote 200 null 1");
    String here = " WHERE node_id = '" + id + "'";
    assertThat(
            rows(
                connection,
                "SELECT duration_ms >= 200 FROM jvm.http_requests"
                    + here
                    + " AND route = '/quote'"))
        .containsExactly("true");
    String events = "SELECT logger, level, message, exception FROM jvm.log_events" + here;
    assertThat(rows(connection, events + " AND logger LIKE 'acme.%'"))
        .containsExactly(
            "acme.log4j WARN Late for ada, password=**** null",
            "acme.slf4j ERROR Failed java.lang.ArithmeticException",
            "acme.jdk WARN Bridged null");
    assertThat(warnings(connection, events)).isEmpty();
    assertThat(warnings(connection, requests(id))).isEmpty();
  }

  @Test
  @Tag("long")
  void jettyWithoutServlets() throws Exception {
    start("BareJetty", "bare");
    assertThat(List.of(get("/hello.txt"), get("/absent"))).containsExactly(200, 404);
    await(connection, requests("bare"), "GET null 200 null 1", "GET null 404 null 1");
  }

  @Test
  @Tag("long")
  void jettyNine(@TempDir Path folder) throws Exception {
    Files.writeString(folder.resolve("hello.txt"), "hello");
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    jvms.start(
        Jvms.command(
            Acme.BUILT.resolve("jetty9/jetty-runner.jar").toString(),
            "org.eclipse.jetty.runner.Runner",
            List.of(Acme.inspecting(server, "nine")),
            "--host",
            "127.0.0.1",
            "--port",
            "" + port,
            folder.toString()));
    Awaitility.await().atMost(PATIENCE).ignoreExceptions().until(() -> get("/hello.txt") == 200);
    assertThat(get("/absent")).isEqualTo(404);
    await(connection, requests("nine"), "GET null 200 null 1", "GET null 404 null 1");
  }
}
