package io.rollcall.node.internal.watch;

import com.sun.management.ThreadMXBean;
import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.node.internal.config.Host;
import io.rollcall.node.internal.table.ScanContext;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.LongUnaryOperator;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedThread;

/** {@code jvm.allocations}. A thread's rows add up to the bytes that it allocated. */
final class AllocationWatch extends Watch {
  static final String EVENT = "jdk.ObjectAllocationSample";

  private static final Set<String> EVENTS = Set.of(EVENT);
  private static final int LEAST_BYTES = 64 << 10;

  private final ThreadShares shares = new ThreadShares(allocatedBytes());

  AllocationWatch(Duration length, Host host, MemoryBudget budget) {
    super(length, host, budget);
  }

  @Override
  Set<String> events() {
    return EVENTS;
  }

  @Override
  void measure(boolean last, int watches) {
    shares.measure(last, watches);
  }

  @Override
  void accept(RecordedEvent event) {
    RecordedThread thread = event.getThread();
    if (thread != null && covers(event.getStartTime()) && admitsSample()) {
      Sample sample = sampleOf(event, thread, null, (double) event.getLong("weight"));
      sample.className = className(event, "objectClass");
      shares.shareOf(thread).samples.add(sample);
    }
  }

  @Override
  List<Sample> finish(ScanContext context) {
    shares.all().stream()
        .filter(share -> share.amount >= 0)
        .forEach(AllocationWatch::dropStaleWeights);
    List<Sample> samples = shares.takeUnmeasured().samples;
    samples.addAll(shares.scaled(1, LEAST_BYTES, endMillis()));
    return samples;
  }

  private static LongUnaryOperator allocatedBytes() {
    if (ManagementFactory.getThreadMXBean() instanceof ThreadMXBean threads) {
      return id -> threads.getThreadAllocatedBytes(id);
    }
    return id -> -1;
  }

  /** A thread's first sample weighs all that it allocated since an earlier watch, or its start. */
  private static void dropStaleWeights(ThreadShares.Share share) {
    double[] weights =
        share.samples.stream().mapToDouble(sample -> sample.weight).sorted().toArray();
    for (int i = 0; i < weights.length; i++) {
      Sample sample = share.samples.get(i);
      if (i == 0 || sample.weight > share.amount) {
        sample.weight = Math.max(1, Math.min(sample.weight, weights[(weights.length - 1) / 2]));
      }
    }
  }
}
