package io.rollcall.tck.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.rollcall.node.Node;
import io.rollcall.tck.engines.Console;
import io.rollcall.tck.harness.ServerProcess;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Statements that once gave a wrong answer or harmed the server, which here has 256 MB. */
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class StatementSafetyIT {
  private static final AtomicInteger SCANS = new AtomicInteger();
  private static final String DIGITS = "9".repeat(1_000_000);
  private static final String TWO_ROWS = " FROM (VALUES (1, 'a'), (2, 'b')) t (x, s)";

  private static ServerProcess server;
  private static Node node;
  private static Console sql;

  record Reading(String name, int scan) {}

  @BeforeAll
  static void start() throws SQLException {
    server = ServerProcess.start("-Xmx256m", "-XX:+ExitOnOutOfMemoryError");
    node = Node.builder().server(server.address()).start();
    node.publish(
        "readings", Reading.class, () -> List.of(new Reading("main", SCANS.incrementAndGet())));
    sql = new Console(server);
    await().atMost(Duration.ofMinutes(1)).until(() -> !sql.rows("SHOW TABLES FROM app").isEmpty());
  }

  @AfterEach
  void theNextStatementWorks() throws SQLException {
    assertThat(sql.value("SELECT count(*) FROM app.readings")).isEqualTo("1");
  }

  @AfterAll
  static void stop() throws SQLException {
    sql.close();
    node.close();
    server.close();
  }

  @Test
  void aCachedPlanBindsWhatALiteralStandsFor() throws SQLException {
    for (String name :
        List.of("E'main'", "E'm\\x61in'", "$$main$$", "U&'main'", "U&'m\\0061in'", "'main'")) {
      assertThat(sql.value("SELECT count(*) FROM app.readings WHERE name = " + name))
          .as(name)
          .isEqualTo("1");
    }
    assertThat(sql.value("SELECT count(*) FROM app.readings WHERE name = 'm\\x61in'"))
        .isEqualTo("0");
  }

  @Test
  void aWithTableOverALiveOneIsReadOnce() throws SQLException {
    int before = SCANS.get();
    assertThat(
            sql.rows(
                "WITH t AS (SELECT name, scan FROM app.readings) SELECT name FROM t WHERE scan = (SELECT max(scan) FROM t)"))
        .containsExactly("main");
    assertThat(SCANS).hasValue(before + 1);
  }

  @Test
  void aWithTableOverAStoredOneLeavesItsAggregatesWithTheRows() throws SQLException {
    sql.update("CREATE TABLE kept USING memory AS SELECT g FROM generate_series(1, 3) g");
    String query =
        "WITH t AS (SELECT g FROM kept) SELECT g FROM t WHERE g = (SELECT max(g) FROM t)";
    assertThat(sql.rows(query)).containsExactly("3");
    assertThat(String.join("\n", sql.rows("EXPLAIN " + query)))
        .contains("PartialAggregate")
        .doesNotContain("WithTable");
  }

  /** Each round once stayed on the heap, which 300,000 of them filled. */
  @Test
  @Tag("long")
  void aRecursionKeepsOnlyItsLastRound() throws SQLException {
    assertThat(
            sql.value(
                "WITH RECURSIVE t(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM t WHERE n < 300000) SELECT count(*) FROM t"))
        .isEqualTo("300000");
  }

  @Test
  void endlessRowsCanBeCancelled() throws SQLException {
    for (String rows :
        List.of(
            "(WITH RECURSIVE t(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM t) SELECT * FROM t)",
            "generate_series(1, 9000000000000000000)")) {
      try (Statement statement = sql.connection.createStatement()) {
        statement.setQueryTimeout(1);
        assertThatThrownBy(() -> statement.executeQuery("SELECT count(*) FROM " + rows + " r"))
            .isInstanceOfSatisfying(
                SQLException.class, e -> assertThat(e.getSQLState()).isEqualTo("57014"));
      }
    }
  }

  @Test
  void whatWouldTakeMinutesToParseIsRefusedUnparsed() {
    assertThat(sql.failure("SELECT " + DIGITS)).startsWith("22003").contains("The number 999");
    assertThat(sql.failure("SELECT DECIMAL '" + DIGITS + "'"))
        .startsWith("22003")
        .contains("The number '999");
    assertThat(sql.failure("SELECT INTERVAL -'" + DIGITS + "' DAY"))
        .startsWith("22003")
        .contains("The number '999");
    assertThat(sql.failure("SELECT " + "NOT ".repeat(5000) + "true"))
        .startsWith("54001")
        .contains("NOTs");
    assertThat(sql.failure("SELECT 1" + " BETWEEN 1 AND 2".repeat(2000)))
        .startsWith("54001")
        .contains("BETWEENs");
  }

  @Test
  void numberedParametersMayRepeat() throws SQLException {
    try (PreparedStatement statement =
        sql.connection.prepareStatement(
            "SELECT $2 + $1 * $1 FROM app.readings WHERE name = $3 LIMIT $1")) {
      statement.setInt(1, 3);
      statement.setInt(2, 1);
      statement.setString(3, "main");
      try (ResultSet rows = statement.executeQuery()) {
        assertThat(rows.next()).isTrue();
        assertThat(rows.getInt(1)).isEqualTo(10);
      }
    }
  }

  @Test
  void parametersOfSubqueriesAndFunctionsAreDescribed() throws SQLException {
    try (PreparedStatement statement =
        sql.connection.prepareStatement(
            "SELECT count(*) FROM unnest(?) u WHERE EXISTS (SELECT 1 FROM app.readings WHERE scan > ?)")) {
      assertThat(statement.getParameterMetaData().getParameterTypeName(2)).isEqualTo("INTEGER");
      statement.setArray(1, sql.connection.createArrayOf("integer", new Integer[] {4, 5}));
      statement.setInt(2, 0);
      try (ResultSet rows = statement.executeQuery()) {
        assertThat(rows.next()).isTrue();
        assertThat(rows.getInt(1)).isEqualTo(2);
      }
    }
  }

  @Test
  void resetReturnsToWhatTheClientConnectedWith() throws SQLException {
    try (Connection connection =
        DriverManager.getConnection(server.url() + "/rollcall?push_down=false")) {
      Console own = new Console(connection);
      own.update("SET SESSION push_down TO on");
      own.update("SET TIME ZONE 'Europe/Berlin'");
      assertThat(own.value("SHOW TIME ZONE")).isEqualTo("Europe/Berlin");
      assertThat(
              own.value(
                  "SELECT count(*) FROM generate_series(TIMESTAMPTZ '2026-03-29', TIMESTAMPTZ '2026-03-30', '1 hour')"))
          .isEqualTo("24");
      assertThat(own.rows("SHOW ALL")).anyMatch(row -> row.matches("push_down\\W+true.*"));
      own.update("RESET push_down");
      assertThat(own.value("SHOW push_down")).isEqualTo("false");
      own.update("RESET ALL");
      assertThat(own.value("SELECT current_setting('TimeZone')")).isEqualTo("UTC");
    }
  }

  static Stream<Named<String>> wide() {
    String wide = "WITH w AS (SELECT " + list(4000, "# c#", ",") + ") ";
    return Stream.of(
        Named.of("wide joins", wide + "SELECT count(*) FROM " + list(200, "w w#", ",")),
        Named.of(
            "wide unions",
            wide + "SELECT count(*) FROM (" + list(300, "SELECT * FROM w", " UNION ALL ") + ") u"),
        Named.of(
            "cube",
            "SELECT "
                + list(1000, "sum(x + #)", ",")
                + TWO_ROWS
                + " GROUP BY CUBE ("
                + list(12, "x + #", ",")
                + ")"),
        Named.of(
            "repeated text",
            "SELECT '" + DIGITS + "' IN (" + list(500, "s || '#'", ",") + ")" + TWO_ROWS),
        Named.of(
            "values", "SELECT count(*) FROM (VALUES " + list(45_000, "(#,1,1,1)", ",") + ") t"),
        Named.of("sums", "SELECT " + list(4000, list(40, "x", "+") + "+#", ",") + TWO_ROWS),
        Named.of("ranges", "SELECT " + list(1600, "x BETWEEN 1 AND #", " OR ") + TWO_ROWS));
  }

  @Tag("long")
  @ParameterizedTest
  @MethodSource("wide")
  void aWideStatementIsAnsweredOrRefusedByALimit(String statement) {
    try {
      assertThat(sql.rows(statement)).isNotEmpty();
    } catch (SQLException e) {
      assertThat(e.getSQLState()).as(e.getMessage()).isIn("53200", "54001");
    }
    assertThat(server.jvm().isAlive()).isTrue();
  }

  private static String list(int size, String item, String separator) {
    return IntStream.range(0, size)
        .mapToObj(i -> item.replace("#", Integer.toString(i)))
        .collect(Collectors.joining(separator));
  }
}
