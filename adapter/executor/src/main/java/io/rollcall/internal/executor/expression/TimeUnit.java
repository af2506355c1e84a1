package io.rollcall.internal.executor.expression;

import java.time.LocalDate;

/** The units that a timestamp can be floored to. Weeks start on Monday. */
enum TimeUnit {
  MILLISECOND(1, 0),
  SECOND(1000, 0),
  MINUTE(60_000, 0),
  HOUR(3_600_000, 0),
  DAY(86_400_000, 0),
  WEEK(7 * 86_400_000, 0),
  MONTH(0, 1),
  QUARTER(0, 3),
  YEAR(0, 12);

  static final long DAY_MILLIS = 86_400_000;

  /** 1970-01-01 was a Thursday. */
  private static final long SINCE_MONDAY = 3 * DAY_MILLIS;

  private final long millis;
  private final int months;

  TimeUnit(long millis, int months) {
    this.millis = millis;
    this.months = months;
  }

  static LocalDate dateOf(long timestamp) {
    return LocalDate.ofEpochDay(Math.floorDiv(timestamp, DAY_MILLIS));
  }

  /** The day of the month is kept, or becomes the last of a shorter month. */
  static long addMonths(long timestamp, long months) {
    return Math.addExact(
        startOf(dateOf(timestamp).plusMonths(months)), Math.floorMod(timestamp, DAY_MILLIS));
  }

  private static long startOf(LocalDate date) {
    return Math.multiplyExact(date.toEpochDay(), DAY_MILLIS);
  }

  long floor(long timestamp) {
    if (months == 0) {
      long shifted = this == WEEK ? Math.addExact(timestamp, SINCE_MONDAY) : timestamp;
      return Math.subtractExact(timestamp, Math.floorMod(shifted, millis));
    }
    LocalDate date = dateOf(timestamp);
    return startOf(
        LocalDate.of(date.getYear(), (date.getMonthValue() - 1) / months * months + 1, 1));
  }

  long ceil(long timestamp) {
    long floor = floor(timestamp);
    if (floor == timestamp) {
      return timestamp;
    }
    return months == 0 ? Math.addExact(floor, millis) : addMonths(floor, months);
  }
}
