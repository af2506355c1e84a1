package io.rollcall.internal.protocol;

import java.util.Optional;

/**
 * PostgreSQL's interval, to the millisecond. Its three parts stay apart, since months and days
 * differ in length. Intervals compare by their {@link #span}, so 1 day is 24 hours.
 */
public record Interval(int months, int days, long millis) implements Comparable<Interval> {
  public static final long DAY_MILLIS = 86_400_000;
  public static final int MONTH_DAYS = 30;
  public static final Interval ZERO = new Interval(0, 0, 0);

  private static final long MAX_MILLIS = Long.MAX_VALUE / 1000;

  public Interval {
    if (millis > MAX_MILLIS || millis < -MAX_MILLIS) {
      throw outOfRange();
    }
  }

  public static Interval of(long months, long days, long millis) {
    if (months != (int) months || days != (int) days) {
      throw outOfRange();
    }
    return new Interval((int) months, (int) days, millis);
  }

  public static RollcallException outOfRange() {
    return ErrorCode.DATETIME_OVERFLOW.error("A result is out of range for INTERVAL.");
  }

  /** Reads any spelling, such as {@code 1.5 hours ago} or {@code P1DT2H}. */
  public static Interval parse(String text) {
    return IntervalReader.read(text, "second");
  }

  /** The same, where a last number without a unit counts that one. */
  public static Interval parse(String text, String unit) {
    return IntervalReader.read(text, unit);
  }

  /** The unit that a word such as {@code mins} names, in capitals and in the singular. */
  public static Optional<String> unitNamed(String word) {
    return IntervalReader.unitNamed(word);
  }

  /** Reads what {@link #toString} wrote, fast enough for each comparison of a sort. */
  public static Interval ofPrinted(String text) {
    long months = 0;
    long days = 0;
    int at = 0;
    for (int space = text.indexOf(' '); space >= 0; space = text.indexOf(' ', at)) {
      long count = Long.parseLong(text, at, space, 10);
      switch (text.charAt(space + 1)) {
        case 'y' -> months += 12 * count;
        case 'm' -> months += count;
        default -> days += count;
      }
      at = text.indexOf(' ', space + 1) + 1;
      if (at == 0) {
        return of(months, days, 0);
      }
    }
    int colon = text.indexOf(':', at);
    long millis = Math.abs(Long.parseLong(text, at, colon, 10));
    millis = millis * 60 + Long.parseLong(text, colon + 1, colon + 3, 10);
    millis = millis * 60 + Long.parseLong(text, colon + 4, colon + 6, 10);
    for (int digit = colon + 7; digit < colon + 10; digit++) {
      millis = millis * 10 + (digit < text.length() ? text.charAt(digit) - '0' : 0);
    }
    return of(months, days, text.charAt(at) == '-' ? -millis : millis);
  }

  /** The milliseconds, with 30 days to a month and 24 hours to a day. */
  public long span() {
    return ((long) months * MONTH_DAYS + days) * DAY_MILLIS + millis;
  }

  public Interval plus(Interval other) {
    return of((long) months + other.months, (long) days + other.days, millis + other.millis);
  }

  public Interval negated() {
    return of(-(long) months, -(long) days, -millis);
  }

  @Override
  public int compareTo(Interval other) {
    return Long.compare(span(), other.span());
  }

  /** As PostgreSQL prints it: {@code 1 year 2 mons -3 days +04:05:06.7}. */
  @Override
  public String toString() {
    StringBuilder text = new StringBuilder();
    boolean afterNegative = count(text, months / 12, " year", false);
    afterNegative = count(text, months % 12, " mon", afterNegative);
    afterNegative = count(text, days, " day", afterNegative);
    if (millis != 0 || text.isEmpty()) {
      text.append(text.isEmpty() ? "" : " ").append(millis < 0 ? "-" : afterNegative ? "+" : "");
      appendClock(text, Math.abs(millis));
    }
    return text.toString();
  }

  /** Returns whether the last part that is printed is negative. */
  private static boolean count(StringBuilder text, int count, String unit, boolean afterNegative) {
    if (count == 0) {
      return afterNegative;
    }
    text.append(text.isEmpty() ? "" : " ").append(afterNegative && count > 0 ? "+" : "");
    text.append(count).append(unit).append(count == 1 ? "" : "s");
    return count < 0;
  }

  /** Hours, minutes and seconds, and a fraction without its last zeros. */
  public static void appendClock(StringBuilder text, long millis) {
    long hours = millis / 3_600_000;
    long minutes = millis / 60_000 % 60;
    long seconds = millis / 1000 % 60;
    text.append(hours < 10 ? "0" : "").append(hours);
    text.append(minutes < 10 ? ":0" : ":").append(minutes);
    text.append(seconds < 10 ? ":0" : ":").append(seconds);
    for (int unit = 100; unit > 0 && millis % (unit * 10L) != 0; unit /= 10) {
      text.append(unit == 100 ? "." : "").append(millis / unit % 10);
    }
  }
}
