package io.rollcall.internal.executor.operator;

import io.rollcall.internal.executor.expression.Evaluator;

/** Two expressions of one type, over the left and the right input, that a join holds equal. */
public record JoinKey(Evaluator left, Evaluator right, boolean nullsMatch) {}
