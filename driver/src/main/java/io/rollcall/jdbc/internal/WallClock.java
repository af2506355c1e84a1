package io.rollcall.jdbc.internal;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/**
 * JDBC's rule for the java.sql time classes: the object shows the value's digits in the calendar's
 * zone, or in the JVM's if there is no calendar. Those classes count Julian days before 1582, so
 * conversion goes by fields and never by epoch.
 */
final class WallClock {
  private static final int NANOS_PER_MILLI = 1_000_000;
  private static final int LAST_JULIAN_YEAR = 1582;
  private static final long DAY_MILLIS = 86_400_000;

  private WallClock() {}

  /**
   * A Calendar costs more than all the rest of reading a row, so it is left to old dates and to
   * days when the clocks change.
   */
  static long toMillis(LocalDateTime digits, @Nullable Calendar zone) {
    if (digits.getYear() > LAST_JULIAN_YEAR) {
      TimeZone rules = zone == null ? TimeZone.getDefault() : zone.getTimeZone();
      long asUtc = digits.toInstant(ZoneOffset.UTC).toEpochMilli();
      int offset = rules.getOffset(asUtc - DAY_MILLIS);
      if (offset == rules.getOffset(asUtc + DAY_MILLIS)) {
        return asUtc - offset;
      }
    }
    return byCalendar(digits, zone);
  }

  static long byCalendar(LocalDateTime digits, @Nullable Calendar zone) {
    Calendar calendar = calendar(zone);
    calendar.clear();
    int year = digits.getYear();
    calendar.set(Calendar.ERA, year > 0 ? GregorianCalendar.AD : GregorianCalendar.BC);
    calendar.set(
        year > 0 ? year : 1 - year,
        digits.getMonthValue() - 1,
        digits.getDayOfMonth(),
        digits.getHour(),
        digits.getMinute(),
        digits.getSecond());
    return calendar.getTimeInMillis() + digits.getNano() / NANOS_PER_MILLI;
  }

  static LocalDateTime fromMillis(long millis, @Nullable Calendar zone) {
    Calendar calendar = calendar(zone);
    calendar.setTimeInMillis(millis);
    int year = calendar.get(Calendar.YEAR);
    return LocalDate.of(
            calendar.get(Calendar.ERA) == GregorianCalendar.AD ? year : 1 - year,
            calendar.get(Calendar.MONTH) + 1,
            1)
        .plusDays(
            calendar.get(Calendar.DAY_OF_MONTH) - 1L) // The Julian calendar has more leap days.
        .atTime(
            calendar.get(Calendar.HOUR_OF_DAY),
            calendar.get(Calendar.MINUTE),
            calendar.get(Calendar.SECOND),
            calendar.get(Calendar.MILLISECOND) * NANOS_PER_MILLI);
  }

  private static Calendar calendar(@Nullable Calendar zone) {
    return new GregorianCalendar(
        zone == null ? TimeZone.getDefault() : zone.getTimeZone(), Locale.ROOT);
  }
}
