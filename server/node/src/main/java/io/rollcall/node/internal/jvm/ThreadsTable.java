package io.rollcall.node.internal.jvm;

import io.rollcall.node.internal.table.BuiltIn;
import io.rollcall.node.internal.table.NodeTable;
import io.rollcall.node.internal.table.ObjectTable;
import io.rollcall.node.internal.table.TableLayout;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code jvm.threads}. Stacks are walked, and deadlocks sought, only for statements that ask. */
final class ThreadsTable {
  private static final int MAX_FRAMES = 512;

  /** Whole stacks are taken a few threads at a time, which bounds the pause and the memory. */
  private static final int STACKS_PER_PAUSE = 32;

  private ThreadsTable() {}

  private record Row(ThreadInfo info, boolean deadlocked) {}

  static NodeTable create() {
    TableLayout shape =
        new BuiltIn<>(Row.class)
            .column(
                "id", Long.class, row -> row.info().getThreadId(), "The thread's id within its JVM")
            .column("name", String.class, row -> row.info().getThreadName(), "The thread's name")
            .column(
                "state",
                Thread.State.class,
                row -> row.info().getThreadState(),
                "RUNNABLE, BLOCKED, WAITING or TIMED_WAITING")
            .column(
                "top_frame",
                String.class,
                ThreadsTable::topFrame,
                "The method that the thread is in; NULL if it runs no Java code")
            .column(
                "daemon",
                Boolean.class,
                row -> row.info().isDaemon(),
                "Whether the JVM may exit while the thread runs")
            .column(
                "cpu_ms",
                Double.class,
                ThreadsTable::cpuMillis,
                "The CPU time that the thread has used; NULL if unknown")
            .column(
                "lock_name",
                String.class,
                row -> row.info().getLockName(),
                "The lock or condition that the thread waits for")
            .column(
                "lock_owner",
                String.class,
                row -> row.info().getLockOwnerName(),
                "The name of the thread that holds that lock")
            .column(
                "lock_owner_id",
                Long.class,
                row -> JvmTables.known(row.info().getLockOwnerId()),
                "The id of the thread that holds that lock")
            .column(
                "deadlocked",
                Boolean.class,
                Row::deadlocked,
                "Whether the JVM finds the thread in a deadlock")
            .column(
                "blocked_count",
                Long.class,
                row -> row.info().getBlockedCount(),
                "How often the thread has blocked on a monitor")
            .column(
                "stack",
                String.class,
                ThreadsTable::stack,
                "Its innermost 512 frames, one a line; NULL if it runs no Java code")
            .layout(JvmTables.SCHEMA, "threads", "The live platform threads of each JVM");
    return ObjectTable.reading(shape, (columns, context) -> read(columns));
  }

  private static Iterable<Row> read(Set<String> columns) {
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    Set<Long> deadlocked = columns.contains("deadlocked") ? deadlocked(threads) : Set.of();
    long[] ids = threads.getAllThreadIds();
    boolean stacks = columns.contains("stack");
    int depth = stacks ? MAX_FRAMES + 1 : columns.contains("top_frame") ? 1 : 0;
    int step = stacks ? STACKS_PER_PAUSE : ids.length;
    return () ->
        IntStream.iterate(0, from -> from < ids.length, from -> from + step)
            .mapToObj(from -> Arrays.copyOfRange(ids, from, Math.min(ids.length, from + step)))
            .flatMap(some -> Stream.of(threads.getThreadInfo(some, depth)))
            .filter(Objects::nonNull) // It has ended meanwhile.
            .map(info -> new Row(info, deadlocked.contains(info.getThreadId())))
            .iterator();
  }

  private static Set<Long> deadlocked(ThreadMXBean threads) {
    long[] ids =
        threads.isSynchronizerUsageSupported()
            ? threads.findDeadlockedThreads()
            : threads.findMonitorDeadlockedThreads();
    return ids == null ? Set.of() : LongStream.of(ids).boxed().collect(Collectors.toSet());
  }

  private static @Nullable String topFrame(Row row) {
    StackTraceElement[] frames = row.info().getStackTrace();
    return frames.length == 0 ? null : text(frames[0]);
  }

  private static @Nullable String stack(Row row) {
    StackTraceElement[] frames = row.info().getStackTrace();
    if (frames.length == 0) {
      return null;
    }
    return Stream.of(frames)
        .limit(MAX_FRAMES)
        .map(ThreadsTable::text)
        .collect(Collectors.joining("\n", "", frames.length > MAX_FRAMES ? "\n..." : ""));
  }

  /** Without its module and loader, a frame reads the same on every Java version. */
  private static String text(StackTraceElement frame) {
    return new StackTraceElement(
            frame.getClassName(), frame.getMethodName(), frame.getFileName(), frame.getLineNumber())
        .toString();
  }

  private static @Nullable Double cpuMillis(Row row) {
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    long nanos =
        threads.isThreadCpuTimeSupported()
            ? threads.getThreadCpuTime(row.info().getThreadId())
            : -1;
    return nanos < 0 ? null : nanos / 1e6;
  }
}
