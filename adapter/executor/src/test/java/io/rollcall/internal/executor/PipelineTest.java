package io.rollcall.internal.executor;

import static io.rollcall.internal.executor.expression.Expressions.bigint;
import static io.rollcall.internal.executor.expression.Expressions.call;
import static io.rollcall.internal.executor.expression.Expressions.column;
import static io.rollcall.internal.protocol.DataType.BIGINT;
import static io.rollcall.internal.protocol.DataType.BOOLEAN;
import static io.rollcall.internal.protocol.DataType.VARCHAR;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.InvalidProtocolBufferException;
import io.rollcall.internal.executor.expression.ExpressionCompiler;
import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.Cancellation;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.protocol.wire.AggregateCall;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.internal.protocol.wire.Fragment;
import io.rollcall.internal.protocol.wire.Operator;
import io.rollcall.internal.protocol.wire.Scan;
import io.rollcall.internal.protocol.wire.SortKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class PipelineTest {
  private static final int ROWS = 100_000;
  private static final int KEYS = 50_000;
  private static final List<DataType> TYPES = List.of(BIGINT, VARCHAR);
  private static final List<List<Object>> TABLE =
      LongStream.range(0, ROWS).mapToObj(n -> List.<Object>of(n % KEYS, "k" + n % 7)).toList();
  private static final AggregateCall COUNT =
      AggregateCall.newBuilder().setFunction("count").setResultType(BIGINT.toWire()).build();
  private static final List<SortKey> DESCENDING =
      List.of(SortKey.newBuilder().setColumn(0).setDescending(true).build());

  private final MemoryBudget small = new MemoryBudget(600_000, "ask for less");
  private final Cancellation cancellation = new Cancellation();

  @Test
  void aPartialAggregateOverBudgetStartsOverAndTheMergeIsRight() {
    List<List<Object>> partial =
        run(small, TABLE, TYPES, Operators.aggregate(List.of(0), List.of(COUNT), true));
    assertThat(partial).hasSizeGreaterThan(KEYS);
    assertThat(small.used()).isZero();
    AggregateCall merge = COUNT.toBuilder().setMerge(true).addInputs(1).build();
    assertThat(
            run(
                ample(),
                partial,
                List.of(BIGINT, BIGINT),
                Operators.aggregate(List.of(0), List.of(merge), false)))
        .hasSize(KEYS)
        .allMatch(row -> row.get(1).equals(2L));
  }

  @Test
  void aPartialTopNOverBudgetStartsOverAndTheMergeIsRight() {
    List<List<Object>> partial =
        run(small, TABLE, TYPES, Operators.sort(DESCENDING, bigint(30_000), true));
    assertThat(partial).hasSizeGreaterThan(30_000);
    List<List<Object>> top =
        run(ample(), partial, TYPES, Operators.sort(DESCENDING, bigint(30_000), false));
    assertThat(top.stream().map(row -> row.get(0)).toList())
        .isEqualTo(LongStream.range(0, 30_000).mapToObj(n -> KEYS - 1 - n / 2).toList());
  }

  @Test
  void aFinalOperatorOverBudgetFailsAndFreesItsMemory() {
    for (Operator operator :
        List.of(
            Operators.aggregate(List.of(0), List.of(COUNT), false),
            Operators.sort(DESCENDING, null, false))) {
      assertThatThrownBy(() -> run(small, TABLE, TYPES, operator))
          .hasMessageContaining("600,000 bytes; ask for less");
      assertThat(small.used()).isZero();
    }
  }

  @Test
  void aSatisfiedLimitReadsNoFurther() {
    try (Pipeline.Run run =
        Pipeline.check(fragment(Operators.limit(null, bigint(5))))
            .open(BatchSource.ofRows(TYPES, TABLE), small, cancellation)) {
      assertThat(run.next().count()).isEqualTo(5);
      assertThat(run.next()).isNull();
      assertThat(run.operatorRows()).containsExactly((long) Batch.MAX_ROWS, 5L);
    }
  }

  @Test
  void cancellationStopsAnOperatorThatIsStillReading() {
    Batch batch = BatchSource.ofRows(TYPES, TABLE).next();
    BatchSource endless =
        () -> {
          cancellation.cancel(ErrorCode.CANCELLED.error("Stopped."));
          return batch;
        };
    Pipeline.Run run =
        Pipeline.check(fragment(Operators.aggregate(List.of(), List.of(COUNT), false)))
            .open(endless, small, cancellation);
    assertThatThrownBy(run::next).hasMessage("Stopped.");
  }

  @Test
  void anUnknownFunctionIsRefusedByNameBeforeAnythingRuns() {
    assertThatThrownBy(() -> Pipeline.check(fragment(Operators.filter(call("exec", BOOLEAN)))))
        .hasMessageContaining("'exec'");
  }

  @Test
  void aDamagedFragmentRunsOrIsRefusedWithOurError() {
    Expression key = column(0, BIGINT);
    Expression like =
        call("like", BOOLEAN, column(1, VARCHAR), Expressions.text("k%"), Expressions.text(""));
    AggregateCall sum =
        COUNT.toBuilder().setFunction("sum").addInputs(0).addArgumentTypes(BIGINT.toWire()).build();
    byte[] intact =
        fragment(
                Operators.filter(
                    call("or", BOOLEAN, like, call("in", BOOLEAN, key, bigint(1), bigint(2)))),
                Operators.project(
                    List.of(
                        call("case", BIGINT, like, call("add", BIGINT, key, key), bigint(0)),
                        Expressions.cast(key, DataType.decimal(9, 2)))),
                Operators.aggregate(List.of(1), List.of(sum), true),
                Operators.sort(DESCENDING, bigint(3), true))
            .toByteArray();
    Random random = new Random(1);
    int refused = 0;
    int ran = 0;
    for (int round = 0; round < 30_000; round++) {
      byte[] damaged = intact.clone();
      damaged[random.nextInt(damaged.length)] =
          (byte) (random.nextBoolean() ? random.nextInt(16) : random.nextInt());
      try {
        Fragment fragment = Fragment.parseFrom(damaged);
        if (Pipeline.scanTypes(fragment).equals(TYPES)) {
          run(
              ample(),
              TABLE.subList(0, 20),
              TYPES,
              fragment.getOperatorsList().toArray(Operator[]::new));
          ran++;
        }
      } catch (RollcallException e) {
        refused++;
      } catch (InvalidProtocolBufferException notAMessage) {
        continue;
      }
    }
    assertThat(List.of(refused, ran)).allMatch(count -> count > 500);
  }

  private static MemoryBudget ample() {
    return new MemoryBudget(1L << 30, "");
  }

  private static Fragment fragment(Operator... operators) {
    Scan.Builder scan = Scan.newBuilder();
    TYPES.forEach(type -> scan.addColumns(new Column("c", type).toWire()));
    return Fragment.newBuilder().setScan(scan).addAllOperators(List.of(operators)).build();
  }

  private List<List<Object>> run(
      MemoryBudget budget, List<List<Object>> table, List<DataType> types, Operator... operators) {
    List<List<Object>> rows = new ArrayList<>();
    try (BatchSource run =
        Pipeline.check(types, List.of(operators), ExpressionCompiler.STANDARD)
            .open(BatchSource.ofRows(types, table), budget, cancellation)) {
      for (Batch batch = run.next(); batch != null; batch = run.next()) {
        IntStream.range(0, batch.count()).mapToObj(batch::values).forEach(rows::add);
      }
    }
    return rows;
  }
}
