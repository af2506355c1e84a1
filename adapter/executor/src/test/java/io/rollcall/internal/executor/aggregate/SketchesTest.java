package io.rollcall.internal.executor.aggregate;

import static io.rollcall.internal.protocol.DataType.BIGINT;
import static io.rollcall.internal.protocol.DataType.DOUBLE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.protocol.Vector;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleSupplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class SketchesTest {
  private static final int[] ZERO = {0};

  /** Spreads the rows over that many nodes, and merges their states. */
  private static Object aggregate(
      AggregateFunction function, DataType type, List<?> values, int nodes, double... fraction) {
    List<DataType> types = fraction.length == 0 ? List.of(type) : List.of(type, DOUBLE);
    DataType result = fraction.length == 0 ? BIGINT : DOUBLE;
    Vector[] row = types.stream().map(each -> Vector.of(each, 1)).toArray(Vector[]::new);
    Arrays.stream(fraction).forEach(given -> row[1].set(0, given));
    Accumulator total = function.create(types, result);
    total.ensureGroups(1);
    for (int node = 0; node < nodes; node++) {
      Accumulator partial = function.create(types, result);
      partial.ensureGroups(1);
      for (int i = node; i < values.size(); i += nodes) {
        row[0].set(0, values.get(i));
        partial.add(row, ZERO, 1, ZERO);
      }
      total.merge(partial.state(), ZERO, 1, ZERO);
    }
    Vector out = Vector.of(result, 1);
    total.finish(0, out, 0);
    return out.get(0);
  }

  private static Double percentile(List<Double> values, double fraction, int nodes) {
    return (Double) aggregate(AggregateFunction.APPROX_PERCENTILE, DOUBLE, values, nodes, fraction);
  }

  private static long distinct(DataType type, List<?> values, int nodes) {
    return (Long) aggregate(AggregateFunction.APPROX_COUNT_DISTINCT, type, values, nodes);
  }

  @Test
  void aPercentileIsWithinOnePercentWhereverTheRowsAre() {
    Random random = new Random(6);
    List<DoubleSupplier> distributions =
        List.of(
            () -> Math.exp(3 * random.nextGaussian()),
            () -> random.nextGaussian() * 1e6,
            () -> random.nextInt(5) - 2,
            () -> random.nextInt(100) == 0 ? 9000 + random.nextDouble() : random.nextDouble(),
            () -> Math.scalb(random.nextDouble() - 0.5, random.nextInt(2000) - 1000));
    for (DoubleSupplier distribution : distributions) {
      for (int size : new int[] {1, 256, 257, 1000, 20_000}) {
        List<Double> values = DoubleStream.generate(distribution).limit(size).boxed().toList();
        List<Double> sorted = values.stream().sorted().toList();
        for (int permille : new int[] {0, 1, 70, 500, 990, 999, 1000}) {
          double exact = sorted.get(Math.max(0, (permille * size + 999) / 1000 - 1));
          double error = size <= 256 || permille % 1000 == 0 ? 0 : Math.abs(exact) * 0.010001;
          assertThat(percentile(values, permille / 1000.0, 1))
              .isCloseTo(exact, within(error))
              .isEqualTo(percentile(values, permille / 1000.0, 7));
        }
      }
    }
  }

  @Test
  void infinitiesAndNanKeepTheirPlaceInTheOrder() {
    double[] five = {
      Double.NEGATIVE_INFINITY, 5, Double.MAX_VALUE, Double.POSITIVE_INFINITY, Double.NaN
    };
    for (int size : new int[] {5, 5000}) {
      List<Double> values = IntStream.range(0, size).mapToObj(i -> five[i % 5]).toList();
      assertThat(percentile(values, 0.2, 3)).isEqualTo(Double.NEGATIVE_INFINITY);
      assertThat(percentile(values, 0.3, 3)).isCloseTo(5, within(0.05));
      assertThat(percentile(values, 0.6, 3)).isEqualTo(Double.MAX_VALUE);
      assertThat(percentile(values, 0.8, 3)).isEqualTo(Double.POSITIVE_INFINITY);
      assertThat(percentile(values, 0.81, 3)).isNaN();
    }
    assertThat(percentile(List.of(), 0.5, 3)).isNull();
    assertThatThrownBy(() -> percentile(List.of(1.0), 99, 1)).hasMessageContaining("from 0 to 1");
  }

  @Test
  void aDistinctCountHasAStandardErrorBelowOnePercent() {
    Random random = new Random(6);
    for (int size : new int[] {513, 5000, 100_000}) {
      double squares = 0;
      int trials = 40;
      for (int trial = 0; trial < trials; trial++) {
        long first = random.nextInt();
        List<Long> values = LongStream.range(first, first + size).boxed().toList();
        double error = (double) distinct(BIGINT, values, 3) / size - 1;
        assertThat(error).isBetween(-0.03, 0.03);
        squares += error * error;
      }
      assertThat(Math.sqrt(squares / trials)).isLessThan(0.01);
    }
  }

  @Test
  void fewDistinctValuesAreCountedExactlyAndManyAlikeWhereverTheyAre() {
    for (int size : new int[] {0, 1, 512, 513, 3000}) {
      List<String> values = IntStream.range(0, 3 * size).mapToObj(i -> "é" + i / 3).toList();
      assertThat(distinct(DataType.VARCHAR, values, 1))
          .isCloseTo(size, within(size <= 512 ? 0 : size * 3L / 100))
          .isEqualTo(distinct(DataType.VARCHAR, values, 8));
    }
    assertThat(distinct(DOUBLE, List.of(0.0, -0.0, Double.NaN, 0.0 / 0.0), 2)).isEqualTo(2);
    List<BigDecimal> decimals = List.of(BigDecimal.ONE, new BigDecimal("1.0"), BigDecimal.TEN);
    assertThat(distinct(DataType.decimal(38, 9), decimals, 2)).isEqualTo(2);
    assertThat(distinct(DataType.VARBINARY, List.of(new byte[1], new byte[1], new byte[2]), 2))
        .isEqualTo(2);
  }

  @Test
  void memoryIsCountedAndGrowsWithTheValues() {
    Accumulator counts = AggregateFunction.APPROX_COUNT_DISTINCT.create(List.of(BIGINT), BIGINT);
    counts.ensureGroups(100);
    long empty = counts.bytes();
    Vector[] row = {Vector.of(BIGINT, 1)};
    for (long i = 0; i < 100_000; i++) {
      row[0].set(0, i);
      counts.add(row, ZERO, 1, new int[] {(int) (i % 100)});
    }
    assertThat(empty).isLessThan(100 * 100);
    assertThat(counts.bytes() - empty).isEqualTo(100 * 8192);
  }

  @Test
  void aMalformedStateIsRefused() {
    Random random = new Random(6);
    Vector[] state = {Vector.of(DataType.VARBINARY, 1)};
    for (int i = 0; i < 200; i++) {
      byte[] bytes = new byte[2 + 8 * random.nextInt(20)];
      random.nextBytes(bytes);
      bytes[0] = (byte) (i % 3);
      state[0].set(0, bytes);
      Accumulator counts = AggregateFunction.APPROX_COUNT_DISTINCT.create(List.of(BIGINT), BIGINT);
      counts.ensureGroups(1);
      assertThatThrownBy(() -> counts.merge(state, ZERO, 1, ZERO))
          .isInstanceOf(RollcallException.class);
    }
  }
}
