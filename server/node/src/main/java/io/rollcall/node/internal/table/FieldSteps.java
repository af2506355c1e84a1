package io.rollcall.node.internal.table;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.lang.constant.ConstantDescs;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Binds a step for each field into one method handle, and makes that a constant of a class. The JIT
 * then compiles getters and stores as one piece; a loop over them would pay two calls that cannot
 * be inlined for each column.
 */
final class FieldSteps {
  private FieldSteps() {}

  /**
   * A handle that takes a row and further arguments. For each field it calls the owner's static
   * method of that name with the getter, the field's position, the row and those arguments.
   */
  static MethodHandle bind(Class<?> owner, String method, List<Field> fields, Class<?>... further) {
    MethodType type = MethodType.methodType(void.class, Object.class, further);
    if (fields.isEmpty()) {
      return MethodHandles.empty(type);
    }
    return sequence(
        IntStream.range(0, fields.size())
            .mapToObj(c -> step(owner, method, type, fields.get(c).getter(), c))
            .toList());
  }

  /**
   * An instance of a new copy of a class of this package, which reads the constants as it loads.
   */
  static <T> T instantiate(String template, Class<T> type, List<?> constants) {
    try (InputStream bytes = FieldSteps.class.getResourceAsStream(template + ".class")) {
      return MethodHandles.lookup()
          .defineHiddenClassWithClassData(requireNonNull(bytes).readAllBytes(), constants, true)
          .lookupClass()
          .asSubclass(type)
          .getDeclaredConstructor()
          .newInstance();
    } catch (IOException | ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }

  /** What {@link #instantiate} gave the copy whose lookup this is. */
  static <T> T constant(MethodHandles.Lookup copy, Class<T> type, int position) {
    try {
      return MethodHandles.classDataAt(copy, ConstantDescs.DEFAULT_NAME, type, position);
    } catch (IllegalAccessException e) {
      throw new LinkageError(e.getMessage(), e);
    }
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
      Class<?> owner, String method, MethodType bound, Field.Getter getter, int column) {
    Class<?> kind =
        getter instanceof Field.LongGetter
            ? Field.LongGetter.class
            : getter instanceof Field.DoubleGetter
                ? Field.DoubleGetter.class
                : Field.ObjectGetter.class;
    MethodType type = bound.insertParameterTypes(0, kind, int.class);
    try {
      return MethodHandles.insertArguments(
          MethodHandles.lookup().findStatic(owner, method, type), 0, getter, column);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }
}
