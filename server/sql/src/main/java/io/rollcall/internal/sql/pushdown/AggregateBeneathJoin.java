package io.rollcall.internal.sql.pushdown;

import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.protocol.wire.AggregateCall;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.internal.sql.plan.Apply;
import io.rollcall.internal.sql.plan.Join;
import io.rollcall.internal.sql.plan.PlanNode;
import io.rollcall.internal.sql.translate.RootScope;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;

/**
 * Lets the nodes reduce a join's large side before the join, grouped by every column of it that is
 * still needed. The join repeats a row of states just as it would have repeated the rows behind it.
 */
final class AggregateBeneathJoin {
  /** Short of this, the keys may well be unique, and grouping by them would save nothing. */
  private static final int LEAST_SIZE_RATIO = 4;

  private AggregateBeneathJoin() {}

  static Optional<SplitAggregate> split(
      PlanNode input, List<Integer> keys, List<AggregateCall> calls, PushDown pushDown) {
    boolean projected = input instanceof Apply apply && apply.step().operator().hasProject();
    if (!((projected ? input.inputs().get(0) : input) instanceof Join join)
        || !join.type().givesPairs()
        || join.type().keepsUnmatchedRight()
        || !pushDown.reachesNodes(join.left())
        || join.left().output().rows() < LEAST_SIZE_RATIO * join.right().output().rows()
        || calls.stream().anyMatch(AggregateCall::getDistinct)) {
      return Optional.empty();
    }
    List<Expression> columns =
        projected ? input.expressions() : Expressions.columns(input.output().types());
    int leftWidth = join.left().output().width();
    List<Expression> keyValues = keys.stream().map(columns::get).toList();
    Expression condition = JoinRule.conditionOf(join);
    BitSet kept =
        Columns.usedBy(Stream.concat(keyValues.stream(), Stream.of(condition)).toList())
            .get(0, leftWidth);

    Columns beneath = new Columns(kept.stream().mapToObj(join.left().output()::column).toList());
    List<AggregateCall> moved = new ArrayList<>();
    for (AggregateCall call : calls) {
      AggregateCall.Builder copy = call.toBuilder().clearInputs();
      call.getInputsList()
          .forEach(column -> copy.addInputs(beneath.positionOf(columns.get(column))));
      moved.add(
          (call.hasFilter()
                  ? copy.setFilter(beneath.positionOf(columns.get(call.getFilter())))
                  : copy)
              .build());
    }
    // Beneath the join, 1 / x would also meet the rows that the join drops.
    if (Columns.usedBy(beneath.expressions()).length() > leftWidth
        || !beneath.expressions().stream().allMatch(PushDown::cannotFail)
        || !Stream.concat(keyValues.stream(), Stream.of(condition))
            .allMatch(RootScope::isPushable)) {
      return Optional.empty();
    }
    SplitAggregate partial =
        SplitAggregate.of(
            pushDown.project(join.left(), beneath.expressions()),
            SplitAggregate.leading(kept.cardinality()),
            moved,
            pushDown);
    if (!partial.calls().stream().allMatch(AggregateCall::getMerge)) {
      return Optional.empty();
    }
    int statesEnd = partial.input().output().width();
    IntUnaryOperator position =
        column ->
            column < leftWidth ? kept.get(0, column).cardinality() : column - leftWidth + statesEnd;
    PlanNode joined =
        JoinRule.plan(
            join.type(),
            partial.input(),
            join.right(),
            Columns.renumber(condition, position),
            pushDown);
    Columns output =
        new Columns(keyValues.stream().map(key -> Columns.renumber(key, position)).toList());
    List<AggregateCall> finals = new ArrayList<>();
    for (AggregateCall call : partial.calls()) {
      finals.add(
          call.toBuilder()
              .clearInputs()
              .addAllInputs(
                  call.getInputsList().stream()
                      .map(state -> output.positionOf(joined.output().column(state)))
                      .toList())
              .build());
    }
    return Optional.of(
        new SplitAggregate(
            pushDown.project(joined, output.expressions()),
            SplitAggregate.leading(keys.size()),
            finals));
  }
}
