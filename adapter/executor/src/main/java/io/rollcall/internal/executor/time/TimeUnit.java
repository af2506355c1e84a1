package io.rollcall.internal.executor.time;

import static io.rollcall.internal.protocol.Interval.DAY_MILLIS;

import java.time.LocalDate;

/** The units that the digits of a timestamp can be floored to. Weeks start on Monday. */
public enum TimeUnit {
  MILLISECOND(1, 0),
  SECOND(1000, 0),
  MINUTE(60_000, 0),
  HOUR(3_600_000, 0),
  DAY(DAY_MILLIS, 0),
  WEEK(7 * DAY_MILLIS, 0),
  MONTH(0, 1),
  QUARTER(0, 3),
  YEAR(0, 12),
  DECADE(0, 120),
  CENTURY(0, 1200),
  MILLENNIUM(0, 12_000);

  /** 1970-01-01 was a Thursday. */
  private static final long SINCE_MONDAY = 3 * DAY_MILLIS;

  private final long millis;
  private final int months;

  TimeUnit(long millis, int months) {
    this.millis = millis;
    this.months = months;
  }

  /** Its length, or 0 if it counts months. */
  public long millis() {
    return millis;
  }

  /** A span that it is made of: its length, up to a day. */
  public long step() {
    return months > 0 ? DAY_MILLIS : Math.min(millis, DAY_MILLIS);
  }

  public int months() {
    return months;
  }

  public static LocalDate dateOf(long timestamp) {
    return LocalDate.ofEpochDay(Math.floorDiv(timestamp, DAY_MILLIS));
  }

  /** The day of the month is kept, or becomes the last of a shorter month. */
  public static long addMonths(long timestamp, long months) {
    return Math.addExact(
        startOf(dateOf(timestamp).plusMonths(months)), Math.floorMod(timestamp, DAY_MILLIS));
  }

  public static long startOf(LocalDate date) {
    return Math.multiplyExact(date.toEpochDay(), DAY_MILLIS);
  }

  public long floor(long timestamp) {
    if (months == 0) {
      long shifted = this == WEEK ? Math.addExact(timestamp, SINCE_MONDAY) : timestamp;
      return Math.subtractExact(timestamp, Math.floorMod(shifted, millis));
    }
    LocalDate date = dateOf(timestamp);
    // Centuries start in the year 1, and decades in the year 0.
    long month = (date.getYear() - (months > DECADE.months ? 1 : 0)) * 12L + date.getMonthValue();
    return startOf(date.withDayOfMonth(1).minusMonths(Math.floorMod(month - 1, months)));
  }

  public long ceil(long timestamp) {
    long floor = floor(timestamp);
    if (floor == timestamp) {
      return timestamp;
    }
    return months == 0 ? Math.addExact(floor, millis) : addMonths(floor, months);
  }

  /**
   * Rounds a moment by a zone's clocks. Below a day the offset is kept, so the hour that they show
   * twice stays two hours.
   */
  public long round(long moment, Zone zone, boolean up) {
    long local = zone.toLocal(moment);
    long rounded = up ? ceil(local) : floor(local);
    return compareTo(DAY) < 0 ? Math.addExact(moment, rounded - local) : zone.toMoment(rounded);
  }
}
