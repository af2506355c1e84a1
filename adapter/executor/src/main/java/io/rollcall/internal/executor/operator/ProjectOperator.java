package io.rollcall.internal.executor.operator;

import io.rollcall.internal.executor.expression.Evaluator;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.Vector;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

public record ProjectOperator(BatchSource input, List<Evaluator> expressions)
    implements BatchSource {
  @Override
  public @Nullable Batch next() {
    Batch batch = input.next();
    if (batch == null) {
      return null;
    }
    Vector[] columns = new Vector[expressions.size()];
    Arrays.setAll(columns, c -> expressions.get(c).evaluate(batch));
    return batch.withColumns(columns);
  }

  @Override
  public void close() {
    input.close();
  }
}
