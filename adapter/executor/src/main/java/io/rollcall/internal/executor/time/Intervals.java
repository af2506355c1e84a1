package io.rollcall.internal.executor.time;

import static io.rollcall.internal.protocol.Interval.DAY_MILLIS;
import static io.rollcall.internal.protocol.Interval.MONTH_DAYS;

import io.rollcall.internal.protocol.Interval;
import java.time.LocalDate;
import java.util.function.DoubleUnaryOperator;

/** Arithmetic on intervals, with PostgreSQL's results. */
public final class Intervals {
  private Intervals() {}

  /** A length of time, with each 24 hours as a day. */
  public static Interval elapsed(long millis) {
    return Interval.of(0, millis / DAY_MILLIS, millis % DAY_MILLIS);
  }

  /** Months and then days move the zone's clocks, and the rest moves the moment. */
  public static long add(long moment, Interval interval, Zone zone) {
    long moved = moment;
    if (interval.months() != 0) {
      moved = zone.toMoment(TimeUnit.addMonths(zone.toLocal(moved), interval.months()));
    }
    if (interval.days() != 0) {
      moved = zone.toMoment(Math.addExact(zone.toLocal(moved), interval.days() * DAY_MILLIS));
    }
    return Math.addExact(moved, interval.millis());
  }

  /**
   * Multiplies or divides each part. What is left of a month goes to days, and of a day to time.
   */
  public static Interval scale(Interval interval, DoubleUnaryOperator scaling) {
    double months = scaling.applyAsDouble(interval.months());
    double days = scaling.applyAsDouble(interval.days());
    double millis = scaling.applyAsDouble((double) interval.millis());
    if (!Double.isFinite(months + days + millis)) {
      throw Interval.outOfRange();
    }
    double daysOfMonths = toMillionths(months % 1 * MONTH_DAYS);
    double secondsOfDays = toMillionths((days % 1 + daysOfMonths % 1) * 86_400);
    return Interval.of(
        (long) months,
        (long) ((double) ((long) days + (long) daysOfMonths) + (long) (secondsOfDays / 86_400)),
        (long) Math.rint(millis + secondsOfDays % 86_400 * 1000));
  }

  private static double toMillionths(double value) {
    return Math.rint(value * 1e6) / 1e6;
  }

  /** The years, months, days and time between two readings of a clock. */
  public static Interval age(long end, long start) {
    if (end < start) {
      return age(start, end).negated();
    }
    LocalDate last = TimeUnit.dateOf(end);
    LocalDate first = TimeUnit.dateOf(start);
    long millis = (long) Math.floorMod(end, DAY_MILLIS) - Math.floorMod(start, DAY_MILLIS);
    int days = last.getDayOfMonth() - first.getDayOfMonth() - (millis < 0 ? 1 : 0);
    long months =
        12L * (last.getYear() - first.getYear()) + last.getMonthValue() - first.getMonthValue();
    return Interval.of(
        days < 0 ? months - 1 : months,
        days < 0 ? days + first.lengthOfMonth() : days,
        Math.floorMod(millis, DAY_MILLIS));
  }

  /** Each 24 hours become a day, and the days and the time get one sign. */
  public static Interval justifyHours(Interval interval) {
    Interval rest = elapsed(interval.days() * DAY_MILLIS + interval.millis());
    return new Interval(interval.months(), rest.days(), rest.millis());
  }

  /** Each 30 days become a month, and the months and the days get one sign. */
  public static Interval justifyDays(Interval interval) {
    long days = (long) interval.months() * MONTH_DAYS + interval.days();
    return Interval.of(days / MONTH_DAYS, days % MONTH_DAYS, interval.millis());
  }

  public static Interval justify(Interval interval) {
    return justifyDays(elapsed(interval.span()));
  }

  /** Drops all that is smaller than the unit. */
  public static Interval truncate(Interval interval, TimeUnit unit) {
    if (unit.months() > 0) {
      return new Interval(interval.months() - interval.months() % unit.months(), 0, 0);
    }
    long millis = interval.millis();
    return new Interval(
        interval.months(),
        interval.days(),
        unit == TimeUnit.DAY ? 0 : millis - millis % unit.millis());
  }
}
