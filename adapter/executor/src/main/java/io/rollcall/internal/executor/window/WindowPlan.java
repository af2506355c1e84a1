package io.rollcall.internal.executor.window;

import io.rollcall.internal.protocol.wire.AggregateCall;
import io.rollcall.internal.protocol.wire.SortKey;
import java.util.List;
import java.util.stream.Stream;

/** Window functions that share their partitions and order. Numbers are columns of the input. */
public record WindowPlan(List<Integer> partition, List<SortKey> order, List<WindowCall> calls) {
  /** How the input must be sorted. */
  public List<SortKey> sortKeys() {
    return Stream.concat(
            partition.stream().map(column -> SortKey.newBuilder().setColumn(column).build()),
            order.stream())
        .toList();
  }

  /** An aggregate, or a {@link WindowFunction} by its name in lower case, over a frame. */
  public record WindowCall(
      AggregateCall call,
      boolean ignoreNulls,
      Unit unit,
      Bound start,
      Bound end,
      Exclusion exclusion) {}

  /** What a frame's offsets count. A group is a row with its peers. */
  public enum Unit {
    ROWS,
    RANGE,
    GROUPS
  }

  /** What a frame leaves out: the current row, its group, or its group but itself. */
  public enum Exclusion {
    NO_OTHER,
    CURRENT_ROW,
    GROUP,
    TIES
  }

  /**
   * One end of a frame. For an offset, the column holds a signed number of rows or groups from the
   * current one or, with RANGE, the value of the order key at that end.
   */
  public record Bound(Extent extent, int column) {}

  public enum Extent {
    PARTITION_START,
    CURRENT_ROW,
    OFFSET,
    PARTITION_END
  }
}
