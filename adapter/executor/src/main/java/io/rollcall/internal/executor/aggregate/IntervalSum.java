package io.rollcall.internal.executor.aggregate;

import static io.rollcall.internal.protocol.DataType.BIGINT;

import io.rollcall.internal.executor.time.Intervals;
import io.rollcall.internal.protocol.Interval;
import io.rollcall.internal.protocol.TextVector;
import io.rollcall.internal.protocol.Vector;

/**
 * SUM and AVG of intervals. State: the count, and the sums of the months, days and milliseconds.
 */
final class IntervalSum extends Count {
  private final boolean average;

  IntervalSum(boolean average) {
    super(BIGINT, BIGINT, BIGINT);
    this.average = average;
  }

  @Override
  public void add(Vector[] arguments, int[] rows, int count, int[] groups) {
    for (int i = 0; i < count; i++) {
      Interval value = Interval.ofPrinted(((TextVector) arguments[0]).text(rows[i]));
      add(groups[rows[i]], value.months(), value.days(), value.millis());
    }
  }

  @Override
  public void merge(Vector[] partial, int[] rows, int count, int[] groups) {
    super.merge(partial, rows, count, groups);
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      add(groups[row], longs(partial[1])[row], longs(partial[2])[row], longs(partial[3])[row]);
    }
  }

  private void add(int group, long months, long days, long millis) {
    longs(state[1])[group] += months;
    longs(state[2])[group] += days;
    try {
      longs(state[3])[group] = Math.addExact(longs(state[3])[group], millis);
    } catch (ArithmeticException e) {
      throw Interval.outOfRange().causedBy(e);
    }
  }

  @Override
  public void finish(int group, Vector out, int row) {
    double count = (double) counts()[group];
    if (count == 0) {
      out.setNull(row);
      return;
    }
    Interval sum =
        Interval.of(longs(state[1])[group], longs(state[2])[group], longs(state[3])[group]);
    out.set(row, (average ? Intervals.scale(sum, part -> part / count) : sum).toString());
  }
}
