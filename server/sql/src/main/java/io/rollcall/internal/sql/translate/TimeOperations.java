package io.rollcall.internal.sql.translate;

import static io.rollcall.internal.executor.expression.Declaration.function;
import static io.rollcall.internal.executor.expression.Expressions.bigint;
import static io.rollcall.internal.executor.expression.Expressions.call;
import static io.rollcall.internal.executor.expression.Expressions.typeOf;
import static io.rollcall.internal.protocol.DataType.BIGINT;
import static io.rollcall.internal.protocol.DataType.DATE;
import static io.rollcall.internal.protocol.DataType.DOUBLE;
import static io.rollcall.internal.protocol.DataType.INTEGER;
import static io.rollcall.internal.protocol.DataType.INTERVAL;
import static io.rollcall.internal.protocol.DataType.LOCAL_TIMESTAMP;
import static io.rollcall.internal.protocol.DataType.TIME;
import static io.rollcall.internal.protocol.DataType.TIMESTAMPTZ;
import static io.rollcall.internal.protocol.DataType.VARCHAR;
import static io.rollcall.internal.protocol.Interval.DAY_MILLIS;
import static io.rollcall.internal.sql.translate.Conversions.cast;
import static io.rollcall.internal.sql.translate.TimeCalls.addMillis;
import static io.rollcall.internal.sql.translate.TimeCalls.digits;
import static io.rollcall.internal.sql.translate.TimeCalls.millisSince;
import static io.rollcall.internal.sql.translate.TimeCalls.negated;
import static io.rollcall.internal.sql.translate.TimeCalls.onClock;
import static io.rollcall.internal.sql.translate.TimeCalls.plus;
import static io.rollcall.internal.sql.translate.TimeCalls.times;

import io.rollcall.internal.executor.expression.Declaration;
import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.executor.time.TimeUnit;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.protocol.wire.Expression;
import java.util.Collections;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Arithmetic on times and intervals. Of two overloads that fit alike, the earlier one is chosen.
 */
final class TimeOperations {
  private static final Expression DAY = bigint(DAY_MILLIS);
  private static final Expression NONE = Expressions.literal(0, INTEGER);

  static final List<Declaration> DECLARED =
      List.of(
          binary("$plus", LOCAL_TIMESTAMP, INTERVAL, LOCAL_TIMESTAMP, TimeCalls::shift),
          binary("$plus", TIMESTAMPTZ, INTERVAL, TIMESTAMPTZ, TimeCalls::shift),
          binary("$plus", TIME, INTERVAL, TIME, TimeOperations::aroundTheClock),
          binary("$plus", INTERVAL, INTERVAL, INTERVAL, TimeOperations::sum),
          binary(
              "$plus",
              DATE,
              BIGINT,
              DATE,
              (date, days) -> addMillis(digits(date), times(DAY, days))),
          binary(
              "$plus",
              DATE,
              TIME,
              LOCAL_TIMESTAMP,
              (date, time) ->
                  addMillis(
                      digits(date), millisSince(digits(time), TimeCalls.epoch(LOCAL_TIMESTAMP)))),
          binary("$minus", TIMESTAMPTZ, TIMESTAMPTZ, INTERVAL, TimeOperations::elapsed),
          binary("$minus", LOCAL_TIMESTAMP, LOCAL_TIMESTAMP, INTERVAL, TimeOperations::elapsed),
          binary(
              "$minus", TIME, TIME, INTERVAL, (end, start) -> elapsed(digits(end), digits(start))),
          binary("$minus", DATE, DATE, INTEGER, (end, start) -> between(TimeUnit.DAY, end, start)),
          binary(
              "$minus",
              LOCAL_TIMESTAMP,
              INTERVAL,
              LOCAL_TIMESTAMP,
              (at, by) -> TimeCalls.shift(at, negated(by))),
          binary(
              "$minus",
              TIMESTAMPTZ,
              INTERVAL,
              TIMESTAMPTZ,
              (at, by) -> TimeCalls.shift(at, negated(by))),
          binary("$minus", TIME, INTERVAL, TIME, (at, by) -> aroundTheClock(at, negated(by))),
          binary(
              "$minus", INTERVAL, INTERVAL, INTERVAL, (left, right) -> sum(left, negated(right))),
          binary(
              "$minus",
              DATE,
              BIGINT,
              DATE,
              (date, days) -> addMillis(digits(date), times(bigint(-DAY_MILLIS), days))),
          function("$negative").takes(INTERVAL).as((in, type) -> negated(in.get(0))),
          binary("$times", INTERVAL, BIGINT, INTERVAL, TimeCalls::multiple),
          binary(
              "$times",
              INTERVAL,
              DOUBLE,
              INTERVAL,
              (it, by) -> call("multiply_interval", INTERVAL, it, by)),
          binary(
              "$divided",
              INTERVAL,
              DOUBLE,
              INTERVAL,
              (it, by) -> call("divide_interval", INTERVAL, it, by)),
          function("age")
              .takes(
                  given ->
                      given.size() == 1 || given.size() == 2
                          ? Collections.nCopies(given.size(), commonTimestamp(given.stream()))
                          : null)
              .gives(INTERVAL)
              .described(
                  "The years, months, days and time since the last time, from the first or from today",
                  "age(now(), DATE '2001-04-10')")
              .as(
                  (in, type) ->
                      call(
                          "age",
                          type,
                          digits(in.size() == 1 ? cast(TimeCalls.NOW, DATE) : in.get(0)),
                          digits(in.get(in.size() - 1)))),
          function("make_interval")
              .optionally(NONE, NONE, NONE, NONE, NONE, NONE, Expressions.literal(0.0, DOUBLE))
              .gives(INTERVAL)
              .described(
                  "The interval of those years, months, weeks, days, hours, mins and secs",
                  "make_interval(0, 0, 1)")
              .as((in, type) -> made(in)),
          function("to_timestamp", "from_unixtime")
              .takes(given -> given.size() == 1 ? List.of(secondsFor(given.get(0))) : null)
              .gives(TIMESTAMPTZ)
              .as((in, type) -> addMillis(TimeCalls.epoch(type), millisOf(in.get(0)))),
          function("$timestampadd")
              .takes(
                  given ->
                      given.size() == 3 ? List.of(VARCHAR, BIGINT, pointFor(given.get(2))) : null)
              .gives((types, literals) -> movedType(types.get(2), literals.apply(0)))
              .as((in, type) -> cast(moved(TimeCalls.unit(in.get(0)), in.get(1), in.get(2)), type)),
          function("$timestampdiff")
              .takes(
                  given -> {
                    DataType both = commonTimestamp(given.stream().skip(1));
                    return given.size() == 3 ? List.of(VARCHAR, both, both) : null;
                  })
              .gives(BIGINT)
              .as((in, type) -> between(TimeCalls.unit(in.get(0)), in.get(2), in.get(1))));

  private TimeOperations() {}

  private static Declaration binary(
      String name,
      DataType left,
      DataType right,
      DataType result,
      BinaryOperator<Expression> body) {
    return function(name)
        .takes(left, right)
        .gives(result)
        .as((in, type) -> cast(body.apply(in.get(0), in.get(1)), type));
  }

  /** As in PostgreSQL, digits only where some are digits and none is a moment. */
  static DataType commonTimestamp(Stream<@Nullable DataType> given) {
    List<DataType> timestamps =
        given.filter(type -> type != null && type.kind() == Kind.TIMESTAMP).toList();
    return timestamps.isEmpty() || timestamps.contains(TIMESTAMPTZ) ? TIMESTAMPTZ : LOCAL_TIMESTAMP;
  }

  /** A date, a time or a timestamp stays what it is, and anything else becomes a moment. */
  static DataType pointFor(@Nullable DataType given) {
    return given != null && given.kind().isTemporal() ? given : TIMESTAMPTZ;
  }

  private static DataType secondsFor(@Nullable DataType given) {
    return given != null && given.kind().isNumeric() ? given : DOUBLE;
  }

  private static Expression sum(Expression left, Expression right) {
    return Conversions.folded(call("add_intervals", INTERVAL, left, right));
  }

  private static Expression elapsed(Expression end, Expression start) {
    return call("elapsed", INTERVAL, millisSince(end, start));
  }

  private static Expression aroundTheClock(Expression time, Expression interval) {
    return addMillis(digits(time), TimeCalls.field(interval, "TIME"));
  }

  private static Expression millisOf(Expression seconds) {
    DataType type = typeOf(seconds);
    DataType product =
        type.kind() == Kind.DECIMAL
            ? DataType.decimal(DataType.MAX_PRECISION, type.scale())
            : type.widen(BIGINT);
    return cast(
        Conversions.folded(Operands.arithmetic("multiply", product, seconds, bigint(1000))),
        BIGINT);
  }

  private static Expression made(List<Expression> in) {
    List<Expression> counts = Operands.castAll(in.subList(0, 6), BIGINT);
    Expression minutes = plus(times(counts.get(4), bigint(60)), counts.get(5));
    return TimeCalls.interval(
        plus(times(counts.get(0), bigint(12)), counts.get(1)),
        plus(times(counts.get(2), bigint(7)), counts.get(3)),
        plus(times(minutes, bigint(60_000)), millisOf(in.get(6))));
  }

  /** A date stays one if it moves by whole days. */
  private static DataType movedType(DataType time, @Nullable Object unit) {
    boolean partOfDay = TimeCalls.word(String.valueOf(unit)).matches(".*SECOND|MINUTE|HOUR");
    return time.equals(DATE) && partOfDay ? LOCAL_TIMESTAMP : time;
  }

  private static Expression moved(TimeUnit unit, Expression count, Expression time) {
    Expression one =
        TimeCalls.interval(
            bigint(unit.months()),
            bigint(unit.millis() / DAY_MILLIS),
            bigint(unit.millis() % DAY_MILLIS));
    return TimeCalls.shift(
        typeOf(time).isMoment() ? time : digits(time), TimeCalls.multiple(one, count));
  }

  /** Whole units, towards zero. Days and months are those of the session's clocks. */
  private static Expression between(TimeUnit unit, Expression end, Expression start) {
    Expression span =
        unit.compareTo(TimeUnit.DAY) < 0
            ? millisSince(end, start)
            : call(
                unit.months() > 0 ? "months_since" : "millis_since",
                BIGINT,
                onClock(end),
                onClock(start));
    long size = unit.months() + unit.millis();
    return size == 1 ? span : call("divide", BIGINT, span, bigint(size));
  }
}
