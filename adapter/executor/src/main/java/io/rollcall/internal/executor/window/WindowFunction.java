package io.rollcall.internal.executor.window;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.LongVector;
import io.rollcall.internal.protocol.Vector;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The window functions that are not aggregates. */
public enum WindowFunction {
  ROW_NUMBER,
  RANK,
  DENSE_RANK,
  PERCENT_RANK,
  CUME_DIST,
  /** Argument: the number of tiles. */
  NTILE,
  /** Arguments: the value, the offset, and the value for a row that has no such neighbour. */
  LAG,
  LEAD,
  FIRST_VALUE,
  LAST_VALUE,
  /** Arguments: the value, and its position in the frame. */
  NTH_VALUE;

  public static Optional<WindowFunction> named(String name) {
    return Arrays.stream(values()).filter(each -> each.name().equalsIgnoreCase(name)).findFirst();
  }

  /** Writes a row's value. The rows of a partition are computed in order, into one vector. */
  void compute(WindowPlan.WindowCall call, Partition partition, int row, Vector out) {
    int size = partition.end - partition.start;
    switch (this) {
      case ROW_NUMBER -> out.set(row, row - partition.start + 1);
      case RANK -> out.set(row, partition.firstPeer(row) - partition.start + 1);
      case DENSE_RANK -> {
        long before = row == partition.start ? 0 : ((LongVector) out).values()[row - 1];
        out.set(row, before + (partition.firstPeer(row) == row ? 1 : 0));
      }
      case PERCENT_RANK ->
          out.set(row, (partition.firstPeer(row) - partition.start) / Math.max(1.0, size - 1));
      case CUME_DIST ->
          out.set(row, (partition.afterLastPeer(row) - partition.start) / (double) size);
      case NTILE ->
          out.set(
              row, tile(row - partition.start, size, positive(argument(call, partition, 0), row)));
      case LAG, LEAD -> neighbour(call, partition, row, out);
      case FIRST_VALUE, LAST_VALUE, NTH_VALUE -> {
        Vector values = argument(call, partition, 0);
        long nth = this == NTH_VALUE ? positive(argument(call, partition, 1), row) : 1;
        int found = nthOf(partition.frame(call, row), nth, call.ignoreNulls() ? values : null);
        if (found < 0) {
          out.setNull(row);
        } else {
          out.copy(row, values, found);
        }
      }
    }
  }

  private void neighbour(WindowPlan.WindowCall call, Partition partition, int row, Vector out) {
    Vector values = argument(call, partition, 0);
    Object offset = argument(call, partition, 1).get(row);
    if (offset == null) {
      out.setNull(row);
      return;
    }
    long steps = Math.max(-Integer.MAX_VALUE, Math.min(Integer.MAX_VALUE, (Long) offset));
    int found =
        walk(call, values, row, this == LAG ? -steps : steps, partition.start, partition.end);
    out.copy(row, found < 0 ? argument(call, partition, 2) : values, found < 0 ? row : found);
  }

  /**
   * A row of the frame, from its end for LAST_VALUE, or -1. Rows where the values are NULL do not
   * count.
   */
  private int nthOf(int[] frame, long nth, @Nullable Vector values) {
    boolean backwards = this == LAST_VALUE;
    long left = nth;
    for (int i = 0; i < frame.length; i += 2) {
      int piece = backwards ? frame.length - 2 - i : i;
      int size = frame[piece + 1] - frame[piece];
      int passed = values == null ? (int) Math.min(size, left - 1) : 0;
      for (left -= passed; passed < size; passed++) {
        int row = backwards ? frame[piece + 1] - 1 - passed : frame[piece] + passed;
        if ((values == null || !values.isNull(row)) && --left == 0) {
          return row;
        }
      }
    }
    return -1;
  }

  /** The row that many steps from another, or -1 if that leaves the range. */
  private static int walk(
      WindowPlan.WindowCall call, Vector values, int from, long steps, int start, int end) {
    if (!call.ignoreNulls()) {
      return steps >= (long) start - from && steps < (long) end - from ? (int) (from + steps) : -1;
    }
    int at = from;
    for (long left = Math.abs(steps); left > 0; left -= values.isNull(at) ? 0 : 1) {
      at += Long.signum(steps);
      if (at < start || at >= end) {
        return -1;
      }
    }
    return at;
  }

  /** The first tiles are one row larger, where the rows do not divide evenly. */
  private static long tile(int position, int size, long tiles) {
    long small = size / tiles;
    long inLargeTiles = (size % tiles) * (small + 1);
    return 1
        + (position < inLargeTiles
            ? position / (small + 1)
            : size % tiles + (position - inLargeTiles) / small);
  }

  private long positive(Vector column, int row) {
    if (column.get(row) instanceof Long number && number > 0) {
      return number;
    }
    throw ErrorCode.INVALID_ARGUMENT.error(
        "%s needs a number above 0, not %s.", this, column.get(row));
  }

  private static Vector argument(WindowPlan.WindowCall call, Partition partition, int index) {
    return partition.columns[call.call().getInputs(index)];
  }
}
