package io.rollcall.adapter;

import static java.util.Objects.requireNonNull;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.List;
import org.apache.calcite.plan.Convention;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.schema.TranslatableTable;
import org.apache.calcite.schema.impl.AbstractTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/** A server's table, which a plan reads by a {@link RemoteScan}. */
final class RemoteTable extends AbstractTable implements TranslatableTable {
  private final RemoteSchema.Connector server;
  private final String quotedName;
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

  @Override
  public RelNode toRel(RelOptTable.ToRelContext context, RelOptTable table) {
    List<Select.Item> columns =
        table.getRowType().getFieldList().stream()
            .map(field -> new Select.Item(Select.quote(field.getName()), field.getType()))
            .toList();
    return new RemoteScan(
        context.getCluster(),
        Convention.NONE,
        table,
        new Select(quotedName, columns, List.of(), ""));
  }
}
