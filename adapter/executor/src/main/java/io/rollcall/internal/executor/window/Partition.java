package io.rollcall.internal.executor.window;

import io.rollcall.internal.executor.rows.RowOrder;
import io.rollcall.internal.protocol.LongVector;
import io.rollcall.internal.protocol.Vector;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * The rows {@code start} up to {@code end} of a sorted buffer, which share their partition keys.
 */
final class Partition {
  final Vector[] columns;
  final int start;
  final int end;

  private final WindowPlan plan;
  private final RowOrder order;
  private int[] groupStarts = {};

  Partition(WindowPlan plan, RowOrder order, Vector[] columns, int start, int end) {
    this.plan = plan;
    this.order = order;
    this.columns = columns;
    this.start = start;
    this.end = end;
  }

  /** The first row that the order does not tell from this one. */
  int firstPeer(int row) {
    return firstWhere(other -> order.compare(columns, other, columns, row) >= 0);
  }

  int afterLastPeer(int row) {
    return firstWhere(other -> order.compare(columns, other, columns, row) > 0);
  }

  /**
   * The frame's rows, as the start and the end of each of its pieces in turn. Some may be empty.
   */
  int[] frame(WindowPlan.WindowCall call, int row) {
    int from = edge(call, call.start(), row, 0);
    int to = Math.max(from, edge(call, call.end(), row, 1));
    int[] edges =
        switch (call.exclusion()) {
          case NO_OTHER -> new int[] {from, to};
          case CURRENT_ROW -> new int[] {from, row, row + 1, to};
          case GROUP -> new int[] {from, firstPeer(row), afterLastPeer(row), to};
          case TIES -> new int[] {from, firstPeer(row), row, row + 1, afterLastPeer(row), to};
        };
    Arrays.setAll(edges, i -> Math.max(from, Math.min(to, edges[i])));
    return edges;
  }

  /** With {@code past} 1, the edge lies after the bound's row or peers, and with 0 before. */
  private int edge(WindowPlan.WindowCall call, WindowPlan.Bound bound, int row, int past) {
    return switch (bound.extent()) {
      case PARTITION_START -> start;
      case PARTITION_END -> end;
      case CURRENT_ROW ->
          call.unit() == WindowPlan.Unit.ROWS
              ? row + past
              : past == 0 ? firstPeer(row) : afterLastPeer(row);
      case OFFSET -> {
        Vector limit = columns[bound.column()];
        if (call.unit() != WindowPlan.Unit.RANGE) {
          long offset = Math.max(-end - 1L, Math.min(end, ((LongVector) limit).values()[row]));
          yield call.unit() == WindowPlan.Unit.ROWS
              ? (int) Math.max(start, Math.min(end, row + offset + past))
              : groupStart(row, offset + past);
        }
        Vector key = columns[plan.order().get(0).getColumn()];
        yield firstWhere(other -> order.compareByKey(0, key, other, limit, row) >= past);
      }
    };
  }

  /** The first row of the group that lies so many after the row's own. */
  private int groupStart(int row, long groupsLater) {
    if (groupStarts.length == 0) {
      groupStarts = IntStream.iterate(start, first -> first < end, this::afterLastPeer).toArray();
    }
    long group = Arrays.binarySearch(groupStarts, firstPeer(row)) + groupsLater;
    return group >= groupStarts.length ? end : groupStarts[(int) Math.max(0, group)];
  }

  /** The test holds for all rows from some row on. */
  private int firstWhere(IntPredicate test) {
    int low = start;
    int high = end;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (test.test(middle)) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }
}
