package io.rollcall.internal.sql.plan;

import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.wire.Expression;
import java.util.List;

/** An operator of a physical plan. */
public interface PlanNode {
  PlanOutput output();

  List<PlanNode> inputs();

  /** The expressions that the server computes for this operator. */
  default List<Expression> expressions() {
    return List.of();
  }

  /** The operator's name in {@code EXPLAIN}. */
  String label();

  /** Its details there. */
  String info();

  /** Callers go through {@link PlanRun#open}, which measures and looks for cancellation. */
  BatchSource open(PlanRun run);
}
