package io.rollcall.internal.sql.plan;

import io.rollcall.internal.executor.Operators;
import io.rollcall.internal.executor.Pipeline;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.internal.protocol.wire.Operator;
import java.util.List;

/** A step that the server runs. */
public record Apply(PlanNode input, Step step) implements PlanNode {
  public static Apply of(PlanNode input, Operator operator) {
    return new Apply(input, Step.of(operator, input.output()));
  }

  @Override
  public PlanOutput output() {
    return step.output();
  }

  @Override
  public List<PlanNode> inputs() {
    return List.of(input);
  }

  @Override
  public List<Expression> expressions() {
    return Operators.expressions(step.operator());
  }

  @Override
  public String label() {
    return step.label();
  }

  @Override
  public String info() {
    return step.info();
  }

  @Override
  public BatchSource open(PlanRun run) {
    return Pipeline.check(
            input.output().types(), List.of(run.bind(step.operator())), run.compiler())
        .open(run.open(input), run.resources().budget(), run.resources().cancellation());
  }
}
