package io.rollcall.tck.sql;

import io.rollcall.tck.harness.DuckDb;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A DuckDB with our order of NULLs. An internal error ruins it, so it is then set up anew. */
final class Oracle implements AutoCloseable {
  private final List<Step> steps = new ArrayList<>();
  private Connection duck = DuckDb.open();

  private record Step(String sql, List<Object> values) {}

  Oracle() throws SQLException {
    setUp("SET default_null_order = 'nulls_last_on_asc_first_on_desc'");
    // Its optimiser reasons about ranges in ways that NaN breaks.
    setUp(
        "SET disabled_optimizers = 'statistics_propagation,expression_rewriter,join_filter_pushdown'");
  }

  void setUp(String sql, Object... values) throws SQLException {
    Answer.of(duck, sql, values);
    steps.add(new Step(sql, Arrays.asList(values)));
  }

  /** Null if it refuses the query. */
  Answer answer(String query) throws SQLException {
    try {
      return Answer.of(duck, query);
    } catch (SQLException refused) {
      if (refused.getMessage().contains("INTERNAL Error")) {
        duck.close();
        duck = DuckDb.open();
        for (Step step : steps) {
          Answer.of(duck, step.sql, step.values.toArray());
        }
      }
      return null;
    }
  }

  @Override
  public void close() throws SQLException {
    duck.close();
  }
}
