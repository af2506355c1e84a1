package io.rollcall.internal.executor.expression;

import static io.rollcall.internal.protocol.Kind.BIGINT;
import static io.rollcall.internal.protocol.Kind.TIMESTAMP;
import static io.rollcall.internal.protocol.Kind.VARCHAR;
import static java.util.Objects.requireNonNull;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Kind;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.util.Arrays;
import java.util.Map;
import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;
import java.util.function.ToLongFunction;

/** Functions on timestamps, all in UTC and the proleptic Gregorian calendar. */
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
          Map.entry("HOUR", at -> Math.floorMod(at, TimeUnit.DAY_MILLIS) / 3_600_000),
          Map.entry("MINUTE", at -> Math.floorMod(at, 3_600_000L) / 60_000),
          Map.entry("SECOND", at -> Math.floorMod(at, 60_000L) / 1000),
          Map.entry("MILLISECOND", at -> Math.floorMod(at, 60_000L)),
          Map.entry("MICROSECOND", at -> Math.floorMod(at, 60_000L) * 1000),
          Map.entry("EPOCH", at -> Math.floorDiv(at, 1000L)));

  private TimeFunctions() {}

  public static boolean canExtract(String field) {
    return FIELDS.containsKey(field);
  }

  public static boolean canFloorTo(String unit) {
    return Arrays.stream(TimeUnit.values()).anyMatch(each -> each.name().equals(unit));
  }

  static void register(Map<String, ScalarFunction> functions) {
    functions.put("floor_time", call -> byWord(call, TIMESTAMP, unit(call)::floor));
    functions.put("ceil_time", call -> byWord(call, TIMESTAMP, unit(call)::ceil));
    functions.put(
        "extract",
        call -> {
          call.require(canExtract(call.word(1)));
          return byWord(call, BIGINT, requireNonNull(FIELDS.get(call.word(1))));
        });
    functions.put("bin_time", TimeFunctions::binned);
    functions.put("add_millis", call -> binary(call, TIMESTAMP, BIGINT, Math::addExact));
    functions.put("add_months", call -> binary(call, TIMESTAMP, BIGINT, TimeUnit::addMonths));
    functions.put("millis_since", call -> binary(call, BIGINT, TIMESTAMP, Math::subtractExact));
    functions.put(
        "months_since", call -> binary(call, BIGINT, TIMESTAMP, TimeFunctions::monthsSince));
  }

  private static Evaluator binned(CallSite call) {
    call.requireSignature(TIMESTAMP, TIMESTAMP, BIGINT, TIMESTAMP);
    return checked(
        call,
        (in, row, out) -> {
          long moment = Kernel.longs(in[0])[row];
          long width = Kernel.longs(in[1])[row];
          if (width <= 0) {
            throw ErrorCode.INVALID_ARGUMENT.error("The interval of date_bin must be positive.");
          }
          long sinceOrigin = Math.subtractExact(moment, Kernel.longs(in[2])[row]);
          Kernel.longs(out)[row] = Math.subtractExact(moment, Math.floorMod(sinceOrigin, width));
        });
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

  private static TimeUnit unit(CallSite call) {
    call.require(canFloorTo(call.word(1)));
    return TimeUnit.valueOf(call.word(1));
  }

  private static Evaluator byWord(CallSite call, Kind result, LongUnaryOperator function) {
    call.requireSignature(result, TIMESTAMP, VARCHAR);
    return checked(
        call,
        (in, row, out) -> Kernel.longs(out)[row] = function.applyAsLong(Kernel.longs(in[0])[row]));
  }

  private static Evaluator binary(
      CallSite call, Kind result, Kind second, LongBinaryOperator function) {
    call.requireSignature(result, TIMESTAMP, second);
    return checked(
        call,
        (in, row, out) ->
            Kernel.longs(out)[row] =
                function.applyAsLong(Kernel.longs(in[0])[row], Kernel.longs(in[1])[row]));
  }

  private static Evaluator checked(CallSite call, Kernel.RowKernel kernel) {
    Kernel loop = Kernel.perRow(kernel);
    return call.strict(
        (in, rows, count, out) -> {
          try {
            loop.apply(in, rows, count, out);
          } catch (ArithmeticException | DateTimeException e) {
            throw ErrorCode.DATETIME_OVERFLOW
                .error("A result is out of range for TIMESTAMP.")
                .causedBy(e);
          }
        });
  }
}
