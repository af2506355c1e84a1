package io.rollcall.internal.executor;

import static io.rollcall.internal.executor.expression.Expressions.call;
import static io.rollcall.internal.executor.expression.Expressions.column;
import static io.rollcall.internal.executor.expression.Expressions.literal;
import static io.rollcall.internal.protocol.DataType.BIGINT;
import static io.rollcall.internal.protocol.DataType.BOOLEAN;
import static io.rollcall.internal.protocol.DataType.DOUBLE;
import static io.rollcall.internal.protocol.DataType.INTEGER;
import static io.rollcall.internal.protocol.DataType.VARCHAR;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rollcall.internal.executor.expression.ExpressionCompiler;
import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BatchCodec;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.Cancellation;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.internal.protocol.wire.AggregateCall;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.internal.protocol.wire.Operator;
import io.rollcall.internal.protocol.wire.SortKey;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The operators' fast loops against the same work on boxed values, a row at a time. */
class KernelsTest {
  private static final int ROUNDS = Integer.getInteger("rounds", 600);
  private static final DataType CENTS = DataType.decimal(38, 2);
  private static final DataType FINE = DataType.decimal(38, 4);
  private static final List<DataType> TYPES = List.of(BIGINT, INTEGER, DOUBLE, CENTS, VARCHAR);
  private static final Map<String, IntPredicate> COMPARISONS =
      new TreeMap<>(
          Map.of(
              "eq", order -> order == 0,
              "ne", order -> order != 0,
              "lt", order -> order < 0,
              "le", order -> order <= 0,
              "gt", order -> order > 0,
              "ge", order -> order >= 0));

  private final Random random = new Random(8);

  @Test
  void comparisonsWithAConstantSelectTheSameRows() {
    for (int round = 0; round < ROUNDS; round++) {
      DataType type = any(TYPES);
      RandomColumns table = new RandomColumns(random, List.of(type));
      DataType boundType = type.equals(CENTS) ? any(List.of(CENTS, FINE)) : type;
      Object bound = table.anyValue(boundType);
      int sign = random.nextBoolean() ? 1 : -1;
      List<Expression> sides = List.of(column(0, type), literal(bound, boundType));
      COMPARISONS.forEach(
          (name, holds) -> {
            Expression condition =
                call(name, BOOLEAN, sides.get(sign > 0 ? 0 : 1), sides.get(sign > 0 ? 1 : 0));
            assertThat(run(table, Operators.filter(condition)))
                .as("%s %s", name, bound)
                .isEqualTo(
                    table.rows.stream()
                        .filter(r -> r.get(0) != null && holds.test(sign * order(r.get(0), bound)))
                        .toList());
          });
    }
  }

  @Test
  void aListFindsTheSameRows() {
    for (int round = 0; round < ROUNDS; round++) {
      DataType type = any(TYPES);
      RandomColumns table = new RandomColumns(random, List.of(type));
      List<Object> items =
          Stream.generate(() -> table.anyValue(type)).limit(1 + random.nextInt(4)).toList();
      Expression[] arguments =
          Stream.concat(Stream.of(column(0, type)), items.stream().map(v -> literal(v, type)))
              .toArray(Expression[]::new);
      assertThat(run(table, Operators.filter(call("in", BOOLEAN, arguments))))
          .isEqualTo(
              table.rows.stream()
                  .filter(row -> items.stream().anyMatch(item -> order(row.get(0), item) == 0))
                  .toList());
    }
  }

  @Test
  void groupsHaveTheSameCountsSumsAndExtremes() {
    for (int round = 0; round < 3 * ROUNDS; round++) {
      int keys = random.nextInt(3);
      DataType compared = any(TYPES);
      List<DataType> types = new ArrayList<>(List.of(CENTS, compared));
      IntStream.range(0, keys).forEach(key -> types.add(any(TYPES)));
      RandomColumns table = new RandomColumns(random, types);
      List<AggregateCall> calls =
          List.of(
              aggregate("count", 1, compared, BIGINT),
              aggregate("sum", 0, CENTS, CENTS),
              aggregate("min", 1, compared, compared),
              aggregate("max", 1, compared, compared));
      List<Integer> keyColumns = IntStream.range(2, 2 + keys).boxed().toList();
      assertThat(run(table, Operators.aggregate(keyColumns, calls, false)))
          .as("round %d, %s", round, types)
          .isEqualTo(grouped(table.rows, keys));
    }
  }

  @Test
  void sortsAndTopRowsAreStableAndTheSame() {
    for (int round = 0; round < 2 * ROUNDS; round++) {
      RandomColumns table = new RandomColumns(random, List.of(any(TYPES), any(TYPES), BIGINT));
      List<SortKey> keys = new ArrayList<>();
      Comparator<List<Object>> expected = (a, b) -> 0;
      for (int key = random.nextInt(2); key >= 0; key--) {
        boolean descending = random.nextBoolean();
        boolean nullsFirst = random.nextBoolean();
        keys.add(
            SortKey.newBuilder()
                .setColumn(key)
                .setDescending(descending)
                .setNullsFirst(nullsFirst)
                .build());
        Comparator<Object> values = descending ? (a, b) -> order(b, a) : KernelsTest::order;
        int at = key;
        expected =
            expected.thenComparing(
                row -> row.get(at),
                nullsFirst ? Comparator.nullsFirst(values) : Comparator.nullsLast(values));
      }
      long limit = any(List.of(1L, 3L, 40L, Long.MAX_VALUE));
      assertThat(run(table, Operators.sort(keys, Expressions.bigint(limit), false)))
          .as("round %d, %s", round, table.types)
          .isEqualTo(table.rows.stream().sorted(expected).limit(limit).toList());
    }
  }

  @Test
  void arithmeticIsExactOrAnError() {
    Map<String, BinaryOperator<BigDecimal>> operations =
        Map.of(
            "add", BigDecimal::add,
            "subtract", BigDecimal::subtract,
            "multiply", BigDecimal::multiply);
    for (int round = 0; round < 2 * ROUNDS; round++) {
      DataType type = any(List.of(BIGINT, INTEGER, CENTS));
      DataType result = type.equals(CENTS) ? any(List.of(FINE, DataType.decimal(9, 4))) : type;
      RandomColumns table = new RandomColumns(random, List.of(type, type));
      String name = any(List.of("add", "subtract", "multiply"));
      check(
          table,
          call(name, result, column(0, type), column(1, type)),
          row -> operations.get(name).apply(exact(row.get(0)), exact(row.get(1))));
    }
  }

  @Test
  void numericCastsAreExactOrAnError() {
    for (int round = 0; round < 2 * ROUNDS; round++) {
      DataType from = any(List.of(BIGINT, INTEGER, CENTS));
      DataType to = any(List.of(BIGINT, INTEGER, DOUBLE, FINE, DataType.decimal(6, 3)));
      RandomColumns table = new RandomColumns(random, List.of(from));
      check(table, Expressions.cast(column(0, from), to), row -> exact(row.get(0)));
    }
  }

  private static void check(
      RandomColumns table, Expression expression, Function<List<Object>, BigDecimal> exactly) {
    DataType type = Expressions.typeOf(expression);
    Operator project = Operators.project(List.of(expression));
    List<List<Object>> expected = new ArrayList<>();
    for (List<Object> row : table.rows) {
      Object value = row.contains(null) ? null : typed(exactly.apply(row), type);
      if (value == null && !row.contains(null)) {
        assertThatThrownBy(() -> run(table, project)).hasMessageContaining("out of range");
        return;
      }
      expected.add(Collections.singletonList(value));
    }
    assertThat(run(table, project)).as("%s", expression).isEqualTo(expected);
  }

  /** Null if the type cannot hold it. */
  private static Object typed(BigDecimal exact, DataType type) {
    if (type.equals(DOUBLE)) {
      return Double.parseDouble(exact.toString());
    }
    BigDecimal rounded = exact.setScale(type.scale(), RoundingMode.HALF_UP);
    if (type.kind() == Kind.DECIMAL) {
      return rounded.precision() <= type.precision() ? rounded : null;
    }
    int bits = type.equals(INTEGER) ? Integer.SIZE : Long.SIZE;
    return rounded.unscaledValue().bitLength() < bits ? rounded.longValue() : null;
  }

  private static List<List<Object>> grouped(List<List<Object>> rows, int keys) {
    Map<List<Object>, List<List<Object>>> groups = new LinkedHashMap<>();
    if (keys == 0) {
      groups.put(List.of(), new ArrayList<>());
    }
    for (List<Object> row : rows) {
      List<Object> key =
          row.stream().skip(2).map(v -> v instanceof Double d ? (Object) (d + 0.0) : v).toList();
      groups.computeIfAbsent(key, first -> new ArrayList<>()).add(row);
    }
    List<List<Object>> results = new ArrayList<>();
    for (List<List<Object>> group : groups.values()) {
      List<Object> result =
          new ArrayList<>(keys == 0 ? List.of() : group.get(0).subList(2, 2 + keys));
      result.add(present(group, 1).count());
      result.add(present(group, 0).map(KernelsTest::exact).reduce(BigDecimal::add).orElse(null));
      result.add(present(group, 1).min(KernelsTest::order).orElse(null));
      result.add(present(group, 1).max(KernelsTest::order).orElse(null));
      results.add(result);
    }
    return results;
  }

  private static Stream<Object> present(List<List<Object>> rows, int column) {
    return rows.stream().map(row -> row.get(column)).filter(Objects::nonNull);
  }

  private static int order(Object left, Object right) {
    if (left == null) {
      return 1;
    }
    if (left instanceof Double number) {
      return Double.compare(number + 0.0, (Double) right + 0.0);
    }
    return left instanceof String text
        ? text.compareTo((String) right)
        : exact(left).compareTo(exact(right));
  }

  private static BigDecimal exact(Object number) {
    return number instanceof Long whole ? BigDecimal.valueOf(whole) : (BigDecimal) number;
  }

  private static AggregateCall aggregate(String name, int input, DataType type, DataType result) {
    return AggregateCall.newBuilder()
        .setFunction(name)
        .addInputs(input)
        .addArgumentTypes(type.toWire())
        .setResultType(result.toWire())
        .build();
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  /** The output also passes through the codec. */
  private static List<List<Object>> run(RandomColumns table, Operator operator) {
    Pipeline pipeline = Pipeline.check(table.types, List.of(operator), ExpressionCompiler.STANDARD);
    List<List<Object>> rows = new ArrayList<>();
    try (BatchSource run =
        pipeline.open(
            BatchSource.of(table.batches), new MemoryBudget(1L << 30, ""), new Cancellation())) {
      for (Batch batch = run.next(); batch != null; batch = run.next()) {
        Batch received = BatchCodec.decode(BatchCodec.encode(batch), pipeline.outputTypes());
        IntStream.range(0, received.count()).mapToObj(received::values).forEach(rows::add);
      }
    }
    return rows;
  }
}
