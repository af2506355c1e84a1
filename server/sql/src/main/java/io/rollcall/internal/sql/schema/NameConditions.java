package io.rollcall.internal.sql.schema;

import io.rollcall.internal.executor.expression.Evaluator;
import io.rollcall.internal.executor.expression.ExpressionCompiler;
import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.Vector;
import io.rollcall.internal.protocol.wire.Expression;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A statement's conditions on a catalog's, a schema's and a table's name: columns 0, 1 and 2. */
record NameConditions(List<Expression> conditions) {
  /** The one value that the conditions leave for a column, in some case, or null for any. */
  @Nullable String only(int column) {
    for (Expression condition : conditions) {
      List<Expression> sides = condition.getCall().getArgumentsList();
      if (condition.getCall().getFunction().equals("eq")) {
        for (int side = 0; side < 2; side++) {
          Expression other = sides.get(1 - side);
          if (isColumn(sides.get(side), column)
              && !Expressions.anyPart(other, Expression::hasColumn)
              && ExpressionCompiler.STANDARD.constant(other) instanceof String value) {
            return value;
          }
        }
      }
    }
    return null;
  }

  private static boolean isColumn(Expression expression, int column) {
    return expression.hasColumn() && expression.getColumn() == column;
  }

  /** The items that meet all the conditions that need no more than their first so many names. */
  <T> List<T> select(List<T> items, int width, Function<T, List<String>> names) {
    List<Expression> usable =
        conditions.stream()
            .filter(
                each ->
                    !Expressions.anyPart(
                        each, part -> part.hasColumn() && part.getColumn() >= width))
            .toList();
    if (usable.isEmpty()) {
      return items;
    }
    List<DataType> types = Collections.nCopies(width, DataType.VARCHAR);
    Evaluator condition = ExpressionCompiler.STANDARD.compile(Expressions.and(usable), types);
    BatchSource batches = BatchSource.ofRows(types, items.stream().map(names).toList());
    List<T> selected = new ArrayList<>();
    int start = 0;
    for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
      Vector verdicts = condition.evaluate(batch);
      for (int row = 0; row < batch.count(); row++) {
        if (Boolean.TRUE.equals(verdicts.get(row))) {
          selected.add(items.get(start + row));
        }
      }
      start += batch.count();
    }
    return selected;
  }
}
