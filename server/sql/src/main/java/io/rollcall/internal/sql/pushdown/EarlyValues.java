package io.rollcall.internal.sql.pushdown;

import io.rollcall.internal.catalog.Engine;
import io.rollcall.internal.executor.Operators;
import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.internal.sql.plan.Apply;
import io.rollcall.internal.sql.plan.Let;
import io.rollcall.internal.sql.plan.PlanNode;
import io.rollcall.internal.sql.plan.PlanOutput;
import io.rollcall.internal.sql.plan.Read;
import io.rollcall.internal.sql.plan.UnionAll;
import io.rollcall.internal.sql.plan.Values;
import io.rollcall.internal.sql.translate.RootScope;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The values that the server computes before a plan's rows, so that nodes can be sent them. */
final class EarlyValues {
  /** Each deepens the plan. Further ones are computed where they stand. */
  private static final int MAX_VALUES = 50;

  private final List<PlanNode> values = new ArrayList<>();

  /** Whether a value in an expression over these rows is worth having early. */
  boolean serve(PlanNode rows) {
    return values.size() < MAX_VALUES
        && (rows instanceof Read read
            ? read.task() != Engine.Task.ROOT
            : rows instanceof UnionAll && rows.inputs().stream().anyMatch(this::serve));
  }

  /** The parameter for the first column of rows, of which there is at most one. */
  Expression add(PlanNode row) {
    values.add(row);
    return Expressions.parameter(
        Let.FIRST_PARAMETER + values.size() - 1, row.output().types().get(0));
  }

  /** Takes out the constant parts that only the server can compute. None may be random. */
  Expression fold(Expression expression) {
    if (RootScope.isPushable(expression) || !expression.hasCall() || values.size() >= MAX_VALUES) {
      return expression;
    }
    if (!Expressions.anyPart(
        expression, part -> part.hasColumn() || part.getParameter() > RootScope.NOW)) {
      PlanNode noTable = new Values(new PlanOutput(List.of(), List.of(), 1), List.of(List.of()));
      return add(Apply.of(noTable, Operators.project(List.of(expression))));
    }
    List<Expression> arguments = expression.getCall().getArgumentsList();
    // A branch that is never taken must not fail.
    int always =
        expression.getCall().getFunction().matches("case|coalesce|and|or") ? 1 : arguments.size();
    return Expressions.call(
        expression.getCall().getFunction(),
        Expressions.typeOf(expression),
        IntStream.range(0, arguments.size())
            .mapToObj(i -> i < always ? fold(arguments.get(i)) : arguments.get(i))
            .toList());
  }

  /** A value may use those before it. */
  PlanNode around(PlanNode root) {
    PlanNode plan = root;
    for (int i = values.size() - 1; i >= 0; i--) {
      plan = new Let(Let.FIRST_PARAMETER + i, values.get(i), plan);
    }
    return plan;
  }
}
