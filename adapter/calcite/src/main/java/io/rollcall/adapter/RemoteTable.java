package io.rollcall.adapter;

import static java.util.Objects.requireNonNull;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.calcite.DataContext;
import org.apache.calcite.linq4j.AbstractEnumerable;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.Enumerator;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.schema.ProjectableFilterableTable;
import org.apache.calcite.schema.impl.AbstractTable;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** A server's table. A scan names the columns that it needs, and the conditions that are safe. */
final class RemoteTable extends AbstractTable implements ProjectableFilterableTable {
  private final RemoteSchema.Connector server;
  private final String quotedName;
  private @Nullable RelDataType rowType;

  RemoteTable(RemoteSchema.Connector server, String quotedName) {
    this.server = server;
    this.quotedName = quotedName;
  }

  static String quote(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  @Override
  public synchronized RelDataType getRowType(RelDataTypeFactory types) {
    if (rowType == null) {
      rowType = describe(types);
    }
    return types.copyType(rowType);
  }

  private RelDataType describe(RelDataTypeFactory types) {
    try (Connection connection = server.connect();
        PreparedStatement all = connection.prepareStatement("SELECT * FROM " + quotedName)) {
      ResultSetMetaData columns = all.getMetaData();
      RelDataTypeFactory.Builder row = types.builder();
      for (int c = 1; c <= columns.getColumnCount(); c++) {
        SqlTypeName type = requireNonNull(SqlTypeName.getNameForJdbcType(columns.getColumnType(c)));
        RelDataType full =
            switch (type) {
              case DECIMAL ->
                  types.createSqlType(type, columns.getPrecision(c), columns.getScale(c));
              case TIME, TIMESTAMP -> types.createSqlType(type, 3);
              default -> types.createSqlType(type);
            };
        row.add(columns.getColumnLabel(c), full).nullable(true);
      }
      return row.build();
    } catch (SQLException e) {
      throw RemoteSchema.failure(e);
    }
  }

  /** Every filter is left to Calcite as well, so what is sent can only narrow the scan. */
  @Override
  public Enumerable<@Nullable Object[]> scan(
      DataContext root, List<RexNode> filters, int @Nullable [] projects) {
    List<RelDataTypeField> fields = getRowType(root.getTypeFactory()).getFieldList();
    List<RelDataTypeField> chosen =
        projects == null ? fields : Arrays.stream(projects).mapToObj(fields::get).toList();
    List<String> conditions =
        filters.stream()
            .flatMap(filter -> RelOptUtil.conjunctions(filter).stream())
            .flatMap(filter -> condition(filter, fields).stream())
            .toList();
    String sql =
        "SELECT "
            + (chosen.isEmpty()
                ? "1"
                : chosen.stream()
                    .map(field -> quote(field.getName()))
                    .collect(Collectors.joining(", ")))
            + " FROM "
            + quotedName
            + (conditions.isEmpty() ? "" : " WHERE " + String.join(" AND ", conditions));
    return new AbstractEnumerable<>() {
      @Override
      public Enumerator<@Nullable Object[]> enumerator() {
        return new RemoteRows(
            server, sql, chosen.stream().map(field -> field.getType().getSqlTypeName()).toList());
      }
    };
  }

  /** Only what means the same in any Calcite: order among integers, and equality of text. */
  private static Optional<String> condition(RexNode filter, List<RelDataTypeField> fields) {
    if (!(filter instanceof RexCall call)
        || (!call.isA(SqlKind.ORDER_COMPARISON) && !call.isA(SqlKind.EQUALS))
        || !(call.operands.get(0) instanceof RexInputRef column)
        || !(call.operands.get(1) instanceof RexLiteral literal)
        || literal.isNull()) {
      return Optional.empty();
    }
    String left =
        quote(fields.get(column.getIndex()).getName()) + " " + call.getOperator().getName() + " ";
    if (SqlTypeUtil.isIntType(column.getType()) && SqlTypeUtil.isIntType(literal.getType())) {
      return Optional.of(left + literal.getValueAs(Long.class));
    }
    if (call.isA(SqlKind.EQUALS)
        && SqlTypeUtil.isCharacter(column.getType())
        && SqlTypeUtil.isCharacter(literal.getType())) {
      return Optional.of(
          left + "'" + requireNonNull(literal.getValueAs(String.class)).replace("'", "''") + "'");
    }
    return Optional.empty();
  }
}
