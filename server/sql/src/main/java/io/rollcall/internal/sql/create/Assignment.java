package io.rollcall.internal.sql.create;

import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.executor.expression.Evaluator;
import io.rollcall.internal.executor.expression.ExpressionCompiler;
import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.protocol.Names;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.protocol.Vector;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.internal.sql.translate.Conversions;
import io.rollcall.internal.sql.translate.PlanningZone;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Puts values into some of a table's columns, each in its column's type. The others get NULL.
 *
 * @param positions the table's column for each value of a row
 */
record Assignment(TableDescriptor table, List<Integer> positions, Execution execution) {
  static Assignment of(
      TableDescriptor table, List<String> columns, String clause, Execution execution) {
    List<String> names =
        columns.isEmpty()
            ? table.columns().stream().map(Column::name).toList()
            : TableRules.declared(table, columns, clause);
    for (String name : names) {
      if (table.columns().stream()
              .filter(each -> Names.fold(each.name()).equals(Names.fold(name)))
              .count()
          > 1) {
        throw ErrorCode.INVALID_STATEMENT.error(
            "Table %s has several columns named %s, in different cases.", table.name(), name);
      }
    }
    return new Assignment(table, names.stream().map(table::indexOf).toList(), execution);
  }

  void checkWidth(int width) {
    if (width != positions.size()) {
      throw ErrorCode.INVALID_STATEMENT.error(
          "The statement gives %d values for %d columns of %s.",
          width, positions.size(), table.name());
    }
  }

  /** Refuses rows that can never be assigned. */
  void check(SourceRows rows) {
    checkWidth(rows.columns().size());
    for (int i = 0; i < positions.size(); i++) {
      cast(Expressions.column(i, rows.columns().get(i).type()), positions.get(i));
    }
  }

  /** Starts the rows, as rows of the table. */
  BatchSource rows(SourceRows rows) {
    List<DataType> input = Column.types(rows.columns());
    List<Function<Batch, Vector>> columns = new ArrayList<>();
    for (int c = 0; c < table.columns().size(); c++) {
      int from = positions.indexOf(c);
      columns.add(
          converter(
              from < 0
                  ? Expressions.literal(null, table.columns().get(c).type())
                  : Expressions.column(from, input.get(from)),
              c,
              input));
    }
    BatchSource source = rows.start().get();
    BatchSource converted =
        () -> {
          Batch batch = source.next();
          return batch == null
              ? null
              : batch.withColumns(
                  columns.stream().map(each -> each.apply(batch)).toArray(Vector[]::new));
        };
    return converted.closing(source::close);
  }

  /** A constant as the value of the table's column at that position, in a vector's first row. */
  Vector constant(Expression value, int position) {
    return converter(value, position, List.of()).apply(Batch.of(new Vector[0], 1));
  }

  private Function<Batch, Vector> converter(Expression value, int position, List<DataType> input) {
    Column column = table.columns().get(position);
    Expression cast = cast(value, position);
    Evaluator converted = ExpressionCompiler.STANDARD.compile(cast, input);
    DataType finer =
        Expressions.isNull(value) ? null : finerType(Expressions.typeOf(value), column.type());
    Evaluator differs =
        finer == null
            ? null
            : ExpressionCompiler.STANDARD.condition(
                Expressions.call(
                    "ne",
                    DataType.BOOLEAN,
                    inSessionZone(value, finer),
                    inSessionZone(cast, finer)),
                input);
    return batch -> {
      try {
        Vector values = converted.evaluate(batch);
        if (differs != null && holdsAnywhere(differs, batch)) {
          execution.warn(
              "Values were rounded to fit column "
                  + column.name()
                  + ", which is "
                  + column.type()
                  + ".");
        }
        return values;
      } catch (RollcallException e) {
        throw e.code()
            .error("Column %s of %s: %s", column.name(), table.name(), e.getMessage())
            .causedBy(e);
      }
    };
  }

  /** A type that shows what the column has lost of a value; null if it can lose nothing. */
  private static @Nullable DataType finerType(DataType value, DataType column) {
    if (value.isText()) {
      return column.kind() == Kind.DECIMAL
          ? DataType.DOUBLE
          : column.kind() == Kind.DATE ? DataType.LOCAL_TIMESTAMP : null;
    }
    if (value.kind() == Kind.TIMESTAMP && column.kind() == Kind.DATE) {
      return value;
    }
    boolean exact = column.kind().isInteger() || column.kind() == Kind.DECIMAL;
    return exact && (value.kind().isFloating() || value.scale() > column.scale()) ? value : null;
  }

  private static boolean holdsAnywhere(Evaluator differs, Batch batch) {
    try {
      return differs.select(batch, new int[batch.count()]) > 0;
    } catch (RollcallException roundedOutOfItsOwnType) {
      return true;
    }
  }

  private Expression cast(Expression value, int position) {
    Column column = table.columns().get(position);
    DataType from = Expressions.typeOf(value);
    if (!isAssignable(from, column.type()) && !Expressions.isNull(value)) {
      throw ErrorCode.TYPE_MISMATCH.error(
          "Column %s of %s is %s, and takes no %s without a CAST.",
          column.name(),
          table.name(),
          column.type(),
          from.kind() == Kind.DECIMAL ? from.kind() : from);
    }
    return inSessionZone(value, column.type());
  }

  private static boolean isAssignable(DataType from, DataType to) {
    if (from.isArray() && to.isArray()) {
      return isAssignable(from.elementType(), to.elementType());
    }
    return from.equals(to)
        || from.isText()
        || to.isText()
        || (from.kind().isNumeric() && to.kind().isNumeric())
        || (from.isJson() && to.isJson())
        || (from.kind() == Kind.DATE && to.kind() == Kind.TIMESTAMP)
        || (from.kind() == Kind.TIMESTAMP && to.kind().isTemporal());
  }

  /** A scheduled run converts its rows outside of any planning, so the zone is given here. */
  private Expression inSessionZone(Expression value, DataType type) {
    Expression cast =
        PlanningZone.during(execution.settings().zone(), () -> Conversions.cast(value, type));
    return Conversions.bound(cast, execution.startedAt());
  }
}
