package io.rollcall.internal.executor.aggregate;

import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Vector;

/** SUM and AVG of floating-point numbers. State: the count and the sum. */
final class FloatingSum extends Count {
  private final boolean average;

  FloatingSum(boolean average) {
    super(DataType.DOUBLE);
    this.average = average;
  }

  @Override
  public void add(Vector[] arguments, int[] rows, int count, int[] groups) {

    addSums(doubles(arguments[0]), rows, count, groups);
  }

  @Override
  void addToOneGroup(Vector[] arguments, int[] rows, int count, int[] groups) {
    double[] values = doubles(arguments[0]);
    double sum = doubles(state[1])[groups[rows[0]]];
    for (int i = 0; i < count; i++) {
      sum += values[rows[i]];
    }
    if (Double.isFinite(sum)) {
      doubles(state[1])[groups[rows[0]]] = sum;
    } else {
      // Again, to tell an overflow from an infinite value.
      addSums(values, rows, count, groups);
    }
  }

  @Override
  public void merge(Vector[] partial, int[] rows, int count, int[] groups) {
    super.merge(partial, rows, count, groups);
    addSums(doubles(partial[1]), rows, count, groups);
  }

  private void addSums(double[] values, int[] rows, int count, int[] groups) {
    double[] sums = doubles(state[1]);
    boolean dense = Batch.isDense(rows, count);
    for (int i = 0; i < count; i++) {
      int row = dense ? i : rows[i];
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
    long count = counts()[group];
    if (count == 0) {
      out.setNull(row);
    } else {
      doubles(out)[row] = doubles(state[1])[group] / (average ? (double) count : 1);
    }
  }
}
