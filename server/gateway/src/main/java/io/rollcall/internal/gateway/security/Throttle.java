package io.rollcall.internal.gateway.security;

import java.util.concurrent.TimeUnit;

/** The recent failures of one name from one address. Its holder locks it. */
final class Throttle {
  private static final int FREE_FAILURES = 5;
  private static final int LONGEST_PAUSE_SECONDS = 60;

  private int failures;
  private long lastFailure;

  /** How long until the next attempt counts; 0 if it does now. */
  long secondsLeft(long nowNanos) {
    if (failures < FREE_FAILURES) {
      return 0;
    }
    long pause = Math.min(LONGEST_PAUSE_SECONDS, 2L << Math.min(failures - FREE_FAILURES, 6));
    return Math.max(0, pause - TimeUnit.NANOSECONDS.toSeconds(nowNanos - lastFailure));
  }

  void failed(long nowNanos) {
    failures++;
    lastFailure = nowNanos;
  }

  void succeeded() {
    failures = 0;
  }
}
