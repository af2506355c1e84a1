package io.rollcall.internal.sql.translate;

import static io.rollcall.internal.executor.expression.Expressions.bigint;
import static io.rollcall.internal.executor.expression.Expressions.call;
import static io.rollcall.internal.executor.expression.Expressions.text;
import static io.rollcall.internal.executor.expression.Expressions.typeOf;
import static io.rollcall.internal.protocol.DataType.BIGINT;
import static io.rollcall.internal.protocol.DataType.DATE;
import static io.rollcall.internal.protocol.DataType.INTERVAL;
import static io.rollcall.internal.protocol.DataType.LOCAL_TIMESTAMP;
import static io.rollcall.internal.protocol.DataType.TIME;
import static io.rollcall.internal.protocol.DataType.TIMESTAMPTZ;
import static io.rollcall.internal.protocol.Interval.DAY_MILLIS;
import static io.rollcall.internal.sql.translate.Conversions.cast;

import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.executor.time.TimeUnit;
import io.rollcall.internal.executor.time.Zone;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Interval;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.protocol.wire.Expression;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * Builds the calls on times and intervals. Where no zone's rules matter, and an interval's parts
 * are in sight, these are plain arithmetic on milliseconds, which every node and many sources can
 * do.
 */
public final class TimeCalls {
  static final Expression NOW = Expressions.parameter(RootScope.NOW, TIMESTAMPTZ);
  static final Expression ZERO = bigint(0);

  private TimeCalls() {}

  /** The clocks that SQL writes without parentheses. The caller casts to the call's type. */
  static Optional<Expression> translate(RexCall rex, Translator unused) {
    return switch (rex.getOperator().getName()) {
      case "CURRENT_TIMESTAMP", "LOCALTIMESTAMP", "CURRENT_DATE", "CURRENT_TIME", "LOCALTIME" ->
          Optional.of(NOW);
      default -> Optional.empty();
    };
  }

  /** Where a window's RANGE ends, at a distance from a date or a time, in the type of that key. */
  public static Expression frameEdge(
      Expression key, RexNode distance, boolean backwards, Translator translator) {
    Expression offset = cast(translator.translate(distance), INTERVAL);
    Expression step = backwards ? negated(offset) : offset;
    DataType type = typeOf(key);
    if (type.equals(INTERVAL)) {
      return call("add_intervals", INTERVAL, key, step);
    }
    List<Expression> parts = partsOf(step);
    if (type.equals(TIME) || (type.equals(DATE) && (parts == null || !parts.get(2).equals(ZERO)))) {
      throw ErrorCode.UNSUPPORTED.error(
          "The offset of RANGE must be no finer than its %s order key.", type);
    }
    return cast(shift(type.equals(DATE) ? digits(key) : key, step), type);
  }

  static Expression epoch(DataType type) {
    return Expressions.literal(Instant.EPOCH, type);
  }

  /** What the session's clocks show, for a moment, a date or a time. */
  static Expression digits(Expression time) {
    return cast(time, LOCAL_TIMESTAMP);
  }

  /** The same, but a moment is left as it is where that gives the same number. */
  static Expression onClock(Expression time) {
    return typeOf(time).kind() == Kind.TIMESTAMP && zoneOf(time).isUtc() ? time : digits(time);
  }

  /** Digits belong to no zone, and count as UTC does. */
  static Zone zoneOf(Expression time) {
    return typeOf(time).isMoment() ? PlanningZone.current() : Zone.UTC;
  }

  static Expression millisSince(Expression end, Expression start) {
    return call("millis_since", BIGINT, end, start);
  }

  static Expression addMillis(Expression timestamp, Expression millis) {
    return millis.equals(ZERO)
        ? timestamp
        : Conversions.folded(call("add_millis", typeOf(timestamp), timestamp, millis));
  }

  /** A timestamp of either type plus an interval. */
  static Expression shift(Expression timestamp, Expression interval) {
    Zone zone = zoneOf(timestamp);
    List<Expression> parts = partsOf(interval);
    if (parts == null
        || !(zone.isUtc() || (parts.get(0).equals(ZERO) && parts.get(1).equals(ZERO)))) {
      return call("add_interval", typeOf(timestamp), timestamp, interval, text(zone.toString()));
    }
    Expression moved =
        parts.get(0).equals(ZERO)
            ? timestamp
            : Conversions.folded(call("add_months", typeOf(timestamp), timestamp, parts.get(0)));
    return addMillis(moved, plus(times(parts.get(1), bigint(DAY_MILLIS)), parts.get(2)));
  }

  static Expression interval(Expression months, Expression days, Expression millis) {
    return Conversions.folded(call("interval_of", INTERVAL, months, days, millis));
  }

  static Expression negated(Expression interval) {
    return partsOf(interval) == null
        ? call("negate_interval", INTERVAL, interval)
        : multiple(interval, bigint(-1));
  }

  /** An interval times a BIGINT. */
  static Expression multiple(Expression interval, Expression count) {
    List<Expression> parts = partsOf(interval);
    // With no part to carry it, a NULL count would be lost.
    if (parts == null || parts.stream().allMatch(ZERO::equals)) {
      return call("multiply_interval", INTERVAL, interval, cast(count, DataType.DOUBLE));
    }
    return interval(
        times(parts.get(0), count), times(parts.get(1), count), times(parts.get(2), count));
  }

  /** A number that the executor's {@code interval_field} knows. */
  static Expression field(Expression interval, String field) {
    boolean isElapsed = interval.getCall().getFunction().equals("elapsed");
    return isElapsed && List.of("SPAN", "EPOCH", "WIDTH").contains(field)
        ? interval.getCall().getArguments(0)
        : Conversions.folded(call("interval_field", BIGINT, interval, text(field)));
  }

  /** The months, days and milliseconds, if they can be had without making the interval. */
  private static @Nullable List<Expression> partsOf(Expression interval) {
    if (interval.getLiteral().hasText()) {
      Interval known = Interval.ofPrinted(interval.getLiteral().getText());
      return List.of(bigint(known.months()), bigint(known.days()), bigint(known.millis()));
    }
    return interval.getCall().getFunction().equals("interval_of")
        ? interval.getCall().getArgumentsList()
        : null;
  }

  static Expression times(Expression part, Expression factor) {
    if (part.equals(ZERO) || factor.equals(bigint(1))) {
      return part;
    }
    return part.equals(bigint(1))
        ? factor
        : Conversions.folded(call("multiply", BIGINT, part, factor));
  }

  static Expression plus(Expression left, Expression right) {
    if (left.equals(ZERO) || right.equals(ZERO)) {
      return left.equals(ZERO) ? right : left;
    }
    return Conversions.folded(call("add", BIGINT, left, right));
  }

  /** The unit or field that a literal names, in capitals and in the singular. */
  static String word(Expression literal) {
    if (!literal.getLiteral().hasText()) {
      throw ErrorCode.UNSUPPORTED.error("A unit or field of time must be written out.");
    }
    return word(literal.getLiteral().getText());
  }

  static String word(String written) {
    String word = written.toUpperCase(Locale.ROOT).replaceFirst("^SQL_TSI_", "");
    return Interval.unitNamed(word).orElse(word);
  }

  static TimeUnit unit(Expression literal) {
    String word = word(literal);
    try {
      return TimeUnit.valueOf(word);
    } catch (IllegalArgumentException e) {
      throw unknownUnit(word).causedBy(e);
    }
  }

  static RollcallException unknownUnit(String unit) {
    return ErrorCode.INVALID_ARGUMENT.error(
        "'%.60s' is not a unit of time that this function takes.", unit);
  }
}
