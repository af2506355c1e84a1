package io.rollcall.node.internal.watch;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.node.internal.config.Host;
import io.rollcall.node.internal.secret.Secrets;
import io.rollcall.node.internal.table.ScanContext;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedFrame;
import jdk.jfr.consumer.RecordedMethod;
import jdk.jfr.consumer.RecordedStackTrace;
import org.jspecify.annotations.Nullable;

/**
 * {@code jvm.exceptions}. The JVM counts every exception that is made, and each second's count is
 * spread over that second's samples.
 */
final class ExceptionWatch extends Watch {
  static final String EVENT = "jdk.JavaExceptionThrow";

  /**
   * One for each Error, never throttled. Java 25 records no exception unless this is on too, as it
   * takes their time from it.
   */
  static final String ERROR_EVENT = "jdk.JavaErrorThrow";

  private static final Set<String> EVENTS =
      ExceptionSampling.THROTTLED
          ? Set.of(EVENT, ERROR_EVENT, SharedRecording.EXCEPTION_TOTAL)
          : Set.of(EVENT, SharedRecording.EXCEPTION_TOTAL);
  private static final long STRETCH_MS = 1000;
  private static final long ERROR_SLOT_MS = 50;
  private static final int MESSAGE_LENGTH = 500;

  /** Beyond these in a second, a random choice of them is kept. */
  private static final int KEPT_IN_A_SECOND = 1000;

  /**
   * Marks what the JVM counts but nobody threw: an Error's second event, and our notes of stacks.
   */
  private static final CallStack LEFT_OUT = new CallStack(List.of(), null, true);

  private final boolean showsMessages;
  private final NavigableMap<Instant, Long> totals = new TreeMap<>();
  private final NavigableMap<Long, Long> errorsBySlot = new TreeMap<>();
  private final Map<Long, Second> seconds = new HashMap<>();

  /** The time is exact, since a count and an event may fall into one millisecond. */
  private record Made(Instant time, Sample sample) {}

  private static final class Second {
    final List<Made> kept = new ArrayList<>();
    int seen;
  }

  ExceptionWatch(Duration length, Host host, MemoryBudget budget) {
    super(length, host, budget);
    showsMessages = !host.inspect().isEmpty();
  }

  @Override
  Set<String> events() {
    return EVENTS;
  }

  @Override
  void accept(RecordedEvent event) {
    Instant time = event.getStartTime();
    if (time.toEpochMilli() <= startMillis()) {
      return;
    }
    if (event.hasField("throwables")) {
      totals.put(time, event.getLong("throwables"));
      return;
    }
    // The throttle takes every nth event, and so may take all or none of Errors' second ones.
    if (event.getEventType().getName().equals(ERROR_EVENT)) {
      errorsBySlot.merge(time.toEpochMilli() / ERROR_SLOT_MS, 1L, Long::sum);
      return;
    }
    if (ExceptionSampling.THROTTLED && isRepeated(event.getStackTrace())) {
      return;
    }
    Second second = seconds.computeIfAbsent(time.getEpochSecond(), first -> new Second());
    int place =
        ++second.seen <= KEPT_IN_A_SECOND
            ? second.kept.size()
            : ThreadLocalRandom.current().nextInt(second.seen);
    if (place < second.kept.size()) {
      second.kept.set(place, made(event));
    } else if (place < KEPT_IN_A_SECOND && admitsSample()) {
      second.kept.add(made(event));
    }
  }

  @Override
  boolean hasAllBefore(long millis) {
    return super.hasAllBefore(millis) && totals.size() > 1;
  }

  /** The watch runs from the first count after its start to the first after its end. */
  @Override
  List<Sample> finish(ScanContext context) {
    Instant end =
        Collections.max(
            List.of(
                requireNonNullElse(
                    totals.ceilingKey(Instant.ofEpochMilli(endMillis())), totals.lastKey()),
                requireNonNull(totals.higherKey(totals.firstKey()))));
    Deque<Made> left =
        new ArrayDeque<>(
            weighed().stream().filter(each -> each.time.isAfter(totals.firstKey())).toList());
    long base = totals.firstEntry().getValue();
    List<Sample> samples = new ArrayList<>();
    int settled = 0;
    long spread = 0;
    Instant from = totals.firstKey();
    for (Map.Entry<Instant, Long> total : totals.headMap(end, true).entrySet()) {
      while (!left.isEmpty() && !left.peek().time.isAfter(total.getKey())) {
        samples.add(left.remove().sample);
      }
      Map<Long, Long> countedTwice =
          errorsBySlot.headMap(total.getKey().toEpochMilli() / ERROR_SLOT_MS, true);
      base += countedTwice.values().stream().mapToLong(Long::longValue).sum();
      countedTwice.clear();
      boolean last = total.getKey().equals(end);
      long owed = total.getValue() - base - spread;
      if (samples.size() > settled
          && (last || Duration.between(from, total.getKey()).toMillis() >= STRETCH_MS)) {
        spread += spread(owed, samples.subList(settled, samples.size()));
        settled = samples.size();
        from = total.getKey();
      } else if (last && owed > 1) {
        // Made in a gap of the sampling. One alone is a count that lags behind its event.
        samples.add(new Sample(end.toEpochMilli(), null, CallStack.UNKNOWN, (double) owed));
      }
    }
    samples.removeIf(sample -> sample.stack.equals(LEFT_OUT));
    return samples;
  }

  private List<Made> weighed() {
    List<Made> all = new ArrayList<>();
    for (Second second : seconds.values()) {
      second.kept.forEach(each -> each.sample.weight = (double) second.seen / second.kept.size());
      all.addAll(second.kept);
    }
    all.sort(Comparator.comparing(Made::time));
    return all;
  }

  /** Gives each sample a whole count of at least one, and returns their sum. */
  private static long spread(long count, List<Sample> samples) {
    double sum = samples.stream().mapToDouble(sample -> sample.weight).sum();
    long extra = Math.max(0, count - samples.size());
    double passed = 0;
    long given = 0;
    for (Sample sample : samples) {
      passed += sample.weight;
      long due = Math.round(extra * passed / sum);
      sample.weight = 1.0 + (due - given);
      given = due;
    }
    return samples.size() + extra;
  }

  private Made made(RecordedEvent event) {
    String type = className(event, "thrownClass");
    if (isRepeated(event.getStackTrace())
        || (type != null && type.startsWith("io.rollcall.node.internal.inspect."))) {
      return new Made(event.getStartTime(), new Sample(0, null, LEFT_OUT, 1));
    }
    Sample sample = sampleOf(event, event.getThread(), type, 1);
    sample.className = type;
    String message = showsMessages ? event.getString("message") : null;
    if (message != null) {
      String masked =
          Secrets.maskWithin(message.substring(0, Math.min(message.length(), 2 * MESSAGE_LENGTH)));
      sample.detail = stacks.shared(masked.substring(0, Math.min(masked.length(), MESSAGE_LENGTH)));
    }
    return new Made(event.getStartTime(), sample);
  }

  private static boolean isRepeated(@Nullable RecordedStackTrace trace) {
    List<RecordedFrame> frames = trace == null ? List.of() : trace.getFrames();
    RecordedMethod top = frames.isEmpty() ? null : frames.get(0).getMethod();
    return top != null && top.getType().getName().equals(Error.class.getName());
  }
}
