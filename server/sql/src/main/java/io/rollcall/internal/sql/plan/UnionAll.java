package io.rollcall.internal.sql.plan;

import io.rollcall.internal.executor.operator.Concatenation;
import io.rollcall.internal.protocol.BatchSource;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/** The rows of inputs that have the same types. */
public record UnionAll(List<PlanNode> inputs) implements PlanNode {
  /** A chain of unions is one, or each question about it would walk the chain. */
  public UnionAll {
    inputs =
        inputs.stream()
            .flatMap(
                input -> input instanceof UnionAll inner ? inner.inputs.stream() : Stream.of(input))
            .toList();
  }

  @Override
  public PlanOutput output() {
    List<PlanOutput> outputs = inputs.stream().map(PlanNode::output).toList();
    return outputs.get(0).withRows(outputs.stream().mapToDouble(PlanOutput::rows).sum());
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
