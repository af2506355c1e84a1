package io.rollcall.internal.executor.aggregate;

import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Vector;

/**
 * Variance and standard deviation. State: the count, the mean and the sum of squared deviations. A
 * sum of squares would lose the variance of 1e9 + 1, 1e9 + 2 and 1e9 + 3 altogether.
 */
final class Variance extends Accumulator {
  private final boolean sample;
  private final boolean root;

  Variance(boolean sample, boolean root) {
    super(DataType.BIGINT, DataType.DOUBLE, DataType.DOUBLE);
    this.sample = sample;
    this.root = root;
  }

  @Override
  public void add(Vector[] arguments, int[] rows, int count, int[] groups) {
    double[] values = doubles(arguments[0]);
    for (int i = 0; i < count; i++) {
      double value = values[rows[i]];
      combine(groups[rows[i]], 1, value, Double.isFinite(value) ? 0 : Double.NaN);
    }
  }

  @Override
  public void merge(Vector[] partial, int[] rows, int count, int[] groups) {
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      combine(
          groups[row], longs(partial[0])[row], doubles(partial[1])[row], doubles(partial[2])[row]);
    }
  }

  private void combine(int group, long count, double mean, double squares) {
    if (count == 0) {
      return;
    }
    long before = longs(state[0])[group];
    double delta = mean - doubles(state[1])[group];
    double share = (double) count / (double) (before + count);
    longs(state[0])[group] = before + count;
    doubles(state[1])[group] += delta * share;
    doubles(state[2])[group] +=
        before == 0 ? squares : squares + delta * delta * (double) before * share;
  }

  @Override
  public void finish(int group, Vector out, int row) {
    long degreesOfFreedom = longs(state[0])[group] - (sample ? 1 : 0);
    if (degreesOfFreedom <= 0) {
      out.setNull(row);
      return;
    }
    double variance = doubles(state[2])[group] / (double) degreesOfFreedom;
    if (Double.isInfinite(variance)) {
      throw ErrorCode.OUT_OF_RANGE.error("A variance is out of range for DOUBLE.");
    }
    doubles(out)[row] = root ? Math.sqrt(variance) : variance;
  }
}
