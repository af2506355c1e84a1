package io.rollcall.internal.sql.translate;

import io.rollcall.internal.executor.expression.CallSite;
import io.rollcall.internal.executor.expression.Evaluator;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.LongVector;
import io.rollcall.internal.protocol.Vector;

/** Its first argument, unless its second says that a subquery gave several rows. */
record OnlyValue(CallSite call) implements Evaluator {
  @Override
  public DataType type() {
    return call.type();
  }

  @Override
  public Vector evaluate(Batch batch) {
    long[] counts = ((LongVector) call.arguments().get(1).evaluate(batch)).values();
    for (int i = 0; i < batch.count(); i++) {
      if (counts[batch.rows()[i]] > 1) {
        throw ErrorCode.CARDINALITY.error(
            "A subquery that stands for one value gave several rows.");
      }
    }
    return call.arguments().get(0).evaluate(batch);
  }
}
