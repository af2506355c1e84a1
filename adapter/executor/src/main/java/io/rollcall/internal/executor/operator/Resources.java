package io.rollcall.internal.executor.operator;

import io.rollcall.internal.executor.memory.Workspace;
import io.rollcall.internal.protocol.Cancellation;
import io.rollcall.internal.protocol.MemoryBudget;

/** What an operator may use, and what stops it. */
public record Resources(MemoryBudget budget, Cancellation cancellation) {
  /** For expressions that are compiled outside a pipeline. It is the caller's to close. */
  public Workspace workspace() {
    return new Workspace(budget, cancellation::check);
  }
}
