package io.rollcall.internal.sql.pushdown;

import io.rollcall.internal.executor.Operators;
import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.executor.operator.JoinType;
import io.rollcall.internal.protocol.wire.Aggregate;
import io.rollcall.internal.protocol.wire.AggregateCall;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.internal.protocol.wire.Operator;
import io.rollcall.internal.sql.plan.Apply;
import io.rollcall.internal.sql.plan.Correlate;
import io.rollcall.internal.sql.plan.Join;
import io.rollcall.internal.sql.plan.Lookup;
import io.rollcall.internal.sql.plan.PlanNode;
import io.rollcall.internal.sql.plan.PlanOutput;
import io.rollcall.internal.sql.plan.Recursion;
import io.rollcall.internal.sql.translate.Operands;
import io.rollcall.internal.sql.translate.RootScope;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Joins each outer row with the rows that a subquery gives for it. Where {@link Decorrelation}
 * succeeds, that is one join, and aggregates still run on the nodes. Any other subquery is run for
 * each outer row.
 */
final class CorrelateRule {
  private final PlanNode left;
  private final Map<Integer, Expression> parameters;
  private final PushDown pushDown;
  private final Decorrelation decorrelation;

  /** The parameters are those that the right side may use, each with its value over the left. */
  CorrelateRule(PlanNode left, Map<Integer, Expression> parameters, PushDown pushDown) {
    this.left = left;
    this.parameters = Map.copyOf(parameters);
    this.pushDown = pushDown;
    decorrelation = new Decorrelation(parameters.keySet(), pushDown);
  }

  /** Turns the equalities with outer values among a filter's conditions into a look-up. */
  static PlanNode filter(PlanNode input, List<Expression> conditions) {
    List<Join.Key> keys = new ArrayList<>();
    List<Expression> rest = new ArrayList<>();
    for (Expression condition : conditions) {
      keyOf(condition)
          .filter(each -> (rest.isEmpty() || !each.right().hasCall()) && !varies(input))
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

  /** Whether its rows depend on an outer row, or on a round of a recursive query. */
  static boolean varies(PlanNode node) {
    return node instanceof Recursion.PreviousRound
        || node.expressions().stream().anyMatch(CorrelateRule::isOuter)
        || node.inputs().stream().anyMatch(CorrelateRule::varies);
  }

  PlanNode plan(JoinType type, PlanNode right) {
    if (!type.givesPairs()) {
      return decorrelation
          .pull(right)
          .map(pulled -> join(type, fewest(decorrelation.project(pulled, List.of()))))
          .orElseGet(() -> new Correlate(type, left, firstRow(right), parameters, left.output()));
    }
    PlanOutput given = left.output().concat(right.output(), left.output().rows());
    return asTotals(right)
        .or(
            () ->
                decorrelation
                    .pull(right)
                    .map(pulled -> pushDown.leading(join(type, pulled), given.width())))
        .orElseGet(() -> new Correlate(type, left, right, parameters, given));
  }

  /** The rows, or only the first if they are the same for every outer row. */
  PlanNode enoughToExist(PlanNode rows) {
    return decorrelation.isOuter(rows) ? rows : firstRow(rows);
  }

  private PlanNode firstRow(PlanNode rows) {
    Operator limit = Operators.limit(null, Expressions.bigint(1));
    return Apply.of(pushDown.partial(rows, limit), limit);
  }

  /** Whether a row has a match does not depend on how many it has, so nodes send each once. */
  private Decorrelation.Pulled fewest(Decorrelation.Pulled rows) {
    PlanNode node = rows.node();
    List<Integer> keys = SplitAggregate.leading(node.output().width());
    if (keys.isEmpty()) {
      node = firstRow(node);
    } else if (pushDown.reachesNodes(node)) {
      node = SplitAggregate.of(node, keys, List.of(), pushDown).groupByAll();
    }
    return new Decorrelation.Pulled(node, rows.conditions());
  }

  /** The aggregate without keys that the node is, or only computes from; else null. */
  static @Nullable Apply totalOf(PlanNode node) {
    boolean projected = node instanceof Apply apply && apply.step().operator().hasProject();
    return (projected ? node.inputs().get(0) : node) instanceof Apply total
            && total.step().operator().hasAggregate()
            && total.step().operator().getAggregate().getKeysCount() == 0
        ? total
        : null;
  }

  private Optional<PlanNode> asTotals(PlanNode right) {
    Apply total = totalOf(right);
    if (total == null || !decorrelation.isOuter(right)) {
      return Optional.empty();
    }
    List<Expression> output =
        right.expressions().isEmpty()
            ? Expressions.columns(right.output().types())
            : right.expressions();
    return (decorrelation.isOuter(total) ? decorrelation.regroup(total) : decorrelation.pull(total))
        .map(pulled -> joinTotals(pulled, total.step().operator().getAggregate(), output));
  }

  /** An outer row without a group still has a total: its counts are 0, and the rest NULL. */
  private PlanNode joinTotals(
      Decorrelation.Pulled totals, Aggregate aggregate, List<Expression> output) {
    PlanNode join = join(JoinType.LEFT, totals);
    List<Expression> values = new ArrayList<>();
    for (AggregateCall call : aggregate.getCallsList()) {
      Expression value = join.output().column(left.output().width() + values.size());
      values.add(call.getFunction().equals("count") ? Operands.orElse(value, 0) : value);
    }
    List<Expression> columns = new ArrayList<>(Expressions.columns(left.output().types()));
    output.forEach(each -> columns.add(overLeft(Columns.substitute(each, values))));
    return pushDown.project(join, columns);
  }

  private PlanNode join(JoinType type, Decorrelation.Pulled right) {
    List<Expression> conditions =
        right.conditions().stream()
            .map(each -> overLeft(Columns.shift(each, left.output().width())))
            .toList();
    return JoinRule.plan(type, left, right.node(), JoinRule.allOf(conditions), pushDown);
  }

  private Expression overLeft(Expression expression) {
    return Expressions.mapLeaves(
        expression,
        leaf -> {
          Expression value = leaf.hasParameter() ? parameters.get(leaf.getParameter()) : null;
          return value == null ? leaf : Operands.cast(value, Expressions.typeOf(leaf));
        });
  }
}
