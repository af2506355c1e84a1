package io.rollcall.internal.sql.translate;

import static io.rollcall.internal.executor.expression.Declaration.function;
import static io.rollcall.internal.executor.expression.Expressions.call;
import static io.rollcall.internal.protocol.DataType.DOUBLE;
import static io.rollcall.internal.protocol.DataType.INTEGER;
import static io.rollcall.internal.protocol.DataType.INTERVAL;
import static io.rollcall.internal.protocol.DataType.LOCAL_TIMESTAMP;
import static io.rollcall.internal.protocol.DataType.TIMESTAMPTZ;
import static io.rollcall.internal.protocol.DataType.VARCHAR;
import static java.util.Objects.requireNonNull;

import io.rollcall.internal.executor.expression.Declaration;
import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.executor.expression.Row;
import io.rollcall.internal.executor.time.Zone;
import io.rollcall.internal.executor.time.ZoneAbbreviations;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Interval;
import io.rollcall.internal.protocol.ZoneNames;
import io.rollcall.internal.protocol.wire.Expression;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The clock, and functions that name a zone. A name that is written out goes to the nodes with its
 * rules. Any other is looked up on the server, row by row.
 */
final class ZoneFunctions {
  static final List<Declaration> DECLARED =
      List.of(
          function("now", "transaction_timestamp", "statement_timestamp", "clock_timestamp")
              .gives(TIMESTAMPTZ)
              .described("The moment when the statement began", "now()")
              .as((in, type) -> TimeCalls.NOW),
          function("timezone")
              .takes(ZoneFunctions::zoneAndTime)
              .gives((types, literals) -> otherTimestamp(types.get(1)))
              .described(
                  "The digits that a zone's clocks show at a moment, or the reverse",
                  "timezone('Europe/Berlin', now())")
              .by(ZoneFunctions::atZone),
          function("$written_timezone")
              .takes(ZoneFunctions::zoneAndTime)
              .gives((types, literals) -> otherTimestamp(types.get(1)))
              .as((in, type) -> Conversions.cast(in.get(1), type, written(in.get(0)))),
          function("make_timestamptz")
              .takes(INTEGER, INTEGER, INTEGER, INTEGER, INTEGER, DOUBLE)
              .gives(TIMESTAMPTZ)
              .described("The moment of those fields", "make_timestamptz(2026, 1, 31, 8, 15, 0)")
              .as(
                  (in, type) ->
                      Conversions.cast(call("make_timestamp", LOCAL_TIMESTAMP, in), type)),
          function("make_timestamptz")
              .takes(INTEGER, INTEGER, INTEGER, INTEGER, INTEGER, DOUBLE, VARCHAR)
              .gives(TIMESTAMPTZ)
              .as(
                  (in, type) -> {
                    // Only here does PostgreSQL count a bare offset eastwards.
                    String name = in.get(6).getLiteral().getText();
                    return Conversions.cast(
                        call("make_timestamp", LOCAL_TIMESTAMP, in.subList(0, 6)),
                        type,
                        name.matches("[+-].*") ? Zone.of(eastwards(name)) : written(in.get(6)));
                  }),
          function("convert_tz")
              .takes(
                  given ->
                      given.size() == 3
                          ? List.of(
                              TIMESTAMPTZ.equals(given.get(0)) ? TIMESTAMPTZ : LOCAL_TIMESTAMP,
                              VARCHAR,
                              VARCHAR)
                          : null)
              .gives(LOCAL_TIMESTAMP)
              .described(
                  "The time on the clocks of another zone",
                  "convert_tz(now(), 'UTC', 'Europe/Berlin')")
              .by(
                  in ->
                      ((LocalDateTime) requireNonNull(in.value(0)))
                          .atZone(eastwards(in.text(1)))
                          .withZoneSameInstant(eastwards(in.text(2)))
                          .toLocalDateTime()),
          function("isfinite")
              .takes(
                  given ->
                      given.size() == 1
                          ? List.of(
                              INTERVAL.equals(given.get(0))
                                  ? INTERVAL
                                  : TimeOperations.pointFor(given.get(0)))
                          : null)
              .gives(DataType.BOOLEAN)
              .described("True, since no time is infinite here", "isfinite(now())")
              .as((in, type) -> call("eq", type, in.get(0), in.get(0))));

  private ZoneFunctions() {}

  private static @Nullable List<DataType> zoneAndTime(List<@Nullable DataType> given) {
    if (given.size() != 2) {
      return null;
    }
    if (DataType.TIME.equals(given.get(1))) {
      throw ErrorCode.UNSUPPORTED.error("Rollcall has no type TIME WITH TIME ZONE.");
    }
    return List.of(
        INTERVAL.equals(given.get(0)) ? INTERVAL : VARCHAR,
        TimeOperations.commonTimestamp(Stream.of(given.get(1))));
  }

  private static DataType otherTimestamp(DataType type) {
    return type.isMoment() ? LOCAL_TIMESTAMP : TIMESTAMPTZ;
  }

  static Zone written(Expression name) {
    if (!name.getLiteral().hasText()) {
      throw ErrorCode.UNSUPPORTED.error("The time zone of this function must be written out.");
    }
    return named(name.getLiteral().getText(), Expressions.typeOf(name));
  }

  private static Zone named(String name, DataType type) {
    if (!type.equals(INTERVAL)) {
      return Zone.of(ZoneAbbreviations.find(name).orElseGet(() -> ZoneNames.zone(name)));
    }
    long seconds = Interval.ofPrinted(name).span() / 1000;
    if (Math.abs(seconds) > ZoneOffset.MAX.getTotalSeconds()) {
      throw ErrorCode.INVALID_ARGUMENT.error("No time zone is %s from UTC.", name);
    }
    return Zone.of(ZoneOffset.ofTotalSeconds((int) seconds));
  }

  private static Instant atZone(Row in) {
    Zone zone = named(in.text(0), in.type(0));
    return Instant.ofEpochMilli(
        in.type(1).isMoment() ? zone.toLocal(in.integer(1)) : zone.toMoment(in.integer(1)));
  }

  /** As MySQL reads it. */
  private static ZoneId eastwards(String name) {
    try {
      return ZoneId.of(name);
    } catch (DateTimeException e) {
      throw ErrorCode.INVALID_ARGUMENT
          .error("'%.60s' is no time zone such as 'UTC', 'Europe/Berlin' or '+02:00'.", name)
          .causedBy(e);
    }
  }
}
