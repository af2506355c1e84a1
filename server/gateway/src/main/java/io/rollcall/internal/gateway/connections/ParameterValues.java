package io.rollcall.internal.gateway.connections;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Kind;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.concurrent.TimeUnit;

/** Checks parameters as clients send them, and makes the values that {@link SqlService} takes. */
public final class ParameterValues {
  private static final int MAX_DIGITS = 1000;

  private ParameterValues() {}

  public static LocalDate date(long days) {
    return LocalDate.ofEpochDay(inRange(days, Kind.DATE));
  }

  public static LocalTime time(long millis) {
    return LocalTime.ofNanoOfDay(TimeUnit.MILLISECONDS.toNanos(inRange(millis, Kind.TIME)));
  }

  public static LocalDateTime timestamp(long millis) {
    return LocalDateTime.ofInstant(Instant.ofEpochMilli(millis), ZoneOffset.UTC);
  }

  /** Refuses a number such as 1e999999999, whose rescaling would hold a thread for hours. */
  public static BigDecimal decimal(String text) {
    try {
      BigDecimal value = text.length() > MAX_DIGITS ? null : new BigDecimal(text);
      if (value == null || Math.abs((long) value.scale()) > MAX_DIGITS) {
        throw ErrorCode.OUT_OF_RANGE.error(
            "The parameter %.40s is out of range for DECIMAL.", text);
      }
      return value;
    } catch (NumberFormatException e) {
      throw ErrorCode.INVALID_CAST.error("The parameter '%.40s' is no number.", text).causedBy(e);
    }
  }

  private static long inRange(long value, Kind kind) {
    if (value < kind.minimum() || value > kind.maximum()) {
      throw ErrorCode.DATETIME_OVERFLOW.error("A parameter is out of range for %s.", kind);
    }
    return value;
  }
}
