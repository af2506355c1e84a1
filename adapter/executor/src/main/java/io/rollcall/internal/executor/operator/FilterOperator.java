package io.rollcall.internal.executor.operator;

import io.rollcall.internal.executor.expression.Evaluator;
import io.rollcall.internal.executor.rows.Selection;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BatchSource;
import org.jspecify.annotations.Nullable;

public final class FilterOperator implements BatchSource {
  private final BatchSource input;
  private final Evaluator condition;
  private final Selection selection = new Selection();

  public FilterOperator(BatchSource input, Evaluator condition) {
    this.input = input;
    this.condition = condition;
  }

  @Override
  public @Nullable Batch next() {
    for (Batch batch = input.next(); batch != null; batch = input.next()) {
      int[] selected = selection.array(batch.count());
      int count = condition.select(batch, selected);
      if (count > 0) {
        return batch.select(selected, count);
      }
    }
    return null;
  }

  @Override
  public void close() {
    input.close();
  }
}
