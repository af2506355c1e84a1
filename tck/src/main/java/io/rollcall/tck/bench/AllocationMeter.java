package io.rollcall.tck.bench;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.HashMap;
import java.util.Map;

/** Counts the bytes that this JVM's threads allocate. A thread that has ended is not counted. */
final class AllocationMeter {
  private final ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
  private final Map<Long, Long> before = new HashMap<>();

  long sinceLastReading() {
    long[] ids = threads.getAllThreadIds();
    long[] bytes = threads.getThreadAllocatedBytes(ids);
    long total = 0;
    for (int t = 0; t < ids.length; t++) {
      total += Math.max(0, bytes[t] - before.getOrDefault(ids[t], 0L));
      before.put(ids[t], bytes[t]);
    }
    return total;
  }
}
