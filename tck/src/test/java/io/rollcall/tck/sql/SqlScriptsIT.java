package io.rollcall.tck.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rollcall.node.Columns;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs the scripts in {@code resources/sql}, with push-down on and off. A case is a statement, a
 * line {@code ----}, and its rows; or {@code error STATE words}, {@code warning words} after the
 * rows, or {@code columns label TYPE, ...} before them. Plans are checked with push-down on only.
 */
class SqlScriptsIT {
  private static Fleet fleet;

  record Sample(Long x) {}

  record Small(int x) {}

  record Words(
      String user, Instant time, int value, int count, String method, int order, String Mixed) {}

  record Order(int id, String customer, BigDecimal total, LocalDateTime placed) {}

  record Customer(String name, String region) {}

  @BeforeAll
  static void start() throws SQLException {
    fleet = new Fleet();
    samples("mixed", Arrays.asList(1L, 2L, 3L), List.of(), Arrays.asList(10L, null));
    samples("overlapping", List.of(1L, 2L), List.of(2L, 3L), List.of());
    samples("maxima", List.of(Long.MAX_VALUE), List.of(Long.MAX_VALUE), List.of());
    samples("cancelling", List.of(Long.MAX_VALUE, 1L), List.of(-1L), List.of());
    samples("billions", List.of(1_000_000_001L), List.of(1_000_000_002L), List.of(1_000_000_003L));
    samples("many", range(0, 9000), range(9000, 9001), range(9001, 20_000));
    fleet
        .node("a")
        .publish(
            "int_maxima", Small.class, () -> Collections.nCopies(2, new Small(Integer.MAX_VALUE)));
    fleet
        .node("a")
        .publish(
            "words",
            Words.class,
            () ->
                List.of(
                    new Words(
                        "ada",
                        Instant.parse("2026-03-08T07:30:00.123456Z"),
                        1,
                        2,
                        "GET",
                        3,
                        "12")));
    fleet
        .node("a")
        .publish(
            "orders",
            Order.class,
            () -> List.of(order(1, "ada", "10.50"), order(2, "bo", "0.25"), order(3, "ada", "4")));
    fleet
        .node("b")
        .publish(
            "orders", Order.class, () -> List.of(order(4, "cy", "7.125"), order(5, null, "1")));
    fleet
        .node("c")
        .publish(
            "Customers",
            Customer.class,
            () ->
                List.of(
                    new Customer("ada", "north"),
                    new Customer("bo", "south"),
                    new Customer("di", "north")));
    fleet
        .node("a")
        .publish(
            "versions",
            Columns.<Integer>create().addInt("n", n -> n).addInt("clash", n -> n),
            () -> List.of(1));
    fleet
        .node("b")
        .publish(
            "versions",
            Columns.<String>create()
                .addDouble("N", s -> 2.5)
                .add("clash", String.class, s -> s)
                .add("extra", String.class, s -> s),
            () -> List.of("new"));
    fleet.node("a").publish("broken", Sample.class, () -> List.of(new Sample(1L)));
    fleet
        .node("b")
        .publish(
            "broken",
            Sample.class,
            () -> {
              throw new IllegalStateException("cache is closed at db://ada:hunter2@host");
            });
    fleet.awaitTables();
  }

  private static void samples(String table, List<Long> a, List<Long> b, List<Long> c) {
    Map.of("a", a, "b", b, "c", c)
        .forEach(
            (node, values) ->
                fleet
                    .node(node)
                    .publish(table, Sample.class, () -> values.stream().map(Sample::new).toList()));
  }

  private static List<Long> range(long from, long to) {
    return LongStream.range(from, to).boxed().toList();
  }

  private static Order order(int id, String customer, String total) {
    return new Order(
        id,
        customer,
        new BigDecimal(total),
        LocalDateTime.of(2026, 1, 31, 10, 15).plusHours(20L * id));
  }

  @AfterAll
  static void stop() {
    fleet.close();
  }

  @TestFactory
  List<DynamicTest> scripts() throws IOException, URISyntaxException {
    List<DynamicTest> tests = new ArrayList<>();
    try (Stream<Path> scripts = Files.list(Path.of(getClass().getResource("/sql").toURI()))) {
      for (Path script : scripts.sorted().toList()) {
        for (String block :
            Files.readString(script).replaceAll("(?m)^#.*\n", "").strip().split("\n\n+")) {
          String[] parts = block.split("\n----\n?", -1);
          tests.add(
              DynamicTest.dynamicTest(
                  script.getFileName() + ": " + parts[0],
                  () -> check(parts[0], parts[1].lines().toList())));
        }
      }
    }
    assertThat(tests).isNotEmpty();
    return tests;
  }

  private static void check(String sql, List<String> expected) throws SQLException {
    for (boolean pushDown :
        sql.matches("(?s)(EXPLAIN|DESC) .*") ? List.of(true) : List.of(true, false)) {
      try (Connection connection = fleet.connect(pushDown)) {
        assertThat(outcome(connection, sql, expected))
            .as("%s%n(push_down = %s)", sql, pushDown)
            .isEqualTo(expected);
        assertThat(Answer.of(connection, "SELECT 1").lines())
            .as("the connection lives on")
            .containsExactly("1");
      }
    }
  }

  /**
   * What happened, in the script's notation. A message counts as the expected words that it has.
   */
  private static List<String> outcome(Connection connection, String sql, List<String> expected) {
    List<String> lines = new ArrayList<>();
    try {
      Answer answer = Answer.of(connection, sql);
      if (!expected.isEmpty() && expected.get(0).startsWith("columns ")) {
        lines.add(
            "columns "
                + IntStream.range(0, answer.labels().size())
                    .mapToObj(c -> answer.labels().get(c) + " " + answer.types().get(c))
                    .collect(Collectors.joining(", ")));
      }
      // Estimates are left out of plans.
      answer
          .lines()
          .forEach(
              line ->
                  lines.add(
                      (answer.labels().contains("est_rows")
                              ? line.replaceFirst(" \\| \\d+ \\|", " |")
                              : line)
                          .stripTrailing()));
      answer.warnings().forEach(warning -> lines.add(abridged("warning ", warning, expected)));
    } catch (SQLException e) {
      assertThat(e.getMessage()).as("one sentence").doesNotContain("\n").hasSizeLessThan(500);
      lines.add(abridged("error " + e.getSQLState() + " ", e.getMessage(), expected));
    }
    return lines;
  }

  private static String abridged(String prefix, String message, List<String> expected) {
    return expected.stream()
        .filter(
            line -> line.startsWith(prefix) && message.contains(line.substring(prefix.length())))
        .findFirst()
        .orElse(prefix + message);
  }

  @Test
  void aParameterIsComparedInItsOwnType() throws SQLException {
    try (Connection connection = fleet.connect(true)) {
      String sql = "SELECT id FROM orders WHERE id = ?";
      assertThat(Answer.of(connection, sql, 1).lines()).containsExactly("1");
      assertThat(Answer.of(connection, sql, "2").lines()).containsExactly("2");
      assertThat(Answer.of(connection, sql, 1.5).lines()).isEmpty();
      assertThat(Answer.of(connection, sql, new BigDecimal("1.5")).lines()).isEmpty();
      assertThat(Answer.of(connection, sql, 4_294_967_297L).lines()).isEmpty();
      assertThat(Answer.of(connection, sql, (Object) null).lines()).isEmpty();
      assertThatThrownBy(() -> Answer.of(connection, sql, "1.5"))
          .hasMessageContaining("'1.5' is not a valid INTEGER");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"customer = ?", "? < customer", "customer IN ('a', ?)"})
  void textIsNotComparedWithABoundNumber(String condition) throws SQLException {
    try (Connection connection = fleet.connect(true)) {
      assertThatThrownBy(() -> Answer.of(connection, "SELECT id FROM orders WHERE " + condition, 1))
          .hasMessageContaining("bind text, or cast one side")
          .isInstanceOfSatisfying(
              SQLException.class, e -> assertThat(e.getSQLState()).isEqualTo("42804"));
    }
  }

  @Test
  void parametersWorkWhereverAValueCanStand() throws SQLException {
    try (Connection connection = fleet.connect(true)) {
      assertThat(
              Answer.of(
                      connection,
                      "SELECT ?, upper(?), ? + 1, ? = ?, ? IS NULL",
                      1L,
                      "a",
                      2.5,
                      "x",
                      "x",
                      null)
                  .lines())
          .containsExactly("1 | A | 3.5 | true | true");
      assertThat(
              Answer.of(connection, "SELECT x FROM many ORDER BY x DESC LIMIT ? OFFSET ?", 2L, 1)
                  .lines())
          .containsExactly("19998", "19997");
      assertThat(
              Answer.of(
                      connection,
                      "SELECT count(*) FROM orders WHERE placed > ? AND customer IN (?, ?) AND customer LIKE ?",
                      "2026-02-02",
                      "ada",
                      "bo",
                      "%a")
                  .lines())
          .containsExactly("1");
      assertThat(
              Answer.of(connection, "SELECT count(*) FROM broken WHERE node_id = ?", "a").lines())
          .containsExactly("1");
      assertThat(
              Answer.of(
                      connection,
                      "SELECT id FROM orders WHERE id BETWEEN ? AND ? ORDER BY 1",
                      1.5,
                      3)
                  .lines())
          .containsExactly("2", "3");
      assertThat(
              Answer.of(
                      connection, "SELECT chr(?), round(total, ?) FROM orders WHERE id = 4", 65, 1)
                  .lines())
          .containsExactly("A | 7.1");
    }
  }

  @Test
  void aParameterInTimeArithmeticCanBePreparedBeforeItIsBound() throws SQLException {
    String sql =
        "SELECT date(time) - ?, time - ? * INTERVAL '1 day', time + INTERVAL ? HOUR, time - ?"
            + " FROM words WHERE method = ?";
    try (Connection connection = fleet.connect(true)) {
      assertThat(Answer.of(connection, sql, 1, 2, 3, "2026-03-08", "GET").lines())
          .containsExactly(
              "2026-03-07 | 2026-03-06T07:30:00.123 | 2026-03-08T10:30:00.123 | 07:30:00.123");
      assertThat(Answer.of(connection, sql, null, null, null, null, "GET").lines())
          .containsExactly("NULL | NULL | NULL | NULL");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT max(coalesce(x, ?)) FROM mixed",
        "SELECT max(x) FROM (SELECT x FROM mixed UNION SELECT ?)",
        "SELECT max(x) FROM (SELECT x FROM mixed UNION VALUES (?))"
      })
  void boundTextTakesTheTypeOfTheNumbersBesideIt(String sql) throws SQLException {
    try (Connection connection = fleet.connect(true)) {
      assertThat(Answer.of(connection, sql, "9").lines()).containsExactly("10");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT greatest(?, 10, 5)",
        "SELECT coalesce(?, 9) + 1",
        "SELECT max(coalesce(p, x)) FROM mixed, (SELECT ? AS p)",
        "SELECT max(x) FROM (SELECT x FROM mixed UNION SELECT ?)",
        "SELECT max(x) FROM (VALUES (?), (10), (9)) AS v (x)"
      })
  void aBoundNullLeavesNumbersNumbers(String sql) throws SQLException {
    try (Connection connection = fleet.connect(true)) {
      assertThat(Answer.of(connection, sql, (Object) null).lines()).containsExactly("10");
    }
  }

  @Test
  void longListsAndDeepExpressionsWork() throws SQLException {
    try (Connection connection = fleet.connect(true)) {
      String list =
          LongStream.range(0, 10_000)
              .mapToObj(n -> Long.toString(3 * n))
              .collect(Collectors.joining(", "));
      assertThat(
              Answer.of(connection, "SELECT count(*) FROM many WHERE x IN (" + list + ")").lines())
          .containsExactly("6667");
      assertThat(
              Answer.of(connection, "SELECT count(*) FROM many WHERE x NOT IN (" + list + ")")
                  .lines())
          .containsExactly("13333");
      assertThat(Answer.of(connection, "SELECT sum(x" + " + x".repeat(99) + ") FROM mixed").lines())
          .containsExactly("1600");
      assertThatThrownBy(
              () ->
                  Answer.of(connection, "SELECT " + "(".repeat(20_000) + "1" + ")".repeat(20_000)))
          .isInstanceOfSatisfying(
              SQLException.class, e -> assertThat(e.getSQLState()).startsWith("54"));
    }
  }

  @Test
  void aCachedPlanDoesNotOutliveAChangeToItsTable() throws SQLException {
    try (Connection connection = fleet.connect(true)) {
      fleet.node("a").publish("changing", Small.class, () -> List.of(new Small(1)));
      fleet.awaitTables();
      assertThat(Answer.of(connection, "SELECT * FROM changing").lines())
          .containsExactly("a | web | 1");
      fleet.node("a").publish("changing", Customer.class, () -> List.of(new Customer("x", "y")));
      fleet.awaitTables();
      assertThat(Answer.of(connection, "SELECT * FROM changing").lines())
          .containsExactly("a | web | x | y");
    }
  }

  @Test
  void aFragmentIsSentOnceHoweverOftenThePlanReadsIt() throws SQLException {
    AtomicInteger scans = new AtomicInteger();
    fleet
        .node("a")
        .publish("counted", Small.class, () -> List.of(new Small(scans.incrementAndGet())));
    fleet.awaitTables();
    try (Connection connection = fleet.connect(true)) {
      assertThat(
              Answer.of(connection, "SELECT l.x FROM counted l JOIN counted r ON l.x = r.x")
                  .lines())
          .containsExactly("1");
      assertThat(
              Answer.of(connection, "SELECT x, count(*) FROM counted GROUP BY ROLLUP (x)").lines())
          .containsExactlyInAnyOrder("2 | 1", "NULL | 1");
      assertThat(
              Answer.of(
                      connection,
                      "SELECT sum((SELECT x FROM counted WHERE x < m.x ORDER BY x LIMIT 1)) FROM mixed m")
                  .lines())
          .containsExactly("3");
      assertThat(scans).hasValue(3);
    }
  }
}
