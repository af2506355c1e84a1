package io.rollcall.node.internal.reach;

import java.lang.ref.Reference;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads any field of any object. It remembers the classes that it has met, and so keeps them alive:
 * use one for one scan, on one thread at a time.
 */
public final class Fields {
  private final Internals internals;
  private final Map<Class<?>, List<Slot>> slots = new HashMap<>();
  private final Set<Class<?>> unreadable = new HashSet<>();

  /** A field, and where the JVM keeps it. */
  public static final class Slot {
    private final Field field;
    private final long offset;
    private final @Nullable Object staticBase;

    private Slot(Field field, long offset, @Nullable Object staticBase) {
      this.field = field;
      this.offset = offset;
      this.staticBase = staticBase;
    }

    public Field field() {
      return field;
    }

    public String name() {
      return field.getName();
    }
  }

  Fields(Internals internals) {
    this.internals = internals;
  }

  /** The fields of the class's instances, those of its superclasses first. */
  public List<Slot> of(Class<?> type) {
    List<Slot> known = slots.get(type);
    if (known == null) {
      Class<?> parent = type.getSuperclass();
      List<Slot> all = new ArrayList<>(parent == null ? List.of() : of(parent));
      // What a weak reference points to, nobody holds.
      if (type != Reference.class) {
        all.addAll(declared(type, false));
      }
      known = Collections.unmodifiableList(all);
      slots.put(type, known);
    }
    return known;
  }

  /** The class's own static fields; none unless it is initialised. */
  public List<Slot> staticsOf(Class<?> type) {
    return internals.isInitialised(type) ? declared(type, true) : List.of();
  }

  /** The field's value, boxed if it is primitive. For a static field the holder is ignored. */
  public @Nullable Object read(Object holder, Slot slot) {
    Object base =
        slot.staticBase == null ? slot.field.getDeclaringClass().cast(holder) : slot.staticBase;
    return internals.read(base, slot.offset, slot.field.getType());
  }

  /** The instance field of that name, or null. A subclass's hides its superclass's. */
  public @Nullable Slot find(Class<?> type, String name) {
    List<Slot> all = of(type);
    for (int i = all.size() - 1; i >= 0; i--) {
      if (all.get(i).name().equals(name)) {
        return all.get(i);
      }
    }
    return null;
  }

  /** Follows a chain of instance fields. Null if one of them is null, or does not exist. */
  public @Nullable Object get(@Nullable Object start, String... names) {
    Object value = start;
    for (String name : names) {
      Slot slot = value == null ? null : find(value.getClass(), name);
      if (value == null || slot == null) {
        return null;
      }
      value = read(value, slot);
    }
    return value;
  }

  public @Nullable Object getStatic(Class<?> type, String name) {
    for (Slot slot : staticsOf(type)) {
      if (slot.name().equals(name)) {
        return read(type, slot);
      }
    }
    return null;
  }

  /** The classes met so far whose fields cannot be listed, as the type of one is missing. */
  Set<Class<?>> unreadable() {
    return unreadable;
  }

  /** Whether the class, or a superclass, has that name. */
  public static boolean isA(Class<?> type, String className) {
    for (Class<?> each = type; each != null; each = each.getSuperclass()) {
      if (each.getName().equals(className)) {
        return true;
      }
    }
    return false;
  }

  private List<Slot> declared(Class<?> type, boolean statics) {
    List<Slot> found = new ArrayList<>();
    try {
      if (isOfStoppedWebApplication(type)) {
        return found;
      }
      for (Field field : type.getDeclaredFields()) {
        if (Modifier.isStatic(field.getModifiers()) == statics) {
          found.add(
              new Slot(
                  field,
                  internals.offsetOf(field, statics),
                  statics ? internals.baseOf(field) : null));
        }
      }
    } catch (LinkageError | IllegalStateException | SecurityException refused) {
      unreadable.add(type);
    }
    return found;
  }

  /** Listing fields loads their types, and Tomcat logs a stack trace if such a loader is asked. */
  private boolean isOfStoppedWebApplication(Class<?> type) {
    ClassLoader loader = type.getClassLoader();
    return loader != null
        && isA(loader.getClass(), "org.apache.catalina.loader.WebappClassLoaderBase")
        && get(loader, "state") instanceof Enum<?> state
        && !state.name().startsWith("START");
  }
}
