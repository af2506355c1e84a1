package io.rollcall.internal.sql.plan;

import io.rollcall.internal.protocol.ArrayText;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Interval;
import io.rollcall.internal.protocol.Vector;
import io.rollcall.internal.protocol.wire.Expression;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A call that gives any number of values for a row. */
public record Series(Source source, List<Expression> arguments, DataType type) {
  public enum Source {
    /** Of one array. It gives the text of each element. */
    UNNEST,
    /** From the first argument to the second, by the third: a number, or an interval's text. */
    GENERATE_SERIES,
    /** No values of its own: the row's number among those of one input row. */
    ORDINALITY
  }

  String text(List<String> input) {
    return source.name().toLowerCase(Locale.ROOT)
        + arguments.stream()
            .map(each -> PlanText.of(each, input))
            .collect(Collectors.joining(", ", "(", ")"));
  }

  /** The arguments are as {@link Vector#get} gives them, and none is NULL. */
  Iterator<?> values(List<Object> given, ZoneId zone) {
    if (source != Source.GENERATE_SERIES) {
      return source == Source.UNNEST
          ? new ArrayText.Cursor((String) given.get(0))
          : Collections.emptyIterator();
    }
    Object step = given.get(2);
    if (given.get(0) instanceof LocalDateTime first) {
      Interval by = Interval.parse((String) step);
      ZoneId clock = type.isMoment() ? zone : ZoneOffset.UTC;
      return between(
          first,
          (LocalDateTime) given.get(1),
          by.compareTo(Interval.ZERO),
          time -> later(time, by, clock));
    }
    if (step instanceof Long by) {
      return between(
          (Long) given.get(0),
          (Long) given.get(1),
          Long.signum(by),
          n -> (n + by < n) == (by < 0) ? n + by : null);
    }
    if (step instanceof Double by) {
      return between(
          (Double) given.get(0),
          (Double) given.get(1),
          (int) Math.signum(by),
          n -> n + by == n ? null : n + by);
    }
    return between(
        (BigDecimal) given.get(0),
        (BigDecimal) given.get(1),
        ((BigDecimal) step).signum(),
        n -> n.add((BigDecimal) step));
  }

  /** The next is null where there can be none. */
  private static <T extends Comparable<? super T>> Iterator<T> between(
      T first, T last, int direction, Function<T, @Nullable T> next) {
    if (direction == 0) {
      throw ErrorCode.INVALID_ARGUMENT.error("The step of generate_series cannot be zero.");
    }
    return Stream.<@Nullable T>iterate(
            first,
            value ->
                value != null && Integer.signum(value.compareTo(last)) != Integer.signum(direction),
            value -> value == null ? null : next.apply(value))
        .iterator();
  }

  /** Months and days move the zone's clock, and the rest is time that passes. Both are in UTC. */
  private static LocalDateTime later(LocalDateTime time, Interval by, ZoneId zone) {
    ZonedDateTime moved = time.atZone(ZoneOffset.UTC).withZoneSameInstant(zone);
    if (by.months() != 0) {
      moved = moved.plusMonths(by.months()).withLaterOffsetAtOverlap();
    }
    if (by.days() != 0) {
      moved = moved.plusDays(by.days()).withLaterOffsetAtOverlap();
    }
    return LocalDateTime.ofInstant(moved.toInstant().plusMillis(by.millis()), ZoneOffset.UTC);
  }
}
