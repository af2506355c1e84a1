package io.rollcall.node.internal.jvm;

import io.rollcall.node.internal.config.Host;
import io.rollcall.node.internal.reach.Fields;
import io.rollcall.node.internal.reach.Found;
import io.rollcall.node.internal.reach.Reach;
import io.rollcall.node.internal.secret.Secrets;
import io.rollcall.node.internal.table.BuiltIn;
import io.rollcall.node.internal.table.NodeTable;
import io.rollcall.node.internal.table.ObjectTable;
import io.rollcall.node.internal.table.ScanContext;
import io.rollcall.node.internal.table.TableLayout;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** {@code jvm.executors}. The getters of a ThreadPoolExecutor take its lock, so fields are read. */
final class ExecutorsTable {
  private static final String TOMCAT = "org.apache.tomcat.util.threads.ThreadPoolExecutor";
  private static final String JETTY = "org.eclipse.jetty.util.thread.QueuedThreadPool";
  private static final String JBOSS = "org.jboss.threads.EnhancedQueueExecutor";
  private static final int WORKER_COUNT_BITS = (1 << 29) - 1;
  private static final int MAX_COUNTED = 1_000_000;

  private final Reach reach;
  private final Fields fields;

  private record Load(
      int active,
      int size,
      @Nullable Integer maxSize,
      @Nullable Long queued,
      @Nullable Integer capacity) {}

  private record Row(String name, String className, Load load, @Nullable String threadPrefix) {}

  private ExecutorsTable(Reach reach) {
    this.reach = reach;
    fields = reach.fields();
  }

  static NodeTable create(Host host) {
    TableLayout layout =
        new BuiltIn<>(Row.class)
            .column(
                "name",
                String.class,
                Row::name,
                "Its Spring bean, else its path in the application, else its threads' name")
            .column("class_name", String.class, Row::className, "Its class")
            .column(
                "active", Integer.class, row -> row.load().active(), "The threads that run a task")
            .column("size", Integer.class, row -> row.load().size(), "The threads that it has")
            .column(
                "max_size",
                Integer.class,
                row -> row.load().maxSize(),
                "The most threads that it starts, or a ForkJoinPool's parallelism; NULL if there is no limit")
            .column(
                "queued",
                Long.class,
                row -> row.load().queued(),
                "The tasks that wait for a thread, without those that are not due yet; NULL if unknown")
            .column(
                "queue_capacity",
                Integer.class,
                row -> row.load().capacity(),
                "The most tasks that may wait; NULL if there is no limit, or it is unknown")
            .column(
                "thread_prefix",
                String.class,
                Row::threadPrefix,
                "What the names of its threads begin with; NULL if it has none")
            .layout(
                JvmTables.SCHEMA,
                "executors",
                "The thread pools of the JDK, Tomcat and Jetty in each JVM");
    return ObjectTable.reading(
        layout,
        (columns, context) -> {
          Reach reach = JvmTables.reachFor("Thread pools", host, context);
          return reach == null ? List.of() : new ExecutorsTable(reach).read(context);
        });
  }

  private List<Row> read(ScanContext context) {
    IdentityHashMap<Object, String> prefixes = new IdentityHashMap<>();
    for (Thread thread : Reach.platformThreads()) {
      Object pool = reach.poolOf(thread);
      if (pool != null && !thread.getName().startsWith("rollcall-")) {
        // Jetty adds to the name of a thread that accepts connections.
        String prefix = thread.getName().replaceFirst("\\d+(-acceptor-.*)?$", "");
        prefixes.merge(pool, prefix, ExecutorsTable::commonStart);
      }
    }
    IdentityHashMap<Object, String> names = new IdentityHashMap<>();
    reach.walk(
        context,
        found -> {
          if (isPool(found.object())) {
            names.put(found.object(), nameOf(found, prefixes.get(found.object())));
          } else if (found.object() instanceof Executor
              && Fields.isA(found.object().getClass(), JBOSS)) {
            context.warn("The thread pools of JBoss and Undertow are left out; see jvm.mbeans.");
          }
        });
    prefixes.forEach((pool, prefix) -> names.putIfAbsent(pool, trimmed(prefix)));
    List<Row> rows = new ArrayList<>();
    names.forEach(
        (pool, name) -> {
          Load load = loadOf(pool);
          String prefix = prefixes.get(pool);
          if (load != null) {
            rows.add(
                new Row(
                    Secrets.maskWithin(name),
                    pool.getClass().getName(),
                    load,
                    prefix == null ? null : Secrets.maskWithin(prefix)));
          }
        });
    rows.sort(Comparator.comparing(Row::name));
    return rows;
  }

  private static String nameOf(Found pool, @Nullable String prefix) {
    String name = pool.beanName();
    if (name == null && (pool.isOwn() || prefix == null)) {
      name = pool.path();
    }
    if (name != null) {
      // The field within what Executors.newSingleThreadExecutor gives.
      return name.replaceFirst("\\.e$", "");
    }
    return prefix == null ? pool.object().getClass().getSimpleName() : trimmed(prefix);
  }

  private static String trimmed(String prefix) {
    return prefix.replaceFirst("(?<=.)[-_ #.:]+$", "");
  }

  private static String commonStart(String one, String other) {
    int length = 0;
    while (length < one.length() && one.regionMatches(length, other, length, 1)) {
      length++;
    }
    return one.substring(0, length);
  }

  private static boolean isPool(Object object) {
    return object instanceof ThreadPoolExecutor
        || object instanceof ForkJoinPool
        || (object instanceof Executor
            && (Fields.isA(object.getClass(), TOMCAT) || Fields.isA(object.getClass(), JETTY)));
  }

  /** Null if it has shut down, and has no threads left. */
  private @Nullable Load loadOf(Object pool) {
    if (pool instanceof ForkJoinPool forks) {
      return forks.isTerminated()
          ? null
          : new Load(
              forks.getActiveThreadCount(),
              forks.getPoolSize(),
              forks.getParallelism(),
              forks.getQueuedSubmissionCount() + forks.getQueuedTaskCount(),
              null);
    }
    if (Fields.isA(pool.getClass(), JETTY)) {
      return new Load(
          Getters.call(pool, "getBusyThreads", Integer.class),
          Getters.call(pool, "getThreads", Integer.class),
          Getters.call(pool, "getMaxThreads", Integer.class),
          (long) Getters.call(pool, "getQueueSize", Integer.class),
          null);
    }
    Object queue = fields.get(pool, "workQueue");
    Object workers = fields.get(pool, "workers");
    if (queue == null
        || workers == null
        || !(fields.get(pool, "ctl", "value") instanceof Integer control)) {
      return null;
    }
    int size = control & WORKER_COUNT_BITS;
    if (control >= 0 && size == 0) {
      return null;
    }
    // A worker holds its own lock while it runs a task.
    int active = count(workers, worker -> Objects.equals(fields.get(worker, "state"), 1));
    if (pool instanceof ScheduledThreadPoolExecutor) {
      long now = System.nanoTime();
      long due =
          count(queue, task -> fields.get(task, "time") instanceof Long time && time - now <= 0);
      Integer core = limit(fields.get(pool, "corePoolSize"));
      return new Load(active, size, core == null ? null : Math.max(1, core), due, null);
    }
    return new Load(
        active,
        size,
        limit(fields.get(pool, "maximumPoolSize")),
        reach.containers().size(queue),
        fields.get(queue, "items") instanceof Object[] items
            ? Integer.valueOf(items.length)
            : limit(fields.get(queue, "capacity")));
  }

  private int count(Object container, Predicate<Object> condition) {
    int[] count = {0};
    reach
        .containers()
        .elements(container, MAX_COUNTED, each -> count[0] += condition.test(each) ? 1 : 0);
    return count[0];
  }

  private static @Nullable Integer limit(@Nullable Object value) {
    return value instanceof Integer most && most < WORKER_COUNT_BITS ? most : null;
  }
}
