package io.rollcall.node.internal.table;

import io.rollcall.internal.executor.Pipeline;
import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.internal.protocol.wire.Fragment;
import io.rollcall.internal.protocol.wire.Operator;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What a fragment will do with a table's rows, so that a costly table can read less. The fragment
 * still runs whole, so a table may ignore any of this.
 *
 * @param conditions over the table's own column positions; a row that fails one is not needed
 * @param distinct whether rows that are equal in the scanned columns need be given only once
 */
public record Demand(List<Expression> conditions, boolean distinct) {
  public static final Demand EVERYTHING = new Demand(List.of(), false);

  /** For a checked fragment, whose scan reads the table's columns at those positions. */
  public static Demand of(Fragment fragment, int[] positions) {
    List<DataType> types = Pipeline.scanTypes(fragment);
    List<Expression> columns =
        IntStream.range(0, positions.length)
            .mapToObj(i -> Expressions.column(positions[i], types.get(i)))
            .toList();
    List<Expression> conditions = new ArrayList<>();
    boolean computed = false;
    for (Operator operator : fragment.getOperatorsList()) {
      // Only through one computing projection: a chain of them could double in size at each step.
      if (operator.hasProject() && !computed) {
        List<Expression> input = columns;
        columns =
            operator.getProject().getExpressionsList().stream()
                .map(each -> over(input, each))
                .toList();
        computed = columns.stream().anyMatch(Expression::hasCall);
      } else if (operator.hasFilter()) {
        conditions.addAll(
            Expressions.conjuncts(over(columns, operator.getFilter().getCondition())));
      } else {
        return new Demand(
            conditions, operator.hasAggregate() && operator.getAggregate().getCallsCount() == 0);
      }
    }
    return new Demand(conditions, false);
  }

  private static Expression over(List<Expression> columns, Expression expression) {
    return Expressions.mapLeaves(
        expression, leaf -> leaf.hasColumn() ? columns.get(leaf.getColumn()) : leaf);
  }
}
