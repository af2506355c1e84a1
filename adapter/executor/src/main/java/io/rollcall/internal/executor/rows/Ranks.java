package io.rollcall.internal.executor.rows;

import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.DoubleVector;
import io.rollcall.internal.protocol.Vector;

/** Gives any numeric vector as an array of ranks, so that one loop serves all the types. */
public final class Ranks {
  private long[] scratch = new long[0];

  /** The ranks of the chosen rows of a ranked vector, by row. Valid until the next call. */
  public long[] of(Vector vector, int[] rows, int count) {
    long[] integers = vector.integers();
    if (integers != null) {
      return integers;
    }
    double[] values = ((DoubleVector) vector).values();
    int span = count == 0 ? 0 : rows[count - 1] + 1;
    if (scratch.length < span) {
      scratch = new long[Math.max(span, Math.min(Batch.MAX_ROWS, 2 * span))];
    }
    rank(values, rows, count, scratch);
    return scratch;
  }

  private static void rank(double[] values, int[] rows, int count, long[] ranks) {
    boolean dense = Batch.isDense(rows, count);
    for (int i = 0; i < count; i++) {
      int row = dense ? i : rows[i];
      ranks[row] = DoubleVector.rankOf(values[row]);
    }
  }
}
