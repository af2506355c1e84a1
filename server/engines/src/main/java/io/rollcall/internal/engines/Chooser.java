package io.rollcall.internal.engines;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.executor.expression.Evaluator;
import io.rollcall.internal.executor.expression.ExpressionCompiler;
import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.executor.memory.Workspace;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.wire.Expression;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** Applies a read's conditions to things that are not rows yet, such as nodes or tables' names. */
public final class Chooser {
  private Chooser() {}

  /** The candidates whose values, of those types, meet all the conditions. */
  public static <T> List<T> meeting(
      List<Expression> conditions,
      List<DataType> types,
      List<T> candidates,
      Function<T, List<?>> values,
      Execution execution) {
    if (conditions.isEmpty() || candidates.isEmpty()) {
      return candidates;
    }
    List<T> chosen = new ArrayList<>();
    try (Workspace workspace = new Workspace(execution.budget(), execution.cancellation()::check)) {
      Evaluator condition =
          ExpressionCompiler.STANDARD
              .within(workspace)
              .condition(Expressions.and(conditions), types);
      for (List<T> some : Lists.partition(candidates, Batch.MAX_ROWS)) {
        Batch batch =
            requireNonNull(BatchSource.ofRows(types, some.stream().map(values).toList()).next());
        int[] selected = new int[batch.count()];
        Arrays.stream(selected, 0, condition.select(batch, selected))
            .forEach(row -> chosen.add(some.get(row)));
      }
    }
    return chosen;
  }
}
