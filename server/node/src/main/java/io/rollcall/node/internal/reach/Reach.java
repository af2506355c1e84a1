package io.rollcall.node.internal.reach;

import io.rollcall.node.internal.config.Host;
import io.rollcall.node.internal.table.ScanContext;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A look at the host's objects, from static fields, running threads and Spring's beans. It keeps
 * the classes that it has met alive: use one for one scan, on one thread at a time.
 */
public final class Reach {
  /** How many objects of one class, and elements of one container, a walk looks into. */
  public static final int SAMPLE = 1000;

  /** Ends the warning of a table that needs the agent. */
  public static final String NEEDS_AGENT =
      "without the agent; start the JVM with -javaagent:rollcall-node.jar=library.";

  public static final String HIKARI_POOL = "com.zaxxer.hikari.pool.HikariPool";

  static final String BEANS = "beans.";

  private static final int MAX_WRAPPED_TASKS = 16;
  private static final int MAX_SCHEDULED_TASKS = 100_000;

  /** The classes of frameworks whose static fields lead to applications. */
  private static final Set<String> ANCHORS =
      Set.of(
          "io.micrometer.core.instrument.Metrics",
          "io.quarkus.arc.Arc",
          "java.lang.ApplicationShutdownHooks",
          "javax.management.MBeanServerFactory",
          "org.apache.catalina.startup.Bootstrap");

  private final Instrumentation instrumentation;
  private final Internals internals;
  private final AppCode app;
  private final Fields fields;
  private final Containers containers;
  private @Nullable List<Class<?>> classes;

  /** A field of one class or object, and what it holds now. */
  public record FieldValue(Field field, @Nullable Object value) {}

  private Reach(Instrumentation instrumentation, AppCode app) {
    this.instrumentation = instrumentation;
    this.app = app;
    internals = Internals.open(instrumentation);
    fields = new Fields(internals);
    containers = new Containers(fields);
  }

  /** Null in a JVM without the agent. */
  public static @Nullable Reach into(Host host) {
    Instrumentation instrumentation = host.instrumentation();
    return instrumentation == null ? null : new Reach(instrumentation, AppCode.of(host.inspect()));
  }

  /** Whether this JVM is a Rollcall server or {@code rollcall node}, and so has no application. */
  public static boolean isRollcallItself() {
    return AppCode.isRollcall(AppCode.mainClass());
  }

  /** Defines a class that every class loader sees. */
  public static Class<?> defineInBootLoader(Instrumentation agent, String name, byte[] code) {
    return Internals.open(agent).defineInBootLoader(name, code);
  }

  /** Takes no stack, and so stops no thread. */
  public static List<Thread> platformThreads() {
    ThreadGroup root = Thread.currentThread().getThreadGroup();
    while (root.getParent() != null) {
      root = root.getParent();
    }
    for (int room = 256; ; room *= 4) {
      Thread[] threads = new Thread[room];
      int count = root.enumerate(threads);
      if (count < room) {
        return Arrays.asList(threads).subList(0, count);
      }
    }
  }

  /** The class loaders that a node knows without the agent, with their parents. */
  public static Set<ClassLoader> loadersOfThreads() {
    Set<ClassLoader> loaders = Collections.newSetFromMap(new IdentityHashMap<>());
    Stream.concat(
            Stream.of(ClassLoader.getSystemClassLoader(), Reach.class.getClassLoader()),
            platformThreads().stream().map(Thread::getContextClassLoader))
        .flatMap(loader -> Stream.iterate(loader, Objects::nonNull, ClassLoader::getParent))
        .forEach(loaders::add);
    return loaders;
  }

  public Fields fields() {
    return fields;
  }

  public Containers containers() {
    return containers;
  }

  AppCode app() {
    return app;
  }

  public Iterator<Thread> virtualThreads() {
    return Runtime.version().feature() < 21
        ? Collections.emptyIterator()
        : new VirtualThreads(internals);
  }

  /** Those of all class loaders, as they were at the first call. */
  public List<Class<?>> loadedClasses() {
    if (classes == null) {
      Class<?>[] all = instrumentation.getAllLoadedClasses();
      classes = Arrays.asList(all);
    }
    return classes;
  }

  /** One for each class loader that has loaded such a class. */
  public List<Class<?>> classesNamed(String name) {
    return loadedClasses().stream().filter(type -> type.getName().equals(name)).toList();
  }

  /** Spring's {@code spring.application.name}, once a context has one. It needs no walk. */
  public @Nullable String applicationName() {
    return new Spring(this).applicationName();
  }

  /** The JDK's, Tomcat's or Jetty's thread pool that the thread works for. It needs no walk. */
  public @Nullable Object poolOf(Thread thread) {
    if (thread instanceof ForkJoinWorkerThread) {
      return fields.get(thread, "pool");
    }
    // The field moved in Java 19. A thread factory may have wrapped the pool's worker.
    List<Object> tasks = new ArrayList<>();
    for (Fields.Slot slot : fields.of(Thread.class)) {
      if (slot.name().equals("target") || slot.name().equals("holder")) {
        Stream.ofNullable(fields.read(thread, slot)).forEach(tasks::add);
      }
    }
    for (int i = 0; i < tasks.size() && i < MAX_WRAPPED_TASKS; i++) {
      Object task = tasks.get(i);
      String type = task.getClass().getName();
      if (type.endsWith(".ThreadPoolExecutor$Worker")
          || type.endsWith(".QueuedThreadPool$Runner")) {
        return fields.get(task, "this$0");
      }
      for (Fields.Slot slot : fields.of(task.getClass())) {
        if (slot.field().getType() == Runnable.class) {
          Stream.ofNullable(fields.read(task, slot)).forEach(tasks::add);
        }
      }
    }
    return null;
  }

  /**
   * The HikariPool objects whose housekeeping task is in a scheduler's queue, as it is unless it
   * runs just now. It needs no walk.
   */
  public List<Object> hikariPools() {
    List<Object> pools = new ArrayList<>();
    Set<Object> schedulers = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Thread thread : platformThreads()) {
      if (poolOf(thread) instanceof ScheduledThreadPoolExecutor scheduler
          && schedulers.add(scheduler)
          && fields.get(scheduler, "workQueue", "queue") instanceof Object[] tasks) {
        containers.elements(
            tasks,
            MAX_SCHEDULED_TASKS,
            each -> {
              Object task = fields.get(each, "callable", "task");
              if (task != null && task.getClass().getName().equals(HIKARI_POOL + "$HouseKeeper")) {
                Stream.ofNullable(fields.get(task, "this$0")).forEach(pools::add);
              }
            });
      }
    }
    return pools;
  }

  /** Gives each object once. It warns if it stops early, or cannot read a class. */
  public void walk(ScanContext context, Consumer<Found> visitor) {
    try (Walk walk = new Walk(this, context, visitor)) {
      new Spring(this).beans().forEach(beans -> beans.forEach(walk::addBean));
      // In an order that gives an object the same path on every node.
      loadedClasses().stream()
          .filter(type -> !type.isArray() && app.mayOwn(type.getName()))
          .filter(type -> !type.isHidden() && !AppCode.isGenerated(type.getName()))
          .sorted(
              Comparator.<Class<?>, Boolean>comparing(type -> !app.surelyOwns(type.getName()))
                  .thenComparing(Class::getName))
          .forEach(walk::addStatics);
      walk.run();
      loadedClasses().stream()
          .filter(type -> ANCHORS.contains(type.getName()))
          .forEach(walk::addStatics);
      platformThreads().stream()
          .filter(thread -> !thread.getName().startsWith("rollcall-"))
          .forEach(walk::addRoot);
      walk.run();
    }
    fields.unreadable().stream()
        .map(Class::getName)
        .filter(app::surelyOwns)
        .sorted()
        .findFirst()
        .ifPresent(
            name ->
                context.warn(
                    "The fields of "
                        + name
                        + " cannot be read, as the class of one is missing; add its library to the class path."));
  }

  /** What is at a path such as {@code com.acme.Store.sessions}. It warns if it finds no holder. */
  public List<FieldValue> find(String path, ScanContext context) {
    return new PathSearch(this, context).find(path);
  }

  boolean isInitialised(Class<?> type) {
    return internals.isInitialised(type);
  }
}
