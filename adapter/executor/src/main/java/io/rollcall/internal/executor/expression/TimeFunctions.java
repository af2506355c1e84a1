package io.rollcall.internal.executor.expression;

import static io.rollcall.internal.executor.expression.Declaration.operation;
import static io.rollcall.internal.protocol.Kind.BIGINT;
import static io.rollcall.internal.protocol.Kind.TIMESTAMP;
import static io.rollcall.internal.protocol.Kind.VARCHAR;
import static java.util.Objects.requireNonNull;

import io.rollcall.internal.executor.time.TimeUnit;
import io.rollcall.internal.executor.time.Zone;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Interval;
import io.rollcall.internal.protocol.Kind;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;
import java.util.function.ToLongFunction;

/** What the planner builds the functions on times from, in the proleptic Gregorian calendar. */
public final class TimeFunctions {
  private static final Map<String, LongUnaryOperator> FIELDS =
      Map.ofEntries(
          ofDate("MILLENNIUM", date -> Math.floorDiv(date.getYear() + 999, 1000)),
          ofDate("CENTURY", date -> Math.floorDiv(date.getYear() + 99, 100)),
          ofDate("DECADE", date -> Math.floorDiv(date.getYear(), 10)),
          ofDate("YEAR", LocalDate::getYear),
          ofDate("ISOYEAR", date -> date.get(IsoFields.WEEK_BASED_YEAR)),
          ofDate("QUARTER", date -> (date.getMonthValue() + 2) / 3),
          ofDate("MONTH", LocalDate::getMonthValue),
          ofDate("WEEK", date -> date.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR)),
          ofDate("DAY", LocalDate::getDayOfMonth),
          ofDate("DOY", LocalDate::getDayOfYear),
          ofDate("DOW", date -> date.getDayOfWeek().getValue() % 7 + 1),
          ofDate("ISODOW", date -> date.getDayOfWeek().getValue()),
          Map.entry("HOUR", at -> Math.floorMod(at, Interval.DAY_MILLIS) / 3_600_000),
          Map.entry("MINUTE", at -> Math.floorMod(at, 3_600_000L) / 60_000),
          Map.entry("SECOND", at -> Math.floorMod(at, 60_000L) / 1000),
          Map.entry("MILLISECOND", at -> Math.floorMod(at, 60_000L)),
          Map.entry("MICROSECOND", at -> Math.floorMod(at, 60_000L) * 1000),
          Map.entry("EPOCH", at -> Math.floorDiv(at, 1000L)));

  private static final int ZONE_BYTES_PER_CHARACTER = 4;

  private TimeFunctions() {}

  public static boolean canExtract(String field) {
    return FIELDS.containsKey(field);
  }

  static List<Declaration> declared() {
    return List.of(
        operation(
            "floor_time", call -> byWord(call, TIMESTAMP, unit(call)::floor, unit(call).step())),
        operation("ceil_time", call -> byWord(call, TIMESTAMP, unit(call)::ceil, 1)),
        operation("floor_in_zone", call -> inZone(call, false)),
        operation("ceil_in_zone", call -> inZone(call, true)),
        operation(
            "extract",
            call -> {
              call.require(canExtract(call.word(1)));
              return byWord(
                  call, BIGINT, requireNonNull(FIELDS.get(call.word(1))), stepOf(call.word(1)));
            }),
        operation("bin_time", TimeFunctions::binned),
        operation("add_millis", call -> linear(call, TIMESTAMP, BIGINT, Arithmetic.ADD)),
        operation(
            "add_months",
            call -> call.perRow(binary(call, TIMESTAMP, BIGINT, TimeUnit::addMonths))),
        operation("millis_since", call -> linear(call, BIGINT, TIMESTAMP, Arithmetic.SUBTRACT)),
        operation(
            "months_since",
            call -> call.perRow(binary(call, BIGINT, TIMESTAMP, TimeFunctions::monthsSince))));
  }

  private static Evaluator inZone(CallSite call, boolean up) {
    call.requireSignature(TIMESTAMP, TIMESTAMP, VARCHAR, VARCHAR);
    TimeUnit unit = unit(call);
    Zone zone = zone(call, 2);
    return stepwise(
        call,
        (in, row, out) -> Kernel.longs(out)[row] = unit.round(Kernel.longs(in[0])[row], zone, up),
        Stepwise.ofTime(up ? 1 : unit.step(), zone));
  }

  private static Evaluator binned(CallSite call) {
    call.requireSignature(TIMESTAMP, TIMESTAMP, BIGINT, TIMESTAMP);
    return stepwise(
        call,
        (in, row, out) -> {
          long moment = Kernel.longs(in[0])[row];
          long width = Kernel.longs(in[1])[row];
          if (width <= 0) {
            throw ErrorCode.INVALID_ARGUMENT.error("The interval of date_bin must be positive.");
          }
          long sinceOrigin = Math.subtractExact(moment, Kernel.longs(in[2])[row]);
          Kernel.longs(out)[row] = Math.subtractExact(moment, Math.floorMod(sinceOrigin, width));
        },
        (in, row) ->
            Stepwise.step(
                Kernel.longs(in[0])[row], Kernel.longs(in[1])[row], Kernel.longs(in[2])[row]));
  }

  private static long monthsSince(long end, long start) {
    return ChronoUnit.MONTHS.between(
        Instant.ofEpochMilli(start).atOffset(ZoneOffset.UTC),
        Instant.ofEpochMilli(end).atOffset(ZoneOffset.UTC));
  }

  private static Map.Entry<String, LongUnaryOperator> ofDate(
      String name, ToLongFunction<LocalDate> field) {
    return Map.entry(name, at -> field.applyAsLong(TimeUnit.dateOf(at)));
  }

  static TimeUnit unit(CallSite call) {
    call.require(
        Arrays.stream(TimeUnit.values()).anyMatch(each -> each.name().equals(call.word(1))));
    return TimeUnit.valueOf(call.word(1));
  }

  /** For how many milliseconds a field keeps its value. */
  private static long stepOf(String field) {
    return switch (field) {
      case "MICROSECOND", "MILLISECOND" -> 1;
      case "EPOCH" -> TimeUnit.SECOND.millis();
      case "HOUR", "MINUTE", "SECOND" -> TimeUnit.valueOf(field).millis();
      default -> Interval.DAY_MILLIS;
    };
  }

  private static Evaluator byWord(
      CallSite call, Kind result, LongUnaryOperator function, long step) {
    call.requireSignature(result, TIMESTAMP, VARCHAR);
    return stepwise(
        call,
        (in, row, out) -> Kernel.longs(out)[row] = function.applyAsLong(Kernel.longs(in[0])[row]),
        Stepwise.ofTime(step, Zone.UTC));
  }

  private static Evaluator linear(CallSite call, Kind result, Kind second, Arithmetic operation) {
    LongBinaryOperator exact = operation == Arithmetic.ADD ? Math::addExact : Math::subtractExact;
    Kernel each = Kernel.perRow(binary(call, result, second, exact));
    return call.strict(BoundedArithmetic.before(each, operation, call));
  }

  private static Kernel.RowKernel binary(
      CallSite call, Kind result, Kind second, LongBinaryOperator function) {
    call.requireSignature(result, TIMESTAMP, second);
    return checked(
        (in, row, out) ->
            Kernel.longs(out)[row] =
                function.applyAsLong(Kernel.longs(in[0])[row], Kernel.longs(in[1])[row]));
  }

  static Evaluator stepwise(CallSite call, Kernel.RowKernel kernel, Stepwise.Steps steps) {
    return call.strict(Stepwise.of(call, checked(kernel), steps));
  }

  static Evaluator checked(CallSite call, Kernel.RowKernel kernel) {
    return call.perRow(checked(kernel));
  }

  /** Turns what java.time and exact arithmetic throw into our error. */
  private static Kernel.RowKernel checked(Kernel.RowKernel kernel) {
    return (in, row, out) -> {
      try {
        kernel.apply(in, row, out);
      } catch (ArithmeticException | DateTimeException e) {
        throw ErrorCode.DATETIME_OVERFLOW
            .error("A result is out of range for %s.", out.type())
            .causedBy(e);
      }
    };
  }

  /** The zone whose rules are a constant argument. */
  static Zone zone(CallSite call, int index) {
    String rules = call.word(index);
    call.workspace().keep((long) ZONE_BYTES_PER_CHARACTER * rules.length());
    return Zone.read(rules);
  }
}
