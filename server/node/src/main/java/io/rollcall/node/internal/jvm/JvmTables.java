package io.rollcall.node.internal.jvm;

import io.rollcall.node.internal.config.Host;
import io.rollcall.node.internal.reach.Reach;
import io.rollcall.node.internal.table.BuiltIn;
import io.rollcall.node.internal.table.NodeTable;
import io.rollcall.node.internal.table.ObjectTable;
import io.rollcall.node.internal.table.ScanContext;
import io.rollcall.node.internal.table.TableLayout;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;
import java.lang.management.RuntimeMXBean;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The schema {@code jvm}. Only {@code gc_pauses} touches JMX before a statement reads a table. */
public final class JvmTables {
  static final String SCHEMA = "jvm";

  private JvmTables() {}

  public static List<NodeTable> all(Host host) {
    return all(host, new GcPausesTable());
  }

  /** For a node, which must close those that are {@link AutoCloseable}. */
  public static List<NodeTable> start(Host host) {
    GcPausesTable pauses = new GcPausesTable();
    pauses.start();
    return all(host, pauses);
  }

  private static List<NodeTable> all(Host host, GcPausesTable pauses) {
    Disclosure disclosure = new Disclosure(host.show());
    HostCalls calls = new HostCalls(host.threads());
    return List.of(
        runtime(disclosure),
        ThreadsTable.create(host),
        memoryPools(),
        gc(),
        pauses,
        OsTable.create(Path.of("/")),
        PropertiesTable.create(disclosure),
        MBeansTable.create(calls, disclosure),
        MetricsTable.create(host, calls),
        PoolsTable.create(host),
        ExecutorsTable.create(host),
        CollectionsTable.create(host),
        LibrariesTable.create(host),
        HistogramTable.create(host));
  }

  private static NodeTable runtime(Disclosure disclosure) {
    Runtime jvm = Runtime.getRuntime();
    TableLayout layout =
        new BuiltIn<>(RuntimeMXBean.class)
            .column("pid", Long.class, RuntimeMXBean::getPid, "The process id")
            .column(
                "started_at",
                Instant.class,
                bean -> Instant.ofEpochMilli(bean.getStartTime()),
                "When the JVM started")
            .column("uptime_ms", Long.class, RuntimeMXBean::getUptime, "How long the JVM has run")
            .column(
                "java_version",
                String.class,
                bean -> System.getProperty("java.version"),
                "The Java version")
            .column("vm_name", String.class, RuntimeMXBean::getVmName, "The JVM's name")
            .column("vm_vendor", String.class, RuntimeMXBean::getVmVendor, "Who built the JVM")
            .column(
                "os_name",
                String.class,
                bean -> System.getProperty("os.name"),
                "The operating system")
            .column(
                "processors",
                Integer.class,
                bean -> jvm.availableProcessors(),
                "The processors that the JVM may use")
            .column(
                "cpu_ms",
                Double.class,
                bean -> processCpuMillis(),
                "The CPU time that the process has used; NULL if unknown")
            .column(
                "heap_used_bytes",
                Long.class,
                bean -> heap().getUsed(),
                "The heap in use, garbage included")
            .column(
                "heap_committed_bytes",
                Long.class,
                bean -> heap().getCommitted(),
                "The heap taken from the operating system")
            .column(
                "heap_max_bytes",
                Long.class,
                bean -> known(heap().getMax()),
                "The heap's limit; NULL if there is none")
            .column(
                "threads",
                Integer.class,
                bean -> ManagementFactory.getThreadMXBean().getThreadCount(),
                "The live platform threads")
            .column(
                "loaded_classes",
                Integer.class,
                bean -> ManagementFactory.getClassLoadingMXBean().getLoadedClassCount(),
                "The classes loaded now")
            .column(
                "jvm_arguments",
                String.class,
                bean -> disclosure.jvmArguments(bean.getInputArguments()),
                "The JVM's own options, with **** for values that are not shown")
            .column(
                "command",
                String.class,
                bean -> command(disclosure),
                "The main class or jar and its arguments, with **** for values that are not shown")
            .column(
                "gc_pause_ms",
                Long.class,
                bean -> gcPauseMillis(),
                "How long garbage collection has stopped the JVM in all")
            .layout(SCHEMA, "runtime", "One row for each JVM");
    return new ObjectTable(layout, () -> List.of(ManagementFactory.getRuntimeMXBean()));
  }

  private record Pool(String name, boolean heap, MemoryUsage usage) {}

  private static NodeTable memoryPools() {
    TableLayout layout =
        new BuiltIn<>(Pool.class)
            .column("name", String.class, Pool::name, "The pool's name")
            .column("heap", Boolean.class, Pool::heap, "Whether the pool is part of the heap")
            .column("used_bytes", Long.class, pool -> pool.usage().getUsed(), "The memory in use")
            .column(
                "committed_bytes",
                Long.class,
                pool -> pool.usage().getCommitted(),
                "The memory taken from the operating system")
            .column(
                "max_bytes",
                Long.class,
                pool -> known(pool.usage().getMax()),
                "The pool's limit; NULL if there is none")
            .layout(SCHEMA, "memory_pools", "The memory pools of each JVM");
    return new ObjectTable(layout, JvmTables::pools);
  }

  private static NodeTable gc() {
    TableLayout layout =
        new BuiltIn<>(GarbageCollectorMXBean.class)
            .column("name", String.class, GarbageCollectorMXBean::getName, "The collector's name")
            .column(
                "collections",
                Long.class,
                bean -> known(bean.getCollectionCount()),
                "How often it has run")
            .column(
                "total_ms",
                Long.class,
                bean -> known(bean.getCollectionTime()),
                "How long those runs took together")
            .column(
                "concurrent",
                Boolean.class,
                bean -> GcPausesTable.isConcurrent(bean),
                "Whether those runs are cycles beside the application, and no pauses")
            .layout(SCHEMA, "gc", "The garbage collectors of each JVM");
    return new ObjectTable(layout, ManagementFactory::getGarbageCollectorMXBeans);
  }

  private static List<Pool> pools() {
    List<Pool> pools = new ArrayList<>();
    for (MemoryPoolMXBean bean : ManagementFactory.getMemoryPoolMXBeans()) {
      MemoryUsage usage = bean.getUsage();
      if (usage != null) {
        pools.add(new Pool(bean.getName(), bean.getType() == MemoryType.HEAP, usage));
      }
    }
    return pools;
  }

  private static long gcPauseMillis() {
    return GcPausesTable.pausingCollectors().stream()
        .mapToLong(bean -> Math.max(0, bean.getCollectionTime()))
        .sum();
  }

  private static MemoryUsage heap() {
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage();
  }

  private static @Nullable String command(Disclosure disclosure) {
    String command = System.getProperty(Disclosure.COMMAND);
    return command == null ? null : disclosure.command(command);
  }

  private static @Nullable Double processCpuMillis() {
    return ProcessHandle.current()
        .info()
        .totalCpuDuration()
        .map(cpu -> cpu.toNanos() / 1e6)
        .orElse(null);
  }

  /** The reach of a table that shows nothing without the agent; if null, the scan is told. */
  static @Nullable Reach reachFor(String what, Host host, ScanContext context) {
    Reach reach = Reach.into(host);
    if (reach == null && !Reach.isRollcallItself()) {
      context.warn(what + " cannot be found " + Reach.NEEDS_AGENT);
    }
    return reach;
  }

  /** JMX says -1 where SQL says NULL. */
  static @Nullable Long known(long value) {
    return value < 0 ? null : value;
  }
}
