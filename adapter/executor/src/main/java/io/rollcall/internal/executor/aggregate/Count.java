package io.rollcall.internal.executor.aggregate;

import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.Vector;

final class Count extends Accumulator {
  Count() {
    super(DataType.BIGINT);
  }

  @Override
  public void add(Vector[] arguments, int[] rows, int count, int[] groups) {
    long[] counts = longs(state[0]);
    for (int i = 0; i < count; i++) {
      counts[groups[rows[i]]]++;
    }
  }

  @Override
  public void merge(Vector[] partial, int[] rows, int count, int[] groups) {
    addCounts(partial[0], rows, count, groups, state[0]);
  }

  @Override
  public void finish(int group, Vector out, int row) {
    out.copy(row, state[0], group);
  }

  static void addCounts(Vector partial, int[] rows, int count, int[] groups, Vector totals) {
    long[] from = longs(partial);
    long[] counts = longs(totals);
    for (int i = 0; i < count; i++) {
      counts[groups[rows[i]]] += from[rows[i]];
    }
  }
}
