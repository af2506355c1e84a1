package io.rollcall.internal.executor.expression;

import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.Vector;

record ColumnReference(int index, DataType type) implements Evaluator {
  @Override
  public Vector evaluate(Batch batch) {
    return batch.column(index);
  }
}
