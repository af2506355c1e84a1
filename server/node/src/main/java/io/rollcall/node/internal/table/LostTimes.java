package io.rollcall.node.internal.table;

import io.rollcall.internal.executor.expression.ExpressionCompiler;
import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.protocol.LongVector;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.protocol.wire.Expression;
import java.time.Instant;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The times of the rows that a table no longer has, for each of its columns of times. */
public final class LostTimes {
  public static final LostTimes NONE = new LostTimes(Map.of());

  /** Functions that never turn back as one argument grows and the others stay. */
  private static final Set<String> MONOTONIC =
      Set.of(
          "floor_time",
          "ceil_time",
          "bin_time",
          "add_millis",
          "add_months",
          "millis_since",
          "months_since",
          "add_interval",
          "elapsed",
          "floor_in_zone",
          "ceil_in_zone",
          "to_local",
          "to_moment");

  private static final Set<String> CASTS = Set.of("cast", "convert");

  private final Map<Integer, Span> byColumn;

  /** Both ends included, as a vector holds them. */
  private record Span(long from, long to) {
    Span spanning(Span other) {
      return new Span(Math.min(from, other.from), Math.max(to, other.to));
    }
  }

  private LostTimes(Map<Integer, Span> byColumn) {
    this.byColumn = byColumn;
  }

  /** With a further span of a column, in milliseconds, or for dates in days. */
  public LostTimes and(int column, long from, long to) {
    Map<Integer, Span> all = new HashMap<>(byColumn);
    all.merge(column, new Span(from, to), Span::spanning);
    return new LostTimes(all);
  }

  /** With the first rows of a chunk. */
  LostTimes and(LogChunk chunk, int rows) {
    LostTimes all = this;
    for (int column = 0; column < chunk.vectors().length; column++) {
      if (chunk.vectors()[column] instanceof LongVector times && isTime(times.type())) {
        long from = Long.MAX_VALUE;
        long to = Long.MIN_VALUE;
        for (int row = 0; row < rows; row++) {
          if (!times.isNull(row)) {
            from = Math.min(from, times.values()[row]);
            to = Math.max(to, times.values()[row]);
          }
        }
        all = from <= to ? all.and(column, from, to) : all;
      }
    }
    return all;
  }

  /** Whether the statement chooses rows by a time, and might have chosen a lost one. */
  public boolean areAskedFor(Demand demand) {
    return demand.conditions().stream().anyMatch(this::choosesByTime)
        && demand.conditions().stream().allMatch(this::mayHold);
  }

  private boolean choosesByTime(Expression condition) {
    if (condition.hasColumn()) {
      return byColumn.containsKey(condition.getColumn());
    }
    return !condition.getCall().getFunction().equals("is_null")
        && condition.getCall().getArgumentsList().stream().anyMatch(this::choosesByTime);
  }

  /** True in doubt. */
  private boolean mayHold(Expression condition) {
    String function = condition.getCall().getFunction();
    List<Expression> arguments = condition.getCall().getArgumentsList();
    return switch (function) {
      case "and" -> arguments.stream().allMatch(this::mayHold);
      case "or" -> arguments.stream().anyMatch(this::mayHold);
      case "lt", "le", "gt", "ge" -> holdsAtAnEnd(function, arguments);
      case "eq" -> holdsAtAnEnd("le", arguments) && holdsAtAnEnd("ge", arguments);
      default -> true;
    };
  }

  private boolean holdsAtAnEnd(String comparison, List<Expression> sides) {
    Span span = spanUnder(sides);
    Expression condition = Expressions.call(comparison, DataType.BOOLEAN, sides);
    return span == null || holdsAt(condition, span.from()) || holdsAt(condition, span.to());
  }

  /** That of the one column in the arguments, if they follow it monotonically. */
  private @Nullable Span spanUnder(List<Expression> arguments) {
    List<Expression> varying =
        arguments.stream()
            .filter(each -> Expressions.anyPart(each, Expression::hasColumn))
            .toList();
    if (varying.size() != 1) {
      return null;
    }
    Expression only = varying.get(0);
    if (only.hasColumn()) {
      return byColumn.get(only.getColumn());
    }
    String function = only.getCall().getFunction();
    return MONOTONIC.contains(function)
            || (CASTS.contains(function) && isTime(Expressions.typeOf(only)))
        ? spanUnder(only.getCall().getArgumentsList())
        : null;
  }

  private static boolean holdsAt(Expression condition, long time) {
    try {
      Expression bound =
          Expressions.mapLeaves(
              condition, leaf -> leaf.hasColumn() ? literal(time, Expressions.typeOf(leaf)) : leaf);
      return Boolean.TRUE.equals(ExpressionCompiler.STANDARD.constant(bound));
    } catch (RollcallException outOfRange) {
      return true;
    }
  }

  private static Expression literal(long time, DataType type) {
    return Expressions.literal(
        type.kind() == Kind.DATE ? LocalDate.ofEpochDay(time) : Instant.ofEpochMilli(time), type);
  }

  private static boolean isTime(DataType type) {
    return type.kind() == Kind.TIMESTAMP || type.kind() == Kind.DATE;
  }
}
