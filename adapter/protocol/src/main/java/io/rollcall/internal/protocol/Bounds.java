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
    long min = Long.MAX_VALUE;
    long max = Long.MIN_VALUE;
    long[] integers = vector.integers();
    if (integers != null && !vector.mayHaveNulls()) {
      boolean dense = Batch.isDense(rows, count);
      for (int i = 0; i < count; i++) {
        long value = integers[dense ? i : rows[i]];
        // Branches, which are seldom taken; Math.min would make each row wait for the one before.
        if (value < min) {
          min = value;
        }
        if (value > max) {
          max = value;
        }
      }
    } else {
      for (int i = 0; i < count; i++) {
        if (!vector.isNull(rows[i])) {
          long rank = vector.rank(rows[i]);
          min = Math.min(min, rank);
          max = Math.max(max, rank);
        }
      }
    }
    return min <= max ? new Bounds(min, max) : new Bounds(0, 0);
  }
}
