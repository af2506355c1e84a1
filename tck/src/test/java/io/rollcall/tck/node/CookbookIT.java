package io.rollcall.tck.node;

import static org.assertj.core.api.Assertions.assertThat;

import io.rollcall.tck.harness.ChildJvm;
import io.rollcall.tck.harness.ServerProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs the statements of docs/cookbook.md that {@link IncidentsIT} does not, on a troubled fleet.
 */
@Timeout(180)
@ExtendWith(SharedServer.class)
class CookbookIT {
  /** For each question, a pattern of all rows, one to a line. */
  private static final Map<String, String> ANSWERS =
      Map.ofEntries(
          Map.entry(
              "Which statements were slowest?",
              "db-1 9000.0 SELECT \\* FROM carts.*\ndb-1 5000.0 .*\ndb-1 4000.0 .*\ndb-1 3000.0 .*\ndb-1 2000.0 .*"),
          Map.entry(
              "Which digests are slow now and were not an hour ago?",
              "SELECT \\* FROM carts WHERE id = \\? 7000.0 500.0\nDELETE FROM holds 2000.0 null"),
          Map.entry(
              "Which digests take the most time in all?",
              "SELECT \\* FROM carts.* 2 14000.0\nSELECT \\* FROM report 2 7000.0\nDELETE FROM holds 1 2000.0"),
          Map.entry("What is running now?", "shop-3 UPDATE stock SET n = \\? false .*"),
          Map.entry("Which node has the outlying p99?", "shop-3 (89\\d|90\\d)\\.\\d+"),
          Map.entry(
              "Does the new version fail more, and for how many customers?", "1 0.0 0\n2 5.0 7"),
          Map.entry("Which pools are exhausted?", "shop-3 orders 2 1 null"),
          Map.entry("Where do threads wait for a lock?", "shop-3 .*TroubledShop.* restock false 5"),
          // These only run: a test cannot count on a container.
          Map.entry("Does its container hold it back?", "(?s).*"),
          Map.entry("Who is about to be killed for its memory?", ""),
          Map.entry(
              "Who holds the lock that everyone waits for?",
              "shop-3 restock 5 java.lang.Thread.sleep.*(\nshop-3 (add|reprice) 1 .*){2}"),
          Map.entry(
              "Is anything deadlocked?", "shop-3 add reprice .*lockBoth.*\nshop-3 reprice add .*"),
          Map.entry(
              "Which settings differ between replicas?",
              "shop.debug \\*{4} shop-3\nshop.timeout \\*{4} shop-1, shop-2\nshop.timeout \\*{4} shop-3"),
          Map.entry(
              "Which JVMs are short of heap?", "shop-3 [3-9]\\d \\d+(\nshop-[12] \\d+ \\d+){2}"),
          Map.entry("What fills that heap?", "(long\\[]|\\[J) \\d+ 32\\d{6}(\n.*){9}"),
          Map.entry(
              "Where do most stacks pass through?", "java.lang.Thread.run\\S+ \\d+(\n.* \\d+){9}"),
          // The failures may fall on both sides of a full hour.
          Map.entry(
              "How many failed in each hour?", "(.* 0\n){22}(.* 0\n.* 50|.* [1-9]\\d?\n.* \\d+)"),
          Map.entry(
              "How far back can I ask?",
              "shop-1 1000 0 2.*\nshop-2 1000 0 2.*\nshop-3 1000 500 2.*"));

  private static final Jvms JVMS = new Jvms();
  private static Connection connection;

  @BeforeAll
  static void start(ServerProcess server, @TempDir Path folder) throws IOException, SQLException {
    Path log =
        Files.writeString(
            folder.resolve("slow.log"),
            entry(70, 0.5, "SELECT * FROM carts WHERE id = 1")
                + entry(70, 3, "SELECT * FROM report")
                + entry(45, 60, "SELECT * FROM carts WHERE id = 2")
                + entry(2, 9, "SELECT * FROM carts WHERE id = 3")
                + entry(2, 5, "SELECT * FROM carts WHERE id = 4")
                + entry(2, 4, "SELECT * FROM report")
                + entry(1, 3, "SELECT * FROM report")
                + entry(1, 2, "DELETE FROM holds"));
    JVMS.sidecar(server, "db-1", log);
    List<ChildJvm> shops =
        Stream.of("1", "2", "3")
            .map(
                number ->
                    JVMS.host(
                        TroubledShop.class,
                        List.of(
                            "-Xmx96m",
                            "-Duser.timezone=UTC",
                            "-cp",
                            Jvms.withPools(Jvms.NODE_JAR.toString())),
                        server.address(),
                        number))
            .toList();
    shops.forEach(shop -> shop.awaitLine("running", Sql.PATIENCE));
    connection = server.connect();
  }

  @AfterAll
  static void stop() throws SQLException {
    JVMS.close();
    connection.close();
  }

  private static String entry(int minutesAgo, double seconds, String sql) {
    return "# Time: "
        + Instant.now().minus(Duration.ofMinutes(minutesAgo))
        + "\n# Query_time: "
        + seconds
        + "\n"
        + sql
        + ";\n";
  }

  @TestFactory
  Stream<DynamicTest> eachQuestionIsAnswered() {
    Set<String> covered = new HashSet<>(ANSWERS.keySet());
    IncidentsIT.INCIDENTS.forEach(incident -> covered.add(incident.question()));
    IncidentsIT.WATCHED.forEach(incident -> covered.add(incident.question()));
    covered.addAll(
        List.of(IncidentsIT.OLD_LIBRARY, IncidentsIT.SLOW_ROUTES, IncidentsIT.FAILING_ROUTES));
    assertThat(Cookbook.STATEMENTS.keySet()).isEqualTo(covered);
    return ANSWERS.entrySet().stream()
        .map(
            answer ->
                DynamicTest.dynamicTest(
                    answer.getKey(),
                    () -> awaitAnswer(Cookbook.statement(answer.getKey()), answer.getValue())));
  }

  private static void awaitAnswer(String sql, String pattern) {
    Awaitility.await(sql)
        .atMost(Sql.PATIENCE)
        .pollDelay(Duration.ZERO)
        .pollInSameThread()
        .ignoreExceptionsInstanceOf(SQLException.class)
        .untilAsserted(
            () -> assertThat(String.join("\n", Sql.rows(connection, sql))).matches(pattern));
  }
}
