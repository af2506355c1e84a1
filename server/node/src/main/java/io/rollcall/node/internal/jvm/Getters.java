package io.rollcall.node.internal.jvm;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.protocol.ErrorCode;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/** Calls the public getters of a library that is the host's, in whatever version and loader. */
final class Getters {
  private Getters() {}

  static @Nullable Object call(Object target, String getter) {
    try {
      Method method = target.getClass().getMethod(getter);
      method.trySetAccessible();
      return method.invoke(target);
    } catch (ReflectiveOperationException e) {
      throw ErrorCode.NODE_FAILURE
          .error(
              "%s.%s cannot be called (%s).",
              target.getClass().getName(), getter, e.getClass().getName())
          .causedBy(e);
    }
  }

  /** For a getter that never gives null. */
  static <T> T call(Object target, String getter, Class<T> type) {
    return type.cast(requireNonNull(call(target, getter), getter));
  }
}
