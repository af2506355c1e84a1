package io.rollcall.internal.protocol;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Arrays;

/** Integers, booleans (0 or 1), dates (days) and times and timestamps (milliseconds). */
public final class LongVector extends Vector {
  private static final long NANOS_PER_MILLI = 1_000_000;

  private long[] values;

  public LongVector(DataType type, int capacity) {
    super(type, capacity);
    values = new long[capacity];
  }

  public long[] values() {
    return values;
  }

  @Override
  public long[] integers() {
    return values;
  }

  @Override
  public int compare(int row, Vector other, int otherRow) {
    return Long.compare(values[row], ((LongVector) other).values[otherRow]);
  }

  @Override
  public long hash(int row) {
    return values[row];
  }

  @Override
  void resize(int rows) {
    values = Arrays.copyOf(values, rows);
  }

  @Override
  Object box(int row) {
    long value = values[row];
    return switch (type().kind()) {
      case BOOLEAN -> value != 0;
      case DATE -> LocalDate.ofEpochDay(value);
      case TIME -> LocalTime.ofNanoOfDay(value * NANOS_PER_MILLI);
      case TIMESTAMP -> timestamp(value);
      default -> value;
    };
  }

  /** Not by {@code ofInstant}, which builds the zone's rules for each value on Java 17. */
  public static LocalDateTime timestamp(long millis) {
    return LocalDateTime.ofEpochSecond(
        Math.floorDiv(millis, 1000), Math.floorMod(millis, 1000) * 1_000_000, ZoneOffset.UTC);
  }

  @Override
  void unbox(int row, Object value) {
    values[row] =
        switch (type().kind()) {
          case BOOLEAN -> (Boolean) value ? 1 : 0;
          case DATE -> ((LocalDate) value).toEpochDay();
          case TIME -> ((LocalTime) value).toNanoOfDay() / NANOS_PER_MILLI;
          case TIMESTAMP -> epochMillis(value);
          default -> ((Number) value).longValue();
        };
  }

  private static long epochMillis(Object value) {
    Instant instant =
        value instanceof LocalDateTime utc ? utc.toInstant(ZoneOffset.UTC) : (Instant) value;
    try {
      return instant.toEpochMilli();
    } catch (ArithmeticException e) {
      throw ErrorCode.DATETIME_OVERFLOW
          .error("%s is out of range for TIMESTAMP.", value)
          .causedBy(e);
    }
  }

  @Override
  void copyValue(int row, Vector source, int sourceRow) {
    values[row] = ((LongVector) source).values[sourceRow];
  }

  @Override
  long valueBytes() {
    return (long) Long.BYTES * values.length;
  }
}
