package io.rollcall.node.internal.table;

import static io.rollcall.internal.executor.expression.Expressions.call;
import static io.rollcall.internal.executor.expression.Expressions.column;
import static io.rollcall.internal.executor.expression.Expressions.literal;
import static io.rollcall.internal.protocol.DataType.BIGINT;
import static io.rollcall.internal.protocol.DataType.BOOLEAN;
import static io.rollcall.internal.protocol.DataType.TIMESTAMPTZ;
import static org.assertj.core.api.Assertions.assertThat;

import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.protocol.wire.Expression;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LostTimesTest {
  private static final Expression TIME = column(1, TIMESTAMPTZ);

  private record Tick(long n, Instant time) {}

  private static Expression second(long second) {
    return literal(Instant.ofEpochSecond(second), TIMESTAMPTZ);
  }

  /** The log has had a row for each second from 0. */
  private static boolean warns(int capacity, int appended, Expression... conditions) {
    LogTable log = new LogTable(Scans.layout(Tick.class), capacity);
    for (int n = 0; n < appended; n++) {
      log.append(new Tick(n, Instant.ofEpochSecond(n)));
    }
    ScanContext context = Scans.context();
    context.narrowTo(new Demand(List.of(conditions), false));
    Scans.rows(log, context, "n");
    return !context.takeWarnings().isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"1000, 10000", "10, 25", "1, 2", "5000, 5001", "64, 128", "20000, 50000"})
  void warnsExactlyWhenADroppedRowIsAskedFor(int capacity, int appended) {
    long newestLost = appended - capacity - 1;
    assertThat(warns(capacity, appended, call("ge", BOOLEAN, TIME, second(newestLost)))).isTrue();
    assertThat(warns(capacity, appended, call("gt", BOOLEAN, TIME, second(newestLost)))).isFalse();
    assertThat(warns(capacity, appended, call("le", BOOLEAN, TIME, second(0)))).isTrue();
    assertThat(warns(capacity, appended, call("gt", BOOLEAN, second(0), TIME))).isFalse();
    assertThat(warns(appended, appended, call("ge", BOOLEAN, TIME, second(0)))).isFalse();
  }

  @Test
  void followsATimeThroughFunctionsAndBothBounds() {
    Expression minute = call("floor_time", TIMESTAMPTZ, TIME, Expressions.text("MINUTE"));
    assertThat(warns(100, 1000, call("eq", BOOLEAN, minute, second(600)))).isTrue();
    assertThat(warns(100, 1000, call("eq", BOOLEAN, minute, second(900)))).isFalse();
    Expression age = call("millis_since", BIGINT, second(1000), TIME);
    assertThat(warns(100, 1000, call("lt", BOOLEAN, age, Expressions.bigint(200_000)))).isTrue();
    assertThat(warns(100, 1000, call("lt", BOOLEAN, age, Expressions.bigint(50_000)))).isFalse();
    assertThat(
            warns(
                100,
                1000,
                call("gt", BOOLEAN, TIME, second(5)),
                call("lt", BOOLEAN, TIME, second(7))))
        .isTrue();
  }

  @Test
  void aStatementThatNamesNoTimeGetsTheNewestRowsInSilence() {
    assertThat(warns(10, 100)).isFalse();
    assertThat(warns(10, 100, call("gt", BOOLEAN, column(0, BIGINT), Expressions.bigint(5))))
        .isFalse();
    assertThat(warns(10, 100, call("not", BOOLEAN, call("is_null", BOOLEAN, TIME)))).isFalse();
  }
}
