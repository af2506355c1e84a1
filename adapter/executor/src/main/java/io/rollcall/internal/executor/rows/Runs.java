package io.rollcall.internal.executor.rows;

import io.rollcall.internal.protocol.Batch;

/** Finds neighbouring rows with values that are alike, as the times of a log are. */
public final class Runs {
  private Runs() {}

  /** The first position from there whose value lies outside the limits, or else the count. */
  public static int end(long[] values, int[] rows, int from, int count, long min, long max) {
    boolean dense = Batch.isDense(rows, count);
    for (int i = from; i < count; i++) {
      long value = values[dense ? i : rows[i]];
      if (value < min || value > max) {
        return i;
      }
    }
    return count;
  }
}
