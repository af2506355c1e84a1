package io.rollcall.internal.sql.plan;

import io.rollcall.internal.executor.operator.RepeatOperator;
import io.rollcall.internal.protocol.BatchSource;
import java.util.List;

/** Each input row as often as its last column says, for INTERSECT and EXCEPT. */
public record Repeat(PlanNode input, PlanOutput output) implements PlanNode {
  @Override
  public List<PlanNode> inputs() {
    return List.of(input);
  }

  @Override
  public String label() {
    return "Repeat";
  }

  @Override
  public String info() {
    return "times: " + input.output().names().get(output.width());
  }

  @Override
  public BatchSource open(PlanRun run) {
    return new RepeatOperator(run.open(input), output.types());
  }
}
