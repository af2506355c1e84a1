package io.rollcall.internal.sql.pushdown;

import static io.rollcall.internal.executor.expression.Expressions.bigint;
import static io.rollcall.internal.executor.expression.Expressions.call;
import static io.rollcall.internal.protocol.DataType.BIGINT;

import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.wire.AggregateCall;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.internal.sql.plan.PlanNode;
import io.rollcall.internal.sql.plan.PlanOutput;
import io.rollcall.internal.sql.plan.Repeat;
import io.rollcall.internal.sql.plan.UnionAll;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlKind;

/** Plans UNION, INTERSECT and EXCEPT as aggregates, so that the nodes send each row once. */
final class SetRule {
  private SetRule() {}

  /** The inputs have the same types. */
  static PlanNode plan(SqlKind kind, boolean all, List<PlanNode> inputs, PushDown pushDown) {
    PlanOutput given = inputs.get(0).output();
    List<Integer> keys = SplitAggregate.leading(given.width());
    if (kind == SqlKind.UNION) {
      PlanNode union = new UnionAll(inputs);
      return all ? union : SplitAggregate.of(union, keys, List.of(), pushDown).groupByAll();
    }
    List<PlanNode> marked = new ArrayList<>();
    List<AggregateCall> counts = new ArrayList<>();
    for (int i = 0; i < inputs.size(); i++) {
      List<Expression> columns = new ArrayList<>(Expressions.columns(given.types()));
      for (int mark = 0; mark < inputs.size(); mark++) {
        columns.add(Expressions.literal(mark == i, DataType.BOOLEAN));
      }
      marked.add(pushDown.project(inputs.get(i), columns));
      counts.add(
          AggregateCall.newBuilder()
              .setFunction("count")
              .setResultType(BIGINT.toWire())
              .setFilter(keys.size() + i)
              .build());
    }
    PlanNode counted = SplitAggregate.of(new UnionAll(marked), keys, counts, pushDown).groupByAll();
    List<Expression> columns = Expressions.columns(counted.output().types());
    List<Expression> output = new ArrayList<>(columns.subList(0, keys.size()));
    output.add(times(kind, all, columns.subList(keys.size(), columns.size())));
    return new Repeat(pushDown.project(counted, output), given);
  }

  /** How often a row is in the result, from how often it is in each input. */
  private static Expression times(SqlKind kind, boolean all, List<Expression> counts) {
    return counts.stream()
        .map(count -> all ? count : call("least", BIGINT, count, bigint(1)))
        .reduce(
            (left, right) ->
                call(kind == SqlKind.INTERSECT ? "least" : "subtract", BIGINT, left, right))
        .orElseThrow();
  }
}
