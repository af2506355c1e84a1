package io.rollcall.node.internal.table;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Runs all the getters of a row. They are bound into one method handle, which the JIT compiles as a
 * whole; a loop over them would pay two calls that cannot be inlined for each column.
 */
final class RowFetcher {
  private final MethodHandle all;

  RowFetcher(List<Field> fields) {
    all = bind(MethodHandles.lookup(), fields, long[].class, Object[].class);
  }

  /**
   * A handle that takes a row and further arguments. For each field it calls the caller's static
   * {@code run} with the getter, the field's position, the row and those arguments.
   */
  static MethodHandle bind(MethodHandles.Lookup caller, List<Field> fields, Class<?>... further) {
    MethodType type = MethodType.methodType(void.class, Object.class, further);
    if (fields.isEmpty()) {
      return MethodHandles.empty(type);
    }
    return sequence(
        IntStream.range(0, fields.size())
            .mapToObj(c -> step(caller, type, fields.get(c).getter(), c))
            .toList());
  }

  /** Puts each column's value at its position in one of the arrays; a double goes as its bits. */
  void fetch(Object row, long[] primitives, @Nullable Object[] objects) throws Throwable {
    all.invokeExact(row, primitives, objects);
  }

  /** A balanced tree, because inlining stops at a fixed depth. */
  private static MethodHandle sequence(List<MethodHandle> steps) {
    int half = steps.size() / 2;
    return half == 0
        ? steps.get(0)
        : MethodHandles.foldArguments(
            sequence(steps.subList(half, steps.size())), sequence(steps.subList(0, half)));
  }

  private static MethodHandle step(
      MethodHandles.Lookup caller, MethodType bound, Field.Getter getter, int column) {
    Class<?> kind =
        getter instanceof Field.LongGetter
            ? Field.LongGetter.class
            : getter instanceof Field.DoubleGetter
                ? Field.DoubleGetter.class
                : Field.ObjectGetter.class;
    MethodType type = bound.insertParameterTypes(0, kind, int.class);
    try {
      return MethodHandles.insertArguments(
          caller.findStatic(caller.lookupClass(), "run", type), 0, getter, column);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }

  static void run(
      Field.LongGetter getter,
      int column,
      Object row,
      long[] primitives,
      @Nullable Object[] objects)
      throws Throwable {
    primitives[column] = getter.get(row);
  }

  static void run(
      Field.DoubleGetter getter,
      int column,
      Object row,
      long[] primitives,
      @Nullable Object[] objects)
      throws Throwable {
    primitives[column] = Double.doubleToRawLongBits(getter.get(row));
  }

  static void run(
      Field.ObjectGetter getter,
      int column,
      Object row,
      long[] primitives,
      @Nullable Object[] objects)
      throws Throwable {
    objects[column] = getter.get(row);
  }
}
