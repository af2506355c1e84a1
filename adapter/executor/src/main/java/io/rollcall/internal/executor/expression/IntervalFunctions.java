package io.rollcall.internal.executor.expression;

import static io.rollcall.internal.executor.expression.Declaration.function;
import static io.rollcall.internal.executor.expression.Declaration.operation;
import static io.rollcall.internal.protocol.DataType.BIGINT;
import static io.rollcall.internal.protocol.DataType.DOUBLE;
import static io.rollcall.internal.protocol.DataType.INTERVAL;
import static io.rollcall.internal.protocol.DataType.LOCAL_TIMESTAMP;
import static io.rollcall.internal.protocol.DataType.VARCHAR;
import static io.rollcall.internal.protocol.Interval.DAY_MILLIS;
import static java.util.Objects.requireNonNull;

import io.rollcall.internal.executor.time.Intervals;
import io.rollcall.internal.executor.time.TimeUnit;
import io.rollcall.internal.executor.time.Zone;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Interval;
import io.rollcall.internal.protocol.Kind;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;

/** Intervals: making them, taking them apart, and adding them to timestamps. */
public final class IntervalFunctions {
  private static final Map<String, ToLongFunction<Interval>> FIELDS =
      Map.ofEntries(
          Map.entry("MILLENNIUM", it -> it.months() / 12_000),
          Map.entry("CENTURY", it -> it.months() / 1200),
          Map.entry("DECADE", it -> it.months() / 120),
          Map.entry("YEAR", it -> it.months() / 12),
          Map.entry("QUARTER", it -> it.months() % 12 / 3 + 1),
          Map.entry("MONTH", it -> it.months() % 12),
          Map.entry("DAY", Interval::days),
          Map.entry("HOUR", it -> it.millis() / 3_600_000),
          Map.entry("MINUTE", it -> it.millis() / 60_000 % 60),
          Map.entry("MILLISECOND", it -> it.millis() % 60_000),
          Map.entry("MICROSECOND", it -> it.millis() % 60_000 * 1000),
          // In milliseconds. A year is five and a quarter days more than twelve months.
          Map.entry("EPOCH", it -> it.span() + it.months() / 12 * (21 * DAY_MILLIS / 4)),
          Map.entry("SPAN", Interval::span),
          Map.entry("TIME", Interval::millis),
          Map.entry("WIDTH", IntervalFunctions::width));

  static final List<Declaration> DECLARED =
      List.of(
          giving(
              operation("interval_of").takes(BIGINT, BIGINT, BIGINT),
              in -> Interval.of(in.integer(0), in.integer(1), in.integer(2))),
          giving(operation("elapsed").takes(BIGINT), in -> Intervals.elapsed(in.integer(0))),
          giving(operation("negate_interval").takes(INTERVAL), in -> at(in, 0).negated()),
          giving(
              operation("add_intervals").takes(INTERVAL, INTERVAL),
              in -> at(in, 0).plus(at(in, 1))),
          giving(
              operation("multiply_interval").takes(INTERVAL, DOUBLE),
              in -> Intervals.scale(at(in, 0), part -> part * in.floating(1))),
          giving(
              operation("divide_interval").takes(INTERVAL, DOUBLE),
              in -> {
                if (in.floating(1) == 0) {
                  throw Arithmetic.divisionByZero();
                }
                return Intervals.scale(at(in, 0), part -> part / in.floating(1));
              }),
          giving(
              operation("age").takes(LOCAL_TIMESTAMP, LOCAL_TIMESTAMP),
              in -> Intervals.age(in.integer(0), in.integer(1))),
          justifying("justify_hours", "24 hours as a day", Intervals::justifyHours),
          justifying("justify_days", "30 days as a month", Intervals::justifyDays),
          justifying(
              "justify_interval", "24 hours as a day, and 30 days as a month", Intervals::justify),
          operation("truncate_interval")
              .takes(INTERVAL, VARCHAR)
              .byEach(
                  call -> {
                    TimeUnit unit = TimeFunctions.unit(call);
                    return in -> Intervals.truncate(at(in, 0), unit).toString();
                  }),
          operation("interval_field")
              .takes(INTERVAL, VARCHAR)
              .gives(BIGINT)
              .byEach(
                  call -> {
                    call.require(hasField(call.word(1)));
                    ToLongFunction<Interval> field = requireNonNull(FIELDS.get(call.word(1)));
                    return in -> field.applyAsLong(at(in, 0));
                  }),
          operation("add_interval", IntervalFunctions::added));

  private IntervalFunctions() {}

  public static boolean hasField(String field) {
    return FIELDS.containsKey(field);
  }

  private static Declaration giving(Declaration.Builder function, Function<Row, Interval> body) {
    return function
        .gives(INTERVAL)
        .compiledBy(
            call -> {
              Row values = new Row(call.workspace());
              return TimeFunctions.checked(
                  call, (in, row, out) -> out.set(row, body.apply(values.at(in, row)).toString()));
            });
  }

  private static Declaration justifying(String name, String text, UnaryOperator<Interval> body) {
    return giving(
        function(name)
            .takes(INTERVAL)
            .described("The interval with " + text, name + "(INTERVAL '40 days 50 hours')"),
        in -> body.apply(at(in, 0)));
  }

  private static Interval at(Row in, int argument) {
    return Interval.ofPrinted(in.text(argument));
  }

  /** The length of a bin. */
  private static long width(Interval interval) {
    if (interval.months() != 0) {
      throw ErrorCode.UNSUPPORTED.error(
          "Months and years differ in length, so write date_trunc in place of date_bin.");
    }
    return interval.span();
  }

  private static Evaluator added(CallSite call) {
    call.requireSignature(Kind.TIMESTAMP, Kind.TIMESTAMP, Kind.VARCHAR, Kind.VARCHAR);
    call.require(call.argument(1).type().equals(DataType.INTERVAL));
    Zone zone = TimeFunctions.zone(call, 2);
    return TimeFunctions.checked(
        call,
        (in, row, out) ->
            Kernel.longs(out)[row] =
                Intervals.add(
                    Kernel.longs(in[0])[row], Interval.ofPrinted(Kernel.text(in[1], row)), zone));
  }
}
