package io.rollcall.internal.executor.window;

import io.rollcall.internal.executor.rows.RowOrder;
import io.rollcall.internal.protocol.LongVector;
import io.rollcall.internal.protocol.Vector;
import java.util.function.IntPredicate;

/**
 * The rows {@code start} up to {@code end} of a sorted buffer, which share their partition keys.
 */
final class Partition {
  final Vector[] columns;
  final int start;
  final int end;

  private final WindowPlan plan;
  private final RowOrder order;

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

  int frameStart(WindowPlan.WindowCall call, int row) {
    return edge(call, call.start(), row, 0);
  }

  /** The row after the frame's last; never before the frame's start. */
  int frameEnd(WindowPlan.WindowCall call, int row) {
    return Math.max(frameStart(call, row), edge(call, call.end(), row, 1));
  }

  /** With {@code past} 1, the edge lies after the bound's row or peers, and with 0 before. */
  private int edge(WindowPlan.WindowCall call, WindowPlan.Bound bound, int row, int past) {
    return switch (bound.extent()) {
      case PARTITION_START -> start;
      case PARTITION_END -> end;
      case CURRENT_ROW ->
          call.rows() ? row + past : past == 0 ? firstPeer(row) : afterLastPeer(row);
      case OFFSET -> {
        Vector limit = columns[bound.column()];
        if (call.rows()) {
          long offset = Math.max(-end - 1L, Math.min(end, ((LongVector) limit).values()[row]));
          yield (int) Math.max(start, Math.min(end, row + offset + past));
        }
        Vector key = columns[plan.order().get(0).getColumn()];
        yield firstWhere(other -> order.compareByKey(0, key, other, limit, row) >= past);
      }
    };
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
