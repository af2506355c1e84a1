package io.rollcall.internal.executor;

import static io.rollcall.internal.executor.expression.Expressions.bigint;
import static io.rollcall.internal.executor.expression.Expressions.call;
import static io.rollcall.internal.executor.expression.Expressions.column;
import static io.rollcall.internal.executor.expression.Expressions.literal;
import static io.rollcall.internal.executor.expression.Expressions.text;
import static io.rollcall.internal.protocol.DataType.BIGINT;
import static io.rollcall.internal.protocol.DataType.BOOLEAN;
import static io.rollcall.internal.protocol.DataType.VARCHAR;
import static io.rollcall.internal.protocol.DataType.arrayOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rollcall.internal.executor.expression.ExpressionCompiler;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.Cancellation;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.internal.protocol.wire.AggregateCall;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.internal.protocol.wire.Fragment;
import io.rollcall.internal.protocol.wire.Operator;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a fragment allocates is reserved first, and all of it is given back. */
class BudgetTest {
  private static final int ROWS = 10_000;
  private static final List<DataType> TYPES = List.of(BIGINT, VARCHAR);
  private static final Expression NUMBER = column(0, BIGINT);
  private static final Expression WORD = column(1, VARCHAR);
  private static final Expression LONG_WORD = call("repeat", VARCHAR, WORD, bigint(100));

  @ParameterizedTest
  @ValueSource(longs = {0, 50_000, 1 << 20, 1 << 30})
  void theRowsAreTheSameInAnyBudget(long limit) {
    Expression third = call("eq", BOOLEAN, call("modulo", BIGINT, NUMBER, bigint(3)), bigint(0));
    List<List<Object>> rows =
        run(limit, Operators.filter(third), Operators.project(List.of(NUMBER, LONG_WORD)));

    assertThat(rows)
        .isEqualTo(
            LongStream.range(0, ROWS)
                .filter(n -> n % 3 == 0)
                .mapToObj(n -> List.of(n, ("w" + n).repeat(100)))
                .toList());
  }

  @ParameterizedTest
  @ValueSource(longs = {0, 50_000, 1 << 20})
  void aPartialAggregateCountsEachRowOnceInAnyBudget(long limit) {
    AggregateCall count =
        AggregateCall.newBuilder().setFunction("count").setResultType(BIGINT.toWire()).build();
    List<List<Object>> groups = run(limit, Operators.aggregate(List.of(1), List.of(count), true));

    assertThat(groups)
        .hasSize(ROWS)
        .doesNotHaveDuplicates()
        .allMatch(group -> group.get(1).equals(1L));
  }

  @Test
  void aRowThatDoesNotFitIsRefused() {
    assertThatThrownBy(
            () ->
                run(
                    1 << 20,
                    Operators.project(List.of(call("repeat", VARCHAR, WORD, bigint(400_000))))))
        .hasMessageContaining("An expression needs more memory");
  }

  @Test
  void aFragmentIsWeighedBeforeItIsDecoded() {
    Fragment wide =
        Fragment.newBuilder()
            .addOperators(Operators.project(Collections.nCopies(10_000, NUMBER)))
            .build();
    assertThat(wide.getSerializedSize()).isLessThan(100_000);
    assertThatThrownBy(
            () ->
                Fragments.decode(wide.toByteString(), new MemoryBudget(1 << 20, "").reserve("It")))
        .hasMessageContaining("It needs more memory");
    assertThat(Fragments.decode(wide.toByteString(), new MemoryBudget(1 << 23, "").reserve("It")))
        .isEqualTo(wide);
    assertThatThrownBy(
            () ->
                Fragments.decode(
                    wide.toByteString().substring(0, 999),
                    new MemoryBudget(1 << 23, "").reserve("It")))
        .hasMessageContaining("malformed");
  }

  @Test
  void whatANodeCannotTakeStaysOnTheServer() {
    Capabilities current = new Capabilities(Capabilities.all());
    Capabilities older =
        new Capabilities(
            Capabilities.all().stream()
                .filter(each -> !each.getName().equals("type.structured"))
                .toList());
    Fragment array =
        Fragment.newBuilder()
            .addOperators(Operators.project(List.of(literal("{1}", arrayOf(BIGINT)))))
            .build();
    Fragment large =
        Fragment.newBuilder()
            .addOperators(Operators.project(List.of(text("x".repeat(2 << 20)))))
            .build();

    assertThat(current.knownOperators(array)).isOne();
    assertThat(older.knownOperators(array)).isZero();
    assertThat(current.knownOperators(large)).isZero();
  }

  private static List<List<Object>> run(long limit, Operator... operators) {
    MemoryBudget budget = new MemoryBudget(limit, "raise it");
    BatchSource scan =
        BatchSource.ofRows(
            TYPES, LongStream.range(0, ROWS).mapToObj(n -> List.of(n, "w" + n)).toList());
    List<List<Object>> rows = new ArrayList<>();
    try (BatchSource run =
        Pipeline.check(TYPES, List.of(operators), ExpressionCompiler.STANDARD)
            .open(scan, budget, new Cancellation())) {
      for (Batch batch = run.next(); batch != null; batch = run.next()) {
        IntStream.range(0, batch.count()).mapToObj(batch::values).forEach(rows::add);
      }
    } finally {
      assertThat(budget.used()).isZero();
    }
    return rows;
  }
}
