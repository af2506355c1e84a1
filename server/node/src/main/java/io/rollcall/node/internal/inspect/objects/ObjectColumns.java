package io.rollcall.node.internal.inspect.objects;

import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.Names;
import io.rollcall.node.internal.inspect.values.Packages;
import io.rollcall.node.internal.inspect.values.PlainValues;
import io.rollcall.node.internal.inspect.values.Renderer;
import io.rollcall.node.internal.reach.Reach;
import io.rollcall.node.internal.table.ClassFields;
import io.rollcall.node.internal.table.Field;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;

/** Works out the columns of a path, from its field's declared type and from what is there. */
final class ObjectColumns {
  static final String KEY = "key";
  static final String VALUE = "value";
  static final String CLASS = "element_class";

  private static final int SAMPLE = 100_000;

  private final Reach reach;
  private final Packages packages;
  private final Renderer renderer;
  private final Set<Class<?>> keys = new LinkedHashSet<>();
  private final Set<Class<?>> values = new LinkedHashSet<>();
  private final Map<String, Class<?>> columns = new LinkedHashMap<>();

  ObjectColumns(Reach reach, Packages packages) {
    this.reach = reach;
    this.packages = packages;
    renderer = new Renderer(reach, packages);
  }

  /** The column of an element's field, which must not be one of those beside it. */
  static String nameOf(String field, boolean besideKey) {
    String name = ClassFields.snakeCase(field);
    return (besideKey && name.equals(KEY))
            || name.equals(CLASS)
            || name.startsWith(Names.NODE_PREFIX)
        ? "value_" + name
        : name;
  }

  List<Column> describe(List<ObjectPath.End> ends, ObjectRows rows) {
    ends.forEach(this::addDeclared);
    for (int i = 0; i < SAMPLE && rows.hasNext(); i++) {
      ObjectRows row = rows.next();
      Optional.ofNullable(row.key()).ifPresent(key -> keys.add(key.getClass()));
      Optional.ofNullable(row.value()).ifPresent(value -> values.add(value.getClass()));
    }
    boolean secret = ends.stream().anyMatch(ObjectPath.End::secret);
    keys.forEach(type -> add(KEY, secret ? String.class : type));
    for (Class<?> type : values) {
      if (!hasFields(type, packages)) {
        add(VALUE, secret ? String.class : type);
        continue;
      }
      for (Renderer.Shown field : renderer.fieldsOf(type)) {
        add(
            nameOf(field.slot().name(), !keys.isEmpty()),
            field.secret() ? String.class : field.slot().field().getType());
      }
    }
    if (values.size() > 1 && values.stream().anyMatch(type -> hasFields(type, packages))) {
      add(CLASS, String.class);
    }
    return columns.entrySet().stream()
        .map(each -> new Column(each.getKey(), Field.sqlType(each.getKey(), each.getValue())))
        .toList();
  }

  /** Whether an element of that class gives columns of its own, and not the one {@code value}. */
  static boolean hasFields(Class<?> type, Packages packages) {
    return packages.own(type)
        && !Enum.class.isAssignableFrom(type)
        && !Map.class.isAssignableFrom(type)
        && !java.util.Collection.class.isAssignableFrom(type);
  }

  private void add(String column, Class<?> type) {
    Class<?> plain = PlainValues.classOf(type);
    columns.merge(column, plain == null ? String.class : plain, ObjectColumns::common);
  }

  private static Class<?> common(Class<?> one, Class<?> other) {
    List<Class<?>> integers = List.of(Byte.class, Short.class, Integer.class, Long.class);
    return one == other
        ? one
        : integers.contains(one) && integers.contains(other) ? Long.class : String.class;
  }

  /** So that an empty collection has its columns too, and a subclass that the sample lacks. */
  private void addDeclared(ObjectPath.End end) {
    try {
      Type declared = end.field().getGenericType();
      while (declared instanceof ParameterizedType box
          && (box.getRawType() == Optional.class || box.getRawType() == AtomicReference.class)) {
        declared = box.getActualTypeArguments()[0];
      }
      if (declared instanceof ParameterizedType generic && !packages.own(raw(generic))) {
        Type[] arguments = generic.getActualTypeArguments();
        if (arguments.length == 2) {
          keys.add(raw(arguments[0]));
          keys.remove(Object.class);
        }
        addDeclaredElement(raw(arguments[arguments.length - 1]));
      } else {
        addDeclaredElement(raw(declared).isArray() ? raw(declared).componentType() : raw(declared));
      }
    } catch (TypeNotPresentException | LinkageError absentType) {
      // The sample must do.
    }
  }

  private void addDeclaredElement(Class<?> type) {
    if (hasFields(type, packages)) {
      values.add(type);
      packages.among(reach.loadedClasses()).stream()
          .filter(type::isAssignableFrom)
          .sorted(java.util.Comparator.comparing(Class::getName))
          .forEach(values::add);
    } else if (PlainValues.classOf(type) != null) {
      values.add(type);
    }
  }

  private static Class<?> raw(Type type) {
    Type raw = type instanceof ParameterizedType generic ? generic.getRawType() : type;
    return raw instanceof Class<?> known ? known : Object.class;
  }
}
