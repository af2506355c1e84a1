package io.rollcall.internal.protocol;

/**
 * Limits, both inclusive, to the {@linkplain Vector#rank ranks} of some values. They need not be
 * tight, and say nothing of NULLs.
 */
public record Bounds(long min, long max) {
  /** Whether they hold at most that many different ranks. */
  public boolean spansAtMost(long ranks) {
    return max - min >= 0 && max - min < ranks;
  }

  /** Measures the chosen rows, which ascend, of a ranked vector. */
  static Bounds measure(Vector vector, int[] rows, int count) {
    long[] integers = vector.integers();
    Bounds bounds;
    if (vector.mayHaveNulls()) {
      bounds = ofRanks(vector, rows, count);
    } else if (integers != null) {
      bounds = ofIntegers(integers, rows, count);
    } else {
      bounds = ofDoubles(((DoubleVector) vector).values(), rows, count);
    }
    return bounds.min <= bounds.max ? bounds : new Bounds(0, 0);
  }

  static Bounds ofIntegers(long[] values, int[] rows, int count) {
    long min = Long.MAX_VALUE;
    long max = Long.MIN_VALUE;
    boolean dense = Batch.isDense(rows, count);
    for (int i = 0; i < count; i++) {
      int row = dense ? i : rows[i];
      min = Math.min(min, values[row]);
      max = Math.max(max, values[row]);
    }
    return new Bounds(min, max);
  }

  private static Bounds ofDoubles(double[] values, int[] rows, int count) {
    long min = Long.MAX_VALUE;
    long max = Long.MIN_VALUE;
    for (int i = 0; i < count; i++) {
      long rank = DoubleVector.rankOf(values[rows[i]]);
      min = Math.min(min, rank);
      max = Math.max(max, rank);
    }
    return new Bounds(min, max);
  }

  private static Bounds ofRanks(Vector vector, int[] rows, int count) {
    long min = Long.MAX_VALUE;
    long max = Long.MIN_VALUE;
    for (int i = 0; i < count; i++) {
      if (!vector.isNull(rows[i])) {
        long rank = vector.rank(rows[i]);
        min = Math.min(min, rank);
        max = Math.max(max, rank);
      }
    }
    return new Bounds(min, max);
  }
}
