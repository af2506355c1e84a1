package io.rollcall.node.internal.inspect.objects;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.node.internal.inspect.values.Packages;
import io.rollcall.node.internal.inspect.values.PlainValues;
import io.rollcall.node.internal.inspect.values.Renderer;
import io.rollcall.node.internal.reach.Fields;
import io.rollcall.node.internal.reach.Reach;
import io.rollcall.node.internal.table.ScanContext;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows a path, but only through fields that the inspected classes declare. */
final class ObjectPath {
  private final String path;
  private final Reach reach;
  private final Packages packages;

  /** What one class or object has at the path's end. It is secret if any field on the way is. */
  record End(Field field, @Nullable Object value, boolean secret) {}

  ObjectPath(String path, Reach reach, Packages packages) {
    this.path = path;
    this.reach = reach;
    this.packages = packages;
  }

  List<End> follow(ScanContext context) {
    packages.check(path);
    List<Class<?>> classes = packages.among(reach.loadedClasses());
    String dotted = path.replace('$', '.');
    Class<?> start =
        classes.stream()
            .filter(type -> dotted.startsWith(Packages.written(type) + "."))
            .max(Comparator.comparingInt(type -> type.getName().length()))
            .orElseThrow(() -> unknown(pathsFrom(classes)));
    List<String> names = List.of(path.substring(start.getName().length() + 1).split("\\.", -1));
    if (declaredBy(start).noneMatch(field -> field.getName().equals(names.get(0)))) {
      throw unknown(pathsFrom(classes));
    }
    String walked = start.getName() + "." + names.get(0);
    List<End> ends = new ArrayList<>();
    for (Reach.FieldValue first : reach.find(walked, context)) {
      ends.add(end(first.field(), first.value(), false));
    }
    for (String name : names.subList(1, names.size())) {
      ends = step(ends, walked, name);
      walked += "." + name;
    }
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    ends.removeIf(end -> isShared(end.value()) && !seen.add(end.value()));
    return ends;
  }

  /** Two holders of one collection have its elements once, but two equal numbers are two rows. */
  private static boolean isShared(@Nullable Object value) {
    return value != null && PlainValues.of(value) == null;
  }

  private List<End> step(List<End> holders, String walked, String name) {
    List<End> ends = new ArrayList<>();
    for (End holder : holders) {
      Object boxed = holder.value();
      Object object = PlainValues.unboxed(boxed);
      Fields.Slot slot = object == null ? null : reach.fields().find(object.getClass(), name);
      if (object != null && slot != null && packages.own(slot.field().getDeclaringClass())) {
        ends.add(end(slot.field(), reach.fields().read(object, slot), holder.secret()));
      } else if (name.equals("value") && boxed != null && boxed != object) {
        // As jvm.collections writes the way through an Optional or an AtomicReference.
        ends.add(new End(holder.field(), object, holder.secret()));
      } else if (object != null && !packages.own(object.getClass())) {
        throw ErrorCode.UNKNOWN_NAME.error(
            "%s is a %s, which lies outside the packages of the agent's option inspect.",
            walked, object.getClass().getTypeName());
      } else if (object != null) {
        throw unknown(declaredBy(object.getClass()).map(f -> walked + "." + f.getName()).toList());
      }
    }
    return ends;
  }

  private End end(Field field, @Nullable Object value, boolean behindSecret) {
    // A subclass's field may hide the one that was checked.
    packages.check(field.getDeclaringClass().getName());
    return new End(
        field, value, behindSecret || Renderer.isSecret(field.getName(), field.getType()));
  }

  private List<String> pathsFrom(List<Class<?>> classes) {
    return classes.stream()
        .flatMap(type -> declaredBy(type).map(f -> Packages.written(type) + "." + f.getName()))
        .toList();
  }

  /** With the static ones, and those of inspected superclasses. */
  private Stream<Field> declaredBy(Class<?> type) {
    if (!packages.own(type)) {
      return Stream.of();
    }
    try {
      Class<?> parent = type.getSuperclass();
      return Stream.concat(
          Stream.of(type.getDeclaredFields()).filter(field -> !field.isSynthetic()),
          parent == null ? Stream.of() : declaredBy(parent));
    } catch (LinkageError absentType) {
      return Stream.of();
    }
  }

  private RollcallException unknown(List<String> paths) {
    return ErrorCode.UNKNOWN_NAME.error(
        "No loaded class has the path %.200s%s", path, Packages.nearest(path, paths));
  }
}
