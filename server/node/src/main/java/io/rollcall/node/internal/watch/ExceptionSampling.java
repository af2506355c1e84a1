package io.rollcall.node.internal.watch;

import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Keeps a storm of exceptions cheap. Java 25 throttles their events itself. Before that each is
 * recorded with its stack, so we record during only a part of the time.
 */
final class ExceptionSampling {
  private static final int EVENTS_A_SECOND = 1000;
  static final boolean THROTTLED = Runtime.version().feature() >= 25;

  static final Map<String, String> SETTINGS =
      THROTTLED
          ? Map.of("stackTrace", "true", "throttle", EVENTS_A_SECOND + "/s")
          : Map.of("stackTrace", "true");

  private static final long RATE_MS = 400;
  private static final long LONGEST_GAP_MS = 900;

  private long countedMillis;
  private long count;
  private double perSecond;
  private long askedMillis;
  private long resumeMillis;
  private boolean recording;

  /** The JVM had made so many exceptions at that time. */
  void counted(long millis, long total) {
    if (millis - countedMillis >= RATE_MS) {
      perSecond = countedMillis == 0 ? 0 : (total - count) * 1000.0 / (millis - countedMillis);
      countedMillis = millis;
      count = total;
    }
  }

  /** Whether to record until the next call. */
  boolean recordsAt(long millis) {
    if (THROTTLED || perSecond <= EVENTS_A_SECOND) {
      return true;
    }
    if (recording) {
      // At random, or work with a rhythm of its own could always fall into the gaps.
      double gap = (millis - askedMillis) * (perSecond / EVENTS_A_SECOND - 1);
      double jitter = ThreadLocalRandom.current().nextDouble(0.5, 1);
      resumeMillis = millis + (long) (Math.min(gap, LONGEST_GAP_MS) * jitter);
    }
    askedMillis = millis;
    recording = millis >= resumeMillis;
    return recording;
  }
}
