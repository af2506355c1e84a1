package io.rollcall.node.internal.jvm;

import com.sun.management.GarbageCollectionNotificationInfo;
import com.sun.management.GcInfo;
import io.rollcall.internal.protocol.TableSpec;
import io.rollcall.node.internal.table.BuiltIn;
import io.rollcall.node.internal.table.LostTimes;
import io.rollcall.node.internal.table.NodeTable;
import io.rollcall.node.internal.table.ObjectTable;
import io.rollcall.node.internal.table.ScanContext;
import io.rollcall.node.internal.table.TableLayout;
import io.rollcall.node.internal.table.TableScan;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import javax.management.ListenerNotFoundException;
import javax.management.Notification;
import javax.management.NotificationEmitter;
import javax.management.NotificationListener;
import javax.management.openmbean.CompositeData;
import org.jspecify.annotations.Nullable;

/** {@code jvm.gc_pauses}, which the collectors feed through their notifications. */
final class GcPausesTable implements NodeTable, AutoCloseable {
  private static final int KEPT = 4096;
  private static final int TIME = 0;

  private final Deque<Pause> pauses = new ArrayDeque<>();
  private final Map<String, Long> lastIds = new HashMap<>();
  private final List<Runnable> unsubscribe = new ArrayList<>();
  private final NodeTable rows = table();
  private Set<String> heapPools = Set.of();

  /** Up to when pauses may be missing, if any are. */
  private @Nullable Long missingUntil;

  private record Pause(
      long time, String collector, @Nullable String cause, long millis, long before, long after) {}

  /** ZGC and Shenandoah have one bean for their cycles, and another for the pauses within them. */
  static boolean isConcurrent(GarbageCollectorMXBean collector) {
    return collector.getName().endsWith(" Cycles");
  }

  static List<GarbageCollectorMXBean> pausingCollectors() {
    return ManagementFactory.getGarbageCollectorMXBeans().stream()
        .filter(collector -> !isConcurrent(collector))
        .toList();
  }

  /** Listens until it is closed. Starts no thread, and not the MBean server. */
  synchronized void start() {
    if (ModuleLayer.boot().findModule("jdk.management").isEmpty()) {
      return;
    }
    heapPools =
        ManagementFactory.getMemoryPoolMXBeans().stream()
            .filter(pool -> pool.getType() == MemoryType.HEAP)
            .map(MemoryPoolMXBean::getName)
            .collect(Collectors.toSet());
    for (GarbageCollectorMXBean collector : pausingCollectors()) {
      if (collector instanceof NotificationEmitter emitter
          && collector instanceof com.sun.management.GarbageCollectorMXBean detailed) {
        NotificationListener listener = (notification, unused) -> note(notification);
        emitter.addNotificationListener(listener, null, null);
        unsubscribe.add(() -> remove(emitter, listener));
        // Of the time before, the JVM remembers each collector's last pause, but not its cause.
        GcInfo last = detailed.getLastGcInfo();
        if (last != null) {
          long time = ManagementFactory.getRuntimeMXBean().getStartTime() + last.getStartTime();
          add(time, collector.getName(), null, last);
          if (last.getId() > 1) {
            loseUntil(time);
          }
        }
      }
    }
  }

  @Override
  public synchronized void close() {
    unsubscribe.forEach(Runnable::run);
    unsubscribe.clear();
  }

  @Override
  public TableSpec spec() {
    return rows.spec();
  }

  @Override
  public long estimatedRows() {
    return rows.estimatedRows();
  }

  @Override
  public TableScan scan(int[] columns, ScanContext context) {
    return rows.scan(columns, context);
  }

  private NodeTable table() {
    TableLayout layout =
        new BuiltIn<>(Pause.class)
            .column(
                "time",
                Instant.class,
                pause -> Instant.ofEpochMilli(pause.time()),
                "When the pause began")
            .column(
                "collector", String.class, Pause::collector, "The collector's name, as in jvm.gc")
            .column(
                "cause",
                String.class,
                Pause::cause,
                "Why it ran; NULL if that was before the node started")
            .column("duration_ms", Long.class, Pause::millis, "How long it stopped the JVM")
            .column(
                "before_bytes",
                Long.class,
                pause -> pause.before() == 0 ? null : pause.before(),
                "The heap in use before it; NULL if the collector does not say")
            .column(
                "after_bytes",
                Long.class,
                pause -> pause.before() == 0 ? null : pause.after(),
                "The heap in use after it; NULL if the collector does not say")
            .layout(
                JvmTables.SCHEMA,
                "gc_pauses",
                "The newest pauses of each JVM's garbage collectors");
    return ObjectTable.reading(layout, (columns, context) -> read(context));
  }

  private synchronized List<Pause> read(ScanContext context) {
    if (unsubscribe.isEmpty()) {
      context.warn(
          "The JVM does not report its pauses, which takes the module jdk.management; see jvm.gc.");
    }
    if (missingUntil != null) {
      long started = ManagementFactory.getRuntimeMXBean().getStartTime();
      if (LostTimes.NONE.and(TIME, started, missingUntil).areAskedFor(context.demand())) {
        context.warn(
            "Some pauses of that time are missing, as a node keeps only the newest 4,096 since it started; jvm.gc has the totals.");
      }
    }
    return List.copyOf(pauses);
  }

  private void note(Notification notification) {
    if (notification
        .getType()
        .equals(GarbageCollectionNotificationInfo.GARBAGE_COLLECTION_NOTIFICATION)) {
      GarbageCollectionNotificationInfo told =
          GarbageCollectionNotificationInfo.from((CompositeData) notification.getUserData());
      GcInfo info = told.getGcInfo();
      add(
          notification.getTimeStamp() - info.getDuration(),
          told.getGcName(),
          told.getGcCause(),
          info);
    }
  }

  private synchronized void add(long time, String collector, @Nullable String cause, GcInfo info) {
    // One that ends while the node starts is both remembered and reported.
    if (info.getId() <= lastIds.getOrDefault(collector, -1L)) {
      return;
    }
    lastIds.put(collector, info.getId());
    if (pauses.size() == KEPT) {
      loseUntil(pauses.remove().time());
    }
    pauses.add(
        new Pause(
            time,
            collector.intern(),
            cause == null ? null : cause.intern(),
            info.getDuration(),
            heapIn(info.getMemoryUsageBeforeGc()),
            heapIn(info.getMemoryUsageAfterGc())));
  }

  private void loseUntil(long time) {
    missingUntil = missingUntil == null ? time : Math.max(time, missingUntil);
  }

  private long heapIn(Map<String, MemoryUsage> pools) {
    return pools.entrySet().stream()
        .filter(pool -> heapPools.contains(pool.getKey()))
        .mapToLong(pool -> pool.getValue().getUsed())
        .sum();
  }

  private static void remove(NotificationEmitter emitter, NotificationListener listener) {
    try {
      emitter.removeNotificationListener(listener);
    } catch (ListenerNotFoundException alreadyGone) {
      // Nothing is left to do.
    }
  }
}
