package io.rollcall.internal.sql.plan;

import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.internal.sql.PlanningBudget;
import java.util.List;
import java.util.stream.Stream;

/** The columns that a plan node gives, and a guess at its rows. Names serve only to explain. */
public record PlanOutput(List<String> names, List<DataType> types, double rows) {
  public PlanOutput {
    PlanningBudget.tick();
    names = List.copyOf(names);
    types = List.copyOf(types);
  }

  public int width() {
    return types.size();
  }

  public Expression column(int index) {
    return Expressions.column(index, types.get(index));
  }

  public PlanOutput withRows(double estimate) {
    return new PlanOutput(names, types, estimate);
  }

  public PlanOutput concat(PlanOutput right, double estimate) {
    return new PlanOutput(
        Stream.concat(names.stream(), right.names.stream()).toList(),
        Stream.concat(types.stream(), right.types.stream()).toList(),
        estimate);
  }
}
