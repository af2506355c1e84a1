package io.rollcall.node.internal.watch;

import io.rollcall.internal.protocol.TableParameter;
import io.rollcall.internal.protocol.TableSpec;
import io.rollcall.node.internal.config.Host;
import io.rollcall.node.internal.table.BuiltIn;
import io.rollcall.node.internal.table.NodeTable;
import io.rollcall.node.internal.table.ScanContext;
import io.rollcall.node.internal.table.TableFunction;
import io.rollcall.node.internal.table.TableLayout;
import io.rollcall.node.internal.table.TableScan;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Declares {@code cpu_samples}, {@code allocations}, {@code lock_waits} and {@code exceptions}. */
public final class WatchFunctions {
  private final Host host;
  private final Runnable checkRoom;
  private @Nullable SharedRecording recording;

  private WatchFunctions(Host host, Runnable checkRoom) {
    this.host = host;
    this.checkRoom = checkRoom;
  }

  /** The check refuses a watch while the JVM has no room for Flight Recorder's classes. */
  public static List<NodeTable> all(Host host, Runnable checkRoom) {
    return new WatchFunctions(host, checkRoom).functions();
  }

  private List<NodeTable> functions() {
    return List.of(
        function(
            "cpu_samples",
            "Where each JVM spends its CPU time",
            common()
                .column(
                    "cpu_ms",
                    Double.class,
                    row -> row.weight,
                    "The CPU time that the sample stands for"),
            (length, context) -> new CpuWatch(length, host, context.budget())),
        function(
            "allocations",
            "Where each JVM allocates",
            common()
                .column(
                    "class_name",
                    String.class,
                    row -> row.className,
                    "The class of the sampled object")
                .column(
                    "bytes",
                    Long.class,
                    row -> Math.round(row.weight),
                    "The bytes that the sample stands for"),
            (length, context) -> new AllocationWatch(length, host, context.budget())),
        function(
            "lock_waits",
            "The waits for monitors and locks, also those that have not ended",
            common()
                .column("lock_class", String.class, row -> row.className, "The lock's class")
                .column(
                    "duration_ms",
                    Double.class,
                    row -> row.weight,
                    "How long it waited within the watch")
                .column(
                    "owner",
                    String.class,
                    row -> row.detail,
                    "The thread that held the lock; NULL if unknown"),
            (length, context) -> new LockWatch(length, host, context)),
        function(
            "exceptions",
            "The exceptions that are made, whether or not anything logs them",
            common()
                .column("class_name", String.class, row -> row.className, "The exception's class")
                .column(
                    "count",
                    Long.class,
                    row -> Math.round(row.weight),
                    "The exceptions that the row stands for")
                .column(
                    "message",
                    String.class,
                    row -> row.detail,
                    "Its message; NULL without the option inspect"),
            (length, context) -> new ExceptionWatch(length, host, context.budget())));
  }

  private static BuiltIn<Sample> common() {
    return new BuiltIn<>(Sample.class)
        .column(
            "time", Instant.class, row -> Instant.ofEpochMilli(row.timeMillis), "When it happened")
        .column("thread", String.class, row -> row.thread, "The thread's name")
        .column("top_frame", String.class, row -> row.stack.topFrame(), "The innermost frame")
        .column(
            "app_frame",
            String.class,
            row -> row.stack.appFrame(),
            "The innermost frame of the application's own code")
        .column("stack", String.class, row -> row.stack.text(), "The frames, one a line");
  }

  private NodeTable function(
      String name,
      String remark,
      BuiltIn<Sample> columns,
      BiFunction<Duration, ScanContext, Watch> kind) {
    TableLayout layout = columns.layout("jvm", name, remark);
    return new TableFunction(
        layout,
        List.of(TableParameter.WATCH_TIME),
        (arguments, wanted) -> new Call(layout, TableParameter.watchTime(arguments.get(0)), kind));
  }

  private synchronized SharedRecording recording() {
    if (recording == null) {
      recording = new SharedRecording(host.threads());
    }
    return recording;
  }

  private final class Call implements NodeTable {
    private final TableLayout layout;
    private final Duration length;
    private final BiFunction<Duration, ScanContext, Watch> kind;

    Call(TableLayout layout, Duration length, BiFunction<Duration, ScanContext, Watch> kind) {
      this.layout = layout;
      this.length = length;
      this.kind = kind;
    }

    @Override
    public TableSpec spec() {
      return layout.spec();
    }

    @Override
    public long estimatedRows() {
      return -1;
    }

    @Override
    public TableScan scan(int[] columns, ScanContext context) {
      return new WatchScan(layout, columns, context, this::start);
    }

    private @Nullable Watch start(ScanContext context) {
      if (ModuleLayer.boot().findModule("jdk.jfr").isEmpty()) {
        context.warn(
            "The JVM cannot be watched, as it lacks Flight Recorder; run it on a Java with the module jdk.jfr.");
        return null;
      }
      checkRoom.run();
      Watch watch = kind.apply(length, context);
      recording().add(watch, context.budget());
      return watch;
    }
  }
}
