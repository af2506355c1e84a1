package io.rollcall.internal.engines.jdbc;

import static java.util.Objects.requireNonNullElse;

import io.rollcall.internal.catalog.TableEntry;
import io.rollcall.internal.catalog.TableName;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Reads information_schema, where conditions on names are tested before a table is opened. */
final class MySqlDictionary implements Dictionary {
  private static final String SYSTEM_SCHEMAS =
      "('information_schema', 'mysql', 'performance_schema', 'sys')";

  /** A table's own row has position 0. A join of the two would open every table. */
  private static final String COLUMNS =
      """
      SELECT table_schema, table_name, ordinal_position, column_name, column_type,
        is_nullable = 'YES', character_set_name = 'utf8mb4', column_comment, NULL
      FROM information_schema.columns WHERE {}
      UNION ALL
      SELECT table_schema, table_name, 0, NULL, NULL, NULL, NULL, table_comment, table_rows
      FROM information_schema.tables WHERE table_type <> 'VIEW' AND ({})
      ORDER BY 3""";

  @Override
  public List<String> schemas(Connection connection) throws SQLException {
    return Sql.text(
            "SELECT schema_name FROM information_schema.schemata WHERE schema_name NOT IN "
                + SYSTEM_SCHEMAS)
        .list(connection, row -> row.getString(1));
  }

  @Override
  public List<TableEntry> names(Connection connection, String catalog, List<String> wanted)
      throws SQLException {
    Sql narrowing =
        wanted.isEmpty()
            ? Sql.text("TRUE")
            : Sql.of(
                "(LOWER(table_name) IN ({}) OR LENGTH(table_name) <> CHAR_LENGTH(table_name))",
                Sql.parameters(wanted));
    return Sql.of(
            "SELECT table_schema, table_name, table_type = 'VIEW' FROM information_schema.tables"
                + " WHERE table_schema NOT IN {} AND {}",
            Sql.text(SYSTEM_SCHEMAS),
            narrowing)
        .list(
            connection,
            row ->
                new TableEntry(
                    new TableName(catalog, row.getString(1), row.getString(2)),
                    row.getBoolean(3),
                    ""));
  }

  @Override
  public List<SourceTable> define(
      Connection connection, List<TableName> tables, Predicate<String> mayReadWhole)
      throws SQLException {
    Map<String, List<String>> bySchema = new TreeMap<>();
    for (TableName table : tables) {
      bySchema.computeIfAbsent(table.schema(), unused -> new ArrayList<>()).add(table.table());
    }
    List<Sql> conditions = new ArrayList<>();
    bySchema.forEach(
        (schema, names) ->
            conditions.add(
                Sql.of(
                    names.size() == 1
                        ? "table_schema = {} AND table_name = {}"
                        : "table_schema = {} AND CAST(table_name AS BINARY) IN ({})",
                    Sql.parameter(schema),
                    Sql.parameters(names))));
    Sql condition = Sql.join(" OR ", conditions);
    Tables found = new Tables(tables, "`");
    Sql.of(COLUMNS, condition, condition)
        .forEach(
            connection,
            row -> {
              TableName table =
                  new TableName(tables.get(0).catalog(), row.getString(1), row.getString(2));
              String remark = requireNonNullElse(row.getString(8), "");
              if (row.getInt(3) == 0) {
                found.describe(table, remark, row.getLong(9));
              } else {
                found.add(
                    table,
                    new SourceColumn(
                        row.getString(4),
                        row.getString(5),
                        row.getBoolean(6),
                        row.getBoolean(7),
                        remark));
              }
            });
    return found.build();
  }
}
