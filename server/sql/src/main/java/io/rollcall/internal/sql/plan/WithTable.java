package io.rollcall.internal.sql.plan;

import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.internal.sql.translate.RootScope;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * A WITH table that is computed once, and buffered for all that read it. One object stands in each
 * of their places, as a leaf, so that no walk of the plan passes through its rows again and again.
 */
public final class WithTable implements PlanNode {
  private final String name;
  private final PlanNode rows;
  private final PlanOutput output;
  private final List<Expression> outerValues;

  public WithTable(String name, PlanNode rows) {
    this.name = name;
    this.rows = rows;
    output = rows.output();
    outerValues = List.copyOf(outerValuesOf(rows));
  }

  public PlanNode rows() {
    return rows;
  }

  /** The values of outer rows that it reads. It is computed anew when they change. */
  @Override
  public List<Expression> expressions() {
    return outerValues;
  }

  @Override
  public PlanOutput output() {
    return output;
  }

  @Override
  public List<PlanNode> inputs() {
    return List.of();
  }

  @Override
  public String label() {
    return "WithTable";
  }

  @Override
  public String info() {
    return name;
  }

  @Override
  public BatchSource open(PlanRun run) {
    return run.read(this);
  }

  private static Set<Expression> outerValuesOf(PlanNode node) {
    Set<Expression> values = new LinkedHashSet<>();
    node.inputs().forEach(input -> values.addAll(outerValuesOf(input)));
    if (node instanceof Correlate correlate) {
      values.removeIf(value -> correlate.parameters().containsKey(value.getParameter()));
    }
    node.expressions().forEach(expression -> collectOuterValues(expression, values));
    return values;
  }

  private static void collectOuterValues(Expression expression, Set<Expression> values) {
    if (expression.getParameter() > RootScope.NOW) {
      values.add(expression);
    }
    expression
        .getCall()
        .getArgumentsList()
        .forEach(argument -> collectOuterValues(argument, values));
  }
}
