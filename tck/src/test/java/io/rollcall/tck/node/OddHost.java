package io.rollcall.tck.node;

import java.lang.reflect.Field;
import java.util.AbstractMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Properties;
import java.util.Scanner;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.Vector;
import java.util.WeakHashMap;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Holds collections and pools in all the ways that the agent must bear, and prints DISTURBED if any
 * of its own code is run for that. A line on its input asks whether the JDK has been opened to it.
 */
final class OddHost {
  /** Each container holds three of these, which the agent finds only by looking into it. */
  static final class Item implements Comparable<Item> {
    private static int made;
    final int number = made++;
    final List<Integer> parts = new ArrayList<>(List.of(1));

    @Override
    public int compareTo(Item other) {
      return Integer.compare(number, other.number);
    }

    @Override
    public String toString() {
      return disturbed("toString");
    }
  }

  /** Every field has three items. */
  static final class Kinds {
    final Object arrayList = with(new ArrayList<>());
    final Object linkedList = with(new LinkedList<>());
    final Object vector = with(new Vector<>());
    final Object arrayDeque = with(new ArrayDeque<>());
    final Object priorityQueue = with(new PriorityQueue<>());
    final Object hashSet = with(new HashSet<>());
    final Object treeSet = with(new TreeSet<>());
    final Object skipListSet = with(new ConcurrentSkipListSet<>());
    final Object copyOnWrite = with(new CopyOnWriteArraySet<>());
    final Object keySet = with(ConcurrentHashMap.newKeySet());
    final Object linkedQueue = with(new ConcurrentLinkedQueue<>());
    final Object linkedDeque = with(new ConcurrentLinkedDeque<>());
    final Object arrayBlocking = with(new ArrayBlockingQueue<>(9));
    final Object linkedBlocking = with(new LinkedBlockingQueue<>());
    final Object blockingDeque = with(new LinkedBlockingDeque<>());
    final Object priorityBlocking = with(new PriorityBlockingQueue<>());
    final Object transfer = with(new LinkedTransferQueue<>());
    final Object listOf = List.copyOf(with(new ArrayList<>()));
    final Object setOf = Set.copyOf(with(new ArrayList<>()));
    final Object asList = Arrays.asList(with(new ArrayList<>()).toArray());
    final Object readOnly = Collections.unmodifiableCollection(with(new ArrayList<>()));
    final Object hashMap = keyed(new HashMap<>());
    final Object lru = keyed(new LinkedHashMap<>() {});
    final Object treeMap = keyed(new TreeMap<>());
    final Object identity = keyed(new IdentityHashMap<>());
    final Object weak = keyed(new WeakHashMap<>());
    final Object hashtable = keyed(new Hashtable<>());
    final Object properties = keyed(new Properties());
    final Object concurrent = keyed(new ConcurrentHashMap<>());
    final Object skipList = keyed(new ConcurrentSkipListMap<>());
    final Object mapOf = Map.copyOf(keyed(new HashMap<>()));
    final Object locked = Collections.synchronizedMap(keyed(new HashMap<>()));
  }

  static final class NeverUsed {
    static final Map<String, String> CACHE = new HashMap<>(Map.of("a", disturbed("initialiser")));
  }

  static final class OwnMap extends AbstractMap<String, String> {
    final List<String> backing = new ArrayList<>(List.of("a", "b"));

    @Override
    public Set<Entry<String, String>> entrySet() {
      return Set.of(Map.entry("a", disturbed("entrySet")));
    }
  }

  static final class Evicting extends HashMap<String, String> {
    final List<String> evicted = new ArrayList<>(List.of("a"));

    @Override
    public int size() {
      return disturbed("size").length();
    }
  }

  static final class Worker extends Thread {
    final List<String> backlog = new ArrayList<>(List.of("a", "b", "c", "d"));

    @Override
    public void run() {
      synchronized (KINDS.locked) {
        synchronized (KINDS.hashtable) {
          new FutureTask<>(OddHost::forever).run();
        }
      }
    }
  }

  static final Kinds KINDS = new Kinds();
  static final Map<String, String> OWN = new OwnMap();
  static final Map<String, String> EVICTING = new Evicting();
  static final Map<String, String> WRAPPED = Collections.unmodifiableMap(new OwnMap());
  static final Map<String, List<Integer>> BY_TENANT =
      new HashMap<>(Map.of("a", new ArrayList<>(Collections.nCopies(70_000, 1)), "b", List.of(1)));
  static final AtomicReference<List<String>> SWAPPED = new AtomicReference<>(List.of("a"));
  static final ExecutorService MAIL = Executors.newSingleThreadExecutor();
  static final ExecutorService IDLE = Executors.newCachedThreadPool();
  static final ExecutorService CLOSED = Executors.newCachedThreadPool();
  static final ScheduledExecutorService TIMER = Executors.newScheduledThreadPool(1);
  static final ForkJoinPool FORKS = new ForkJoinPool(1);

  private OddHost() {}

  public static void main(String[] args) throws Exception {
    Class.forName(NeverUsed.class.getName(), false, OddHost.class.getClassLoader());
    new Worker().start();
    CLOSED.shutdown();
    for (ExecutorService pool :
        List.of(
            MAIL,
            TIMER,
            Executors.newFixedThreadPool(1, task -> new Thread(() -> task.run(), "loose-1")))) {
      for (int i = 0; i < 4; i++) {
        pool.submit(OddHost::forever);
      }
    }
    TIMER.schedule(OddHost::forever, 1, TimeUnit.DAYS);
    if (Runtime.version().feature() >= 21) {
      startVirtualThreads();
    }
    System.out.println("running");
    for (Scanner lines = new Scanner(System.in); lines.hasNextLine(); lines.nextLine()) {
      Field table = HashMap.class.getDeclaredField("table");
      Module ours = OddHost.class.getModule();
      System.out.println(
          "opened "
              + (table.trySetAccessible()
                  || Object.class.getModule().isExported("jdk.internal.misc", ours)));
    }
    System.exit(0);
  }

  /** Two that deadlock, and one that no executor has started. */
  private static void startVirtualThreads() throws Exception {
    ExecutorService virtual =
        (ExecutorService) Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
    List<ReentrantLock> locks = List.of(new ReentrantLock(), new ReentrantLock());
    CountDownLatch bothHeld = new CountDownLatch(2);
    for (int i = 0; i < 2; i++) {
      virtual.submit(crossing(locks.get(i), locks.get(1 - i), bothHeld));
    }
    Thread.class
        .getMethod("startVirtualThread", Runnable.class)
        .invoke(null, new FutureTask<>(OddHost::forever));
  }

  private static Callable<Object> crossing(
      ReentrantLock one, ReentrantLock other, CountDownLatch bothHeld) {
    return () -> {
      one.lock();
      bothHeld.countDown();
      bothHeld.await();
      other.lock();
      return null;
    };
  }

  private static Object forever() throws InterruptedException {
    Thread.sleep(Long.MAX_VALUE);
    return null;
  }

  private static String disturbed(String what) {
    System.out.println("DISTURBED by " + what);
    return what;
  }

  private static Collection<Object> with(Collection<Object> collection) {
    collection.addAll(List.of(new Item(), new Item(), new Item()));
    return collection;
  }

  private static Map<Object, Object> keyed(Map<Object, Object> map) {
    List.of(1, 2, 3).forEach(key -> map.put(key, new Item()));
    return map;
  }
}
