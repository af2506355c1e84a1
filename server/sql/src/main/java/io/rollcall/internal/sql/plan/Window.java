package io.rollcall.internal.sql.plan;

import io.rollcall.internal.executor.window.WindowOperator;
import io.rollcall.internal.executor.window.WindowPlan;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.wire.AggregateCall;
import java.util.List;

/** Adds window functions' columns to an input that is sorted for them. */
public record Window(PlanNode input, WindowPlan plan, PlanOutput output) implements PlanNode {
  public static Window of(PlanNode input, WindowPlan plan) {
    List<AggregateCall> calls = plan.calls().stream().map(WindowPlan.WindowCall::call).toList();
    PlanOutput added =
        new PlanOutput(
            calls.stream().map(call -> PlanText.of(call, input.output().names())).toList(),
            calls.stream().map(call -> DataType.fromWire(call.getResultType())).toList(),
            0);
    return new Window(input, plan, input.output().concat(added, input.output().rows()));
  }

  @Override
  public List<PlanNode> inputs() {
    return List.of(input);
  }

  @Override
  public String label() {
    return "Window";
  }

  @Override
  public String info() {
    return String.join(", ", output.names().subList(input.output().width(), output.width()));
  }

  @Override
  public BatchSource open(PlanRun run) {
    return new WindowOperator(run.open(input), output.types(), plan, run.resources());
  }
}
