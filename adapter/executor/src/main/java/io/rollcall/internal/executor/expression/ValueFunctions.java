package io.rollcall.internal.executor.expression;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The families of functions on numbers and times that run on nodes, with casts and comparisons. */
final class ValueFunctions {
  static final List<Declaration> DECLARED = declared();

  private ValueFunctions() {}

  private static List<Declaration> declared() {
    Map<String, ScalarFunction> functions = new HashMap<>();
    functions.put("try_cast", Casts::compileLenient);
    functions.put("cast", NumericCasts::compile);
    Comparison.register(functions);
    Arithmetic.register(functions);
    Rounding.register(functions);
    MathFunctions.register(functions);
    TimeFunctions.register(functions);
    return functions.entrySet().stream()
        .map(each -> Declaration.operation(each.getKey(), each.getValue()))
        .toList();
  }
}
