package io.rollcall.internal.protocol;

import io.rollcall.internal.protocol.wire.OfferedParameter;
import java.time.Duration;

/** A parameter of a table function. Its argument is a constant, and travels as text. */
public record TableParameter(String example, boolean watchTime) {
  public static final TableParameter WATCH_TIME = new TableParameter("5 seconds", true);

  private static final Duration LONGEST_WATCH = Duration.ofMinutes(5);

  public static TableParameter text(String example) {
    return new TableParameter(example, false);
  }

  public static TableParameter fromWire(OfferedParameter offered) {
    return new TableParameter(offered.getExample(), offered.getWatchTime());
  }

  public OfferedParameter toWire() {
    return OfferedParameter.newBuilder().setExample(example).setWatchTime(watchTime).build();
  }

  /** Reads the argument of {@link #WATCH_TIME}. */
  public static Duration watchTime(String argument) {
    Duration time = Duration.ofMillis(Interval.parse(argument).span());
    if (time.isNegative() || time.isZero() || time.compareTo(LONGEST_WATCH) > 0) {
      throw ErrorCode.INVALID_ARGUMENT.error(
          "A watch takes more than no time and at most 5 minutes, not '%s'.", argument);
    }
    return time;
  }
}
