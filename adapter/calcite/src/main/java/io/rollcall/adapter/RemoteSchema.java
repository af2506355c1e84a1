package io.rollcall.adapter;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Map;
import org.apache.calcite.schema.Table;
import org.apache.calcite.schema.impl.AbstractSchema;

/** The tables of a server's schema. Only their names are read until a statement uses one. */
final class RemoteSchema extends AbstractSchema {
  private final Connector server;
  private final String schema;

  interface Connector {
    /** The zone is the one in which moments become digits. */
    Connection connect(ZoneId zone) throws SQLException;
  }

  RemoteSchema(Connector server, String schema) {
    this.server = server;
    this.schema = schema;
  }

  @Override
  protected Map<String, Table> getTableMap() {
    try (Connection connection = server.connect(ZoneOffset.UTC)) {
      connection.setSchema(schema);
      Map<String, Table> tables = new HashMap<>();
      try (ResultSet listed =
          connection.getMetaData().getTables(connection.getCatalog(), schema, "%", null)) {
        while (listed.next()) {
          // The schema's name went as a pattern, in which _ matches any character.
          if (listed.getString("TABLE_SCHEM").equalsIgnoreCase(schema)) {
            String table = listed.getString("TABLE_NAME");
            tables.put(
                table, new RemoteTable(server, Select.quote(schema) + "." + Select.quote(table)));
          }
        }
      }
      return tables;
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  static RuntimeException failure(SQLException cause) {
    return new IllegalStateException(cause.getMessage(), cause);
  }
}
