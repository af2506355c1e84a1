package io.rollcall.adapter;

import static java.util.Objects.requireNonNullElse;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.plan.Convention;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.schema.TranslatableTable;
import org.apache.calcite.schema.impl.AbstractTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** A server's table, which a plan reads by a {@link RemoteScan}. */
final class RemoteTable extends AbstractTable implements TranslatableTable {
  private final RemoteSchema.Connector server;
  private final String quotedName;
  private final List<String> values = new ArrayList<>();
  private @Nullable RelDataType rowType;

  RemoteTable(RemoteSchema.Connector server, String quotedName) {
    this.server = server;
    this.quotedName = quotedName;
  }

  RemoteSchema.Connector server() {
    return server;
  }

  @Override
  public synchronized RelDataType getRowType(RelDataTypeFactory types) {
    if (rowType == null) {
      rowType = describe(types);
    }
    return types.copyType(rowType);
  }

  private RelDataType describe(RelDataTypeFactory types) {
    try (Connection connection = server.connect(ZoneOffset.UTC);
        PreparedStatement all = connection.prepareStatement("SELECT * FROM " + quotedName)) {
      ResultSetMetaData columns = all.getMetaData();
      RelDataTypeFactory.Builder row = types.builder();
      values.clear();
      for (int c = 1; c <= columns.getColumnCount(); c++) {
        String name = columns.getColumnTypeName(c);
        RelDataType type = typeOf(columns, c, types);
        row.add(columns.getColumnLabel(c), type).nullable(true);
        // A moment becomes digits in the application's zone, as its CURRENT_TIMESTAMP is.
        boolean cast =
            name.equals("TIMESTAMP WITH TIME ZONE")
                || (SqlTypeUtil.isCharacter(type) && !name.equals("VARCHAR"));
        String column = Select.quote(columns.getColumnLabel(c));
        values.add(cast ? Literals.cast(column, type) : column);
      }
      return row.build();
    } catch (SQLException e) {
      throw RemoteSchema.failure(e);
    }
  }

  /** JSON, intervals and the rarer arrays are text. */
  private static RelDataType typeOf(ResultSetMetaData columns, int column, RelDataTypeFactory types)
      throws SQLException {
    String name = columns.getColumnTypeName(column);
    if (name.matches("(BOOLEAN|INTEGER|BIGINT|DOUBLE|VARCHAR)\\[]")) {
      RelDataType element = types.createSqlType(SqlTypeName.valueOf(name.replace("[]", "")));
      return types.createArrayType(types.createTypeWithNullability(element, true), -1);
    }
    SqlTypeName type =
        requireNonNullElse(
            SqlTypeName.getNameForJdbcType(columns.getColumnType(column)), SqlTypeName.OTHER);
    return switch (type) {
      case DECIMAL ->
          types.createSqlType(type, columns.getPrecision(column), columns.getScale(column));
      case TIME, TIMESTAMP -> types.createSqlType(type, 3);
      case ARRAY, OTHER -> types.createSqlType(SqlTypeName.VARCHAR);
      default -> types.createSqlType(type);
    };
  }

  @Override
  public synchronized RelNode toRel(RelOptTable.ToRelContext context, RelOptTable table) {
    List<Select.Item> columns =
        table.getRowType().getFieldList().stream()
            .map(field -> new Select.Item(values.get(field.getIndex()), field.getType()))
            .toList();
    return new RemoteScan(
        context.getCluster(),
        Convention.NONE,
        table,
        new Select(quotedName, columns, List.of(), "", List.of()));
  }
}
