package io.rollcall.internal.sql.create;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.protocol.Vector;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.internal.sql.plan.Plan;
import io.rollcall.internal.sql.text.Positions;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUnknownLiteral;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/**
 * The rows of INSERT ... VALUES. Each value goes straight to its column's type, so that rows need
 * no common type, and a row of literals and parameters is not planned at all.
 */
final class ValueRows {
  private final Assignment assignment;
  private final Queries queries;
  private final List<SqlNode> rows;

  /** For the rows that compute something, by their place and by the types of the parameters. */
  private final Map<List<Optional<DataType>>, Map<Integer, Plan>> plans = new HashMap<>();

  ValueRows(SqlNode values, Assignment assignment, Queries queries) {
    this.assignment = assignment;
    this.queries = queries;
    rows = ((SqlCall) values).getOperandList();
    rows.forEach(row -> assignment.checkWidth(((SqlCall) row).operandCount()));
  }

  int count() {
    return rows.size();
  }

  /** Plans what needs it, before any row is read. */
  Map<Integer, Plan> prepare(List<Expression> parameters) {
    List<Optional<DataType>> types =
        parameters.stream()
            .map(
                value ->
                    Optional.of(value)
                        .filter(each -> !Expressions.isNull(each))
                        .map(Expressions::typeOf))
            .toList();
    return plans.computeIfAbsent(
        types,
        unused -> {
          Map<Integer, Plan> made = new HashMap<>();
          for (int r = 0; r < rows.size(); r++) {
            if (cells(r).stream().anyMatch(cell -> constant(cell, parameters) == null)) {
              Plan plan = queries.plan(select((SqlCall) rows.get(r)), parameters);
              assignment.check(queries.rows(plan, parameters));
              made.put(r, plan);
            }
          }
          return made;
        });
  }

  /** All the rows, for each list of parameters in turn. */
  BatchSource open(List<List<Expression>> executions) {
    executions.forEach(this::prepare);
    List<DataType> types = Column.types(assignment.table().columns());
    long total = (long) executions.size() * rows.size();
    return new BatchSource() {
      private long done;

      @Override
      public @Nullable Batch next() {
        int count = (int) Math.min(Batch.MAX_ROWS, total - done);
        Vector[] columns =
            types.stream().map(type -> Vector.of(type, count)).toArray(Vector[]::new);
        for (int at = 0; at < count; at++, done++) {
          fill(columns, at, (int) (done % rows.size()), executions.get((int) (done / rows.size())));
        }
        return count == 0 ? null : Batch.of(columns, count);
      }
    };
  }

  private void fill(Vector[] columns, int at, int row, List<Expression> parameters) {
    Plan plan = prepare(parameters).get(row);
    if (plan != null) {
      try (BatchSource computed = assignment.rows(queries.rows(plan, parameters))) {
        Batch batch = requireNonNull(computed.next());
        for (int c = 0; c < columns.length; c++) {
          columns[c].copy(at, batch.column(c), batch.rows()[0]);
        }
      }
      return;
    }
    for (Vector column : columns) {
      column.setNull(at);
    }
    List<SqlNode> cells = cells(row);
    for (int i = 0; i < cells.size(); i++) {
      int position = assignment.positions().get(i);
      columns[position].copy(
          at, assignment.constant(requireNonNull(constant(cells.get(i), parameters)), position), 0);
    }
  }

  private List<SqlNode> cells(int row) {
    return ((SqlCall) rows.get(row)).getOperandList();
  }

  private static SqlNode select(SqlCall row) {
    SqlParserPos position = row.getParserPosition();
    SqlNodeList items = new SqlNodeList(position);
    items.addAll(row.getOperandList());
    return new SqlSelect(
        position, null, items, null, null, null, null, null, null, null, null, null, null);
  }

  /** Null if the cell has to be planned. */
  private static @Nullable Expression constant(SqlNode cell, List<Expression> parameters) {
    if (cell instanceof SqlDynamicParam parameter) {
      return parameters.get(parameter.getIndex());
    }
    if (cell instanceof SqlNumericLiteral number) {
      return number(number);
    }
    if (cell instanceof SqlUnknownLiteral typed
        && Set.of("DATE", "TIME", "TIMESTAMP").contains(typed.tag)) {
      Kind kind = Kind.valueOf(typed.tag);
      return Expressions.cast(
          Expressions.text(typed.getValue()),
          kind == Kind.TIMESTAMP ? DataType.LOCAL_TIMESTAMP : DataType.of(kind));
    }
    if (cell instanceof SqlLiteral literal) {
      return switch (literal.getTypeName()) {
        case CHAR -> Expressions.text(literal.getValueAs(String.class));
        case BOOLEAN, NULL -> Expressions.literal(literal.getValue(), DataType.BOOLEAN);
        default -> null;
      };
    }
    if (cell.getKind() == SqlKind.DEFAULT) {
      throw Positions.error(
          ErrorCode.UNSUPPORTED,
          "Leave the column out of the INSERT instead of giving DEFAULT",
          cell.getParserPosition());
    }
    return null;
  }

  private static @Nullable Expression number(SqlNumericLiteral literal) {
    BigDecimal value = literal.getValueAs(BigDecimal.class);
    if (!literal.isExact()) {
      double nearest = Double.parseDouble(value.toString());
      return Double.isFinite(nearest) ? Expressions.literal(nearest, DataType.DOUBLE) : null;
    }
    int digits = Math.max(value.precision(), value.scale());
    return value.scale() >= 0 && digits <= DataType.MAX_PRECISION
        ? Expressions.literal(value, DataType.decimal(digits, value.scale()))
        : null;
  }
}
