package io.rollcall.internal.sql.pushdown;

import io.rollcall.internal.executor.Operators;
import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.protocol.wire.AggregateCall;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.internal.sql.plan.Apply;
import io.rollcall.internal.sql.plan.Expand;
import io.rollcall.internal.sql.plan.Join;
import io.rollcall.internal.sql.plan.PlanNode;
import io.rollcall.internal.sql.plan.Series;
import io.rollcall.internal.sql.translate.RootScope;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Lets the nodes reduce a join's large side before the join, grouped by every column of it that is
 * still needed. The join repeats a row of states just as it would have repeated the rows behind it,
 * and so does an unnest: a stack that a thousand threads share travels once.
 */
final class AggregateBeneathJoin {
  /** Short of this, the keys may well be unique, and grouping by them would save nothing. */
  private static final int LEAST_SIZE_RATIO = 4;

  /** Filters and projections that are seen through. Each may repeat the expressions beneath it. */
  private static final int MAX_STEPS = 3;

  private AggregateBeneathJoin() {}

  static Optional<SplitAggregate> split(
      PlanNode input, List<Integer> keys, List<AggregateCall> calls, PushDown pushDown) {
    PlanNode repeating = input;
    List<Expression> columns = Expressions.columns(input.output().types());
    List<Expression> filters = List.of();
    for (int s = 0; s < MAX_STEPS && repeating instanceof Apply apply; s++) {
      repeating = apply.input();
      List<Expression> computed = apply.expressions();
      if (apply.step().operator().hasFilter()) {
        filters = Stream.concat(computed.stream(), filters.stream()).toList();
      } else if (apply.step().operator().hasProject()) {
        columns = columns.stream().map(each -> Columns.substitute(each, computed)).toList();
        filters = filters.stream().map(each -> Columns.substitute(each, computed)).toList();
      } else {
        return Optional.empty();
      }
    }
    return repeatsLargeInput(repeating, pushDown)
            && calls.stream().noneMatch(AggregateCall::getDistinct)
        ? split(repeating, filters, columns, keys, calls, pushDown)
        : Optional.empty();
  }

  private static boolean repeatsLargeInput(PlanNode node, PushDown pushDown) {
    boolean repeats =
        node instanceof Join join
            ? !join.type().keepsUnmatchedRight()
                && join.left().output().rows() >= LEAST_SIZE_RATIO * join.right().output().rows()
            : node instanceof Expand expand
                && expand.series().stream()
                    .noneMatch(each -> each.source() == Series.Source.GENERATE_SERIES);
    if (!repeats) {
      return false;
    }
    PlanNode first = node.inputs().get(0);
    return pushDown.reachesNodes(first)
        || repeatsLargeInput(first instanceof Apply apply ? apply.input() : first, pushDown);
  }

  /** The filters and the columns are over what the join or the unnest gives. */
  private static Optional<SplitAggregate> split(
      PlanNode repeating,
      List<Expression> filters,
      List<Expression> columns,
      List<Integer> keys,
      List<AggregateCall> calls,
      PushDown pushDown) {
    PlanNode left = repeating.inputs().get(0);
    int leftWidth = left.output().width();
    List<Expression> keyValues = keys.stream().map(columns::get).toList();
    List<Expression> own =
        repeating instanceof Join join
            ? List.of(JoinRule.conditionOf(join))
            : repeating.expressions();
    List<Expression> above = Stream.of(keyValues, filters, own).flatMap(List::stream).toList();
    BitSet kept = Columns.usedBy(above).get(0, leftWidth);

    Columns beneath = new Columns(kept.stream().mapToObj(left.output()::column).toList());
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
        || !above.stream().allMatch(RootScope::isPushable)) {
      return Optional.empty();
    }
    SplitAggregate partial =
        SplitAggregate.of(
            pushDown.project(left, beneath.expressions()),
            SplitAggregate.leading(kept.cardinality()),
            moved,
            pushDown);
    if (!partial.calls().stream().allMatch(AggregateCall::getMerge)
        || !partial.keys().equals(SplitAggregate.leading(kept.cardinality()))) {
      return Optional.empty();
    }
    int statesEnd = partial.input().output().width();
    IntUnaryOperator position =
        column ->
            column < leftWidth ? kept.get(0, column).cardinality() : column - leftWidth + statesEnd;
    UnaryOperator<Expression> overStates = each -> Columns.renumber(each, position);
    PlanNode repeated =
        repeating instanceof Join join
            ? JoinRule.plan(
                join.type(), partial.input(), join.right(), overStates.apply(own.get(0)), pushDown)
            : ((Expand) repeating).over(partial.input(), overStates);
    PlanNode joined =
        filters.isEmpty()
            ? repeated
            : Apply.of(repeated, Operators.filter(overStates.apply(Expressions.and(filters))));
    Columns output = new Columns(keyValues.stream().map(overStates).toList());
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
