package io.rollcall.internal.executor;

import static io.rollcall.internal.executor.expression.Expressions.bigint;
import static io.rollcall.internal.executor.expression.Expressions.call;
import static io.rollcall.internal.executor.expression.Expressions.cast;
import static io.rollcall.internal.executor.expression.Expressions.column;
import static io.rollcall.internal.executor.expression.Expressions.literal;
import static io.rollcall.internal.executor.expression.Expressions.text;
import static io.rollcall.internal.protocol.DataType.BIGINT;
import static io.rollcall.internal.protocol.DataType.TIMESTAMPTZ;
import static io.rollcall.internal.protocol.DataType.VARCHAR;
import static org.assertj.core.api.Assertions.assertThat;

import io.rollcall.internal.executor.expression.Evaluator;
import io.rollcall.internal.executor.expression.ExpressionCompiler;
import io.rollcall.internal.executor.operator.Coalescing;
import io.rollcall.internal.executor.time.Zone;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.Cancellation;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.internal.protocol.Vector;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.internal.protocol.wire.Leaders;
import io.rollcall.internal.protocol.wire.SortKey;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The short cuts for rows that come nearly in order, as those of a log do. */
class OrderedRowsTest {
  private static final List<DataType> TYPES = List.of(TIMESTAMPTZ, BIGINT, VARCHAR);

  @ParameterizedTest
  @CsvSource({
    "Europe/Berlin, 2026-03-28T20:00:00Z, 20000",
    "Europe/Berlin, 2026-10-24T20:00:00Z, 20000",
    "Australia/Lord_Howe, 2026-04-04T10:00:00Z, 9000",
    "Africa/Monrovia, 1972-01-06T20:00:00Z, 9000",
    "UTC, 1969-12-31T23:59:00Z, 31",
    "Asia/Kathmandu, 2026-12-01T00:00:00Z, 900000"
  })
  void aFunctionOfTimeGivesEachRowWhatItGivesAlone(String zone, Instant start, int stepMillis) {
    Batch rows = log(start, stepMillis, 0, new Random(stepMillis));
    for (Expression function : functionsOfTime(text(Zone.of(ZoneId.of(zone)).toString()))) {
      Vector together = ExpressionCompiler.STANDARD.compile(function, TYPES).evaluate(rows);
      Evaluator alone = ExpressionCompiler.STANDARD.compile(function, TYPES);
      assertThat(
              IntStream.range(0, rows.count()).mapToObj(i -> together.get(rows.rows()[i])).toList())
          .as(function.getCall().getFunction())
          .isEqualTo(
              IntStream.range(0, rows.count())
                  .mapToObj(i -> alone.evaluate(rows.slice(i, i + 1).copy()).get(0))
                  .toList());
    }
  }

  private static List<Expression> functionsOfTime(Expression zone) {
    Expression time = column(0, TIMESTAMPTZ);
    Expression origin = literal(Instant.ofEpochMilli(1234), TIMESTAMPTZ);
    DataType whole = DataType.decimal(19, 0);
    Expression millis = cast(call("millis_since", BIGINT, time, origin), whole);
    List<Expression> functions =
        new ArrayList<>(
            List.of(
                call("bin_time", TIMESTAMPTZ, time, bigint(420_000), origin),
                call("convert", DataType.DATE, time, zone),
                call("floor_quotient", whole, millis, literal(3_000_001, whole)),
                call("floor_quotient", whole, millis, literal(-3_000_001, whole))));
    for (String unit : List.of("SECOND", "MINUTE", "HOUR", "DAY", "WEEK", "MONTH")) {
      functions.add(call("floor_time", TIMESTAMPTZ, time, text(unit)));
      functions.add(call("ceil_time", TIMESTAMPTZ, time, text(unit)));
      functions.add(call("floor_in_zone", TIMESTAMPTZ, time, text(unit), zone));
      functions.add(call("ceil_in_zone", TIMESTAMPTZ, time, text(unit), zone));
      functions.add(call("extract", BIGINT, time, text(unit)));
    }
    for (String template : List.of("", "YYYY-MM-DD", "DD HH24 OF", "MI", "SS.MS")) {
      functions.add(call("moment_to_char", VARCHAR, time, text(template), zone));
    }
    return functions;
  }

  /** The key is the rising time, or a text with many ties. */
  @ParameterizedTest
  @CsvSource({
    "0, true, 1",
    "0, true, 3",
    "0, false, 2",
    "0, true, 40",
    "2, true, 1",
    "2, false, 70"
  })
  void eachPartitionsFirstRowsAreKeptAndNoOthers(int key, boolean descending, int places) {
    Random random = new Random(places);
    List<Batch> batches =
        IntStream.range(0, 12).mapToObj(b -> log(Instant.EPOCH, 5, b, random)).toList();
    List<List<Object>> all = rowsOf(BatchSource.of(batches));
    for (boolean nullsFirst : List.of(true, false)) {
      Comparator<String> values =
          descending ? Comparator.reverseOrder() : Comparator.naturalOrder();
      Comparator<List<Object>> order =
          Comparator.comparing(
              row -> row.get(key) == null ? null : row.get(key).toString(),
              nullsFirst ? Comparator.nullsFirst(values) : Comparator.nullsLast(values));
      List<List<Object>> expected = new ArrayList<>();
      for (List<List<Object>> partition :
          all.stream()
              .sorted(order)
              .collect(Collectors.groupingBy(row -> Objects.toString(row.get(1))))
              .values()) {
        partition.stream()
            .filter(row -> order.compare(row, partition.get(places - 1)) <= 0)
            .forEach(expected::add);
      }
      Leaders.Builder leaders =
          Leaders.newBuilder()
              .addPartition(1)
              .addOrder(
                  SortKey.newBuilder()
                      .setColumn(key)
                      .setDescending(descending)
                      .setNullsFirst(nullsFirst))
              .setCount(bigint(places))
              .setTies(true);
      assertThat(texts(run(leaders, batches, 64 << 20))).isEqualTo(texts(expected));
      assertThat(texts(run(leaders, batches, 200_000)))
          .containsAll(texts(expected).subList(0, Math.min(300, expected.size())));
      assertThat(run(leaders.setTies(false), batches, 64 << 20)).hasSize(9 * places);
    }
  }

  @Test
  void tinyBatchesAreJoinedInTheirOrder() {
    Batch rows = log(Instant.EPOCH, 5, 0, new Random(1));
    List<Batch> batches =
        IntStream.range(0, 300).mapToObj(i -> i % 100 == 50 ? rows : rows.slice(i, i + 2)).toList();
    assertThat(rowsOf(new Coalescing(BatchSource.of(batches), TYPES)))
        .isEqualTo(rowsOf(BatchSource.of(batches)));
    assertThat(new Coalescing(BatchSource.of(batches), TYPES).next().count()).isGreaterThan(2);
  }

  private static List<String> texts(List<List<Object>> rows) {
    return rows.stream().map(Object::toString).sorted().toList();
  }

  private static List<List<Object>> run(Leaders.Builder leaders, List<Batch> batches, long bytes) {
    return rowsOf(
        Pipeline.check(TYPES, List.of(Operators.leaders(leaders)), ExpressionCompiler.STANDARD)
            .open(BatchSource.of(batches), new MemoryBudget(bytes, ""), new Cancellation()));
  }

  private static List<List<Object>> rowsOf(BatchSource source) {
    List<List<Object>> rows = new ArrayList<>();
    for (Batch batch = source.next(); batch != null; batch = source.next()) {
      IntStream.range(0, batch.count()).mapToObj(batch::values).forEach(rows::add);
    }
    return rows;
  }

  /** Times that rise with some jitter, eight partitions, and a few NULLs and rows left out. */
  private static Batch log(Instant start, int stepMillis, int chunk, Random random) {
    Vector[] columns =
        TYPES.stream().map(type -> Vector.of(type, Batch.MAX_ROWS)).toArray(Vector[]::new);
    for (int row = 0; row < Batch.MAX_ROWS; row++) {
      long number = (long) chunk * Batch.MAX_ROWS + row;
      columns[0].set(row, start.plusMillis(number * stepMillis + random.nextInt(2 * stepMillis)));
      columns[1].set(row, random.nextInt(20) == 0 ? null : random.nextInt(8));
      columns[2].set(row, "t" + random.nextInt(90));
      if (chunk % 2 == 0 && random.nextInt(900) == 0) {
        columns[0].setNull(row);
        columns[2].setNull(row);
      }
    }
    columns[0].freeze(Batch.MAX_ROWS);
    int[] chosen = IntStream.range(0, Batch.MAX_ROWS).filter(row -> row % 11 != 3).toArray();
    return Batch.of(columns, 0).select(chosen, chosen.length);
  }
}
