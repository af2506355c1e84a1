package io.rollcall.internal.executor.expression;

import java.util.List;
import java.util.stream.Stream;

/** The families of functions on numbers and times that run on nodes, with casts and comparisons. */
final class ValueFunctions {
  static final List<Declaration> DECLARED =
      Stream.of(
              Casts.DECLARED,
              Comparison.declared(),
              Arithmetic.declared(),
              Rounding.declared(),
              DecimalFunctions.DECLARED,
              MathFunctions.DECLARED,
              TimeFunctions.declared(),
              CalendarFunctions.DECLARED,
              TemplateFunctions.DECLARED,
              IntervalFunctions.DECLARED)
          .flatMap(List::stream)
          .toList();

  private ValueFunctions() {}
}
