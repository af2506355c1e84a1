package io.rollcall.internal.gateway.connections;

import io.rollcall.internal.protocol.wire.client.Expectation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A statement to run. For the limits, 0 means none.
 *
 * @param bindings one list of values, as {@link SqlService#execute} takes them; or one for each
 *     item of a batch
 */
public record Query(
    String sql,
    List<List<@Nullable Object>> bindings,
    boolean batch,
    Expectation expectation,
    long maxRows,
    long timeoutMillis) {
  public static Query single(
      String sql,
      List<@Nullable Object> parameters,
      Expectation expectation,
      long maxRows,
      long timeoutMillis) {
    return new Query(sql, List.of(parameters), false, expectation, maxRows, timeoutMillis);
  }

  public static Query batch(String sql, List<List<@Nullable Object>> items, long timeoutMillis) {
    return new Query(sql, items, true, Expectation.EXPECT_NO_ROWS, 0, timeoutMillis);
  }
}
