package io.rollcall.internal.executor.aggregate;

import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.Vector;
import java.util.function.LongBinaryOperator;

/** The bitwise aggregates. State: the result so far, or NULL. */
final class Bitwise extends Accumulator {
  private final LongBinaryOperator operator;

  Bitwise(DataType type, LongBinaryOperator operator) {
    super(type);
    this.operator = operator;
  }

  @Override
  void start(int group) {
    state[0].setNull(group);
  }

  @Override
  public void add(Vector[] arguments, int[] rows, int count, int[] groups) {
    long[] results = longs(state[0]);
    for (int i = 0; i < count; i++) {
      int group = groups[rows[i]];
      long value = longs(arguments[0])[rows[i]];
      results[group] = state[0].isNull(group) ? value : operator.applyAsLong(results[group], value);
      state[0].clearNull(group);
    }
  }

  @Override
  public void merge(Vector[] partial, int[] rows, int count, int[] groups) {
    add(partial, rows, count, groups);
  }

  @Override
  public void finish(int group, Vector out, int row) {
    out.copy(row, state[0], group);
  }
}
