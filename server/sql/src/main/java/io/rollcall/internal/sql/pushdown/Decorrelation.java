package io.rollcall.internal.sql.pushdown;

import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.executor.operator.JoinType;
import io.rollcall.internal.protocol.wire.Aggregate;
import io.rollcall.internal.protocol.wire.AggregateCall;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.internal.protocol.wire.Operator;
import io.rollcall.internal.sql.plan.Apply;
import io.rollcall.internal.sql.plan.Join;
import io.rollcall.internal.sql.plan.Lookup;
import io.rollcall.internal.sql.plan.PlanNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Takes the conditions on outer values out of a subquery's plan, so that it can run just once. */
final class Decorrelation {
  private final Set<Integer> parameters;
  private final PushDown pushDown;

  /**
   * A subquery's rows for all outer rows at once, and the conditions that pick those of one. The
   * columns that only the conditions need follow the subquery's own.
   */
  record Pulled(PlanNode node, List<Expression> conditions) {}

  Decorrelation(Set<Integer> parameters, PushDown pushDown) {
    this.parameters = parameters;
    this.pushDown = pushDown;
  }

  boolean isOuter(Expression expression) {
    return Expressions.anyPart(
        expression, part -> part.hasParameter() && parameters.contains(part.getParameter()));
  }

  boolean isOuter(PlanNode node) {
    return node.expressions().stream().anyMatch(this::isOuter)
        || node.inputs().stream().anyMatch(this::isOuter);
  }

  /** Empty if an outer value is used in any other way, or beneath a limit, a union or a window. */
  Optional<Pulled> pull(PlanNode node) {
    if (!isOuter(node)) {
      return Optional.of(new Pulled(node, List.of()));
    }
    if (node instanceof Lookup lookup) {
      return pull(lookup.input())
          .map(in -> filter(in, lookup.keys().stream().map(JoinRule::equality).toList()));
    }
    if (node instanceof Join join) {
      return pull(join.left())
          .flatMap(left -> pull(join.right()).flatMap(right -> join(join, left, right)));
    }
    if (!(node instanceof Apply apply)) {
      return Optional.empty();
    }
    Operator operator = apply.step().operator();
    return switch (operator.getKindCase()) {
      case FILTER ->
          pull(apply.input())
              .map(in -> filter(in, Expressions.conjuncts(operator.getFilter().getCondition())));
      case PROJECT ->
          apply.expressions().stream().anyMatch(this::isOuter)
              ? Optional.empty()
              : pull(apply.input()).map(in -> project(in, apply.expressions()));
      case AGGREGATE ->
          operator.getAggregate().getKeysCount() == 0 ? Optional.empty() : regroup(apply);
      case SORT, LIMIT, LEADERS, UNNEST, KIND_NOT_SET -> Optional.empty();
    };
  }

  private Pulled filter(Pulled input, List<Expression> conjuncts) {
    List<Expression> conditions = new ArrayList<>(input.conditions);

    List<Expression> inner = new ArrayList<>();
    for (Expression conjunct : conjuncts) {
      // In x > outer AND 1 / x > 2, the first condition may be what keeps the second from failing.
      boolean guarded =
          !PushDown.cannotFail(conjunct)
              && conditions.stream().anyMatch(condition -> keyOf(condition).isEmpty());
      (isOuter(conjunct) || guarded ? conditions : inner).add(conjunct);
    }
    return new Pulled(
        inner.isEmpty() ? input.node : pushDown.filter(input.node, Expressions.and(inner)),
        conditions);
  }

  Pulled project(Pulled input, List<Expression> expressions) {
    Columns columns = new Columns(expressions);
    IntUnaryOperator position = column -> columns.positionOf(input.node.output().column(column));
    List<Expression> conditions =
        input.conditions.stream().map(each -> Columns.renumber(each, position)).toList();
    return new Pulled(pushDown.project(input.node, columns.expressions()), conditions);
  }

  private Optional<Pulled> join(Join join, Pulled left, Pulled right) {
    JoinType type = join.type();
    boolean keepsLeft = type.keepsUnmatchedLeft() || !type.givesPairs();
    if ((keepsLeft && !right.conditions.isEmpty())
        || (type.keepsUnmatchedRight() && !left.conditions.isEmpty())
        || (type != JoinType.INNER && join.expressions().stream().anyMatch(this::isOuter))) {
      return Optional.empty();
    }
    int ownLeft = join.left().output().width();
    int leftWidth = left.node.output().width();
    IntUnaryOperator position = column -> column < ownLeft ? column : column - ownLeft + leftWidth;
    List<Expression> conditions = new ArrayList<>(left.conditions);
    right.conditions.forEach(each -> conditions.add(Columns.shift(each, leftWidth)));
    List<Expression> inner = new ArrayList<>();
    Expressions.conjuncts(Columns.renumber(JoinRule.conditionOf(join), position))
        .forEach(conjunct -> (isOuter(conjunct) ? conditions : inner).add(conjunct));
    PlanNode joined = JoinRule.plan(type, left.node, right.node, JoinRule.allOf(inner), pushDown);
    return Optional.of(
        project(
            new Pulled(joined, conditions),
            IntStream.range(0, join.output().width())
                .map(position)
                .mapToObj(joined.output()::column)
                .toList()));
  }

  /** The aggregate, grouped as well by what its input equates with outer values. */
  Optional<Pulled> regroup(Apply apply) {
    Aggregate aggregate = apply.step().operator().getAggregate();
    Pulled input = aggregate.getPartial() ? null : pull(apply.input()).orElse(null);
    if (input == null) {
      return Optional.empty();
    }
    Columns columns = new Columns(Expressions.columns(apply.input().output().types()));
    List<Integer> keys = new ArrayList<>(aggregate.getKeysList());
    List<Expression> conditions = new ArrayList<>();
    for (Expression condition : input.conditions) {
      Join.Key key = keyOf(condition).orElse(null);
      if (key == null) {
        return Optional.empty();
      }
      Expression grouped = Expressions.column(keys.size(), Expressions.typeOf(key.right()));
      conditions.add(JoinRule.equality(new Join.Key(key.left(), grouped, key.nullsMatch())));
      keys.add(columns.positionOf(key.right()));
    }
    PlanNode rows = pushDown.project(input.node, columns.expressions());
    List<AggregateCall> calls = aggregate.getCallsList();
    PlanNode grouped =
        (calls.stream().anyMatch(AggregateCall::getMerge)
                ? new SplitAggregate(rows, keys, calls)
                : SplitAggregate.of(rows, keys, calls, pushDown))
            .groupByAll();
    List<Expression> own = new ArrayList<>(Expressions.columns(grouped.output().types()));
    own.subList(aggregate.getKeysCount(), keys.size()).clear();
    return Optional.of(project(new Pulled(grouped, conditions), own));
  }

  private Optional<Join.Key> keyOf(Expression condition) {
    return JoinRule.keyOf(
        condition,
        outer -> !Expressions.anyPart(outer, Expression::hasColumn),
        inner -> !isOuter(inner));
  }
}
