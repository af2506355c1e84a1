package io.rollcall.internal.gateway.slowlog;

import io.rollcall.internal.executor.expression.ExpressionCompiler;
import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.node.internal.statement.Totals;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The times from one to another, both included, in milliseconds since 1970. */
record TimeRange(long from, long to) {
  /** The only range that includes an unknown time. */
  static final TimeRange ALL = new TimeRange(Long.MIN_VALUE, Long.MAX_VALUE);

  static final TimeRange NONE = new TimeRange(Long.MAX_VALUE, Long.MIN_VALUE);

  /** A range that holds the first column of every row that meets the conditions. */
  static TimeRange meeting(List<Expression> conditions) {
    return conditions.stream().map(TimeRange::meeting).reduce(ALL, TimeRange::within);
  }

  boolean includes(@Nullable Long time) {
    return time == null ? equals(ALL) : from <= time && time <= to;
  }

  /** Whether entries whose known times span the other range may be wanted. */
  boolean needs(TimeRange span) {
    return equals(ALL) || Math.max(from, span.from) <= Math.min(to, span.to);
  }

  TimeRange spanning(TimeRange other) {
    return new TimeRange(Math.min(from, other.from), Math.max(to, other.to));
  }

  /** The times in the windows that start within this range, and no part of another window. */
  TimeRange ofWindows() {
    long length = Totals.WINDOW_MILLIS;
    long edge = Long.MAX_VALUE / 2;
    return new TimeRange(
        from < -edge || from > edge ? from : Totals.windowOf(from + length - 1),
        to < -edge || to > edge ? to : Totals.windowOf(to) + length - 1);
  }

  private TimeRange within(TimeRange other) {
    return new TimeRange(Math.max(from, other.from), Math.min(to, other.to));
  }

  private static TimeRange meeting(Expression condition) {
    String function = condition.getCall().getFunction();
    List<Expression> arguments = condition.getCall().getArgumentsList();
    if (function.equals("and")) {
      return meeting(arguments);
    } else if (function.equals("or")) {
      return arguments.stream().map(TimeRange::meeting).reduce(NONE, TimeRange::spanning);
    } else if (arguments.size() != 2) {
      return ALL;
    }
    boolean timeFirst = isTime(arguments.get(0));
    Long bound =
        isTime(arguments.get(timeFirst ? 0 : 1))
            ? constant(arguments.get(timeFirst ? 1 : 0))
            : null;
    if (bound == null) {
      return ALL;
    }
    TimeRange before = new TimeRange(Long.MIN_VALUE, bound);
    TimeRange after = new TimeRange(bound, Long.MAX_VALUE);
    return switch (function) {
      case "eq" -> new TimeRange(bound, bound);
      case "lt", "le" -> timeFirst ? before : after;
      case "gt", "ge" -> timeFirst ? after : before;
      default -> ALL;
    };
  }

  private static boolean isTime(Expression expression) {
    return expression.hasColumn() && expression.getColumn() == 0;
  }

  private static @Nullable Long constant(Expression expression) {
    if (Expressions.anyPart(expression, Expression::hasColumn)
        || !Expressions.typeOf(expression).equals(DataType.TIMESTAMPTZ)) {
      return null;
    }
    try {
      return ExpressionCompiler.STANDARD.constant(expression) instanceof LocalDateTime utc
          ? utc.toInstant(ZoneOffset.UTC).toEpochMilli()
          : null;
    } catch (RollcallException failed) {
      // The fragment's own filter reports it, if a row gets that far.
      return null;
    }
  }
}
