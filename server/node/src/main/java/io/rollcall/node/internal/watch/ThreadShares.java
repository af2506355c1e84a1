package io.rollcall.node.internal.watch;

import io.rollcall.node.internal.reach.Reach;
import io.rollcall.node.internal.secret.Secrets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongUnaryOperator;
import java.util.function.Predicate;
import jdk.jfr.consumer.RecordedThread;
import org.jspecify.annotations.Nullable;

/**
 * Scales each thread's samples to what the JVM counted for that thread. Flight Recorder samples
 * only a few threads at a tick, so a sample's own weight says little about the total.
 */
final class ThreadShares {
  private static final long MEASURE_MS = 250;

  /** The JVM counts virtual threads' work with their carriers, so all of these are one. */
  private static final long VIRTUAL = -1;

  private final LongUnaryOperator counter;
  private final Map<Long, Share> shares = new LinkedHashMap<>();
  private final Map<Long, Long> lastCounts = new HashMap<>();
  private long nextMillis;

  /** What one thread did. Its amount is negative if it never lived through a measurement. */
  static final class Share {
    final List<Sample> samples = new ArrayList<>();
    @Nullable String name;
    double amount = -1;
    private long measuredMillis;

    void scaleTo(double total) {
      double sum = samples.stream().mapToDouble(sample -> sample.weight).sum();
      samples.forEach(sample -> sample.weight = sum == 0 ? 0 : sample.weight * total / sum);
    }
  }

  /** The counter gives a thread's total by its id, or a negative number. */
  ThreadShares(LongUnaryOperator counter) {
    this.counter = counter;
  }

  /** Repeated, because the JVM forgets a thread's total when it ends. */
  void measure(boolean last, int watches) {
    long now = System.currentTimeMillis();
    if (!last && now < nextMillis) {
      return;
    }
    boolean first = nextMillis == 0;
    List<Thread> threads = Reach.platformThreads();
    nextMillis = now + Math.max(MEASURE_MS, (long) threads.size() * watches);
    for (Thread thread : threads) {
      long count = counter.applyAsLong(thread.getId());
      if (count >= 0) {
        Long before = lastCounts.put(thread.getId(), count);
        boolean carrier = thread.getClass().getName().equals("jdk.internal.misc.CarrierThread");
        Share share = shareOf(carrier ? VIRTUAL : thread.getId());
        share.measuredMillis = last ? Long.MAX_VALUE : now;
        share.name = carrier ? null : thread.getName();
        share.amount =
            Math.max(0, share.amount) + (before != null ? count - before : first ? 0 : count);
      }
    }
  }

  Share shareOf(RecordedThread thread) {
    // A carrier's own samples belong with those of its virtual threads.
    boolean carrier =
        thread.getThreadGroup() != null
            && "CarrierThreads".equals(thread.getThreadGroup().getName());
    return shareOf(carrier || Watch.isVirtual(thread) ? VIRTUAL : thread.getJavaThreadId());
  }

  Collection<Share> all() {
    return shares.values();
  }

  /** The measured threads' samples, scaled; a thread without any gets one that has no stack. */
  List<Sample> scaled(double unit, double least, long endMillis) {
    List<Sample> samples = new ArrayList<>();
    for (Share share : all()) {
      double amount = share.amount / unit;
      if (!share.samples.isEmpty()) {
        share.scaleTo(amount);
        samples.addAll(share.samples);
      } else if (amount >= least) {
        String name = share.name == null ? null : Secrets.maskWithin(share.name);
        samples.add(new Sample(endMillis, name, CallStack.UNKNOWN, amount));
      }
    }
    return samples;
  }

  /** Takes out, as one share, what threads did between their last measurement and their end. */
  Share takeUnmeasured() {
    Share brief = new Share();
    for (Share share : all()) {
      Predicate<Sample> late = sample -> sample.timeMillis > share.measuredMillis;
      share.samples.stream().filter(late).forEach(brief.samples::add);
      share.samples.removeIf(late);
    }
    return brief;
  }

  private Share shareOf(long id) {
    return shares.computeIfAbsent(id, first -> new Share());
  }
}
