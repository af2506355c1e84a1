package io.rollcall.node.internal.table;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;
import java.lang.management.RuntimeMXBean;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The schema {@code jvm}. Nothing here touches JMX before a statement reads a table. */
public final class JvmTables {
  private static final String SCHEMA = "jvm";

  private JvmTables() {}

  public static List<NodeTable> all() {
    return List.of(runtime(), threads(), memoryPools(), gc());
  }

  private static NodeTable runtime() {
    Runtime jvm = Runtime.getRuntime();
    Shape shape =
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
            .shape(SCHEMA, "runtime", "One row for each JVM");
    return new ObjectTable(shape, () -> List.of(ManagementFactory.getRuntimeMXBean()));
  }

  private static NodeTable threads() {
    Shape shape =
        new BuiltIn<>(ThreadInfo.class)
            .column("id", Long.class, ThreadInfo::getThreadId, "The thread's id within its JVM")
            .column("name", String.class, ThreadInfo::getThreadName, "The thread's name")
            .column(
                "state",
                Thread.State.class,
                ThreadInfo::getThreadState,
                "RUNNABLE, BLOCKED, WAITING or TIMED_WAITING")
            .column(
                "top_frame",
                String.class,
                JvmTables::topFrame,
                "The method that the thread is in; NULL if it runs no Java code")
            .column(
                "daemon",
                Boolean.class,
                ThreadInfo::isDaemon,
                "Whether the JVM may exit while the thread runs")
            .column(
                "cpu_ms",
                Double.class,
                JvmTables::threadCpuMillis,
                "The CPU time that the thread has used; NULL if unknown")
            .column(
                "lock_name",
                String.class,
                ThreadInfo::getLockName,
                "The lock or condition that the thread waits for")
            .column(
                "lock_owner",
                String.class,
                ThreadInfo::getLockOwnerName,
                "The name of the thread that holds that lock")
            .column(
                "blocked_count",
                Long.class,
                ThreadInfo::getBlockedCount,
                "How often the thread has blocked on a monitor")
            .shape(SCHEMA, "threads", "The live platform threads of each JVM");
    return new ObjectTable(
        shape, () -> List.of(ManagementFactory.getThreadMXBean().dumpAllThreads(false, false, 1)));
  }

  private record Pool(String name, boolean heap, MemoryUsage usage) {}

  private static NodeTable memoryPools() {
    Shape shape =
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
            .shape(SCHEMA, "memory_pools", "The memory pools of each JVM");
    return new ObjectTable(shape, JvmTables::pools);
  }

  private static NodeTable gc() {
    Shape shape =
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
            .shape(SCHEMA, "gc", "The garbage collectors of each JVM");
    return new ObjectTable(shape, ManagementFactory::getGarbageCollectorMXBeans);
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

  private static MemoryUsage heap() {
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage();
  }

  private static @Nullable String topFrame(ThreadInfo thread) {
    StackTraceElement[] stack = thread.getStackTrace();
    if (stack.length == 0) {
      return null;
    }
    // Without its module and loader, a frame reads the same on every Java version.
    StackTraceElement top = stack[0];
    return new StackTraceElement(
            top.getClassName(), top.getMethodName(), top.getFileName(), top.getLineNumber())
        .toString();
  }

  private static @Nullable Double threadCpuMillis(ThreadInfo thread) {
    ThreadMXBean bean = ManagementFactory.getThreadMXBean();
    long nanos = bean.isThreadCpuTimeSupported() ? bean.getThreadCpuTime(thread.getThreadId()) : -1;
    return nanos < 0 ? null : nanos / 1e6;
  }

  private static @Nullable Double processCpuMillis() {
    return ProcessHandle.current()
        .info()
        .totalCpuDuration()
        .map(cpu -> cpu.toNanos() / 1e6)
        .orElse(null);
  }

  /** JMX says -1 where SQL says NULL. */
  private static @Nullable Long known(long value) {
    return value < 0 ? null : value;
  }
}
