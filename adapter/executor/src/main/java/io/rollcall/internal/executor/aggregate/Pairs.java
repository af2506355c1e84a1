package io.rollcall.internal.executor.aggregate;

import static io.rollcall.internal.protocol.DataType.BIGINT;
import static io.rollcall.internal.protocol.DataType.DOUBLE;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Vector;
import org.jspecify.annotations.Nullable;

/**
 * Correlation, covariance and regression. State: the columns of {@link Sums}. They hold deviations
 * from the means, because plain squares of seconds since 1970 would drown a slope in rounding.
 */
final class Pairs extends Accumulator {
  private final Statistic statistic;

  interface Statistic {
    @Nullable Double of(Sums sums);
  }

  /** The last three are sums of the products of deviations. */
  record Sums(double count, double meanX, double meanY, double xx, double yy, double xy) {
    @Nullable Double correlation() {
      return xx == 0 || yy == 0 ? null : xy / Math.sqrt(xx * yy);
    }

    @Nullable Double sampleCovariance() {
      return count < 2 ? null : xy / (count - 1);
    }

    @Nullable Double slope() {
      return xx == 0 ? null : xy / xx;
    }

    @Nullable Double intercept() {
      return xx == 0 ? null : meanY - meanX * xy / xx;
    }

    @Nullable Double determination() {
      return xx == 0 ? null : yy == 0 ? 1 : xy * xy / (xx * yy);
    }
  }

  Pairs(Statistic statistic) {
    super(BIGINT, DOUBLE, DOUBLE, DOUBLE, DOUBLE, DOUBLE);
    this.statistic = statistic;
  }

  @Override
  public void add(Vector[] arguments, int[] rows, int count, int[] groups) {
    for (int i = 0; i < count; i++) {
      double y = doubles(arguments[0])[rows[i]];
      double x = doubles(arguments[1])[rows[i]];
      // Zero, or NaN for a value that is not finite.
      combine(groups[rows[i]], new Sums(1, x, y, 0 * x * x, 0 * y * y, 0 * x * y));
    }
  }

  @Override
  public void merge(Vector[] partial, int[] rows, int count, int[] groups) {
    for (int i = 0; i < count; i++) {
      combine(groups[rows[i]], sumsAt(partial, rows[i]));
    }
  }

  private static Sums sumsAt(Vector[] columns, int row) {
    return new Sums(
        (double) longs(columns[0])[row],
        doubles(columns[1])[row],
        doubles(columns[2])[row],
        doubles(columns[3])[row],
        doubles(columns[4])[row],
        doubles(columns[5])[row]);
  }

  private void combine(int group, Sums more) {
    if (more.count == 0) {
      return;
    }
    Sums before = sumsAt(state, group);
    double share = more.count / (before.count + more.count);
    double dx = more.meanX - before.meanX;
    double dy = more.meanY - before.meanY;
    double weight = before.count * share;
    longs(state[0])[group] += (long) more.count;
    doubles(state[1])[group] = mean(before.meanX, more.meanX, share);
    doubles(state[2])[group] = mean(before.meanY, more.meanY, share);
    doubles(state[3])[group] += more.xx + weight * dx * dx;
    doubles(state[4])[group] += more.yy + weight * dy * dy;
    doubles(state[5])[group] += more.xy + weight * dx * dy;
  }

  private static double mean(double before, double more, double share) {
    return Double.isFinite(before) ? before + (more - before) * share : before + more;
  }

  @Override
  public void finish(int group, Vector out, int row) {
    Sums sums = sumsAt(state, group);
    if (Double.isInfinite(sums.xx) || Double.isInfinite(sums.yy)) {
      throw ErrorCode.OUT_OF_RANGE.error("A sum of squares is out of range for DOUBLE.");
    }
    out.set(row, sums.count == 0 ? null : statistic.of(sums));
  }
}
