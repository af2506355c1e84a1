package io.rollcall.node.internal.table;

import java.util.IdentityHashMap;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CopyOnWriteArraySet;

/**
 * What one supplier gave the scans that are still open. Each may be a copy of any size, which no
 * budget can count, so there may be only a few. Scans of one live collection count once.
 * Thread-safe.
 */
final class HeldSources {
  private static final int MOST = 4;

  private final Map<Object, Object> sourceByScan = new IdentityHashMap<>();
  private final Map<Object, Integer> scansBySource = new IdentityHashMap<>();

  synchronized boolean hasRoom() {
    return scansBySource.size() < MOST;
  }

  /** Until its source is known, a scan stands for it. */
  synchronized void hold(Object scan, Object source) {
    release(scan);
    boolean iteratesACopy =
        source instanceof CopyOnWriteArrayList<?> || source instanceof CopyOnWriteArraySet<?>;
    Object held = iteratesACopy ? scan : source;
    sourceByScan.put(scan, held);
    scansBySource.merge(held, 1, Integer::sum);
  }

  synchronized void release(Object scan) {
    Object source = sourceByScan.remove(scan);
    if (source != null) {
      scansBySource.computeIfPresent(source, (same, scans) -> scans > 1 ? scans - 1 : null);
    }
  }
}
