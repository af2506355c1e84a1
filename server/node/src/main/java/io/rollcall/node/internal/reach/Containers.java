package io.rollcall.node.internal.reach;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Looks into the maps, collections and queues of the JDK and of well-known caches, by their fields.
 * Their methods would not do: {@code Hashtable.size} waits for a lock, {@code WeakHashMap.size}
 * changes the map, and a wrapper's may load a lazy collection from a database. For one thread.
 */
public final class Containers {
  private static final String UTIL = "java.util.";
  private static final String CONCURRENT = "java.util.concurrent.";
  private static final String SCALA = "scala.collection.mutable.";
  private static final String CAFFEINE = "com.github.benmanes.caffeine.cache.";

  /** In parts, or shading would turn it into the name of our own copy. */
  private static final String GUAVA = String.join(".", "com", "google.common.cache.LocalCache");

  private static final int MAX_WRAPPERS = 16;

  private static final Pattern NODE =
      Pattern.compile("java\\.util\\..*\\$(Node|TreeNode|Entry|TreeBin|Index|DualNode)");

  /** Where a container's elements begin; the first that it has. */
  private static final List<String> BACKBONES =
      List.of("table root first head elementData items elements queue array vals a".split(" "));

  /** Only those that lead forwards, so that no node is met twice. */
  private static final Set<String> LINKS =
      Set.of("next first node key value val item e0 e1 k0 v0 k v element".split(" "));

  private enum Way {
    /** The field is another container, with the same elements. */
    WRAPS,
    /** The field is the size. */
    COUNTS,
    /** The field is the size, but its elements are kept in a way of its own. */
    ONLY_COUNTS,
    /** The field is an array of parts that have a count each. */
    SEGMENTS,
    /** Its own {@code size} takes no lock, changes nothing and calls nothing. */
    ASK
  }

  private record Kind(Way way, String field) {}

  private static final Map<String, Kind> KINDS = new HashMap<>();

  static {
    wraps("map", UTIL, "HashSet Properties");
    wraps("m", UTIL, "TreeSet Collections$SetFromMap");
    wraps("m", UTIL + "Collections$", "SynchronizedMap UnmodifiableMap CheckedMap");
    wraps("c", UTIL + "Collections$", "SynchronizedCollection UnmodifiableCollection");
    wraps("c", UTIL + "Collections$", "CheckedCollection");
    wraps("q", UTIL, "Collections$AsLIFOQueue concurrent.DelayQueue");
    wraps("map", CONCURRENT, "ConcurrentHashMap$CollectionView");
    wraps("m", CONCURRENT, "ConcurrentSkipListSet");
    wraps("al", CONCURRENT, "CopyOnWriteArraySet");
    wraps("data", CAFFEINE, "BoundedLocalCache UnboundedLocalCache");
    wraps("cache", CAFFEINE + "BoundedLocalCache$BoundedLocal", "ManualCache AsyncCache");
    wraps("cache", CAFFEINE + "UnboundedLocalCache$UnboundedLocal", "ManualCache AsyncCache");
    wraps("cache", CAFFEINE, "BoundedLocalCache$BoundedLocalAsyncLoadingCache");
    wraps("cache", CAFFEINE, "UnboundedLocalCache$UnboundedLocalAsyncLoadingCache");
    wraps("localCache", GUAVA, "$LocalManualCache");
    counts("size", UTIL, "HashMap TreeMap IdentityHashMap WeakHashMap EnumMap");
    counts("size", UTIL, "ArrayList LinkedList PriorityQueue");
    counts(
        "size", CONCURRENT, "PriorityBlockingQueue ScheduledThreadPoolExecutor$DelayedWorkQueue");
    counts("count", UTIL, "Hashtable");
    counts("count", CONCURRENT, "ArrayBlockingQueue LinkedBlockingQueue LinkedBlockingDeque");
    counts("elementCount", UTIL, "Vector");
    add(new Kind(Way.ONLY_COUNTS, "contentSize"), SCALA, "HashMap HashSet");
    add(new Kind(Way.ONLY_COUNTS, "size0"), SCALA, "ArrayBuffer");
    Kind segments = new Kind(Way.SEGMENTS, "segments");
    KINDS.put(GUAVA, segments);
    KINDS.put("org.springframework.util.ConcurrentReferenceHashMap", segments);
    Kind ask = new Kind(Way.ASK, "");
    add(ask, CONCURRENT, "ConcurrentHashMap ConcurrentSkipListMap CopyOnWriteArrayList");
    add(ask, CONCURRENT, "ConcurrentLinkedQueue ConcurrentLinkedDeque LinkedTransferQueue");
    add(ask, CONCURRENT, "SynchronousQueue");
    add(ask, UTIL, "ArrayDeque Arrays$ArrayList RegularEnumSet JumboEnumSet");
    add(ask, UTIL + "ImmutableCollections$", "List12 ListN Set12 SetN Map1 MapN");
    add(ask, UTIL + "Collections$Empty", "List Set Map");
    add(ask, UTIL + "Collections$Singleton", "List Set Map");
  }

  private final Fields fields;
  private final Map<Class<?>, Optional<Kind>> kinds = new HashMap<>();
  private final Map<Class<?>, Optional<Fields.Slot>> backbones = new HashMap<>();
  private final Map<Class<?>, Boolean> nodes = new HashMap<>();

  Containers(Fields fields) {
    this.fields = fields;
  }

  /** Whether it is a map, a collection or a well-known cache, of any implementation. */
  public boolean isContainer(Object object) {
    return object instanceof Map<?, ?> || object instanceof Collection<?> || kindOf(object) != null;
  }

  /** Whether what {@link #unwrap} gave is a map or collection of the JDK or of a known cache. */
  public boolean isKnown(Object core) {
    Kind kind = kindOf(core);
    return kind != null && kind.way() != Way.ONLY_COUNTS;
  }

  /** Whether {@link #elements} can list those of what {@link #unwrap} gave. */
  public boolean hasElements(Object core) {
    Kind kind = kindOf(core);
    return kind != null && (kind.way() == Way.COUNTS || kind.way() == Way.ASK);
  }

  /** What lies within all wrappers and caches: the map within a set, or the object itself. */
  public Object unwrap(Object container) {
    Object core = container;
    for (int i = 0; i < MAX_WRAPPERS; i++) {
      Kind kind = kindOf(core);
      Object inner =
          kind != null && kind.way() == Way.WRAPS ? fields.get(core, kind.field()) : null;
      if (inner == null) {
        break;
      }
      core = inner;
    }
    return core;
  }

  /** Null if only its own code could tell. */
  public @Nullable Long size(Object container) {
    Object core = unwrap(container);
    Kind kind = kindOf(core);
    if (kind == null) {
      return null;
    }
    return switch (kind.way()) {
      case WRAPS -> null;
      case COUNTS, ONLY_COUNTS -> number(fields.get(core, kind.field()));
      case SEGMENTS -> sumOfCounts(fields.get(core, kind.field()));
      case ASK ->
          Long.valueOf(core instanceof Map<?, ?> map ? map.size() : ((Collection<?>) core).size());
    };
  }

  /**
   * Gives up to so many elements of an array or a JDK's container; of a map, keys and values. If
   * the host changes it meanwhile, some may be missed or given twice.
   */
  public void elements(Object container, int most, Consumer<Object> each) {
    Object core = unwrap(container);
    Fields.Slot backbone = backbones.computeIfAbsent(core.getClass(), this::backbone).orElse(null);
    Object start = backbone == null ? core : fields.read(core, backbone);
    Traversal traversal = new Traversal(most, each);
    if (start instanceof Object[] array) {
      for (int i = 0; i < array.length && traversal.hasRoom(); i++) {
        traversal.take(array[i]);
      }
    } else if (backbone == null) {
      // The smallest keep their elements in fields.
      traversal.follow(core, jdkClassOf(core.getClass()));
      traversal.take(null);
    } else {
      traversal.take(start);
    }
  }

  private Optional<Fields.Slot> backbone(Class<?> type) {
    return BACKBONES.stream()
        .map(name -> fields.find(jdkClassOf(type), name))
        .filter(slot -> slot != null && !slot.field().getType().isPrimitive())
        .findFirst();
  }

  private final class Traversal {
    private final Deque<Object> pending = new ArrayDeque<>();
    private final Consumer<Object> each;
    private int elementsLeft;

    /** A node that has left its queue links to itself. */
    private long nodesLeft;

    Traversal(int most, Consumer<Object> each) {
      this.each = each;
      elementsLeft = most;
      nodesLeft = 2L * most;
    }

    boolean hasRoom() {
      return elementsLeft > 0 && nodesLeft > 0;
    }

    void take(@Nullable Object first) {
      for (Object next = first == null ? pending.poll() : first;
          next != null && hasRoom();
          next = pending.poll()) {
        if (isNode(next.getClass())) {
          nodesLeft--;
          follow(next, next.getClass());
        } else {
          elementsLeft--;
          each.accept(next);
        }
      }
    }

    void follow(Object node, Class<?> type) {
      boolean tree = type.getName().equals("java.util.TreeMap$Entry");
      for (Fields.Slot slot : fields.of(type)) {
        String name = slot.name();
        if (!slot.field().getType().isPrimitive()
            && (LINKS.contains(name) || (tree && (name.equals("left") || name.equals("right"))))) {
          Object value = fields.read(node, slot);
          if (value != null) {
            pending.add(value);
          }
        }
      }
    }
  }

  /** A subclass's own fields say nothing about the elements. */
  private static Class<?> jdkClassOf(Class<?> subclass) {
    Class<?> type = subclass;
    while (type.getClassLoader() != null && type.getSuperclass() != null) {
      type = type.getSuperclass();
    }
    return type;
  }

  private boolean isNode(Class<?> type) {
    return nodes.computeIfAbsent(
        type, key -> NODE.matcher(type.getName()).matches() || Fields.isA(type, CAFFEINE + "Node"));
  }

  private @Nullable Kind kindOf(Object object) {
    return kinds.computeIfAbsent(object.getClass(), Containers::lookUp).orElse(null);
  }

  private static Optional<Kind> lookUp(Class<?> type) {
    for (Class<?> each = type; each != null; each = each.getSuperclass()) {
      Kind kind = KINDS.get(each.getName());
      if (kind != null) {
        return kind.way() == Way.ASK && overridesSize(type, each)
            ? Optional.empty()
            : Optional.of(kind);
      }
    }
    return Optional.empty();
  }

  private static boolean overridesSize(Class<?> type, Class<?> known) {
    try {
      return type != known && type.getMethod("size").getDeclaringClass() != known;
    } catch (NoSuchMethodException | LinkageError unclear) {
      return true;
    }
  }

  private @Nullable Long sumOfCounts(@Nullable Object segments) {
    if (!(segments instanceof Object[] parts)) {
      return null;
    }
    long sum = 0;
    for (Object part : parts) {
      Long count = number(fields.get(part, "count"));
      if (count == null) {
        return null;
      }
      sum += count;
    }
    return sum;
  }

  private static @Nullable Long number(@Nullable Object value) {
    return value instanceof Integer || value instanceof AtomicInteger
        ? Long.valueOf(((Number) value).longValue())
        : null;
  }

  private static void wraps(String field, String prefix, String names) {
    add(new Kind(Way.WRAPS, field), prefix, names);
  }

  private static void counts(String field, String prefix, String names) {
    add(new Kind(Way.COUNTS, field), prefix, names);
  }

  private static void add(Kind kind, String prefix, String names) {
    for (String name : names.split(" ", -1)) {
      KINDS.put(prefix + name, kind);
    }
  }
}
