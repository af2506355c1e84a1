package io.rollcall.internal.sql.pushdown;

import io.rollcall.internal.executor.Operators;
import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.executor.operator.JoinType;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.wire.Aggregate;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.internal.protocol.wire.Operator;
import io.rollcall.internal.sql.plan.Apply;
import io.rollcall.internal.sql.plan.Correlate;
import io.rollcall.internal.sql.plan.Join;
import io.rollcall.internal.sql.plan.Lookup;
import io.rollcall.internal.sql.plan.PlanNode;
import io.rollcall.internal.sql.plan.Recursion;
import io.rollcall.internal.sql.plan.Shape;
import io.rollcall.internal.sql.translate.Operands;
import io.rollcall.internal.sql.translate.RootScope;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Plans a subquery that refers to an outer row. If it does so only by equalities, they become the
 * keys of one join, and its aggregates still run on the nodes. Any other is run for each outer row.
 *
 * <p>Calcite's decorrelator would handle more, but it folds expressions by Calcite's rules.
 */
final class CorrelateRule {
  private final PlanNode left;
  private final Map<Integer, Integer> columnOfParameter = new HashMap<>();
  private final PushDown pushDown;

  /** A subquery for all outer rows at once: its columns, then one for each key's inner side. */
  private record Keyed(PlanNode node, List<Join.Key> keys) {
    int width() {
      return node.shape().width() - keys.size();
    }

    List<Expression> keyColumns() {
      return Expressions.columns(node.shape().types()).subList(width(), node.shape().width());
    }
  }

  private CorrelateRule(PlanNode left, Map<Integer, Integer> parameters, PushDown pushDown) {
    this.left = left;
    this.pushDown = pushDown;
    parameters.forEach((column, parameter) -> columnOfParameter.put(parameter, column));
  }

  /** The parameters hold the left columns that the right side uses, by column. */
  static PlanNode plan(
      JoinType type,
      PlanNode left,
      PlanNode right,
      Map<Integer, Integer> parameters,
      PushDown pushDown) {
    Shape shape =
        type.givesPairs() ? left.shape().concat(right.shape(), left.shape().rows()) : left.shape();
    return new CorrelateRule(left, parameters, pushDown)
        .asJoin(type, right)
        .orElseGet(() -> new Correlate(type, left, right, parameters, shape));
  }

  /** Turns the equalities with outer values among a filter's conditions into a look-up. */
  static PlanNode filter(PlanNode input, List<Expression> conditions) {
    List<Join.Key> keys = new ArrayList<>();
    List<Expression> rest = new ArrayList<>();
    for (Expression condition : conditions) {
      Optional<Join.Key> key = varies(input) ? Optional.empty() : keyOf(condition);
      key.filter(each -> rest.isEmpty() || !each.right().hasCall())
          .ifPresentOrElse(keys::add, () -> rest.add(condition));
    }
    PlanNode source = keys.isEmpty() ? input : new Lookup(input, keys);
    return rest.isEmpty() ? source : Apply.of(source, Operators.filter(Expressions.and(rest)));
  }

  private static Optional<Join.Key> keyOf(Expression condition) {
    return JoinRule.keyOf(
        condition,
        outer -> isOuter(outer) && !Expressions.anyPart(outer, Expression::hasColumn),
        inner -> !isOuter(inner));
  }

  private static boolean isOuter(Expression expression) {
    return Expressions.anyPart(expression, part -> part.getParameter() > RootScope.NOW);
  }

  private static boolean varies(PlanNode node) {
    return node instanceof Recursion.PreviousRound
        || node.expressions().stream().anyMatch(CorrelateRule::isOuter)
        || node.inputs().stream().anyMatch(CorrelateRule::varies);
  }

  private Optional<PlanNode> asJoin(JoinType type, PlanNode right) {
    boolean projected = right instanceof Apply apply && apply.step().operator().hasProject();
    if (type.givesPairs()
        && (projected ? right.inputs().get(0) : right) instanceof Apply total
        && total.step().operator().hasAggregate()
        && total.step().operator().getAggregate().getKeysCount() == 0) {
      List<Expression> output =
          projected ? right.expressions() : Expressions.columns(right.shape().types());
      return regroup(total)
          .map(keyed -> joinTotals(keyed, total.step().operator().getAggregate(), output));
    }
    return pull(right)
        .map(
            keyed -> {
              PlanNode join = join(type, keyed);
              int width = left.shape().width() + (type.givesPairs() ? keyed.width() : 0);
              return pushDown.project(
                  join, Expressions.columns(join.shape().types()).subList(0, width));
            });
  }

  /** An outer row without a group still has a total: its counts are 0, and the rest NULL. */
  private PlanNode joinTotals(Keyed totals, Aggregate aggregate, List<Expression> output) {
    PlanNode join = join(JoinType.LEFT, totals);
    List<Expression> columns = new ArrayList<>(Expressions.columns(left.shape().types()));
    for (Expression expression : output) {
      Expression overJoin =
          Expressions.mapLeaves(
              expression,
              leaf -> {
                if (!leaf.hasColumn()) {
                  return overLeft(leaf);
                }
                Expression value = join.shape().column(left.shape().width() + leaf.getColumn());
                return aggregate.getCalls(leaf.getColumn()).getFunction().equals("count")
                    ? Operands.orElse(value, 0)
                    : value;
              });
      columns.add(overJoin);
    }
    return pushDown.project(join, columns);
  }

  private PlanNode join(JoinType type, Keyed right) {
    List<Expression> conditions =
        new ArrayList<>(List.of(Expressions.literal(true, DataType.BOOLEAN)));
    for (int k = 0; k < right.keys.size(); k++) {
      Join.Key key = right.keys.get(k);
      Expression inner =
          Columns.renumber(right.keyColumns().get(k), column -> column + left.shape().width());
      conditions.add(
          JoinRule.equality(
              Expressions.mapLeaves(key.left(), this::overLeft), inner, key.nullsMatch()));
    }
    return JoinRule.plan(type, left, right.node, Expressions.and(conditions), pushDown);
  }

  private Expression overLeft(Expression leaf) {
    Integer column = leaf.hasParameter() ? columnOfParameter.get(leaf.getParameter()) : null;
    return column == null
        ? leaf
        : Operands.cast(left.shape().column(column), Expressions.typeOf(leaf));
  }

  /** Empty unless the node refers to the outer row by one look-up alone. */
  private Optional<Keyed> pull(PlanNode node) {
    if (node instanceof Lookup lookup) {
      Stream<Expression> columns =
          Stream.concat(
              Expressions.columns(lookup.shape().types()).stream(),
              lookup.keys().stream().map(Join.Key::right));
      return Optional.of(
          new Keyed(pushDown.project(lookup.input(), columns.toList()), lookup.keys()));
    }
    if (!(node instanceof Apply apply)
        || apply.expressions().stream().anyMatch(CorrelateRule::isOuter)) {
      return Optional.empty();
    }
    Operator operator = apply.step().operator();
    return switch (operator.getKindCase()) {
      case FILTER ->
          pull(apply.input())
              .map(
                  in ->
                      new Keyed(
                          pushDown.filter(in.node, operator.getFilter().getCondition()), in.keys));
      case PROJECT ->
          pull(apply.input())
              .map(
                  in ->
                      new Keyed(
                          pushDown.project(
                              in.node,
                              Stream.concat(apply.expressions().stream(), in.keyColumns().stream())
                                  .toList()),
                          in.keys));
      case AGGREGATE ->
          operator.getAggregate().getKeysCount() == 0 ? Optional.empty() : regroup(apply);
      case SORT, LIMIT, KIND_NOT_SET -> Optional.empty();
    };
  }

  /** The aggregate, grouped by the keys as well. */
  private Optional<Keyed> regroup(Apply apply) {
    Aggregate aggregate = apply.step().operator().getAggregate();
    // Several rows for a key that no outer row has must not be an error.
    if (aggregate.getCallsList().stream()
        .anyMatch(call -> call.getFunction().equals("single_value"))) {
      return Optional.empty();
    }
    return pull(apply.input())
        .map(
            in -> {
              List<Integer> keys = new ArrayList<>(aggregate.getKeysList());
              in.keyColumns().forEach(column -> keys.add(column.getColumn()));
              PlanNode grouped =
                  SplitAggregate.of(in.node, keys, aggregate.getCallsList(), pushDown).groupByAll();
              List<Expression> columns =
                  new ArrayList<>(Expressions.columns(grouped.shape().types()));
              Collections.rotate(
                  columns.subList(aggregate.getKeysCount(), columns.size()), -in.keys.size());
              return new Keyed(pushDown.project(grouped, columns), in.keys);
            });
  }
}
