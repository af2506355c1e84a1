package io.rollcall.internal.executor.expression;

import io.rollcall.internal.executor.rows.Selection;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.Vector;

/** A compiled expression. */
public interface Evaluator {
  DataType type();

  /** The value at each row of a batch that is not empty. Valid until the next call. */
  Vector evaluate(Batch batch);

  /** Writes the rows where this condition is true, and returns their number. */
  default int select(Batch batch, int[] selected) {
    return Selection.selectTrue(evaluate(batch), batch, selected);
  }
}
