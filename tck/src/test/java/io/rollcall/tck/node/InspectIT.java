package io.rollcall.tck.node;

import static io.rollcall.tck.node.Acme.tell;
import static io.rollcall.tck.node.Acme.warnings;
import static io.rollcall.tck.node.Sql.PATIENCE;
import static io.rollcall.tck.node.Sql.assertFails;
import static io.rollcall.tck.node.Sql.await;
import static io.rollcall.tck.node.Sql.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.rollcall.tck.harness.ChildJvm;
import io.rollcall.tck.harness.DatabaseServer;
import io.rollcall.tck.harness.Databases;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Objects, calls and JDBC of one application that has had {@code inspect} from its start. */
@Timeout(300)
class InspectIT extends HostSuite {
  private static final int WATCHES = Integer.getInteger("watches", 500);

  private static ChildJvm host;

  @BeforeAll
  static void startHost() {
    host =
        ChildJvm.start(
            Acme.command(
                "Workbench",
                List.of(
                    Acme.inspecting(server, "bench") + ",memory=8m",
                    "-Dserver=" + server.address(),
                    "-Dmarker=hunter2")));
    host.awaitLine("ready", PATIENCE);
    Acme.awaitJoin(connection, "bench");
  }

  @AfterEach
  void noCodeOfTheApplicationHasRun() {
    assertThat(host.output()).doesNotContain("TRIPPED", "rollcall:", "Exception");
  }

  @AfterAll
  static void stopHost() {
    host.close();
  }

  private static String from(String field) {
    return " FROM jvm.objects('com.acme.web.Stock." + field + "')";
  }

  private static String calls(String method) {
    return " FROM jvm.calls('com.acme.web.Till." + method + "', '1 second')";
  }

  @Test
  void elementsOfSubclassesAndNullsAreRows() throws SQLException {
    assertThat(
            rows(connection, "SELECT name, \"count\", api_key, size, sold, price" + from("list")))
        .containsExactly(
            "tea 3 **** SMALL null null",
            "null null null null null null",
            "jam 2 **** SMALL 7 1.250000000");
    assertThat(
            rows(
                connection,
                "SELECT parts, element_class"
                    + from("array")
                    + " WHERE extract(year FROM best_before) = 2030"))
        .containsExactly(
            "[{\"name\":\"lid\",\"count\":1,\"apiKey\":\"****\",\"size\":\"SMALL\"}] com.acme.web.Stock$Perishable");
    assertThat(rows(connection, "SELECT sum(\"value\")" + from("numbers"))).containsExactly("6");
    assertThat(rows(connection, "SELECT \"value\"" + from("set"))).containsOnly("a", "b");
    assertThat(rows(connection, "SELECT count(name), count(price)" + from("empty")))
        .containsExactly("0 0");
    assertThat(rows(connection, "SELECT name" + from("TEA"))).containsExactly("tea");
    assertThat(rows(connection, "SELECT name, count(*)" + from("many") + " GROUP BY 1"))
        .containsOnly("tea 250", "jam 250", "salt 250", "rice 250");
    assertThat(warnings(connection, "SELECT best_before" + from("forever")))
        .singleElement()
        .asString()
        .contains("best_before", "read as NULL");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "hashMap",
        "treeMap",
        "weakMap",
        "lru",
        "swapped",
        "caffeine",
        "weakCaffeine",
        "guava",
        "weakGuava"
      })
  void mapsAndCachesHaveKeys(String field) throws SQLException {
    String sql = "SELECT key + 10, name" + from(field);
    assertThat(rows(connection, sql)).containsExactlyInAnyOrder("11 tea", "12 jam");
    assertThat(warnings(connection, sql)).isEmpty();
  }

  @Test
  void noPathLeadsOutOfThePackagesOrToASecret() throws SQLException {
    for (String field : List.of("wiring", "wiring.pool", "wiring.ownPool", "settings", "tokens")) {
      assertThat(rows(connection, "SELECT *" + from(field)))
          .isNotEmpty()
          .noneMatch(row -> row.contains("hunter2") || row.contains("PATH"));
    }
    assertThat(rows(connection, "SELECT pool, own_pool, properties, url" + from("wiring")))
        .containsExactly(
            "com.zaxxer.hikari.HikariDataSource {\"region\":\"east\"} java.util.Properties postgres://ada:****@db/shop");
    assertFails(connection, "SELECT *" + from("wiring.pool.username"), "42704", "outside");
    assertFails(connection, "SELECT *" + from("wiring.loader.parent"), "42704", "outside");
    assertFails(connection, "SELECT *" + from("wiring.ownPool.username"), "42704", "region");
    assertFails(connection, "SELECT *" + from("OwnPool.username"), "42704", "nearest");
    for (String field : List.of("wiring.environment", "wiring.properties", "lazy")) {
      assertFails(connection, "SELECT *" + from(field), "0A000", "application's own data");
    }
    assertFails(
        connection, "SELECT * FROM jvm.objects('java.lang.System.props')", "55000", "inspect");
    assertFails(
        connection,
        "SELECT * FROM jvm.calls('java.lang.String.length', '1 second')",
        "55000",
        "inspect");
    assertThat(warnings(connection, "SELECT *" + from("Dormant.names"))).isNotEmpty();
  }

  @Test
  void aWrongNameGetsTheNearest() {
    assertFails(
        connection, "SELECT *" + from("hashmaps"), "42704", "are com.acme.web.Stock.hashMap");
    assertFails(connection, "SELECT *" + calls("rign"), "42704", "are com.acme.web.Till.ring");
  }

  @Test
  void callsShowEveryOverload() throws SQLException {
    String tea = "{\"name\":\"tea\",\"count\":3,\"apiKey\":\"****\",\"size\":\"SMALL\"}";
    assertThat(
            rows(
                connection,
                "SELECT DISTINCT thread, arguments, result, exception, message, split_part(app_frame, '$', 1)"
                    + calls("ring")
                    + " WHERE finished AND duration_ms >= 0 AND time > now() - INTERVAL '1 minute'"))
        .containsOnly(
            "cashier [" + tea + ",\"****\"] " + tea + " null null com.acme.web.Till.lambda",
            "cashier [7,\"****\"] 14 null null com.acme.web.Till.lambda",
            "cashier [-1,\"****\"] null com.acme.web.Till$1 Negative com.acme.web.Till.lambda");
    rows(connection, "SELECT count(*)" + calls("beep"));
    assertThat(tell(host, "names")).endsWith("Item item, java.lang.String password]");
  }

  @Test
  void aCallThatHangsIsARowAndAHotMethodSaysWhatItMissed() throws Exception {
    assertThat(whileTelling("stall", "SELECT DISTINCT finished" + calls("hang")))
        .containsExactly("false");
    tell(host, "hot true");
    List<String> warnings = warnings(connection, "SELECT count(arguments)" + calls("beep"));
    tell(host, "hot false");
    assertThat(warnings).singleElement().asString().containsPattern("missed [1-9]");
  }

  @Test
  void anUndeployedLoaderIsCollected() throws Exception {
    tell(host, "deploy");
    assertThat(
            whileTelling(
                "visit",
                "SELECT result FROM jvm.calls('com.acme.plugin.Plugin.visit', '1 second')"))
        .isNotEmpty()
        .allMatch(result -> result.startsWith("{\"number\":"));
    assertThat(
            rows(
                connection, "SELECT min(number) FROM jvm.objects('com.acme.plugin.Plugin.visits')"))
        .containsExactly("0");
    assertThat(tell(host, "undeploy")).isEqualTo("true");
  }

  private static List<String> whileTelling(String line, String sql) throws Exception {
    FutureTask<List<String>> watch = new FutureTask<>(() -> rows(connection, sql));
    new Thread(watch).start();
    while (!watch.isDone()) {
      tell(host, line);
      Thread.sleep(100);
    }
    return watch.get();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"none", "hikari", "dbcp", "tomcat", "lazy", "observed_hikari", "observed_dbcp"})
  void eachStatementCountsOnceThroughAnyPool(String pool) throws SQLException {
    assertSeen("h2_" + pool, pool, "jdbc:h2:mem:" + pool + ";DB_CLOSE_DELAY=-1", "ADA", "x", null);
  }

  @ParameterizedTest
  @ValueSource(strings = {"postgres", "mariadb"})
  @Tag("long")
  void aDriversFieldsGiveTheUserAndTheDatabase(String product) throws SQLException {
    DatabaseServer database =
        product.equals("postgres") ? Databases.postgres() : Databases.mariadb();
    String name = database.createDatabase();
    assertSeen(
        product, "hikari", database.url(name), DatabaseServer.USER, database.password(), name);
  }

  private static void assertSeen(
      String table, String pool, String url, String user, String password, String db)
      throws SQLException {
    tell(host, String.join(" ", "sql", table, pool, url, user, password));
    String ours =
        " FROM cluster.statement_summary WHERE feed = 'application' AND query LIKE '% "
            + table
            + "%'";
    await(
        connection,
        "SELECT query, sum(executions), sum(failures), sum(row_count)"
            + ours
            + " GROUP BY 1 ORDER BY 1",
        "CREATE TABLE IF NOT EXISTS " + table + " (note VARCHAR(?)) 3 0 null",
        "DELETE FROM " + table + " WHERE note = ? 3 0 6",
        "INSERT INTO " + table + " VALUES (?) 6 0 6",
        "SELECT missing FROM " + table + " 3 3 null");
    assertThat(rows(connection, "SELECT DISTINCT \"user\"" + ours)).containsExactly(user);
    if (db != null) {
      assertThat(rows(connection, "SELECT DISTINCT db" + ours)).containsExactly(db);
      assertThat(rows(connection, "SELECT db FROM cluster.statement_summary WHERE query = ''"))
          .as("the driver's ping")
          .isEmpty();
    }
    assertThat(warnings(connection, "SELECT *" + ours)).isEmpty();
    String held =
        "SELECT thread, split_part(app_frame, '(', 1) FROM jvm.connections WHERE app_frame IS NULL OR app_frame NOT LIKE '%Plugin%'";
    assertThat(rows(connection, held)).containsExactly("main com.acme.web.Ledger.leak");
    tell(host, "close");
    assertThat(rows(connection, held)).isEmpty();
  }

  @Test
  void theJdksLoggerIsSeenInAFixedSpace() throws SQLException {
    tell(host, "log 1");
    String events = "SELECT level, message, thread FROM jvm.log_events WHERE logger = 'acme.jdk'";
    String lately = " AND time > now() - INTERVAL '1 day'";
    assertThat(rows(connection, events)).containsExactly("ERROR Lost tea main");
    assertThat(warnings(connection, events + lately)).isEmpty();

    tell(host, "log 30000");
    assertThat(warnings(connection, events + lately))
        .singleElement()
        .asString()
        .contains("dropped");
    assertThat(
            rows(
                connection,
                "SELECT row_count + dropped >= 30001, row_count > 1000, used_bytes < 1200000 FROM cluster.event_logs WHERE table_name = 'jvm.log_events'"))
        .containsExactly("true true true");
  }

  @Test
  @Tag("long")
  void overlappingAndCancelledWatchesLeaveNothing() throws Exception {
    watchMany(WATCHES / 5);
    long before = Long.parseLong(tell(host, "metaspace"));
    watchMany(WATCHES - WATCHES / 5);
    assertThat(Long.parseLong(tell(host, "metaspace"))).isLessThan(before + (1 << 20));
    assertThat(rows(connection, "SELECT count(*) > 0" + calls("ring"))).containsExactly("true");
  }

  private static void watchMany(int count) throws Exception {
    List<Callable<Boolean>> watches = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      String method = List.of("ring", "beep", "hang").get(i % 3);
      boolean cancelled = i % 10 == 0;
      watches.add(
          () -> {
            try (Connection own = server.connect();
                Statement statement = own.createStatement()) {
              statement.setQueryTimeout(cancelled ? 1 : 0);
              String time = cancelled ? "1 minute" : "200 milliseconds";
              rows(statement, "SELECT count(result)" + calls(method).replace("1 second", time));
              return !cancelled;
            } catch (SQLException e) {
              return cancelled && e.getSQLState().equals("57014");
            }
          });
    }
    ExecutorService clients = Executors.newFixedThreadPool(16);
    for (Future<Boolean> watch : clients.invokeAll(watches)) {
      assertThat(watch.get()).isTrue();
    }
    clients.shutdown();
  }
}
