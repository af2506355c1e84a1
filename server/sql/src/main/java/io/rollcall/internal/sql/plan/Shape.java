package io.rollcall.internal.sql.plan;

import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.internal.sql.PlanningBudget;
import java.util.List;
import java.util.stream.Stream;

/** The columns that a plan node gives, and a guess at its rows. Names serve only to explain. */
public record Shape(List<String> names, List<DataType> types, double rows) {
  public Shape {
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

  public Shape withRows(double estimate) {
    return new Shape(names, types, estimate);
  }

  public Shape concat(Shape right, double estimate) {
    return new Shape(
        Stream.concat(names.stream(), right.names.stream()).toList(),
        Stream.concat(types.stream(), right.types.stream()).toList(),
        estimate);
  }
}
