package io.rollcall.internal.executor.expression;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The functions that fragments may call. A family takes a host some milliseconds to load, so they
 * are loaded in the order of their use, and only until a name is found.
 */
public final class NodeFunctions {
  private static final List<Supplier<List<Declaration>>> FAMILIES =
      List.of(
          Comparison::declared,
          () -> LogicFunctions.DECLARED,
          () -> Casts.DECLARED,
          Arithmetic::declared,
          TimeFunctions::declared,
          Rounding::declared,
          () -> TextFunctions.DECLARED,
          () -> RegexFunctions.DECLARED,
          () -> TemplateFunctions.DECLARED,
          () -> DecimalFunctions.DECLARED,
          () -> MathFunctions.DECLARED,
          () -> JvmFunctions.DECLARED,
          () -> CalendarFunctions.DECLARED,
          () -> IntervalFunctions.DECLARED,
          () -> ArrayFunctions.DECLARED,
          () -> Quantifiers.DECLARED,
          () -> JsonFunctions.DECLARED,
          () -> JsonBuilders.DECLARED,
          () -> BitFunctions.DECLARED);

  private static final List<Declaration> LOADED = new ArrayList<>();
  private static final Map<String, ScalarFunction> KERNELS = new ConcurrentHashMap<>();
  private static volatile int families;

  private NodeFunctions() {}

  public static synchronized List<Declaration> all() {
    while (families < FAMILIES.size()) {
      loadNext();
    }
    return List.copyOf(LOADED);
  }

  /** By its name in a fragment. */
  public static @Nullable ScalarFunction kernel(String name) {
    while (families < FAMILIES.size() && !KERNELS.containsKey(name)) {
      loadNext();
    }
    return KERNELS.get(name);
  }

  private static synchronized void loadNext() {
    int next = families;
    if (next == FAMILIES.size()) {
      return;
    }
    for (Declaration function : FAMILIES.get(next).get()) {
      LOADED.add(function);
      ScalarFunction kernel = function.kernel();
      if (kernel != null && KERNELS.putIfAbsent(function.wireName(), kernel) != null) {
        throw new IllegalStateException("Two functions are sent as " + function.wireName());
      }
    }
    families = next + 1;
  }
}
