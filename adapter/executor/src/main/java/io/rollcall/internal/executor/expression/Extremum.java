package io.rollcall.internal.executor.expression;

import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.Vector;
import java.util.List;

/** LEAST and GREATEST. As in PostgreSQL, they pass over NULLs. */
final class Extremum implements Evaluator {
  private final List<Evaluator> candidates;
  private final int direction;
  private final Output output;

  Extremum(CallSite call, int direction) {
    call.requireAll(call.type());
    candidates = call.arguments();
    this.direction = direction;
    output = call.choices();
  }

  @Override
  public DataType type() {
    return output.vector().type();
  }

  @Override
  public Vector evaluate(Batch batch) {
    Vector out = output.reset(batch.span());
    for (int c = 0; c < candidates.size(); c++) {
      Vector values = candidates.get(c).evaluate(batch);
      for (int i = 0; i < batch.count(); i++) {
        int row = batch.rows()[i];
        if (c == 0
            || out.isNull(row)
            || (!values.isNull(row) && values.compare(row, out, row) * direction > 0)) {
          out.copy(row, values, row);
        }
      }
    }
    return out;
  }
}
