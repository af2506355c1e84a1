package io.rollcall.node.internal.watch;

import static java.util.Objects.requireNonNull;

import io.rollcall.node.internal.config.Host;
import io.rollcall.node.internal.secret.Secrets;
import io.rollcall.node.internal.table.ScanContext;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedThread;

/** {@code jvm.lock_waits}: the waits that Flight Recorder logs, and those that polling finds. */
final class LockWatch extends Watch {
  static final String MONITOR = "jdk.JavaMonitorEnter";
  static final String PARK = "jdk.ThreadPark";

  private static final Set<String> EVENTS = Set.of(MONITOR, PARK);

  private final WaitingThreads polled;
  private final Map<Long, List<Sample>> loggedByThread = new HashMap<>();

  LockWatch(Duration length, Host host, ScanContext context) {
    super(length, host, context.budget());
    polled = new WaitingThreads(this, host, context.budget());
    polled.lookBefore(context);
  }

  @Override
  Set<String> events() {
    return EVENTS;
  }

  @Override
  void measure(boolean last, int watches) {
    polled.poll(last, watches);
  }

  @Override
  void accept(RecordedEvent event) {
    RecordedThread thread = event.getThread();
    if (thread == null || isVirtual(thread) || !covers(event.getStartTime())) {
      return;
    }
    boolean monitor = event.hasField("monitorClass");
    String lock = className(event, monitor ? "monitorClass" : "parkedClass");
    if ((monitor || (lock != null && WaitingThreads.isLock(lock))) && admitsSample()) {
      double millis =
          Math.min(
              event.getDuration().toNanos() / 1e6,
              (double) (endMillis() - event.getStartTime().toEpochMilli()));
      Sample sample = sampleOf(event, thread, null, millis);
      sample.className = lock;
      RecordedThread owner = monitor ? event.getThread("previousOwner") : null;
      String ownerName = owner == null ? null : owner.getJavaName();
      sample.detail = ownerName == null ? null : stacks.shared(Secrets.maskWithin(ownerName));
      loggedByThread
          .computeIfAbsent(thread.getJavaThreadId(), first -> new ArrayList<>())
          .add(sample);
    }
  }

  @Override
  List<Sample> finish(ScanContext context) {
    List<Sample> samples = new ArrayList<>();
    loggedByThread.values().forEach(samples::addAll);
    for (WaitingThreads.Wait wait : polled.finish(context)) {
      // Polling takes a run of waits for one, of which only the first and the last are not logged.
      long firstLogged = Long.MAX_VALUE;
      long lastLogged = Long.MAX_VALUE;
      for (Sample logged : loggedByThread.getOrDefault(wait.thread, List.of())) {
        long end = logged.timeMillis + (long) Math.ceil(logged.weight);
        if (end > wait.fromMillis && logged.timeMillis < wait.toMillis) {
          lastLogged = firstLogged == Long.MAX_VALUE ? end : Math.max(lastLogged, end);
          firstLogged = Math.min(firstLogged, logged.timeMillis);
        }
      }
      addPart(wait, wait.fromMillis, Math.min(wait.toMillis, firstLogged), samples);
      addPart(wait, lastLogged, wait.toMillis, samples);
    }
    return samples;
  }

  private static void addPart(WaitingThreads.Wait wait, long from, long to, List<Sample> samples) {
    if (to > from) {
      Sample seen = requireNonNull(wait.seen);
      Sample part = new Sample(from, seen.thread, seen.stack, (double) (to - from));
      part.className = seen.className;
      part.detail = seen.detail;
      samples.add(part);
    }
  }
}
