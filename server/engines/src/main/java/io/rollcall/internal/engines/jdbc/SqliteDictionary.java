package io.rollcall.internal.engines.jdbc;

import io.rollcall.internal.catalog.TableEntry;
import io.rollcall.internal.catalog.TableName;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Predicate;

/** Reads a SQLite file's schema, which is called {@code main}. */
final class SqliteDictionary implements Dictionary {
  private static final String SCHEMA = "main";
  private static final int TABLES_PER_QUERY = 20_000;

  /** A primary key without an index is the row's id, and can hold nothing but integers. */
  private static final String COLUMNS =
      """
      SELECT w.column1, c.name,
        CASE WHEN c.pk = 1 AND upper(c.type) = 'INTEGER'
          AND NOT EXISTS (SELECT 1 FROM pragma_index_list(w.column1) WHERE origin = 'pk')
          THEN {} ELSE c.type END,
        NOT c."notnull", (SELECT encoding = 'UTF-8' FROM pragma_encoding)
      FROM (VALUES {}) w, pragma_table_xinfo(w.column1) c WHERE c.hidden <> 1 ORDER BY c.cid""";

  @Override
  public List<String> schemas(Connection connection) {
    return List.of(SCHEMA);
  }

  @Override
  public List<TableEntry> names(Connection connection, String catalog, List<String> wanted)
      throws SQLException {
    return Sql.text(
            "SELECT name, type = 'view' FROM sqlite_master WHERE type IN ('table', 'view')"
                + " AND name NOT LIKE 'sqlite!_%' ESCAPE '!'")
        .list(
            connection,
            row ->
                new TableEntry(
                    new TableName(catalog, SCHEMA, row.getString(1)), row.getBoolean(2), ""));
  }

  @Override
  public List<SourceTable> define(
      Connection connection, List<TableName> tables, Predicate<String> mayReadWhole)
      throws SQLException {
    Tables found = new Tables(tables, "\"");
    for (int start = 0; start < tables.size(); start += TABLES_PER_QUERY) {
      List<Sql> names =
          tables.subList(start, Math.min(tables.size(), start + TABLES_PER_QUERY)).stream()
              .map(table -> Sql.of("({})", Sql.parameter(table.table())))
              .toList();
      Sql.of(COLUMNS, Sql.parameter(SqliteDialect.ROW_ID), Sql.join(", ", names))
          .forEach(
              connection,
              row ->
                  found.add(
                      new TableName(tables.get(0).catalog(), SCHEMA, row.getString(1)),
                      new SourceColumn(
                          row.getString(2),
                          row.getString(3),
                          row.getBoolean(4),
                          row.getBoolean(5),
                          "")));
    }
    return found.build();
  }
}
