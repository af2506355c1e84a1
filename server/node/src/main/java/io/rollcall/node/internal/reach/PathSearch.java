package io.rollcall.node.internal.reach;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.node.internal.reach.Reach.FieldValue;
import io.rollcall.node.internal.table.ScanContext;
import java.util.ArrayList;
import java.util.List;

/** Finds what is at a path, in each class or object that has the path's first field. */
final class PathSearch {
  private final Reach reach;
  private final Fields fields;
  private final ScanContext context;

  PathSearch(Reach reach, ScanContext context) {
    this.reach = reach;
    this.context = context;
    fields = reach.fields();
  }

  List<FieldValue> find(String path) {
    List<Class<?>> types = typesThatBegin(path);
    if (types.isEmpty()) {
      context.warn("No class that the path " + path + " names is loaded; see jvm.collections.");
      return List.of();
    }
    String className = Found.sourceName(types.get(0));
    List<String> names = List.of(path.substring(className.length() + 1).split("\\.", -1));
    List<FieldValue> found = first(types, className, names.get(0));
    for (String name : names.subList(1, names.size())) {
      List<FieldValue> next = new ArrayList<>();
      for (FieldValue holder : found) {
        if (holder.value() != null) {
          next.add(fieldOf(holder.value(), name));
        }
      }
      found = next;
    }
    return found;
  }

  /** The classes with the longest name that the path begins with. */
  private List<Class<?>> typesThatBegin(String path) {
    List<Class<?>> types = new ArrayList<>();
    int longest = 0;
    for (Class<?> type : reach.loadedClasses()) {
      String name = Found.sourceName(type);
      int length = name.length();
      // People write a nested class with a dot.
      if (length >= longest
          && path.startsWith(".", length)
          && (path.startsWith(name) || path.startsWith(name.replace('$', '.')))) {
        if (length > longest) {
          types.clear();
          longest = length;
        }
        types.add(type);
      }
    }
    return types;
  }

  private List<FieldValue> first(List<Class<?>> types, String className, String name) {
    List<FieldValue> found = new ArrayList<>();
    for (Class<?> type : types) {
      for (Fields.Slot slot : fields.staticsOf(type)) {
        if (slot.name().equals(name)) {
          found.add(new FieldValue(slot.field(), fields.read(type, slot)));
        }
      }
    }
    List<Class<?>> ready = types.stream().filter(reach::isInitialised).toList();
    List<Class<?>> holders =
        ready.stream().filter(type -> fields.find(type, name) != null).toList();
    if (!holders.isEmpty()) {
      reach.walk(
          context,
          each -> {
            if (holders.stream().anyMatch(type -> type.isInstance(each.object()))
                && !isProxy(each.object())) {
              found.add(fieldOf(each.object(), name));
            }
          });
    } else if (found.isEmpty() && !ready.isEmpty()) {
      throw noField(className, name);
    }
    if (found.isEmpty()) {
      context.warn(
          "No static field, thread or bean leads to a " + className + "; see jvm.collections.");
    } else if (found.size() >= Reach.SAMPLE) {
      context.warn(
          "Only the first 1,000 objects of "
              + className
              + " are read; give the path of the collection that holds them.");
    }
    return found;
  }

  /** Spring's proxy has its target's fields, but all are empty. */
  private boolean isProxy(Object object) {
    return fields.get(object, "CGLIB$CALLBACK_0", "advised") != null;
  }

  private FieldValue fieldOf(Object holder, String name) {
    Fields.Slot slot = fields.find(holder.getClass(), name);
    if (slot == null) {
      throw noField(Found.sourceName(holder.getClass()), name);
    }
    return new FieldValue(slot.field(), fields.read(holder, slot));
  }

  private static RollcallException noField(String className, String name) {
    return ErrorCode.INVALID_ARGUMENT.error("The class %s has no field %s.", className, name);
  }
}
