package io.rollcall.internal.engines.jdbc;

import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.protocol.wire.Expression;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * No index serves a column inside a cast or a collation. So a condition on one is joined by a
 * looser one on the bare column, which every row that passes meets too.
 */
final class IndexHints {
  private static final Map<String, String> MIRRORED =
      Map.of("eq", "eq", "lt", "gt", "le", "ge", "gt", "lt", "ge", "le");

  private IndexHints() {}

  static List<Sql> of(Expression condition, List<Term> input, Dialect dialect) {
    String function = condition.getCall().getFunction();
    List<Expression> arguments = new ArrayList<>(condition.getCall().getArgumentsList());
    if (!function.equals("in") && !MIRRORED.containsKey(function)) {
      return List.of();
    }
    arguments.replaceAll(IndexHints::withoutRelabelling);
    if (MIRRORED.containsKey(function) && arguments.get(1).hasColumn()) {
      Collections.reverse(arguments);
      function = MIRRORED.get(function);
    }
    List<Expression> others = arguments.subList(1, arguments.size());
    if (!arguments.get(0).hasColumn() || !others.stream().allMatch(ExpressionWriter::isConstant)) {
      return List.of();
    }
    Term term = input.get(arguments.get(0).getColumn());
    Term.Stored stored = term.stored();
    List<Object> values = new ArrayList<>();
    others.forEach(
        each -> Optional.ofNullable(ExpressionWriter.valueOf(each)).ifPresent(values::add));
    if (stored == null || stored.sql().equals(term.sql()) || values.isEmpty()) {
      return List.of();
    }
    if (term.type().kind().isTemporal()) {
      return function.equals("in")
          ? List.of()
          : range(function, stored, values.get(0), term.type(), dialect);
    }
    return function.equals("eq") || function.equals("in")
        ? dialect.lookUp(stored, values).stream().toList()
        : List.of();
  }

  /** As in {@code ts > now()}, where a column of digits is taken for moments in UTC. */
  private static Expression withoutRelabelling(Expression value) {
    boolean relabels =
        value.getCall().getFunction().equals("cast")
            && Stream.of(value, value.getCall().getArguments(0))
                .allMatch(each -> Expressions.typeOf(each).kind() == Kind.TIMESTAMP);
    return relabels ? value.getCall().getArguments(0) : value;
  }

  /** A stored time lies less than a millisecond above the one that we see. */
  private static List<Sql> range(
      String function, Term.Stored stored, Object value, DataType type, Dialect dialect) {
    List<Sql> bounds = new ArrayList<>();
    if (!function.startsWith("l")) {
      bounds.add(
          Sql.of(
              "{} >= {}",
              stored.sql(),
              dialect.storedBound(stored.column(), dialect.constant(value, type), false)));
    }
    if (!function.startsWith("g")) {
      Object above = value instanceof LocalDateTime time ? time.plusNanos(1_000_000) : value;
      bounds.add(
          Sql.of(
              "{} <= {}",
              stored.sql(),
              dialect.storedBound(stored.column(), dialect.constant(above, type), true)));
    }
    return bounds;
  }
}
