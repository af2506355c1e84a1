package io.rollcall.internal.executor.expression;

import static io.rollcall.internal.executor.expression.Declaration.function;
import static io.rollcall.internal.protocol.DataType.DATE;
import static io.rollcall.internal.protocol.DataType.DOUBLE;
import static io.rollcall.internal.protocol.DataType.INTEGER;
import static io.rollcall.internal.protocol.DataType.LOCAL_TIMESTAMP;
import static io.rollcall.internal.protocol.DataType.TIME;
import static io.rollcall.internal.protocol.DataType.VARCHAR;

import io.rollcall.internal.protocol.ErrorCode;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.temporal.TemporalAdjusters;
import java.util.List;
import java.util.Locale;

/** Dates and times from their fields, and the names of days and months. */
final class CalendarFunctions {
  static final List<Declaration> DECLARED =
      List.of(
          function("make_date")
              .takes(INTEGER, INTEGER, INTEGER)
              .gives(DATE)
              .described("The date of that year, month and day", "make_date(2026, 1, 31)")
              .by(CalendarFunctions::date),
          function("make_time")
              .takes(INTEGER, INTEGER, DOUBLE)
              .gives(TIME)
              .described("The time of that hour, minute and second", "make_time(8, 15, 23.5)")
              .by(in -> time(in, 0)),
          function("make_timestamp")
              .takes(INTEGER, INTEGER, INTEGER, INTEGER, INTEGER, DOUBLE)
              .gives(LOCAL_TIMESTAMP)
              .described("The timestamp of those fields", "make_timestamp(2026, 1, 31, 8, 15, 0)")
              .by(in -> date(in).atTime(time(in, 3))),
          function("last_day")
              .takes(DATE)
              .described("The last day of the month", "last_day(DATE '2026-02-03')")
              .by(in -> day(in).with(TemporalAdjusters.lastDayOfMonth())),
          function("dayname")
              .takes(DATE)
              .gives(VARCHAR)
              .described("The English name of the weekday", "dayname(DATE '2026-01-02')")
              .by(in -> capitalized(day(in).getDayOfWeek())),
          function("monthname")
              .takes(DATE)
              .gives(VARCHAR)
              .described("The English name of the month", "monthname(DATE '2026-01-02')")
              .by(in -> capitalized(day(in).getMonth())));

  private static final int MAX_YEAR = 5_874_897;

  private CalendarFunctions() {}

  private static LocalDate day(Row in) {
    return LocalDate.ofEpochDay(in.integer(0));
  }

  private static String capitalized(Enum<?> name) {
    return name.name().charAt(0) + name.name().substring(1).toLowerCase(Locale.ROOT);
  }

  /** There is no year 0, and a negative one is before Christ. */
  private static LocalDate date(Row in) {
    long year = in.integer(0);
    try {
      if (year == 0 || Math.abs(year) > MAX_YEAR) {
        throw new DateTimeException("no such year");
      }
      return LocalDate.of(
          (int) (year < 0 ? year + 1 : year), (int) in.integer(1), (int) in.integer(2));
    } catch (DateTimeException e) {
      throw ErrorCode.DATETIME_OVERFLOW
          .error("There is no date %d-%02d-%02d.", year, in.integer(1), in.integer(2))
          .causedBy(e);
    }
  }

  private static LocalTime time(Row in, int first) {
    long hour = in.integer(first);
    long minute = in.integer(first + 1);
    double second = in.floating(first + 2);
    if (hour < 0 || hour > 23 || minute < 0 || minute > 59 || !(second >= 0 && second < 60)) {
      throw ErrorCode.DATETIME_OVERFLOW.error("There is no time %d:%02d:%s.", hour, minute, second);
    }
    return LocalTime.of((int) hour, (int) minute).plusNanos(Math.round(second * 1e6) * 1000);
  }
}
