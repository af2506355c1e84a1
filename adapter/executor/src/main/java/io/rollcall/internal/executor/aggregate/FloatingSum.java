package io.rollcall.internal.executor.aggregate;

import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Vector;

/** SUM and AVG of floating-point numbers. State: the count and the sum. */
final class FloatingSum extends Accumulator {
  private final boolean average;

  FloatingSum(boolean average) {
    super(DataType.BIGINT, DataType.DOUBLE);
    this.average = average;
  }

  @Override
  public void add(Vector[] arguments, int[] rows, int count, int[] groups) {
    long[] counts = longs(state[0]);
    for (int i = 0; i < count; i++) {
      counts[groups[rows[i]]]++;
    }
    addSums(doubles(arguments[0]), rows, count, groups);
  }

  @Override
  public void merge(Vector[] partial, int[] rows, int count, int[] groups) {
    Count.addCounts(partial[0], rows, count, groups, state[0]);
    addSums(doubles(partial[1]), rows, count, groups);
  }

  private void addSums(double[] values, int[] rows, int count, int[] groups) {
    double[] sums = doubles(state[1]);
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      double before = sums[groups[row]];
      double after = before + values[row];
      if (Math.abs(after) > Double.MAX_VALUE
          && Double.isFinite(before)
          && Double.isFinite(values[row])) {
        throw ErrorCode.OUT_OF_RANGE.error("A sum is out of range for DOUBLE.");
      }
      sums[groups[row]] = after;
    }
  }

  @Override
  public void finish(int group, Vector out, int row) {
    long count = longs(state[0])[group];
    if (count == 0) {
      out.setNull(row);
    } else {
      doubles(out)[row] = doubles(state[1])[group] / (average ? (double) count : 1);
    }
  }
}
