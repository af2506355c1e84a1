package io.rollcall.internal.sql.pushdown;

import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.executor.operator.JoinType;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.internal.protocol.wire.Operator;
import io.rollcall.internal.sql.plan.Apply;
import io.rollcall.internal.sql.plan.Join;
import io.rollcall.internal.sql.plan.KeyFilter;
import io.rollcall.internal.sql.plan.PlanNode;
import io.rollcall.internal.sql.plan.Read;
import io.rollcall.internal.sql.plan.Step;
import io.rollcall.internal.sql.translate.RootScope;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/** Follows a join's keys down its streamed side, to the tables that they could filter. */
final class KeyFilterRule {
  private final Expression held;
  private final boolean selective;

  private KeyFilterRule(Expression held, boolean selective) {
    this.held = held;
    this.selective = selective;
  }

  static List<KeyFilter> of(JoinType type, PlanNode left, PlanNode right, List<Join.Key> keys) {
    if (type.keepsUnmatchedLeft() || type == JoinType.ANTI) {
      return List.of();
    }
    return keys.stream()
        .filter(
            key ->
                !key.nullsMatch()
                    && RootScope.isPushable(key.right())
                    && isPlain(Expressions.typeOf(key.left())))
        .flatMap(
            key ->
                new KeyFilterRule(key.right(), isFiltered(right)).follow(left, key.left()).stream())
        .toList();
  }

  /** Engines differ on whether 0 equals -0, and on what an array is. */
  private static boolean isPlain(DataType type) {
    return !type.kind().isFloating() && !type.isStructured();
  }

  private static boolean isFiltered(PlanNode node) {
    return node instanceof Read read
        ? !read.placement().isEmpty()
            || read.steps().stream().anyMatch(step -> step.operator().hasFilter())
        : !(node instanceof Apply apply)
            || apply.step().operator().hasFilter()
            || isFiltered(apply.input());
  }

  private Optional<KeyFilter> follow(PlanNode node, Expression key) {
    if (!RootScope.isPushable(key) || !PushDown.cannotFail(key)) {
      return Optional.empty();
    }
    if (node instanceof Read read) {
      Optional<Expression> scanned = Optional.of(key);
      for (int s = read.steps().size() - 1; s >= 0; s--) {
        Step step = read.steps().get(s);
        // Rows that are grouped hardly travel, so only a filter that drops many would pay.
        scanned =
            scanned
                .filter(value -> selective || !step.operator().hasAggregate())
                .flatMap(value -> beneath(step, value));
      }
      return scanned
          .filter(value -> PushDown.cannotFail(value) && !Columns.usedBy(List.of(value)).isEmpty())
          .map(value -> new KeyFilter(held, read, value));
    }
    if (node instanceof Apply apply) {
      return beneath(apply.step(), key).flatMap(value -> follow(apply.input(), value));
    }
    if (!(node instanceof Join join) || join.type().keepsUnmatchedRight()) {
      return Optional.empty();
    }
    BitSet used = Columns.usedBy(List.of(key));
    int leftWidth = join.left().output().width();
    if (used.length() <= leftWidth) {
      return follow(join.left(), key);
    }
    return join.type() == JoinType.INNER && used.nextSetBit(0) >= leftWidth
        ? follow(join.right(), Columns.shift(key, -leftWidth))
        : Optional.empty();
  }

  /** Empty if fewer rows before the step would change those that remain after it. */
  private static Optional<Expression> beneath(Step step, Expression key) {
    Operator operator = step.operator();
    return switch (operator.getKindCase()) {
      case FILTER -> Optional.of(key);
      case PROJECT ->
          Optional.of(Columns.substitute(key, operator.getProject().getExpressionsList()));
      case AGGREGATE ->
          Optional.of(key)
              .filter(
                  value ->
                      Columns.usedBy(List.of(value)).length()
                              <= operator.getAggregate().getKeysCount()
                          && operator.getAggregate().getKeysCount() > 0)
              .map(value -> Columns.renumber(value, operator.getAggregate()::getKeys));
      case SORT, LIMIT, LEADERS, UNNEST, KIND_NOT_SET -> Optional.empty();
    };
  }
}
