package io.rollcall.internal.executor.expression;

/** Compiles calls of one function. */
@FunctionalInterface
public interface ScalarFunction {
  Evaluator compile(CallSite call);
}
