package io.rollcall.internal.sql.pushdown;

import io.rollcall.internal.executor.Operators;
import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.wire.AggregateCall;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.internal.sql.plan.Apply;
import io.rollcall.internal.sql.plan.PlanNode;
import io.rollcall.internal.sql.plan.UnionAll;
import io.rollcall.internal.sql.translate.Translator;
import io.rollcall.internal.sql.translate.Types;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelCollation;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/** Plans GROUP BY. All grouping sets are finished from one partial aggregate. */
final class AggregateRule {
  private final Aggregate aggregate;
  private final PlanNode input;
  private final PushDown pushDown;
  private final Translator translator;
  private final List<Integer> keys;
  private final Columns columns;
  private final List<AggregateCall> calls = new ArrayList<>();
  private final Set<RelCollation> orders = new HashSet<>();

  private AggregateRule(
      Aggregate aggregate, PlanNode input, PushDown pushDown, Translator translator) {
    this.aggregate = aggregate;
    this.input = input;
    this.pushDown = pushDown;
    this.translator = translator;
    keys = aggregate.getGroupSet().asList();
    columns = new Columns(keys.stream().map(input.output()::column).toList());
  }

  static PlanNode plan(
      Aggregate aggregate, PlanNode input, PushDown pushDown, Translator translator) {
    return new AggregateRule(aggregate, input, pushDown, translator).plan();
  }

  private PlanNode plan() {
    aggregate.getAggCallList().stream().filter(call -> !isConstant(call)).forEach(this::add);
    if (orders.size() > 1) {
      throw ErrorCode.UNSUPPORTED.error(
          "The ordered aggregates of one query must share their order.");
    }
    PlanNode ordered = input;
    for (RelCollation order : orders) {
      ordered = Apply.of(input, Operators.sort(SortRule.keysOf(order), null, false));
    }
    SplitAggregate split =
        SplitAggregate.of(
            pushDown.project(ordered, columns.expressions()),
            SplitAggregate.leading(keys.size()),
            calls,
            pushDown);
    List<PlanNode> sets = aggregate.getGroupSets().stream().map(set -> finish(split, set)).toList();
    return sets.size() == 1 ? sets.get(0) : new UnionAll(sets);
  }

  private static boolean isConstant(org.apache.calcite.rel.core.AggregateCall call) {
    SqlKind kind = call.getAggregation().kind;
    return kind == SqlKind.GROUPING || kind == SqlKind.LITERAL_AGG;
  }

  private void add(org.apache.calcite.rel.core.AggregateCall call) {
    if (call.distinctKeys != null) {
      throw ErrorCode.UNSUPPORTED.error("Rollcall does not support WITHIN DISTINCT.");
    }
    SqlKind kind = call.getAggregation().kind;
    List<Expression> arguments = call.getArgList().stream().map(input.output()::column).toList();
    if (!call.collation.getFieldCollations().isEmpty()) {
      orders.add(call.collation);
    }
    AggregateCall.Builder ours =
        AggregateCalls.of(call.getAggregation(), arguments, Types.fromCalcite(call.type), columns);
    ours.setDistinct(call.isDistinct() && kind != SqlKind.MIN && kind != SqlKind.MAX);
    if (call.hasFilter()) {
      ours.setFilter(columns.positionOf(input.output().column(call.filterArg)));
    }
    calls.add(ours.build());
  }

  private PlanNode finish(SplitAggregate split, ImmutableBitSet set) {
    PlanNode grouped = split.groupBy(set.asList().stream().map(keys::indexOf).toList());
    List<Expression> output = new ArrayList<>();
    for (int key : keys) {
      output.add(
          set.get(key)
              ? grouped.output().column(set.indexOf(key))
              : Expressions.literal(null, input.output().types().get(key)));
    }
    int next = set.cardinality();
    for (org.apache.calcite.rel.core.AggregateCall call : aggregate.getAggCallList()) {
      Expression value = isConstant(call) ? constant(call, set) : grouped.output().column(next++);
      output.add(AggregateCalls.finish(call.getAggregation(), value, Types.fromCalcite(call.type)));
    }
    return pushDown.project(grouped, output);
  }

  private Expression constant(org.apache.calcite.rel.core.AggregateCall call, ImmutableBitSet set) {
    if (call.getAggregation().kind == SqlKind.LITERAL_AGG) {
      return translator.translate(call.rexList.get(0));
    }
    long rolledUp = 0;
    for (int key : call.getArgList()) {
      rolledUp = rolledUp * 2 + (set.get(key) ? 0 : 1);
    }
    return Expressions.bigint(rolledUp);
  }
}
