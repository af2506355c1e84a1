package io.rollcall.node.internal.inspect.values;

import io.rollcall.node.internal.reach.Containers;
import io.rollcall.node.internal.reach.Fields;
import io.rollcall.node.internal.reach.Reach;
import java.lang.ref.Reference;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collection;
import java.util.ConcurrentModificationException;
import java.util.HashMap;
import java.util.Hashtable;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Set;
import java.util.Vector;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.BooleanSupplier;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A cursor over an array, a collection, a map or a cache. It runs none of the application's code,
 * and changes nothing. Where an iterator would, or would fail as the host goes on, it reads fields.
 */
public final class Elements {
  private static final String CAFFEINE_NODE = "com.github.benmanes.caffeine.cache.Node";

  private final Fields fields;
  private final Part part;
  private BooleanSupplier step = () -> false;
  private BooleanSupplier unchanged = () -> true;
  private boolean interrupted;
  private long count;
  private @Nullable Object key;
  private @Nullable Object value;

  /** What the container shows of the map at its core. */
  private enum Part {
    ENTRIES,
    KEYS,
    VALUES
  }

  private Elements(Fields fields, Part part) {
    this.fields = fields;
    this.part = part;
  }

  /** Null unless it is a container that can be read so, and is the application's to show. */
  public static @Nullable Elements of(Object container, Reach reach) {
    if (container.getClass().isArray()) {
      Elements all = new Elements(reach.fields(), Part.VALUES);
      all.overIndexes(Array.getLength(container), i -> Array.get(container, i));
      return all;
    }
    Containers containers = reach.containers();
    Object core = containers.unwrap(container);
    if (!containers.isKnown(core) || isOfTheSystem(core, containers)) {
      return null;
    }
    boolean entries =
        !(container instanceof Collection<?>)
            || container.getClass().getName().contains("EntrySet");
    Elements all =
        new Elements(
            reach.fields(),
            !(core instanceof Map<?, ?>)
                ? Part.VALUES
                : entries ? Part.ENTRIES : container instanceof Set<?> ? Part.KEYS : Part.VALUES);
    return all.open(core, container.getClass().getName().contains(".caffeine.")) ? all : null;
  }

  @SuppressWarnings("ReferenceEquality")
  private static boolean isOfTheSystem(Object core, Containers containers) {
    return core == containers.unwrap(System.getProperties());
  }

  public boolean hasKeys() {
    return part == Part.ENTRIES;
  }

  /** Moves to the next element, and returns whether there is one. */
  public boolean next() {
    try {
      boolean more = !interrupted && step.getAsBoolean();
      count += more ? 1 : 0;
      return more;
    } catch (ConcurrentModificationException | NoSuchElementException changed) {
      interrupted = true;
      return false;
    }
  }

  public @Nullable Object key() {
    return hasKeys() ? key : null;
  }

  public @Nullable Object value() {
    return part == Part.KEYS ? key : value;
  }

  /** Asked at the end: whether the host changed the container so that elements may be missing. */
  public boolean mayHaveMissedSome() {
    return interrupted || !unchanged.getAsBoolean();
  }

  private boolean open(Object core, boolean ofCaffeine) {
    if (core instanceof HashMap<?, ?> || core instanceof WeakHashMap<?, ?>) {
      overBuckets(core, "size");
    } else if (core instanceof Hashtable<?, ?>) {
      overBuckets(core, "count");
    } else if (core instanceof ArrayList<?> || core instanceof Vector<?>) {
      overList(core, core instanceof Vector<?> ? "elementCount" : "size");
    } else if (core.getClass().getName().endsWith(".common.cache.LocalCache")) {
      overGuava((Object[]) Objects.requireNonNull(fields.get(core, "segments")));
    } else if (core instanceof Map<?, ?> map && isTheJdks(core, "entrySet")) {
      overEntries(map.entrySet().iterator(), ofCaffeine);
    } else if (core instanceof Collection<?> items && isTheJdks(core, "iterator")) {
      Iterator<?> each = items.iterator();
      step = () -> each.hasNext() && found(null, each.next());
    } else {
      return false;
    }
    return true;
  }

  /** A subclass's iterator may call any method that the subclass overrides. */
  private static boolean isTheJdks(Object core, String method) {
    try {
      for (Class<?> type = core.getClass();
          type.getClassLoader() != null;
          type = type.getSuperclass()) {
        Set<String> used = Set.of(method, "listIterator", "toArray", "size", "isEmpty");
        if (List.of(type.getDeclaredMethods()).stream().anyMatch(m -> used.contains(m.getName()))) {
          return false;
        }
      }
      return true;
    } catch (LinkageError unclear) {
      return false;
    }
  }

  private boolean found(@Nullable Object foundKey, @Nullable Object foundValue) {
    key = foundKey;
    value = foundValue;
    return true;
  }

  private void overIndexes(int size, IntFunction<@Nullable Object> at) {
    step = () -> count < size && found(null, at.apply((int) count));
  }

  private void overList(Object list, String sizeField) {
    int size = intOf(list, sizeField);
    int changes = intOf(list, "modCount");
    Object[] items = (Object[]) Objects.requireNonNull(fields.get(list, "elementData"));
    overIndexes(Math.min(size, items.length), i -> items[i]);
    // Adding at the end moves no element.
    unchanged = () -> intOf(list, "modCount") - changes == intOf(list, sizeField) - size;
  }

  private void overEntries(Iterator<? extends Map.Entry<?, ?>> entries, boolean ofCaffeine) {
    step =
        () -> {
          while (entries.hasNext()) {
            Map.Entry<?, ?> entry = entries.next();
            Object held = entry.getValue();
            if (!ofCaffeine || !Fields.isA(held.getClass(), CAFFEINE_NODE)) {
              return found(entry.getKey(), held);
            }
            if (foundInCache(entry.getKey(), fields.get(held, "value"))) {
              return true;
            }
          }
          return false;
        };
  }

  /** A cache's entry may have lost its key or its value to the collector, or be loading. */
  private boolean foundInCache(@Nullable Object heldKey, @Nullable Object heldValue) {
    found(referent(heldKey), referent(heldValue));
    return key != null && value != null;
  }

  private static @Nullable Object referent(@Nullable Object held) {
    boolean ofCache =
        held != null && held.getClass().getName().matches(".*\\.(caffeine|common)\\.cache\\..*");
    return held instanceof Reference<?> reference && ofCache ? reference.get() : held;
  }

  @SuppressWarnings("ReferenceEquality")
  private void overBuckets(Object map, String sizeField) {
    int size = intOf(map, sizeField);
    Object table = fields.get(map, "table");
    Object[] buckets = table == null ? new Object[0] : (Object[]) table;
    Chains nodes = new Chains(buckets.length, i -> buckets[i]);
    step =
        () -> nodes.next() instanceof Map.Entry<?, ?> each && found(each.getKey(), each.getValue());
    unchanged =
        () -> fields.get(map, "table") == table && count >= Math.min(size, intOf(map, sizeField));
  }

  /** Its iterator would run the application's removal listeners. */
  private void overGuava(Object[] segments) {
    List<AtomicReferenceArray<?>> tables = new ArrayList<>();
    for (Object segment : segments) {
      tables.add((AtomicReferenceArray<?>) fields.get(segment, "table"));
    }
    Iterator<Chains> parts = tables.stream().map(t -> new Chains(t.length(), t::get)).iterator();
    Chains[] current = {new Chains(0, i -> null)};
    step =
        () -> {
          while (true) {
            Object entry = current[0].next();
            if (entry == null && !parts.hasNext()) {
              return false;
            } else if (entry == null) {
              current[0] = parts.next();
            } else if (foundInCache(strongly(entry, "key"), guavaValue(entry))) {
              return true;
            }
          }
        };
  }

  private @Nullable Object guavaValue(Object entry) {
    Object holder = fields.get(entry, "valueReference");
    Object refreshing = fields.get(holder, "oldValue");
    return strongly(refreshing == null ? holder : refreshing, "referent");
  }

  private @Nullable Object strongly(@Nullable Object holder, String field) {
    return holder instanceof Reference<?> ? holder : fields.get(holder, field);
  }

  private int intOf(Object holder, String field) {
    return (Integer) Objects.requireNonNull(fields.get(holder, field));
  }

  /** The nodes of a hash table, each of which has a field {@code next}. */
  private final class Chains {
    private final int buckets;
    private final IntFunction<@Nullable Object> head;
    private int bucket;
    private @Nullable Object node;
    private @Nullable Class<?> nodeClass;
    private Fields.@Nullable Slot link;

    Chains(int buckets, IntFunction<@Nullable Object> head) {
      this.buckets = buckets;
      this.head = head;
    }

    @Nullable Object next() {
      if (node != null && node.getClass() != nodeClass) {
        nodeClass = node.getClass();
        link = fields.find(nodeClass, "next");
      }
      node = node == null || link == null ? null : fields.read(node, link);
      while (node == null && bucket < buckets) {
        node = head.apply(bucket++);
      }
      return node;
    }
  }
}
