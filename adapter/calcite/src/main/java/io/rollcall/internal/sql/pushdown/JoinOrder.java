package io.rollcall.internal.sql.pushdown;

import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.executor.operator.JoinType;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.internal.sql.plan.PlanNode;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * Orders a run of inner joins: from the largest input, always on to the smallest that an equality
 * ties to those so far. So {@code FROM a, b, c} makes no cross product that its conditions spare.
 */
final class JoinOrder {
  private final List<PlanNode> inputs = new ArrayList<>();
  private final List<Integer> firstColumns = new ArrayList<>();
  private final List<Expression> conditions = new ArrayList<>();
  private int width;

  /** Adds an input, and returns its columns as numbered among those of all inputs. */
  List<Expression> add(PlanNode input) {
    int first = width;
    inputs.add(input);
    firstColumns.add(first);
    width += input.shape().width();
    return Expressions.columns(input.shape().types()).stream()
        .map(each -> Columns.renumber(each, column -> column + first))
        .toList();
  }

  void require(Expression condition) {
    conditions.addAll(Expressions.conjuncts(condition));
  }

  PlanNode plan(List<Expression> output, PushDown pushDown) {
    List<Integer> remaining = new ArrayList<>(SplitAggregate.leading(inputs.size()));
    Comparator<Integer> bySize =
        Comparator.comparingDouble(input -> inputs.get(input).shape().rows());
    int[] position = new int[width];
    BitSet joined = new BitSet();
    Integer first = Collections.max(remaining, bySize);
    remaining.remove(first);
    place(first, joined, position);
    PlanNode node = inputs.get(first);
    while (!remaining.isEmpty()) {
      Integer next =
          Collections.min(
              remaining,
              Comparator.<Integer, Boolean>comparing(input -> !isTied(input, joined))
                  .thenComparing(bySize));
      remaining.remove(next);
      place(next, joined, position);
      List<Expression> due = new ArrayList<>(List.of(Expressions.literal(true, DataType.BOOLEAN)));
      conditions.removeIf(
          condition ->
              readsOnly(condition, joined)
                  && due.add(Columns.renumber(condition, column -> position[column])));
      node = JoinRule.plan(JoinType.INNER, node, inputs.get(next), Expressions.and(due), pushDown);
    }
    return pushDown.project(
        node,
        output.stream().map(each -> Columns.renumber(each, column -> position[column])).toList());
  }

  private void place(int input, BitSet joined, int[] position) {
    int next = joined.cardinality();
    for (int column : columnsOf(input).stream().toArray()) {
      position[column] = next++;
      joined.set(column);
    }
  }

  private boolean isTied(int input, BitSet joined) {
    return conditions.stream()
        .anyMatch(
            condition ->
                JoinRule.keyOf(
                        condition,
                        left -> readsSomeOf(left, joined),
                        right -> readsSomeOf(right, columnsOf(input)))
                    .isPresent());
  }

  private BitSet columnsOf(int input) {
    BitSet columns = new BitSet();
    columns.set(
        firstColumns.get(input), firstColumns.get(input) + inputs.get(input).shape().width());
    return columns;
  }

  private static boolean readsSomeOf(Expression expression, BitSet columns) {
    return Expressions.anyPart(expression, Expression::hasColumn) && readsOnly(expression, columns);
  }

  private static boolean readsOnly(Expression expression, BitSet columns) {
    return Columns.usedBy(List.of(expression)).stream().allMatch(columns::get);
  }
}
