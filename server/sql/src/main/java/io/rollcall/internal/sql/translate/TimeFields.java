package io.rollcall.internal.sql.translate;

import static io.rollcall.internal.executor.expression.Declaration.function;
import static io.rollcall.internal.executor.expression.Expressions.bigint;
import static io.rollcall.internal.executor.expression.Expressions.call;
import static io.rollcall.internal.executor.expression.Expressions.text;
import static io.rollcall.internal.executor.expression.Expressions.typeOf;
import static io.rollcall.internal.protocol.DataType.BIGINT;
import static io.rollcall.internal.protocol.DataType.DATE;
import static io.rollcall.internal.protocol.DataType.DOUBLE;
import static io.rollcall.internal.protocol.DataType.INTERVAL;
import static io.rollcall.internal.protocol.DataType.LOCAL_TIMESTAMP;
import static io.rollcall.internal.protocol.DataType.TIME;
import static io.rollcall.internal.protocol.DataType.TIMESTAMPTZ;
import static io.rollcall.internal.protocol.DataType.VARCHAR;
import static io.rollcall.internal.protocol.Interval.DAY_MILLIS;
import static io.rollcall.internal.sql.translate.Conversions.cast;
import static io.rollcall.internal.sql.translate.TimeCalls.digits;
import static io.rollcall.internal.sql.translate.TimeCalls.epoch;
import static io.rollcall.internal.sql.translate.TimeCalls.millisSince;
import static io.rollcall.internal.sql.translate.TimeCalls.onClock;
import static io.rollcall.internal.sql.translate.TimeOperations.pointFor;
import static java.util.Objects.requireNonNull;

import io.rollcall.internal.executor.expression.Declaration;
import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.executor.expression.IntervalFunctions;
import io.rollcall.internal.executor.expression.TimeFunctions;
import io.rollcall.internal.executor.time.TimeUnit;
import io.rollcall.internal.executor.time.Zone;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.wire.Expression;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Taking times apart, and rounding them, by the clocks of the session's zone. */
final class TimeFields {
  private static final DataType WHOLE = DataType.decimal(BIGINT.integerDigits(), 0);
  private static final long JULIAN_DAY_OF_1970 = 2_440_588;

  private static final Instant YEAR_2000 = Instant.parse("2000-01-01T00:00:00Z");

  static final List<Declaration> DECLARED =
      List.of(
          function("$extract")
              .takes(TimeFields::fieldAndTime)
              .gives(
                  (types, literals) ->
                      exactType(TimeCalls.word(String.valueOf(literals.apply(0))), types.get(1)))
              .as((in, type) -> extract(TimeCalls.word(in.get(0)), in.get(1), type)),
          function("date_part")
              .takes(TimeFields::fieldAndTime)
              .gives(DOUBLE)
              .described(
                  "A field of a time or an interval, as a DOUBLE", "date_part('hour', now())")
              .as((in, type) -> extract(TimeCalls.word(in.get(0)), in.get(1), type)),
          field("year", "YEAR", "The year"),
          field("quarter", "QUARTER", "The quarter of the year"),
          field("month", "MONTH", "The month, from 1"),
          field("week", "WEEK", "The ISO week of the year"),
          field("dayofyear", "DOY", "The day of the year"),
          field("dayofmonth", "DAY", "The day of the month"),
          field("dayofweek", "DOW", "The day of the week, from 1 for Sunday"),
          field("hour", "HOUR", "The hour of the day"),
          field("minute", "MINUTE", "The minute of the hour"),
          field("second", "SECOND", "The second of the minute"),
          function("date_trunc")
              .takes(
                  given -> given.size() == 2 ? List.of(VARCHAR, truncatedFor(given.get(1))) : null)
              .gives((types, literals) -> types.get(1).equals(TIME) ? INTERVAL : types.get(1))
              .described("The time, rounded down to a unit", "date_trunc('hour', now())")
              .as(
                  (in, type) ->
                      truncated(in.get(0), cast(in.get(1), type), TimeCalls.zoneOf(in.get(1)))),
          function("date_trunc")
              .takes(VARCHAR, TIMESTAMPTZ, VARCHAR)
              .gives(TIMESTAMPTZ)
              .as((in, type) -> truncated(in.get(0), in.get(1), ZoneFunctions.written(in.get(2)))),
          rounding("$floor_time", "floor"),
          rounding("$ceil_time", "ceil"),
          function("date_bin")
              .takes(TimeFields::widthAndTimes)
              .gives((types, literals) -> types.get(1))
              .described(
                  "The time, rounded down to a multiple of an interval",
                  "date_bin('5 minutes', now())")
              .as(
                  (in, type) ->
                      call(
                          "bin_time",
                          type,
                          in.get(1),
                          TimeCalls.field(in.get(0), "WIDTH"),
                          in.size() == 3 ? in.get(2) : epoch(type))),
          function("$nearest")
              .takes(given -> given.size() == 2 ? List.of(pointFor(given.get(0)), BIGINT) : null)
              .as(
                  (in, type) ->
                      cast(nearest(in.get(0), in.get(1).getLiteral().getInteger()), type)));

  private TimeFields() {}

  private static @Nullable List<DataType> fieldAndTime(List<@Nullable DataType> given) {
    return given.size() == 2
        ? List.of(VARCHAR, INTERVAL.equals(given.get(1)) ? INTERVAL : pointFor(given.get(1)))
        : null;
  }

  private static @Nullable List<DataType> widthAndTimes(List<@Nullable DataType> given) {
    DataType time = TimeOperations.commonTimestamp(given.stream());
    return given.size() == 2 || given.size() == 3
        ? List.of(INTERVAL, time, time).subList(0, given.size())
        : null;
  }

  private static DataType truncatedFor(@Nullable DataType given) {
    return INTERVAL.equals(given) || TIME.equals(given)
        ? requireNonNull(given)
        : TimeOperations.commonTimestamp(Stream.of(given));
  }

  /** MySQL's, which are whole numbers. */
  private static Declaration field(String name, String field, String text) {
    return function(name)
        .takes(given -> given.size() == 1 ? List.of(pointFor(given.get(0))) : null)
        .gives(BIGINT)
        .described(text, name + "(now())")
        .as((in, type) -> call("extract", type, onClock(in.get(0)), text(field)));
  }

  private static Declaration rounding(String name, String direction) {
    return function(name)
        .takes(given -> given.size() == 2 ? List.of(pointFor(given.get(0)), VARCHAR) : null)
        .as(
            (in, type) -> {
              Expression timestamp = type.isMoment() ? in.get(0) : digits(in.get(0));
              return cast(
                  rounded(
                      direction, timestamp, TimeCalls.unit(in.get(1)), TimeCalls.zoneOf(timestamp)),
                  type);
            });
  }

  private static DataType exactType(String field, DataType time) {
    int scale =
        switch (time.equals(DATE) ? "" : field) {
          case "EPOCH", "SECOND" -> 6;
          case "MILLISECOND" -> 3;
          case "JULIAN" -> 19;
          default -> 0;
        };
    return DataType.decimal(WHOLE.precision() + scale, scale);
  }

  private static Expression extract(String field, Expression time, DataType type) {
    return switch (field) {
      case "EPOCH", "SECOND" -> {
        Expression millis = whole(field.equals("EPOCH") ? field : "MILLISECOND", time);
        yield type.equals(DOUBLE) || type.scale() == 0
            ? Operands.arithmetic("divide", type, millis, bigint(1000))
            : Operands.arithmetic(
                "multiply",
                type,
                millis,
                Expressions.literal(new BigDecimal("0.001"), DataType.decimal(6, 6)));
      }
      case "JULIAN" -> {
        Expression millis = whole("EPOCH", digits(time));
        yield Operands.arithmetic(
            "divide",
            type,
            TimeCalls.plus(millis, bigint(JULIAN_DAY_OF_1970 * DAY_MILLIS)),
            bigint(DAY_MILLIS));
      }
      default -> cast(whole(field, time), type);
    };
  }

  /** The field as a BIGINT, and EPOCH in milliseconds. */
  private static Expression whole(String field, Expression time) {
    DataType type = typeOf(time);
    if (type.equals(INTERVAL)
        && IntervalFunctions.hasField(field)
        && !field.matches("SPAN|TIME|WIDTH")) {
      return TimeCalls.field(time, field);
    }
    if (type.isMoment() && field.matches("TIMEZONE(_HOUR|_MINUTE)?")) {
      Expression ahead = millisSince(digits(time), Expressions.cast(time, LOCAL_TIMESTAMP));
      return field.endsWith("MINUTE")
          ? call("divide", BIGINT, call("modulo", BIGINT, ahead, bigint(3_600_000)), bigint(60_000))
          : call("divide", BIGINT, ahead, bigint(field.endsWith("HOUR") ? 3_600_000 : 1000));
    }
    if (type.equals(INTERVAL) || !TimeFunctions.canExtract(field)) {
      throw ErrorCode.INVALID_ARGUMENT.error("%s has no field %.60s.", type, field);
    }
    if (field.equals("EPOCH")) {
      Expression timestamp = type.isMoment() ? time : digits(time);
      return millisSince(timestamp, epoch(typeOf(timestamp)));
    }
    Expression value = call("extract", BIGINT, onClock(time), text(field));
    // A fragment counts Sunday as 1.
    return field.equals("DOW") ? call("subtract", BIGINT, value, bigint(1)) : value;
  }

  private static Expression truncated(Expression unit, Expression time, Zone zone) {
    if (TimeCalls.word(unit).equals("MICROSECOND")) {
      return time;
    }
    if (!typeOf(time).equals(INTERVAL)) {
      return rounded("floor", time, TimeCalls.unit(unit), zone);
    }
    if (TimeCalls.unit(unit) == TimeUnit.WEEK) {
      throw TimeCalls.unknownUnit("WEEK");
    }
    return call("truncate_interval", INTERVAL, time, text(TimeCalls.word(unit)));
  }

  /** Older nodes know no unit above a year. */
  private static Expression rounded(
      String direction, Expression timestamp, TimeUnit unit, Zone zone) {
    return zone.isUtc() && unit.compareTo(TimeUnit.YEAR) <= 0
        ? call(direction + "_time", typeOf(timestamp), timestamp, text(unit.name()))
        : call(
            direction + "_in_zone",
            typeOf(timestamp),
            timestamp,
            text(unit.name()),
            text(zone.toString()));
  }

  /**
   * The nearest multiple of so many milliseconds, which is what a type such as TIME(0) asks for.
   */
  private static Expression nearest(Expression time, long millis) {
    Expression timestamp = typeOf(time).isMoment() ? time : digits(time);
    DataType type = typeOf(timestamp);
    // PostgreSQL rounds a half away from the year 2000.
    Expression early =
        call("lt", DataType.BOOLEAN, timestamp, Expressions.literal(YEAR_2000, type));
    Expression half =
        typeOf(time).equals(TIME)
            ? bigint(millis / 2)
            : call("case", BIGINT, early, bigint(millis / 2 - 1), bigint(millis / 2));
    return call(
        "bin_time", type, TimeCalls.addMillis(timestamp, half), bigint(millis), epoch(type));
  }
}
