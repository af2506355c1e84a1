package io.rollcall.tck.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.sql.Result;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A plan that was made for some literals gives, for others, what a fresh plan gives. */
class PlanReuseIT {
  private static final LocalSql SQL = new LocalSql(20);
  private static final List<String> LITERALS =
      List.of(
          "0",
          "1",
          "2",
          "7",
          "-1",
          "-3",
          "2147483648",
          "4294967297",
          "1.0",
          "1.5",
          "2.0",
          "0.5",
          "-0.5",
          "01.5",
          "'1'",
          "'2'",
          "'1.5'",
          "'s1'",
          "'s1%'",
          "''",
          "'it''s'",
          "'2026-01-01'",
          "'1970-01-01'");

  private static int statements;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT x FROM app.n WHERE x = #",
        "SELECT x FROM app.n WHERE s >= # OR x IN (#, 3)",
        "SELECT x FROM app.n WHERE x - 5 BETWEEN - # AND -(#)",
        "SELECT x FROM app.n WHERE (x > 3) = # AND s NOT LIKE 's1_'",
        "SELECT x FROM app.n\n\tWHERE /* '😀 1 */ TIMESTAMP '2000-01-01 00:00:00' > TIMESTAMP # -- 2",
        "SELECT #, x / #, count(*) FROM app.n WHERE x < # GROUP BY x / # ORDER BY 2",
        "SELECT (SELECT max(x) FROM app.n WHERE x < #) FROM app.n WHERE x = 1",
        "SELECT a.x, b.x FROM app.n a LEFT JOIN app.n b ON b.x = # WHERE a.x IN (SELECT x FROM app.n WHERE x <= #) ORDER BY 1"
      })
  void reuseChangesNoAnswer(String form) {
    for (String literal : LITERALS) {
      String query = form.replace("#", literal);
      assertThat(outcome(query)).as(query).isEqualTo(outcome(query + "\n-- fresh" + statements++));
    }
  }

  @Test
  void literalsThatAreComparedShareOnePlan() {
    String form =
        "SELECT s, count(*) FROM app.n WHERE x > %d AND s <> '%s' AND x / 2 < 9.%d GROUP BY s LIMIT %d";
    assertThat(planOf(form.formatted(1, "a", 1, 5)))
        .isSameAs(planOf(form.formatted(17, "it''s", 5, 5)))
        .isNotSameAs(planOf(form.formatted(1L << 40, "a", 1, 5)))
        .isNotSameAs(planOf(form.formatted(1, "a", 1, 6)));
  }

  /** A result's list of columns is its plan's own. */
  private static Object planOf(String query) {
    try (Result result = SQL.start(query, LocalSql.withBudget(1 << 24))) {
      return result.columns();
    }
  }

  private static Object outcome(String query) {
    try {
      Result result = SQL.start(query, LocalSql.withBudget(1 << 24));
      return List.of(result.columns(), LocalSql.drain(result));
    } catch (RollcallException e) {
      return e.code() + " " + e.getMessage();
    }
  }
}
