package io.rollcall.internal.sql.pushdown;

import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.executor.operator.JoinType;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.wire.Call;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.internal.sql.plan.Join;
import io.rollcall.internal.sql.plan.PlanNode;
import io.rollcall.internal.sql.plan.PlanOutput;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.core.JoinRelType;
import org.jspecify.annotations.Nullable;

/** Plans a join: equalities between the sides become hash keys, and the smaller side is held. */
final class JoinRule {
  private JoinRule() {}

  static JoinType typeOf(JoinRelType type) {
    return switch (type) {
      case INNER, LEFT, RIGHT, FULL, SEMI, ANTI -> JoinType.valueOf(type.name());
      default -> throw ErrorCode.UNSUPPORTED.error("Rollcall does not support %s joins.", type);
    };
  }

  static PlanNode plan(
      JoinType type, PlanNode left, PlanNode right, Expression condition, PushDown pushDown) {
    if (!type.givesPairs() || left.output().rows() >= right.output().rows()) {
      return holdingRight(type, left, right, condition, pushDown);
    }
    int leftWidth = left.output().width();
    int rightWidth = right.output().width();
    IntUnaryOperator swapped =
        column -> column < leftWidth ? column + rightWidth : column - leftWidth;
    PlanNode join =
        holdingRight(type.mirrored(), right, left, Columns.renumber(condition, swapped), pushDown);
    return pushDown.project(
        join,
        IntStream.range(0, leftWidth + rightWidth)
            .map(swapped)
            .mapToObj(join.output()::column)
            .toList());
  }

  /** The join's keys and condition as one condition. */
  static Expression conditionOf(Join join) {
    List<Expression> conjuncts = new ArrayList<>();
    for (Join.Key key : join.keys()) {
      Expression right = Columns.shift(key.right(), join.left().output().width());
      conjuncts.add(equality(new Join.Key(key.left(), right, key.nullsMatch())));
    }
    Optional.ofNullable(join.condition()).ifPresent(conjuncts::add);
    return allOf(conjuncts);
  }

  /** True, if there are none. */
  static Expression allOf(List<Expression> conditions) {
    return conditions.isEmpty()
        ? Expressions.literal(true, DataType.BOOLEAN)
        : Expressions.and(conditions);
  }

  static Expression equality(Join.Key key) {
    return Expressions.call(
        key.nullsMatch() ? "is_not_distinct" : "eq", DataType.BOOLEAN, key.left(), key.right());
  }

  private static PlanNode holdingRight(
      JoinType type, PlanNode left, PlanNode right, Expression condition, PushDown pushDown) {
    List<Join.Key> keys = new ArrayList<>();
    List<Expression> rest = new ArrayList<>();
    for (Expression conjunct : Expressions.conjuncts(condition)) {
      Join.Key key = keyOf(conjunct, left.output().width());
      if (key != null) {
        keys.add(key);
      } else if (!conjunct.equals(Expressions.literal(true, DataType.BOOLEAN))) {
        rest.add(conjunct);
      }
    }
    double rows = JoinSize.of(type, left, right, keys);
    PlanOutput given =
        type.givesPairs()
            ? left.output().concat(right.output(), rows)
            : left.output().withRows(rows);
    return new Join(
        type,
        left,
        right,
        keys,
        rest.isEmpty() ? null : Expressions.and(rest),
        pushDown.isEnabled() ? KeyFilterRule.of(type, left, right, keys) : List.of(),
        given);
  }

  private static Join.@Nullable Key keyOf(Expression conjunct, int leftWidth) {
    Function<Expression, BitSet> columns = side -> Columns.usedBy(List.of(side));
    return keyOf(
            conjunct,
            left -> !columns.apply(left).isEmpty() && columns.apply(left).length() <= leftWidth,
            right -> columns.apply(right).nextSetBit(0) >= leftWidth)
        .map(
            key ->
                new Join.Key(
                    key.left(),
                    Columns.renumber(key.right(), column -> column - leftWidth),
                    key.nullsMatch()))
        .orElse(null);
  }

  /** An equality of one type whose sides, in either order, pass the two tests. */
  static Optional<Join.Key> keyOf(
      Expression condition, Predicate<Expression> isLeft, Predicate<Expression> isRight) {
    Call call = condition.getCall();
    boolean nullsMatch = call.getFunction().equals("is_not_distinct");
    if ((!nullsMatch && !call.getFunction().equals("eq"))
        || !call.getArguments(0).getType().equals(call.getArguments(1).getType())) {
      return Optional.empty();
    }
    return Stream.of(0, 1)
        .map(side -> new Join.Key(call.getArguments(side), call.getArguments(1 - side), nullsMatch))
        .filter(key -> isLeft.test(key.left()) && isRight.test(key.right()))
        .findFirst();
  }
}
