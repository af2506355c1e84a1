package io.rollcall.node.internal.jvm;

import io.rollcall.internal.protocol.DataType;
import io.rollcall.node.internal.config.Host;
import io.rollcall.node.internal.reach.AppCode;
import io.rollcall.node.internal.reach.Frames;
import io.rollcall.node.internal.table.BuiltIn;
import io.rollcall.node.internal.table.NodeTable;
import io.rollcall.node.internal.table.TableLayout;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** {@code jvm.threads}. Stacks are walked, and deadlocks sought, only for statements that ask. */
final class ThreadsTable {
  private static final Set<String> OF_LOCKS =
      Set.of("lock_name", "lock_owner", "lock_owner_id", "deadlocked");

  private final Host host;
  private volatile @Nullable AppCode app;

  private ThreadsTable(Host host) {
    this.host = host;
  }

  static NodeTable create(Host host) {
    ThreadsTable table = new ThreadsTable(host);
    // ThreadFilter knows the positions.
    TableLayout layout =
        new BuiltIn<>(SeenThread.class)
            .column("id", Long.class, SeenThread::id, "The thread's id within its JVM")
            .column(
                "name", String.class, SeenThread::name, "The thread's name, with **** for secrets")
            .column(
                "state",
                Thread.State.class,
                SeenThread::state,
                "RUNNABLE, BLOCKED, WAITING or TIMED_WAITING")
            .column(
                "top_frame",
                String.class,
                thread -> thread.stack().length == 0 ? null : Frames.text(thread.stack()[0]),
                "The method that the thread is in; NULL if it runs no Java code")
            .column(
                "daemon",
                Boolean.class,
                SeenThread::daemon,
                "Whether the JVM may exit while the thread runs")
            .column(
                "cpu_ms",
                Double.class,
                ThreadsTable::cpuMillis,
                "The CPU time that the thread has used; NULL if unknown")
            .column(
                "lock_name",
                String.class,
                SeenThread::lockName,
                "The lock or condition that the thread waits for")
            .column(
                "lock_owner",
                String.class,
                SeenThread::lockOwner,
                "The name of the thread that holds that lock")
            .column(
                "lock_owner_id",
                Long.class,
                SeenThread::lockOwnerId,
                "The id of the thread that holds that lock")
            .column(
                "deadlocked",
                Boolean.class,
                SeenThread::deadlocked,
                "Whether the thread is in a deadlock")
            .column(
                "blocked_count",
                Long.class,
                SeenThread::blockedCount,
                "How often the thread has blocked on a monitor; NULL if it is virtual")
            .column(
                "stack",
                String.class,
                thread -> Frames.text(thread.stack()),
                "Its innermost 512 frames, one a line; NULL if it runs no Java code")
            .column("virtual", Boolean.class, SeenThread::virtual, "Whether it is a virtual thread")
            .column(
                "app_frame",
                String.class,
                table::appFrame,
                "The innermost frame of the application's own code; NULL if there is none")
            .layout(JvmTables.SCHEMA, "threads", "The live threads of each JVM, virtual ones too");
    List<DataType> types = layout.fields().stream().map(field -> field.column().type()).toList();
    return new ReadingTable(layout, scan -> table.begin(types, scan));
  }

  private Iterable<SeenThread> begin(List<DataType> types, ReadingTable.Scan scan) {
    Set<String> columns = scan.columns;
    boolean stacks = columns.contains("stack") || columns.contains("app_frame");
    // One more tells that the stack is cut.
    int depth = stacks ? Frames.MOST + 1 : columns.contains("top_frame") ? 1 : 0;
    ThreadReading threads =
        ThreadReading.take(host, depth, columns.contains("deadlocked"), scan.context);
    scan.await(threads.ready());
    scan.onClose(threads::close);
    if (scan.context.demand().conditions().stream().anyMatch(ThreadFilter::excludesVirtual)) {
      return () -> threads.platform().iterator();
    }
    boolean locks = !Collections.disjoint(columns, OF_LOCKS);
    ThreadFilter filter = new ThreadFilter(types, scan);
    return () ->
        threads.iterator(
            thread -> {
              if (locks && thread.state() == Thread.State.BLOCKED) {
                scan.context.warn(
                    "The JVM does not tell which monitor a BLOCKED virtual thread waits for, or who holds it; its top_frame shows the place.");
              }
              return depth == 0 || filter.mayNeed(thread);
            });
  }

  /** Made late, since finding the main class may open a jar. */
  private @Nullable String appFrame(SeenThread thread) {
    AppCode known = app;
    if (known == null) {
      known = AppCode.of(host.inspect());
      app = known;
    }
    return known.appFrame(thread.stack());
  }

  private static @Nullable Double cpuMillis(SeenThread thread) {
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    long nanos =
        !thread.virtual() && threads.isThreadCpuTimeSupported()
            ? threads.getThreadCpuTime(thread.id())
            : -1;
    return nanos < 0 ? null : nanos / 1e6;
  }
}
