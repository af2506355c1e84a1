package io.rollcall.internal.sql.plan;

import io.rollcall.internal.executor.window.WindowOperator;
import io.rollcall.internal.executor.window.WindowPlan;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.wire.AggregateCall;
import java.util.List;

/** Adds window functions' columns to an input that is sorted for them. */
public record Window(PlanNode input, WindowPlan plan, Shape shape) implements PlanNode {
  public static Window of(PlanNode input, WindowPlan plan) {
    List<AggregateCall> calls = plan.calls().stream().map(WindowPlan.WindowCall::call).toList();
    Shape added =
        new Shape(
            calls.stream().map(call -> PlanText.of(call, input.shape().names())).toList(),
            calls.stream().map(call -> DataType.fromWire(call.getResultType())).toList(),
            0);
    return new Window(input, plan, input.shape().concat(added, input.shape().rows()));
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
    return String.join(", ", shape.names().subList(input.shape().width(), shape.width()));
  }

  @Override
  public BatchSource open(PlanRun run) {
    return new WindowOperator(run.open(input), shape.types(), plan, run.resources());
  }
}
