package io.rollcall.internal.executor.expression;

import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.LongVector;
import io.rollcall.internal.protocol.Vector;

/** A compiled expression. */
public interface Evaluator {
  DataType type();

  /** The value at each row of a batch that is not empty. Valid until the next call. */
  Vector evaluate(Batch batch);

  /** Writes the rows where this condition is true, and returns their number. */
  default int select(Batch batch, int[] selected) {
    return selectTrue((LongVector) evaluate(batch), batch, selected);
  }

  /** Writes the rows where a vector is true, and returns their number. */
  static int selectTrue(LongVector truth, Batch batch, int[] selected) {
    long[] values = truth.values();
    int[] rows = batch.rows();
    int count = 0;
    for (int i = 0, n = batch.count(); i < n; i++) {
      int row = rows[i];
      selected[count] = row;
      count += truth.isNull(row) ? 0 : (int) values[row];
    }
    return count;
  }
}
