package io.rollcall.internal.executor;

import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.TextVector;
import io.rollcall.internal.protocol.Vector;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Batches that change their nature from one to the next, and so lead a run in and out of the fast
 * loops: constant, close, rising or extreme values, with or without NULLs, gaps and known bounds.
 */
final class RandomColumns {
  private static final long[] EXTREME_LONGS = {
    Long.MIN_VALUE, Long.MIN_VALUE + 1, -1, 0, 1, 1L << 32, 1L << 62, Long.MAX_VALUE
  };
  private static final double[] EXTREME_DOUBLES = {
    Double.NEGATIVE_INFINITY,
    -Double.MAX_VALUE,
    -0.0,
    0.0,
    Double.MIN_VALUE,
    Double.POSITIVE_INFINITY,
    Double.NaN,
    Double.longBitsToDouble(-1)
  };

  final List<DataType> types;
  final List<Batch> batches = new ArrayList<>();
  final List<List<Object>> rows = new ArrayList<>();
  private final Random random;
  private long rising;

  private enum Nature {
    CONSTANT,
    FEW,
    CLOSE,
    RISING,
    SCATTERED,
    EXTREME
  }

  RandomColumns(Random random, List<DataType> types) {
    this.random = random;
    this.types = types;
    int natures = 1 + random.nextInt(Nature.values().length);
    for (int b = 1 + random.nextInt(5); b > 0; b--) {
      int size = 1 + random.nextInt(random.nextBoolean() ? 8 : 400);
      Vector[] columns =
          types.stream()
              .map(type -> column(type, Nature.values()[random.nextInt(natures)], size))
              .toArray(Vector[]::new);
      int oneIn = random.nextBoolean() ? 1 : 1 + random.nextInt(6);
      int[] chosen = IntStream.range(0, size).filter(row -> random.nextInt(oneIn) == 0).toArray();
      Batch batch = Batch.of(columns, size).select(chosen, chosen.length);
      batches.add(batch);
      IntStream.range(0, batch.count()).mapToObj(batch::values).forEach(rows::add);
    }
  }

  /** A value that the columns are likely to hold, or to come close to. */
  Object anyValue(DataType type) {
    return value(type, Nature.values()[random.nextInt(Nature.values().length)]);
  }

  private Vector column(DataType type, Nature nature, int size) {
    Vector vector = Vector.of(type, size);
    boolean nulls = random.nextInt(4) == 0;
    Map<Object, Integer> codes = new HashMap<>();
    for (int row = 0; row < size; row++) {
      Object value = value(type, nature);
      if (vector instanceof TextVector text) {
        text.codes()[row] = codes.computeIfAbsent(value, entry -> text.addEntry((String) entry));
      } else {
        vector.set(row, value);
      }
      if (nulls && random.nextInt(3) == 0) {
        vector.setNull(row);
      }
    }
    if (random.nextBoolean()) {
      vector.freeze(size);
    }
    return vector;
  }

  private Object value(DataType type, Nature nature) {
    long number =
        switch (nature) {
          case CONSTANT -> 3;
          case FEW -> random.nextInt(5);
          case CLOSE -> random.nextInt(600) - 300;
          case RISING -> rising++;
          case SCATTERED -> random.nextLong() >> random.nextInt(Long.SIZE);
          case EXTREME -> EXTREME_LONGS[random.nextInt(EXTREME_LONGS.length)];
        };
    boolean extreme = nature == Nature.EXTREME;
    return switch (type.kind()) {
      case INTEGER -> Math.max(Integer.MIN_VALUE, Math.min(Integer.MAX_VALUE, number));
      case DOUBLE ->
          extreme ? EXTREME_DOUBLES[random.nextInt(EXTREME_DOUBLES.length)] : number / 4.0;
      case VARCHAR -> "t" + number;
      case DECIMAL ->
          BigDecimal.valueOf(number, type.scale())
              .multiply(BigDecimal.valueOf(extreme && random.nextBoolean() ? 1000 : 1));
      default -> number;
    };
  }
}
