package io.rollcall.node.internal.table;

import java.lang.management.ManagementFactory;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CopyOnWriteArraySet;

/**
 * What one supplier gave the scans that are still open. Each may be a copy of any size, which no
 * budget can count, so there may be only a few. Scans of one live collection count once.
 * Thread-safe.
 */
final class HeldCopies {
  private static final int MOST = 4;

  /** An iterable that took more to make probably has a copy behind it. */
  private static final long LAZY_BYTES = 1 << 20;

  private static final boolean CAN_MEASURE =
      ModuleLayer.boot().findModule("jdk.management").isPresent();

  private final IdentityHashMap<Object, Object> copyByScan = new IdentityHashMap<>();
  private final IdentityHashMap<Object, Integer> scansByCopy = new IdentityHashMap<>();

  /** What this thread has allocated so far; a constant where the JVM cannot tell. */
  static long allocatedBytes() {
    return CAN_MEASURE
            && ManagementFactory.getThreadMXBean() instanceof com.sun.management.ThreadMXBean bean
            && bean.isThreadAllocatedMemorySupported()
        ? bean.getCurrentThreadAllocatedBytes()
        : 0;
  }

  synchronized boolean hasRoom() {
    return scansByCopy.size() < MOST;
  }

  /** The bytes are those that making the source and its iterator took. */
  synchronized void hold(Object scan, Iterable<?> source, long bytes) {
    boolean ownCopy =
        bytes > LAZY_BYTES
            || source instanceof CopyOnWriteArrayList<?>
            || source instanceof CopyOnWriteArraySet<?>;
    if (ownCopy || source instanceof Collection<?>) {
      Object copy = ownCopy ? scan : source;
      copyByScan.put(scan, copy);
      scansByCopy.merge(copy, 1, Integer::sum);
    }
  }

  synchronized void release(Object scan) {
    Object copy = copyByScan.remove(scan);
    if (copy != null) {
      scansByCopy.computeIfPresent(copy, (same, scans) -> scans > 1 ? scans - 1 : null);
    }
  }
}
