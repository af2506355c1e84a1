package io.rollcall.node.internal.watch;

import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.node.internal.config.Host;
import io.rollcall.node.internal.reach.AppCode;
import io.rollcall.node.internal.secret.Secrets;
import io.rollcall.node.internal.table.ScanContext;
import java.lang.constant.ClassDesc;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import jdk.jfr.consumer.RecordedClass;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedThread;
import org.jspecify.annotations.Nullable;

/**
 * One statement's observation. The shared recording calls it under its lock until {@link #ended}
 * completes; from then on it is the statement's.
 */
abstract class Watch {
  private static final int SAMPLE_BYTES = 80;
  private static final int RESERVED_AT_ONCE = 256 << 10;

  /** Of the node's budget, so that the statement that reads the samples has room too. */
  private static final int BUDGET_DIVISOR = 4;

  final CompletableFuture<Boolean> ended = new CompletableFuture<>();
  final CallStacks stacks;
  private final Set<String> warnings = new LinkedHashSet<>();
  private final Duration length;
  private final MemoryBudget.Reservation memory;
  private final long mostBytes;
  private long samples;
  private long reserved;
  private boolean full;
  private boolean released;
  private long startMillis = Long.MAX_VALUE;
  private long endMillis = Long.MAX_VALUE;
  private long dueNanos;

  Watch(Duration length, Host host, MemoryBudget budget) {
    this.length = length;
    stacks = new CallStacks(AppCode.of(host.inspect()));
    memory = budget.reserve("A watch");
    mostBytes = budget.limit() / BUDGET_DIVISOR;
  }

  /** Flight Recorder's names of the events that it needs. */
  abstract Set<String> events();

  /** One of those events, at any time from the start on, and in no certain order. */
  abstract void accept(RecordedEvent event);

  /** Called at the start, often in between, and at the end, which is {@code last}. */
  void measure(boolean last, int watches) {}

  /** On a worker, after the end. */
  abstract List<Sample> finish(ScanContext context);

  /** Whether the watch is complete once the recording has been read up to that time. */
  boolean hasAllBefore(long millis) {
    return millis > endMillis;
  }

  final void tick(int watches) {
    if (startMillis == Long.MAX_VALUE) {
      startMillis = System.currentTimeMillis();
      dueNanos = System.nanoTime() + length.toNanos();
    }
    if (endMillis == Long.MAX_VALUE) {
      boolean last = full || System.nanoTime() - dueNanos >= 0;
      measure(last, watches);
      endMillis = last ? System.currentTimeMillis() : endMillis;
    }
  }

  final long startMillis() {
    return startMillis;
  }

  /** {@code Long.MAX_VALUE} until it is known. */
  final long endMillis() {
    return endMillis;
  }

  final boolean covers(Instant time) {
    return time.toEpochMilli() >= startMillis && time.toEpochMilli() < endMillis;
  }

  /** Whether there is room for one more sample. If not, the watch ends early, and says so. */
  final synchronized boolean admitsSample() {
    long needed = ++samples * SAMPLE_BYTES + stacks.bytes();
    if (needed > reserved && !full && !released) {
      reserved = needed + RESERVED_AT_ONCE;
      full = reserved > mostBytes || !memory.tryResize(reserved);
      if (full) {
        warn(
            "The watch stopped early, as its samples had filled their share of the memory budget; watch for less time, or raise the node's option memory.");
      }
    }
    return !full && !released;
  }

  final synchronized void warn(String sentence) {
    warnings.add(sentence);
  }

  final synchronized List<String> warnings() {
    return List.copyOf(warnings);
  }

  /** Any thread may end it. */
  final synchronized void release() {
    released = true;
    ended.cancel(false);
    memory.close();
  }

  final Sample sampleOf(
      RecordedEvent event, @Nullable RecordedThread thread, @Nullable String made, double weight) {
    String name = thread == null ? null : thread.getJavaName();
    return new Sample(
        event.getStartTime().toEpochMilli(),
        name == null ? null : stacks.shared(Secrets.maskWithin(name)),
        stacks.of(event.getStackTrace(), made),
        weight);
  }

  /** A class that an event names, as Java source spells it. */
  final @Nullable String className(RecordedEvent event, String field) {
    RecordedClass type = event.getClass(field);
    if (type == null) {
      return null;
    }
    String name = type.getName();
    return stacks.shared(name.startsWith("[") ? arrayName(name) : name);
  }

  static boolean isVirtual(RecordedThread thread) {
    return thread.hasField("virtual") && thread.getBoolean("virtual");
  }

  private static String arrayName(String descriptor) {
    int depth = descriptor.lastIndexOf('[') + 1;
    String element =
        descriptor.endsWith(";")
            ? descriptor.substring(depth + 1, descriptor.length() - 1)
            : ClassDesc.ofDescriptor(descriptor.substring(depth)).displayName();
    return element + "[]".repeat(depth);
  }
}
