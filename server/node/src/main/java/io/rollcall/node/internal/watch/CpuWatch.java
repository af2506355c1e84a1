package io.rollcall.node.internal.watch;

import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.node.internal.config.Host;
import io.rollcall.node.internal.table.ScanContext;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedFrame;
import jdk.jfr.consumer.RecordedMethod;
import jdk.jfr.consumer.RecordedStackTrace;
import jdk.jfr.consumer.RecordedThread;
import org.jspecify.annotations.Nullable;

/** {@code jvm.cpu_samples}. Its rows add up to the CPU time of the process. */
final class CpuWatch extends Watch {
  static final String IN_JAVA = "jdk.ExecutionSample";
  static final String IN_NATIVE = "jdk.NativeMethodSample";
  static final int PERIOD_MS = 20;

  private static final Set<String> EVENTS = Set.of(IN_JAVA, IN_NATIVE);
  private static final String JVM_THREADS = "(the JVM: collector and compiler)";

  /** A thread in native code is sampled also while it only waits there. */
  private static final Pattern WAITING =
      Pattern.compile(
          "(?i).*(wait|poll|accept|select|kevent|park|sleep|connect|read|receive|take).*");

  private final ThreadShares shares =
      new ThreadShares(ManagementFactory.getThreadMXBean()::getThreadCpuTime);
  private final List<Sample> inNative = new ArrayList<>();
  private final Set<Long> nativeThreads = new HashSet<>();
  private double processStartMs = -1;
  private double processMs;

  CpuWatch(Duration length, Host host, MemoryBudget budget) {
    super(length, host, budget);
  }

  @Override
  Set<String> events() {
    return EVENTS;
  }

  @Override
  void measure(boolean last, int watches) {
    if (processStartMs < 0) {
      processStartMs = processCpuMs();
    }
    shares.measure(last, watches);
    if (last) {
      processMs = processCpuMs() - processStartMs;
    }
  }

  @Override
  void accept(RecordedEvent event) {
    RecordedThread thread = event.getThread("sampledThread");
    if (thread == null || !covers(event.getStartTime())) {
      return;
    }
    boolean isNative = event.getEventType().getName().equals(IN_NATIVE);
    if (isNative) {
      nativeThreads.add(thread.getJavaThreadId());
    }
    if (!(isNative && waits(event.getStackTrace())) && admitsSample()) {
      Sample sample = sampleOf(event, thread, null, PERIOD_MS);
      shares.shareOf(thread).samples.add(sample);
      if (isNative) {
        inNative.add(sample);
      }
    }
  }

  @Override
  List<Sample> finish(ScanContext context) {
    // The threads in native code take turns, one at a tick.
    inNative.forEach(sample -> sample.weight *= nativeThreads.size());
    ThreadShares.Share brief = shares.takeUnmeasured();
    List<Sample> samples = shares.scaled(1e6, 1, endMillis());
    double left = processMs - samples.stream().mapToDouble(sample -> sample.weight).sum();
    double briefMs = (double) PERIOD_MS * brief.samples.size();
    briefMs = processMs > 0 ? Math.min(briefMs, Math.max(0, left)) : briefMs;
    brief.scaleTo(briefMs);
    samples.addAll(brief.samples);
    if (left - briefMs >= PERIOD_MS) {
      samples.add(new Sample(endMillis(), JVM_THREADS, CallStack.UNKNOWN, left - briefMs));
    }
    return samples;
  }

  private static boolean waits(@Nullable RecordedStackTrace trace) {
    List<RecordedFrame> frames = trace == null ? List.of() : trace.getFrames();
    RecordedMethod top = frames.isEmpty() ? null : frames.get(0).getMethod();
    return top == null || WAITING.matcher(top.getName()).matches();
  }

  private static double processCpuMs() {
    return ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO).toNanos() / 1e6;
  }
}
