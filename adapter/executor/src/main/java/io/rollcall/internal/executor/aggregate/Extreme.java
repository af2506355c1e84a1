package io.rollcall.internal.executor.aggregate;

import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.TextVector;
import io.rollcall.internal.protocol.Vector;
import java.util.List;

/**
 * MIN and MAX, and so BOOL_AND and BOOL_OR. State: the best value so far, or NULL. With a second
 * argument it is ARG_MIN or ARG_MAX, and also keeps that one from the best row.
 */
final class Extreme extends Accumulator {
  private final int direction;

  Extreme(List<DataType> arguments, boolean greatest) {
    super(arguments.toArray(DataType[]::new));
    direction = greatest ? 1 : -1;
  }

  @Override
  public int nullSkippingArguments() {
    return 1;
  }

  @Override
  void start(int group) {
    for (Vector column : state) {
      column.setNull(group);
    }
  }

  @Override
  public void add(Vector[] arguments, int[] rows, int count, int[] groups) {
    Vector values = arguments[0];
    Vector best = state[0];
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      int group = groups[row];
      if (best.isNull(group) || values.compare(row, best, group) * direction > 0) {
        for (int c = 0; c < state.length; c++) {
          replace(state[c], group, arguments[c], row);
        }
      }
    }
  }

  /** Gives each group one dictionary entry, lest rising text leave every loser behind. */
  private static void replace(Vector kept, int group, Vector source, int row) {
    if (kept instanceof TextVector text && !source.isNull(row)) {
      while (text.entryCount() <= group) {
        text.addEntry("");
      }
      text.replaceEntry(group, ((TextVector) source).text(row));
      text.codes()[group] = group;
      text.clearNull(group);
    } else {
      kept.copy(group, source, row);
    }
  }

  @Override
  public void merge(Vector[] partial, int[] rows, int count, int[] groups) {
    add(partial, rows, count, groups);
  }

  @Override
  public void finish(int group, Vector out, int row) {
    out.copy(row, state[state.length - 1], group);
  }
}
