package io.rollcall.tck.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.rollcall.tck.harness.AcmeShop;
import io.rollcall.tck.harness.AcmeShop.Fault;
import io.rollcall.tck.harness.Jdks;
import io.rollcall.tck.harness.ServerProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/**
 * Three copies of an ordinary Spring Boot application, of which the third gets each fault in turn.
 * After a plain attach, a statement of the cookbook must name that node and the cause, and no
 * other.
 */
@Timeout(300)
@ExtendWith(SharedServer.class)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class IncidentsIT {
  /** The answer is a pattern of all rows, one to a line. */
  record Incident(Fault fault, String question, String answer) {}

  static final List<Incident> INCIDENTS =
      List.of(
          new Incident(
              Fault.STATIC_MAP,
              "Which collection is the leak?",
              "acme-3 com.acme.Store.sessions 50000 null"),
          new Incident(
              Fault.BEAN_MAP,
              "Which collection is the leak?",
              "acme-3 com.acme.Catalog.searches 50000 null"),
          new Incident(
              Fault.DRY_POOL,
              "Which pools are exhausted?",
              "acme-3 orders 4 3 com.acme.Faults.exportOrders.*"),
          new Incident(
              Fault.STUCK_VIRTUAL_THREADS,
              "Where do threads wait for a lock?",
              "acme-3 com.acme.Faults.reserveItem.* stock-take true 300"),
          new Incident(
              Fault.FULL_QUEUE,
              "Which executors cannot keep up?",
              "acme-3 mailExecutor 200 200 com.acme.Faults.sendMail.* 2"),
          new Incident(
              Fault.LEAKING_SOCKETS,
              "Who leaks sockets or files?",
              "acme-3 6\\d\\d \\d\\d? 6\\d\\d \\d+"),
          new Incident(
              Fault.LONG_PAUSES,
              "Does garbage collection stop it?",
              "acme-3 System.gc\\(\\) \\d+ \\d+ \\d{8,}"));

  /**
   * Each watches for five seconds, so they run at once. The answer is a pattern of the first row.
   */
  static final List<Incident> WATCHED =
      List.of(
          new Incident(
              Fault.HOT_METHOD,
              "Which method burns the CPU?",
              "acme-3 com.acme.Faults.reprice \\S+"),
          new Incident(
              Fault.ALLOCATION_STORM,
              "Who makes the garbage?",
              "acme-3 com.acme.Faults.renderThumbnails\\S+ byte\\[] \\d+"),
          new Incident(
              Fault.SWALLOWED_EXCEPTIONS,
              "Which exceptions does nobody log?",
              "acme-3 java.lang.NumberFormatException com.acme.Faults.parseCoupons\\S+ \\d+"),
          new Incident(
              Fault.STUCK_VIRTUAL_THREADS,
              "Which lock costs the most time?",
              "acme-3 com.acme.Faults.reserveItem\\S+ \\S+ReentrantLock\\S* stock-take \\S+"));

  static final String OLD_LIBRARY = "Who has an old library?";
  static final String SLOW_ROUTES = "Which routes are slow?";
  static final String FAILING_ROUTES = "Which routes fail, and with what?";

  private static final List<String> TABLES =
      List.of(
          "runtime threads memory_pools gc gc_pauses os properties mbeans metrics hikari_pools executors collections libraries"
              .split(" "));

  private final List<AcmeShop> shops = new ArrayList<>();
  private AcmeShop troubled;
  private Connection connection;

  Path jdkOfTheThird() {
    return Jdks.newest();
  }

  boolean attachesToTheThird() {
    return true;
  }

  @BeforeAll
  void start(ServerProcess server, @TempDir Path folder) throws Exception {
    shops.add(AcmeShop.start(Jdks.own(), AcmeShop.jar()));
    shops.add(AcmeShop.start(Jdks.newest(), AcmeShop.jar(), Jvms.agent(server, "acme-2")));
    String[] flags =
        attachesToTheThird() ? new String[0] : new String[] {Jvms.agent(server, "acme-3")};
    troubled = AcmeShop.start(jdkOfTheThird(), AcmeShop.jarWithOldLibrary(folder), flags);
    shops.add(troubled);
    for (AcmeShop shop : shops) {
      assertThat(shop.send("GET", "/products/1").body()).isEqualTo("Product 1");
      assertThat(shop.send("POST", "/checkout?tenant=ada&cents=5").body()).isEqualTo("paid 5");
    }
    shops.get(0).attach(server, "acme-1");
    if (attachesToTheThird()) {
      troubled.attach(server, "acme-3");
    }
    connection = server.connect();
    Sql.await(
        connection,
        "SELECT count(*), count(DISTINCT node_service) FROM jvm.runtime WHERE node_id LIKE 'acme-%'",
        "3 1");
  }

  @AfterAll
  void stop() throws SQLException {
    shops.forEach(AcmeShop::close);
    connection.close();
  }

  @Test
  @Order(1)
  @Tag("long")
  void aHealthyFleetGivesNoWarningInAnyTable() throws SQLException {
    for (String table : TABLES) {
      assertThat(
              Reply.whole(connection, "SELECT * FROM jvm." + table).stream()
                  .map(row -> row.substring(0, row.indexOf(' '))))
          .as(table)
          .contains("acme-1", "acme-2", "acme-3");
    }
  }

  @Test
  @Order(2)
  void eachNodeSeesTheApplicationAsItIs() throws SQLException {
    assertOnEachNode("name, active, waiting, max_size FROM jvm.hikari_pools", "orders 0 0 4");
    assertOnEachNode(
        "name, max_size, queued, queue_capacity FROM jvm.executors WHERE name LIKE 'mail%'",
        "mailExecutor 2 0 200");
    assertOnEachNode(
        "size >= 10, max_size, queued FROM jvm.executors WHERE name LIKE 'http-nio-%-exec'",
        "true 200 0");
    assertOnEachNode(
        "tags, statistic, value = 1, type FROM jvm.metrics WHERE name = 'shop.orders'",
        "{\"channel\":\"web\"} count true counter");
    assertOnEachNode("value = 4 FROM jvm.metrics WHERE name = 'hikaricp.connections.max'", "true");
    assertOnEachNode(
        "size FROM jvm.collections WHERE path = 'com.acme.Catalog.names' AND class_name LIKE '%caffeine%'",
        "1");
    assertOnEachNode(
        "path LIKE '%/acme-shop.jar!/BOOT-INF/lib/spring-core-' || version || '.jar' FROM jvm.libraries WHERE artifact_id = 'spring-core'",
        "true");
    assertOnEachNode(
        "group_id, version FROM jvm.libraries WHERE artifact_id = 'acme-shop'", "com.acme 1.0.0");
  }

  @Test
  @Order(3)
  void theGaugeOfTheLoadIsLeftToTheHost() throws SQLException {
    Reply reply =
        Reply.to(connection, "SELECT value FROM jvm.metrics WHERE name = 'process.cpu.usage'");
    assertThat(reply.rows()).containsExactly("null", "null", "null");
    assertThat(reply.warnings()).singleElement().asString().contains("own scrape");
  }

  @Test
  @Order(3)
  void theOperatingSystemsFiguresAreThoseOfProc() throws SQLException, IOException {
    Path process = Path.of("/proc/" + troubled.jvm().pid());
    assumeTrue(Files.isDirectory(process));
    String[] seen =
        Reply.whole(
                connection,
                "SELECT rss_bytes / 1024, open_files, max_files FROM jvm.os WHERE node_id = 'acme-3'")
            .get(0)
            .split(" ");
    String resident =
        Files.readString(process.resolve("status")).replaceAll("(?s).*VmRSS:\\s*(\\d+).*", "$1");
    assertThat(Double.parseDouble(seen[0]) / Double.parseDouble(resident)).isBetween(0.8, 1.2);
    assertThat(Long.parseLong(seen[1]) - process.resolve("fd").toFile().list().length)
        .isBetween(-5L, 5L);
    assertThat(Files.readString(process.resolve("limits")))
        .containsPattern("Max open files +" + seen[2] + " ");
  }

  @Order(4)
  @ParameterizedTest
  @FieldSource("INCIDENTS")
  void oneStatementNamesTheNodeAndTheCause(Incident incident) throws Exception {
    assumeTrue(canHappen(incident));
    troubled.switchOn(incident.fault());
    try {
      awaitAnswer(incident.question(), incident.answer());
    } finally {
      troubled.switchOff(incident.fault());
    }
  }

  @Test
  @Order(5)
  @Tag("long")
  void oneWatchNamesTheNodeAndTheCause(ServerProcess server) throws Exception {
    List<Incident> incidents = WATCHED.stream().filter(this::canHappen).toList();
    ExecutorService clients = Executors.newCachedThreadPool();
    try {
      List<Callable<Object>> watches = new ArrayList<>();
      for (Incident incident : incidents) {
        troubled.switchOn(incident.fault());
        watches.add(
            () -> {
              try (Connection own = server.connect()) {
                awaitAnswer(own, incident.question(), incident.answer() + "(\nacme-3 .*)*");
                return incident;
              }
            });
      }
      watches.add(
          () -> {
            String sql = "SELECT * FROM jvm.exceptions('2 seconds') WHERE node_id = 'acme-3'";
            return assertThat(Sql.rows(connection, sql))
                .isNotEmpty()
                .noneMatch(row -> row.contains(AcmeShop.PRIVATE_DATA));
          });
      for (Future<Object> watch : clients.invokeAll(watches)) {
        watch.get();
      }
    } finally {
      clients.shutdownNow();
      for (Incident incident : incidents) {
        troubled.switchOff(incident.fault());
      }
    }
  }

  private boolean canHappen(Incident incident) {
    return incident.fault() != Fault.STUCK_VIRTUAL_THREADS || Jdks.version(jdkOfTheThird()) >= 21;
  }

  @Test
  @Order(5)
  void anOldLibraryIsNamed() {
    awaitAnswer(OLD_LIBRARY, "acme-3 commons-text 1.9 1.15.0");
  }

  @Test
  @Order(5)
  @Tag("long")
  void slowAndFailingRoutesAreNamed() throws Exception {
    troubled.send("GET", "/report?millis=1000");
    troubled.send("POST", "/checkout?tenant=broke&cents=5");
    // A first request, which loads classes, may be slow too.
    awaitAnswer(SLOW_ROUTES, "(.*\n)*acme-3 /report [\\d.]+(\n.*)*");
    awaitAnswer(FAILING_ROUTES, "acme-3 /checkout IllegalStateException 1(\\.0)?");
  }

  @Test
  @Order(6)
  @Tag("long")
  void noTableShowsTheApplicationsDataOrAnExceptionsMessage() throws Exception {
    List<Fault> faults = List.of(Fault.STATIC_MAP, Fault.BEAN_MAP, Fault.SWALLOWED_EXCEPTIONS);
    for (Fault fault : faults) {
      troubled.switchOn(fault);
    }
    for (String table : TABLES) {
      assertThat(Sql.rows(connection, "SELECT * FROM jvm." + table + " WHERE node_id = 'acme-3'"))
          .as(table)
          .isNotEmpty()
          .noneMatch(
              row ->
                  Stream.of(AcmeShop.PRIVATE_DATA, "hunter2", "No credit").anyMatch(row::contains));
    }
    for (Fault fault : faults) {
      troubled.switchOff(fault);
    }
  }

  @Test
  @Order(7)
  void theApplicationHasNoticedNothing() throws Exception {
    for (AcmeShop shop : shops) {
      assertThat(shop.send("GET", "/actuator/health").body()).contains("UP");
      // The JDK's own notice of an attach names our jar.
      assertThat(shop.jvm().output().lines().filter(line -> !line.startsWith("WARNING: ")))
          .noneMatch(line -> line.contains("rollcall") || line.contains(" WARN "));
    }
  }

  private void assertOnEachNode(String select, String row) throws SQLException {
    assertThat(Reply.whole(connection, "SELECT node_id, " + select))
        .as(select)
        .containsExactlyInAnyOrder("acme-1 " + row, "acme-2 " + row, "acme-3 " + row);
  }

  private void awaitAnswer(String question, String pattern) {
    awaitAnswer(connection, question, pattern);
  }

  private static void awaitAnswer(Connection connection, String question, String pattern) {
    Awaitility.await(question)
        .atMost(Sql.PATIENCE)
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(500))
        .pollInSameThread()
        .untilAsserted(
            () ->
                assertThat(String.join("\n", Sql.rows(connection, Cookbook.statement(question))))
                    .matches(pattern));
  }
}
