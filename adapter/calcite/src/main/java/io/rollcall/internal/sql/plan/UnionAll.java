package io.rollcall.internal.sql.plan;

import io.rollcall.internal.executor.operator.Concatenation;
import io.rollcall.internal.protocol.BatchSource;
import java.util.Iterator;
import java.util.List;

/** The rows of inputs that have the same types. */
public record UnionAll(List<PlanNode> inputs) implements PlanNode {
  @Override
  public Shape shape() {
    return inputs
        .get(0)
        .shape()
        .withRows(inputs.stream().mapToDouble(input -> input.shape().rows()).sum());
  }

  @Override
  public String label() {
    return "UnionAll";
  }

  @Override
  public String info() {
    return "";
  }

  @Override
  public BatchSource open(PlanRun run) {
    Iterator<PlanNode> remaining = inputs.iterator();
    return new Concatenation(() -> remaining.hasNext() ? run.open(remaining.next()) : null);
  }
}
