package io.rollcall.tck.sql;

import static io.rollcall.tck.sql.CalciteApplication.mount;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.rollcall.node.Decimal;
import io.rollcall.node.Node;
import io.rollcall.tck.engines.Console;
import io.rollcall.tck.harness.ServerProcess;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A plain Calcite connection, with a server's schema mounted by a model. */
class AdapterIT {
  private static Fleet fleet;

  record Cart(
      String customer,
      int items,
      @Decimal(precision = 9, scale = 2) BigDecimal total,
      Instant updatedAt) {}

  @BeforeAll
  static void start() throws SQLException {
    fleet = new Fleet();
    Instant updated = Instant.parse("2026-01-02T03:04:05.006Z");
    fleet
        .node("a")
        .publish(
            "carts",
            Cart.class,
            () ->
                List.of(
                    new Cart("o'hara", 1, new BigDecimal("1.50"), updated),
                    new Cart(null, 2, BigDecimal.TEN, null)));
    fleet
        .node("b")
        .publish(
            "carts",
            Cart.class,
            () -> {
              throw new IllegalStateException("not now");
            });
    Random random = new Random(5);
    for (String node : Fleet.NODE_IDS) {
      List<RandomRow> rows = new ArrayList<>();
      while (rows.size() < 60) {
        rows.add(RandomRow.of(node.charAt(0) * 100L + rows.size(), true, random));
      }
      fleet.node(node).publish("t", RandomRow.class, () -> rows);
    }
    fleet.awaitTables();
  }

  @AfterAll
  static void stop() {
    fleet.close();
  }

  @Test
  void aConditionOnTheNodeReachesTheServerAndTheRestKeepsCalcitesRules() throws SQLException {
    try (Connection calcite = mount("url: '" + fleet.url() + "'")) {
      assertThat(
              Answer.of(
                      calcite,
                      "select count(*), avg(items), sum(total) from app.carts where node_id = 'a'")
                  .lines())
          .containsExactly("2 | 1 | 11.5");
      assertThat(
              Answer.of(
                      calcite,
                      "select extract(hour from updated_at) from app.carts where node_id = 'a' and customer = 'o''hara' and items < 2")
                  .lines())
          .containsExactly("3");
      assertThatThrownBy(() -> Answer.of(calcite, "select * from app.carts"))
          .hasStackTraceContaining("not now");
    }
  }

  /**
   * The rows hold NULLs, NaN, both zeros, text beyond U+FFFF, and integers whose sums wrap round.
   */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      value = {
        "SELECT s, count(*), count(i), sum(i), sum(l), sum(m), avg(i), avg(l), avg(d) FROM app.t GROUP BY s | GROUP BY node_id, s",
        "SELECT b, m, min(i), year(max(ts)), max(m), sum(i) FILTER (WHERE l > 2) FROM app.t GROUP BY b, m | FILTER (WHERE",
        "SELECT count(*), sum(i), min(l) FROM app.t WHERE id < 0 | WHERE (id < 0) GROUP BY node_id",
        "SELECT count(*) FROM app.t | SELECT count(*) FROM app.t GROUP BY node_id",
        "SELECT count(DISTINCT s) FROM app.t | SELECT s FROM app.t GROUP BY node_id, s",
        "SELECT min(s), max(s) FROM app.t | min(s)",
        "SELECT x, count(*) FROM app.t GROUP BY x | GROUP BY node_id, x",
        "SELECT id FROM app.t WHERE x > 0 OR NOT (d >= 1.5e0) | CAST('NaN' AS DOUBLE)",
        "SELECT id FROM app.t WHERE x = 0 OR d <> 1 AND x <= 0.1e0 | WHERE",
        "SELECT id FROM app.t WHERE s IN ('a', 'a ', 'it''s', '') AND i NOT BETWEEN 0 AND 2 | 'a '",
        "SELECT id FROM app.t WHERE s > 'b' AND 1.5 < m AND s LIKE '%u%' | (s LIKE '%u%')",
        "SELECT id FROM app.t WHERE (b OR ts IS NULL) AND dt >= DATE '1970-01-01' AND ts < TIMESTAMP '1970-05-27 01:00:01.007' | 01:00:01.007Z",
        "SELECT id, i FROM app.t ORDER BY i DESC, id LIMIT 40 OFFSET 2 | LIMIT 42",
        "SELECT a.s, count(*) FROM app.t a JOIN app.t b ON a.i = b.l WHERE b.node_id = 'c' GROUP BY a.s | (node_id = 'c')",
        "SELECT id FROM app.t a WHERE l > (SELECT max(i) FROM app.t WHERE s = a.s AND i < 5) | max(i)"
      })
  void whatIsSentKeepsTheApplicationsTypesAndResults(String query, String sent)
      throws SQLException {
    try (Connection calcite = mount("url: '" + fleet.url() + "'")) {
      assertThat(planOf(calcite, query)).contains(sent);
      Answer pushed = Answer.of(calcite, query);
      // Nothing moves beneath a limit, so this computes all from bare rows.
      String bare = query.replace("app.t", "(SELECT * FROM app.t LIMIT 999)");
      assertThat(planOf(calcite, bare)).doesNotContain("WHERE", "GROUP BY");
      Answer unpushed = Answer.of(calcite, bare);
      assertThat(pushed.types()).isEqualTo(unpushed.types());
      assertThat(pushed.rows()).isNotEmpty();
      assertThat(pushed.sameRows(unpushed, query.contains("ORDER BY")))
          .as("%s and %s", pushed.lines(), unpushed.lines())
          .isTrue();
    }
  }

  @Test
  void parametersAreSentToo() throws SQLException {
    try (Connection calcite = mount("url: '" + fleet.url() + "'")) {
      String query = "SELECT count(*) FROM app.carts WHERE node_id = ? AND items > ?";
      assertThat(Answer.of(calcite, query, "a", 1).lines()).containsExactly("1");
      assertThat(Answer.of(calcite, query, "a", null).lines()).containsExactly("0");
    }
  }

  @Test
  void aTableThatTheConnectionMayNotSeeIsNotThere() throws SQLException {
    try (Connection calcite = mount("url: '" + fleet.url() + "?tables=app.t'")) {
      assertThat(Answer.of(calcite, "SELECT count(*) FROM app.t").lines()).containsExactly("180");
      assertThatThrownBy(() -> Answer.of(calcite, "SELECT count(*) FROM app.carts"))
          .hasStackTraceContaining("'carts' not found");
    }
  }

  @Test
  void aMissingNodeIsAnErrorThoughTheServerAllowsPartialAnswers(@TempDir Path folder)
      throws Exception {
    record Item(int n) {}
    Path file =
        Files.writeString(folder.resolve("rollcall.toml"), "[defaults]\npartial_results = true\n");
    try (ServerProcess server = ServerProcess.startWith(file, Map.of());
        Node sound = Node.builder().server(server.address()).id("sound").start();
        Node broken = Node.builder().server(server.address()).id("broken").start();
        Console direct = new Console(server);
        Connection calcite = mount("url: '" + server.url() + "'")) {
      sound.publish("items", Item.class, () -> List.of(new Item(1)));
      broken.publish("items", Item.class, () -> List.of(new Item(Integer.parseInt("none"))));
      String count = "SELECT count(*) FROM app.items";
      await()
          .atMost(Duration.ofMinutes(1))
          .ignoreExceptions()
          .until(() -> direct.value(count).equals("1") && !direct.warnings.isEmpty());
      assertThatThrownBy(() -> Answer.of(calcite, count))
          .hasStackTraceContaining("Node broken did not answer");
    }
    assertThatThrownBy(() -> mount("url: '" + fleet.url() + "?Partial_Results=on'"))
        .hasStackTraceContaining("cannot have partial_results");
  }

  private static String planOf(Connection calcite, String query) throws SQLException {
    return Answer.of(calcite, "EXPLAIN PLAN FOR " + query).lines().get(0).replace("\"", "");
  }

  @Test
  void aWrongOperandIsNamed() {
    assertThatThrownBy(() -> mount("url: '" + fleet.url() + "', shema: 'app'"))
        .hasStackTraceContaining("There is no operand 'shema'");
    assertThatThrownBy(() -> mount("url: 'jdbc:h2:mem:'"))
        .hasStackTraceContaining("jdbc:rollcall://HOST:PORT");
  }
}
