package io.rollcall.internal.executor.expression;

import io.rollcall.internal.executor.rows.Runs;
import io.rollcall.internal.executor.time.Zone;
import io.rollcall.internal.protocol.Bounds;
import io.rollcall.internal.protocol.TextVector;
import io.rollcall.internal.protocol.Vector;
import java.util.Arrays;

/**
 * Runs a function that keeps its value over long stretches of its first argument, as a time's hour
 * does. A log is nearly in order of time, so it is computed once for each run of rows.
 */
final class Stepwise implements Kernel {
  /** Beyond this, one value of a stretch may overflow where another does not. */
  private static final long LARGEST = 1L << 61;

  private static final int FREE_RUNS = 16;
  private static final int LEAST_RUN = 8;

  private final Kernel.RowKernel exact;
  private final Steps steps;

  /** Where the function changes. Its other arguments are constant. */
  interface Steps {
    /** Values of the first argument, that of the row among them, that give one result. */
    Bounds around(Vector[] in, int row);
  }

  private Stepwise(Kernel.RowKernel exact, Steps steps) {
    this.exact = exact;
    this.steps = steps;
  }

  /** Row by row, unless all but the first argument are constant. */
  static Kernel of(CallSite call, Kernel.RowKernel exact, Steps steps) {
    return StrictCall.onlyVariable(call.arguments()) == 0
        ? new Stepwise(exact, steps)
        : Kernel.perRow(exact);
  }

  /** The step of that width in which a value lies. One of them starts at the origin. */
  static Bounds step(long value, long width, long origin) {
    if (width <= 0 || !isSmall(value) || !isSmall(width) || !isSmall(origin)) {
      return new Bounds(value, value);
    }
    long start = value - Math.floorMod(value - origin, width);
    return new Bounds(start, start + width - 1);
  }

  private static boolean isSmall(long value) {
    return value > -LARGEST && value < LARGEST;
  }

  /** Steps of a zone's clocks, which also end where the clocks are changed. */
  static Steps ofTime(long millis, Zone zone) {
    return (in, row) -> {
      long moment = Kernel.longs(in[0])[row];
      Zone.Period period = zone.periodAt(moment);
      Bounds step = step(moment, millis, -1000L * period.offset());
      return new Bounds(
          Math.max(step.min(), period.start()), Math.min(step.max(), period.end() - 1));
    };
  }

  @Override
  public void apply(Vector[] in, int[] rows, int count, Vector out) {
    long[] values = in[0].integers();
    Bounds known = in[0].knownBounds();
    int i = 0;
    for (int runs = 0; values != null && i < count && runs <= FREE_RUNS + i / LEAST_RUN; runs++) {
      exact.apply(in, rows[i], out);
      Bounds same = steps.around(in, rows[i]);
      boolean toTheEnd = known != null && known.min() >= same.min() && known.max() <= same.max();
      int end = toTheEnd ? count : Runs.end(values, rows, i + 1, count, same.min(), same.max());
      repeat(out, rows, i, end);
      i = end;
      if (runs == 0 && end == count && out.isRanked() && !out.isNull(rows[0])) {
        out.setBounds(out.bounds(rows, 1));
      }
    }
    if (i < count) {
      Kernel.eachRow(exact, in, rows, i, count, out);
    }
  }

  /** Gives the first row's result to the others. */
  private static void repeat(Vector out, int[] rows, int first, int end) {
    int row = rows[first];
    long[] integers = out.integers();
    // What lies between the rows is NULL or does not count.
    int to = rows[end - 1] + 1;
    if (!out.isNull(row) && integers != null) {
      Arrays.fill(integers, row, to, integers[row]);
    } else if (!out.isNull(row) && out instanceof TextVector text) {
      Arrays.fill(text.codes(), row, to, text.codes()[row]);
    } else {
      for (int i = first + 1; i < end; i++) {
        out.copy(rows[i], out, row);
      }
    }
  }
}
