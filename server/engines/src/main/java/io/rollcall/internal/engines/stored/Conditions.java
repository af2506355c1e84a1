package io.rollcall.internal.engines.stored;

import io.rollcall.internal.catalog.TimeSpan;
import io.rollcall.internal.executor.Pipeline;
import io.rollcall.internal.executor.expression.Evaluator;
import io.rollcall.internal.executor.expression.ExpressionCompiler;
import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.protocol.wire.ColumnSpec;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.internal.protocol.wire.Fragment;
import io.rollcall.internal.protocol.wire.Operator;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a fragment's leading filters ask of every row, judged by what is known without a scan. */
final class Conditions {
  private final List<DataType> scanTypes;
  private final List<String> scanned;
  private final List<Expression> all;

  Conditions(Fragment fragment) {
    scanTypes = Pipeline.scanTypes(fragment);
    scanned = fragment.getScan().getColumnsList().stream().map(ColumnSpec::getName).toList();
    all =
        fragment.getOperatorsList().stream()
            .takeWhile(Operator::hasFilter)
            .flatMap(
                operator -> Expressions.conjuncts(operator.getFilter().getCondition()).stream())
            .filter(condition -> !Expressions.anyPart(condition, Expression::hasParameter))
            .toList();
  }

  List<Expression> all() {
    return all;
  }

  /** The scan's position of a column of the table, or -1. */
  int positionOf(String column) {
    return scanned.indexOf(column);
  }

  /**
   * The items that meet every condition which reads only those columns.
   *
   * @param value an item's value in the column at a position of that list
   */
  <T> List<T> meeting(
      List<T> items, List<String> columns, BiFunction<T, Integer, @Nullable Object> value) {
    List<T> kept = items;
    for (Expression condition : all) {
      if (!Expressions.anyPart(condition, part -> part.hasColumn() && !reads(part, columns))) {
        kept = holding(condition, kept, columns, value);
      }
    }
    return kept;
  }

  /** The items in whose span of a column of moments a row can meet all the conditions. */
  <T> List<T> overlapping(List<T> items, String column, Function<T, TimeSpan> span) {
    List<T> kept = items;
    for (Expression condition : all) {
      kept = overlapping(condition, kept, List.of(column), span);
    }
    return kept;
  }

  private <T> List<T> overlapping(
      Expression condition, List<T> items, List<String> column, Function<T, TimeSpan> span) {
    String function = condition.getCall().getFunction();
    List<Expression> arguments = condition.getCall().getArgumentsList();
    switch (function) {
      case "and" -> {
        List<T> kept = items;
        for (Expression each : arguments) {
          kept = overlapping(each, kept, column, span);
        }
        return kept;
      }
      case "or" -> {
        Set<T> any = new HashSet<>();
        arguments.forEach(each -> any.addAll(overlapping(each, items, column, span)));
        return items.stream().filter(any::contains).toList();
      }
      case "in" -> {
        List<Expression> equalities =
            arguments.stream()
                .skip(1)
                .map(each -> test("eq", List.of(arguments.get(0), each)))
                .toList();
        return overlapping(test("or", equalities), items, column, span);
      }
      case "eq" -> {
        return overlapping(
            test("and", List.of(test("ge", arguments), test("le", arguments))),
            items,
            column,
            span);
      }
      case "lt", "le", "gt", "ge" -> {
        int side = Expressions.anyPart(arguments.get(0), Expression::hasColumn) ? 0 : 1;
        if (!risesWith(column, arguments.get(side))
            || Expressions.anyPart(arguments.get(1 - side), Expression::hasColumn)) {
          return items;
        }
        Function<TimeSpan, Instant> likeliest =
            function.startsWith("g") == (side == 0) ? TimeSpan::last : TimeSpan::first;
        return holding(condition, items, column, (item, only) -> likeliest.apply(span.apply(item)));
      }
      default -> {
        return items;
      }
    }
  }

  private boolean risesWith(List<String> column, Expression subject) {
    Kind kind = Expressions.typeOf(subject).kind();
    return subject.hasColumn()
        ? reads(subject, column)
        : subject.getCall().getFunction().equals("cast")
            && (kind == Kind.TIMESTAMP || kind == Kind.DATE)
            && risesWith(column, subject.getCall().getArguments(0));
  }

  private boolean reads(Expression column, List<String> names) {
    return names.contains(scanned.get(column.getColumn()));
  }

  private static Expression test(String function, List<Expression> arguments) {
    return Expressions.call(function, DataType.BOOLEAN, arguments);
  }

  private <T> List<T> holding(
      Expression condition,
      List<T> items,
      List<String> columns,
      BiFunction<T, Integer, @Nullable Object> value) {
    List<List<@Nullable Object>> known = new ArrayList<>();
    for (T item : items) {
      List<@Nullable Object> row = new ArrayList<>();
      scanned.forEach(
          name ->
              row.add(columns.contains(name) ? value.apply(item, columns.indexOf(name)) : null));
      known.add(row);
    }
    List<T> kept = new ArrayList<>();
    int offset = 0;
    try {
      Evaluator evaluator = ExpressionCompiler.STANDARD.condition(condition, scanTypes);
      BatchSource rows = BatchSource.ofRows(scanTypes, known);
      for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
        int[] selected = new int[batch.count()];
        int count = evaluator.select(batch, selected);
        for (int i = 0; i < count; i++) {
          kept.add(items.get(offset + selected[i]));
        }
        offset += batch.count();
      }
      return kept;
    } catch (RollcallException e) {
      // Another condition may guard this one, so only the scan can tell whether it fails.
      return items;
    }
  }
}
