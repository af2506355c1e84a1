package io.rollcall.tck.node;

import static io.rollcall.tck.node.Acme.warnings;
import static io.rollcall.tck.node.Sql.assertFails;
import static io.rollcall.tck.node.Sql.await;
import static io.rollcall.tck.node.Sql.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.rollcall.tck.harness.AcmeShop;
import io.rollcall.tck.harness.Jdks;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Incidents in a Spring Boot application, each named by one statement after a late attach. */
@Timeout(600)
class InspectAttachIT extends HostSuite {
  private static final String SESSIONS = " FROM jvm.objects('com.acme.Store.sessions')";

  private final List<AcmeShop> shops = new ArrayList<>();

  private AcmeShop shop(Path jdk, String... flags) {
    AcmeShop shop = AcmeShop.start(jdk, AcmeShop.jar(), flags);
    shops.add(shop);
    return shop;
  }

  @AfterEach
  void stopShops() {
    shops.forEach(AcmeShop::close);
  }

  private static void inspect(AcmeShop shop, String id) {
    shop.attach(server, id, "--inspect", "com.acme");
    await(connection, "SELECT count(*) >= 0" + SESSIONS + " WHERE node_id = '" + id + "'", "true");
  }

  @Test
  @Tag("long")
  void oneStatementNamesEachIncidentAmongThreeNodes() throws Exception {
    List<AcmeShop> three = List.of(shop(Jdks.own()), shop(Jdks.newest()), shop(Jdks.own()));
    for (int i = 0; i < three.size(); i++) {
      three.get(i).send("POST", "/sessions?tenant=calm&n=20");
      inspect(three.get(i), "shop-" + i);
      for (int order = 0; order < 50; order++) {
        three.get(i).send("GET", "/orders/" + order);
      }
    }
    assertIncidentsAreNamed(three.get(1), "shop-1");
    await(
        connection,
        "SELECT count(*) FROM jvm.http_requests WHERE route = '/orders/{id}' AND status = 200",
        "153");
    assertThat(
            rows(
                connection,
                "SELECT sum(executions) FROM cluster.statement_summary WHERE query LIKE 'SELECT count(*) FROM orders%'"))
        .containsExactly("153");
  }

  @Test
  void theOptionComesAndGoesWithEachAttach(@TempDir Path folder) throws Exception {
    Path log = folder.resolve("classes.log");
    AcmeShop shop = shop(Jdks.own(), "-Xlog:class+load=info,redefine+class+load=info:file=" + log);
    shop.send("POST", "/sessions?tenant=calm&n=20");
    shop.send("POST", "/refunds");
    shop.attach(server, "shop");
    await(connection, "SELECT node_service FROM jvm.runtime WHERE node_id = 'shop'", "acme-shop");
    assertBlind();
    assertThat(Files.readString(log)).doesNotContain("bytebuddy", "redefined name");

    inspect(shop, "shop");
    assertThat(warnings(connection, "SELECT * FROM jvm.connections"))
        .singleElement()
        .asString()
        .contains("borrowed before the agent was attached");
    String requests = "SELECT * FROM jvm.http_requests";
    assertThat(warnings(connection, requests)).isEmpty();
    assertThat(warnings(connection, requests + " WHERE time > now() - INTERVAL '1 hour'"))
        .anyMatch(warning -> warning.contains("begins when the agent was attached"));
    assertIncidentsAreNamed(shop, "shop");
    assertThat(timesRewritten(log, "org.apache.catalina.core.StandardEngine")).isOne();

    shop.attach(server, "plain");
    Acme.awaitJoin(connection, "plain");
    assertBlind();
    assertThat(timesRewritten(log, "org.apache.catalina.core.StandardEngine")).isEqualTo(2);
    assertThat(timesRewritten(log, "com.acme.Checkout")).isEqualTo(2);
    assertThat(shop.send("GET", "/orders/1").statusCode()).isEqualTo(200);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  @Tag("long")
  void besideOpenTelemetrysAgent(boolean oursFirst) throws Exception {
    String ours = Acme.inspecting(server, "traced");
    String theirs = "-javaagent:" + Acme.BUILT.resolve("opentelemetry-javaagent.jar");
    AcmeShop shop =
        shop(
            Jdks.own(),
            oursFirst ? ours : theirs,
            oursFirst ? theirs : ours,
            "-Dotel.traces.exporter=console",
            "-Dotel.metrics.exporter=none",
            "-Dotel.logs.exporter=none");
    shop.port();
    Acme.awaitJoin(connection, "traced");
    for (String table : List.of("connections", "http_requests", "log_events")) {
      assertThat(warnings(connection, "SELECT * FROM jvm." + table)).isEmpty();
    }
    assertIncidentsAreNamed(shop, "traced");
    assertThat(warnings(connection, "SELECT * FROM cluster.slow_query")).isEmpty();
    assertThat(shop.jvm().output()).contains("'GET /orders/{id}'", "orders'");
  }

  private static long timesRewritten(Path log, String className) throws Exception {
    return Files.readAllLines(log).stream()
        .filter(line -> line.contains("redefined name=" + className + ","))
        .count();
  }

  private static void assertBlind() throws Exception {
    for (String table :
        List.of("jvm.connections", "jvm.http_requests", "jvm.log_events", "cluster.slow_query")) {
      assertThat(warnings(connection, "SELECT * FROM " + table))
          .singleElement()
          .asString()
          .contains("--inspect");
    }
    assertFails(connection, "SELECT *" + SESSIONS, "55000", "--inspect");
    assertFails(
        connection,
        "SELECT * FROM jvm.calls('com.acme.Checkout.pay', '1 second')",
        "55000",
        "--inspect");
  }

  private static void assertIncidentsAreNamed(AcmeShop shop, String id) throws Exception {
    shop.send("POST", "/sessions?tenant=greedy&n=5000");
    assertThat(
            rows(
                connection,
                "SELECT node_id, tenant, count(*), max(password)"
                    + SESSIONS
                    + " GROUP BY 1, 2 ORDER BY 3 DESC LIMIT 1"))
        .containsExactly(id + " greedy 5000 ****");

    shop.send("POST", "/refunds");
    await(
        connection,
        "SELECT node_id, pool, split_part(app_frame, '(', 1), count(*) FROM jvm.connections WHERE held_ms > 100 GROUP BY 1, 2, 3",
        id + " orders com.acme.Checkout.beginRefund 1");

    shop.send("GET", "/report?millis=2000");
    assertThat(
            rows(
                connection,
                "SELECT node_id, db, query FROM cluster.slow_query WHERE feed = 'application' ORDER BY duration_ms DESC LIMIT 1"))
        .containsExactly(id + " orders CALL pause(?)");

    for (int order = 0; order < 3; order++) {
      shop.send("GET", "/orders/" + order + "?delay=" + (order == 0 ? 3000 : 0));
    }
    await(
        connection,
        "SELECT node_id, route FROM jvm.http_requests WHERE route LIKE '/o%' GROUP BY 1, 2 ORDER BY max(duration_ms) DESC LIMIT 1",
        id + " /orders/{id}");
    shop.send("GET", "/quote");
    await(
        connection,
        "SELECT status, duration_ms >= 200 FROM jvm.http_requests WHERE route = '/quote'",
        "200 true");

    FutureTask<List<String>> watch =
        new FutureTask<>(
            () ->
                rows(
                    connection,
                    "SELECT DISTINCT node_id, arguments, exception, split_part(app_frame, '(', 1) FROM jvm.calls('com.acme.Checkout.pay', '3 seconds') WHERE exception IS NOT NULL"));
    new Thread(watch).start();
    int failures = 0;
    for (; !watch.isDone(); failures++) {
      assertThat(shop.send("POST", "/checkout?tenant=calm&cents=5").body()).isEqualTo("paid 5");
      assertThat(shop.send("POST", "/checkout?tenant=broke&cents=7").statusCode()).isEqualTo(500);
      Thread.sleep(200);
    }
    assertThat(watch.get())
        .containsExactly(
            id + " [\"broke\",7] java.lang.IllegalStateException com.acme.ShopController.pay");
    await(
        connection,
        "SELECT status, exception, count(*) FROM jvm.http_requests WHERE route = '/checkout' GROUP BY 1, 2 ORDER BY 1",
        "200 null " + failures,
        "500 java.lang.IllegalStateException " + failures);

    for (int i = 0; i <= failures; i++) {
      shop.send("POST", "/log?level=ERROR&text=token%3Dhunter2");
      shop.send("POST", "/log?level=INFO&text=calm");
    }
    assertThat(
            rows(
                connection,
                "SELECT node_id, logger LIKE 'com.acme%', count(*), max(message) LIKE '%wrote: token=****' FROM jvm.log_events WHERE level = 'ERROR' GROUP BY 1, 2 ORDER BY 3 DESC"))
        .containsExactly(
            id + " true " + (failures + 1) + " true", id + " false " + failures + " false");
  }
}
