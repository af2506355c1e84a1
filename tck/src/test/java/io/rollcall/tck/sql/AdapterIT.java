package io.rollcall.tck.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rollcall.node.Decimal;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Properties;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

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

  @Test
  void aWrongOperandIsNamed() {
    assertThatThrownBy(() -> mount("url: '" + fleet.url() + "', shema: 'app'"))
        .hasStackTraceContaining("There is no operand 'shema'");
    assertThatThrownBy(() -> mount("url: 'jdbc:h2:mem:'"))
        .hasStackTraceContaining("jdbc:rollcall://HOST:PORT");
  }

  private static Connection mount(String operands) throws SQLException {
    Properties settings = new Properties();
    settings.setProperty("lex", "JAVA");
    settings.setProperty(
        "model",
        "inline:{version: '1.0', schemas: [{name: 'app', type: 'custom', factory: 'io.rollcall.adapter.RollcallSchemaFactory', operand: {"
            + operands
            + "}}]}");
    return DriverManager.getConnection("jdbc:calcite:", settings);
  }
}
