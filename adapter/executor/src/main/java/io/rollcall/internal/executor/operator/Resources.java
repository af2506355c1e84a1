package io.rollcall.internal.executor.operator;

import io.rollcall.internal.protocol.Cancellation;
import io.rollcall.internal.protocol.MemoryBudget;

/** What an operator may use, and what stops it. */
public record Resources(MemoryBudget budget, Cancellation cancellation) {
  /**
   * Holds memory for an operator. A partial one is told false, and must give up what it has, when
   * it passes half the budget or finds it spent: it can make do with less, and others cannot.
   */
  boolean hold(MemoryBudget.Reservation memory, long bytes, boolean partial) {
    if (partial) {
      return bytes <= budget.limit() / 2 && memory.tryResize(bytes);
    }
    memory.resize(bytes);
    return true;
  }
}
