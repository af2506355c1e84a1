package io.rollcall.node.internal.inspect.traffic;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Reads the objects of servers, loggers and pools, whose classes we cannot link against. Null
 * stands for a null object, and for a member that its version lacks. Thread-safe.
 */
final class Members {
  private static final ClassValue<Map<String, Optional<Field>>> FIELDS = perClass();
  private static final ClassValue<Map<String, Optional<Method>>> METHODS = perClass();

  private Members() {}

  static @Nullable Object field(@Nullable Object holder, String name)
      throws IllegalAccessException {
    if (holder == null) {
      return null;
    }
    Map<String, Optional<Field>> known = FIELDS.get(holder.getClass());
    Optional<Field> field = known.get(name);
    if (field == null) {
      field = findField(holder.getClass(), name);
      known.put(name, field);
    }
    return field.isEmpty() ? null : field.get().get(holder);
  }

  /** Calls a public method. A name must always come with arguments of the same types. */
  static @Nullable Object call(@Nullable Object target, String name, Object... arguments)
      throws ReflectiveOperationException {
    if (target == null) {
      return null;
    }
    Map<String, Optional<Method>> known = METHODS.get(target.getClass());
    Optional<Method> method = known.get(name);
    if (method == null) {
      method = findMethod(target.getClass(), name, arguments.length);
      known.put(name, method);
    }
    return method.isEmpty() ? null : method.get().invoke(target, arguments);
  }

  static @Nullable String text(@Nullable Object value) {
    return value instanceof String text ? text : null;
  }

  private static Optional<Field> findField(Class<?> type, String name) {
    for (Class<?> each = type; each != null; each = each.getSuperclass()) {
      try {
        for (Field field : each.getDeclaredFields()) {
          if (field.getName().equals(name)) {
            return opened(field);
          }
        }
      } catch (NoClassDefFoundError optionalLibrary) {
        // A superclass may still have it.
      }
    }
    return Optional.empty();
  }

  private static Optional<Method> findMethod(Class<?> type, String name, int parameters) {
    for (Method method : type.getMethods()) {
      if (method.getName().equals(name) && method.getParameterCount() == parameters) {
        return opened(method);
      }
    }
    return Optional.empty();
  }

  /** One that a module keeps closed fails when it is used, and the table then warns. */
  private static <T extends AccessibleObject> Optional<T> opened(T member) {
    member.trySetAccessible();
    return Optional.of(member);
  }

  private static <T> ClassValue<Map<String, T>> perClass() {
    return new ClassValue<>() {
      @Override
      protected Map<String, T> computeValue(Class<?> type) {
        return new ConcurrentHashMap<>();
      }
    };
  }
}
