package io.rollcall.internal.executor.aggregate;

import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.Vector;
import java.util.stream.Stream;

/**
 * COUNT, and the base of the aggregates whose state starts with a count. {@link RunningCall} does
 * the counting, so that several calls can share one pass over the rows.
 */
class Count extends Accumulator {
  Count(DataType... furtherState) {
    super(
        Stream.concat(Stream.of(DataType.BIGINT), Stream.of(furtherState))
            .toArray(DataType[]::new));
  }

  /** Also counts the rows whose arguments are NULL. */
  static Count ofRows() {
    return new Count() {
      @Override
      public int nullSkippingArguments() {
        return 0;
      }
    };
  }

  final long[] counts() {
    return longs(state[0]);
  }

  @Override
  public void add(Vector[] arguments, int[] rows, int count, int[] groups) {}

  @Override
  public void merge(Vector[] partial, int[] rows, int count, int[] groups) {
    long[] from = longs(partial[0]);
    long[] counts = counts();
    for (int i = 0; i < count; i++) {
      counts[groups[rows[i]]] += from[rows[i]];
    }
  }

  @Override
  public void finish(int group, Vector out, int row) {
    out.copy(row, state[0], group);
  }
}
