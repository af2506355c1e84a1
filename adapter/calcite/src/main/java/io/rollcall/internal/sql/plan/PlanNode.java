package io.rollcall.internal.sql.plan;

import io.rollcall.internal.protocol.BatchSource;
import java.util.List;

/** An operator of a physical plan. */
public interface PlanNode {
  Shape shape();

  List<PlanNode> inputs();

  /** The operator's name in {@code EXPLAIN}. */
  String label();

  /** Its details there. */
  String info();

  /** Callers go through {@link PlanRun#open}, which measures and looks for cancellation. */
  BatchSource open(PlanRun run);
}
