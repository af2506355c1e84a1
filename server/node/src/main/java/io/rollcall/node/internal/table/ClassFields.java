package io.rollcall.node.internal.table;

import io.rollcall.internal.protocol.DataType;
import io.rollcall.node.Decimal;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the columns of a record or a bean. */
public final class ClassFields {
  private static final Pattern GETTER = Pattern.compile("(get|is)(\\p{Lu}.*)");
  private static final Pattern WORD_BREAK =
      Pattern.compile("(?<=[\\p{Ll}\\d])(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll})");

  private ClassFields() {}

  public static List<Field> of(Class<?> type) {
    if (Field.isValue(type)) {
      throw new IllegalArgumentException(
          type.getTypeName() + " is a value, not a row; name its column with Columns.");
    }
    List<Field> fields = new ArrayList<>();
    if (type.isRecord()) {
      for (RecordComponent component : type.getRecordComponents()) {
        Method accessor = component.getAccessor();
        Decimal declared = component.getAnnotation(Decimal.class);
        fields.add(
            field(
                component.getName(),
                accessor,
                declared == null ? accessor.getAnnotation(Decimal.class) : declared));
      }
    } else {
      for (Method getter : getters(type)) {
        fields.add(field(property(getter), getter, getter.getAnnotation(Decimal.class)));
      }
    }
    if (fields.isEmpty()) {
      throw new IllegalArgumentException(
          type.getTypeName() + " cannot be published: it has no record components or getters.");
    }
    return fields;
  }

  public static String snakeCase(String name) {
    return WORD_BREAK.matcher(name).replaceAll("_").toLowerCase(Locale.ROOT);
  }

  /** In the order of the fields behind them, because the order of methods differs between runs. */
  private static List<Method> getters(Class<?> type) {
    List<Method> candidates = new ArrayList<>(List.of(type.getMethods()));
    if (!Modifier.isPublic(type.getModifiers())) {
      candidates.addAll(List.of(type.getDeclaredMethods()));
    }
    Map<String, Method> byName = new TreeMap<>();
    for (Method method : candidates) {
      if (isGetter(method)) {
        byName.merge(method.getName(), method, ClassFields::moreSpecific);
      }
    }
    List<String> declared = new ArrayList<>();
    for (Class<?> each = type; each != null; each = each.getSuperclass()) {
      declared.addAll(
          0, Stream.of(each.getDeclaredFields()).map(field -> snakeCase(field.getName())).toList());
    }
    byName.values().forEach(getter -> declared.add(snakeCase(property(getter))));
    return byName.values().stream()
        .sorted(Comparator.comparingInt(getter -> declared.indexOf(snakeCase(property(getter)))))
        .toList();
  }

  private static Method moreSpecific(Method one, Method other) {
    return other.getReturnType().isAssignableFrom(one.getReturnType()) ? one : other;
  }

  private static boolean isGetter(Method method) {
    Class<?> result = method.getReturnType();
    return GETTER.matcher(method.getName()).matches()
        && (method.getName().startsWith("get")
            || result == boolean.class
            || result == Boolean.class)
        && result != void.class
        && method.getParameterCount() == 0
        && (method.getModifiers() & (Modifier.STATIC | Modifier.PRIVATE)) == 0
        && method.getDeclaringClass() != Object.class
        && method.getDeclaringClass() != Enum.class;
  }

  private static String property(Method getter) {
    return GETTER.matcher(getter.getName()).replaceFirst("$2");
  }

  private static Field field(String property, Method getter, @Nullable Decimal decimal) {
    String name = snakeCase(property);
    Class<?> type = getter.getReturnType();
    DataType sqlType = Field.sqlType(name, type);
    if (decimal != null && type != BigDecimal.class) {
      throw new IllegalArgumentException("Column " + name + " has @Decimal but is no BigDecimal.");
    }
    if (type.isPrimitive() && sqlType.kind().isFloating()) {
      MethodHandle handle = handle(name, getter, double.class);
      return Field.ofDouble(name, sqlType, row -> (double) handle.invokeExact(row));
    }
    if (type.isPrimitive() && type != char.class) {
      MethodHandle handle = handle(name, getter, long.class);
      return Field.ofLong(name, sqlType, row -> (long) handle.invokeExact(row));
    }
    MethodHandle handle = handle(name, getter, Object.class);
    Field.ObjectGetter object = row -> (Object) handle.invokeExact(row);
    return decimal == null
        ? Field.ofObject(name, type, object)
        : Field.ofDecimal(name, decimal.precision(), decimal.scale(), object);
  }

  private static MethodHandle handle(String column, Method getter, Class<?> result) {
    try {
      getter.trySetAccessible();
      // Unlike asType, this turns a boolean into 0 or 1.
      return MethodHandles.explicitCastArguments(
          MethodHandles.lookup().unreflect(getter), MethodType.methodType(result, Object.class));
    } catch (IllegalAccessException e) {
      throw new IllegalArgumentException(
          "Column "
              + column
              + " cannot be read: open the package of "
              + getter.getDeclaringClass().getName()
              + ", or list the columns as lambdas.",
          e);
    }
  }
}
