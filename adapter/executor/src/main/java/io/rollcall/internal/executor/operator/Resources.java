package io.rollcall.internal.executor.operator;

import io.rollcall.internal.protocol.Cancellation;
import io.rollcall.internal.protocol.MemoryBudget;

/** What an operator may use, and what stops it. */
public record Resources(MemoryBudget budget, Cancellation cancellation) {}
