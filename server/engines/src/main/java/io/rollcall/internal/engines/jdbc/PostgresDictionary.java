package io.rollcall.internal.engines.jdbc;

import io.rollcall.internal.catalog.TableEntry;
import io.rollcall.internal.catalog.TableName;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Predicate;

/** Reads pg_catalog, which takes no lock on a table and needs no right to it. */
final class PostgresDictionary implements Dictionary {
  private static final String USER_SCHEMA =
      "n.nspname NOT LIKE 'pg\\_%' AND n.nspname <> 'information_schema'";
  private static final String NAMES =
      """
      SELECT n.nspname, c.relname, c.relkind IN ('v', 'm'), coalesce(d.description, '')
      FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
      LEFT JOIN pg_catalog.pg_description d ON d.objoid = c.oid AND d.objsubid = 0
        AND d.classoid = CAST('pg_catalog.pg_class' AS regclass)
      WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') AND {} AND {}""";
  private static final String COLUMNS =
      """
      SELECT n.nspname, c.relname, a.attname,
        CASE WHEN coalesce(nullif(t.typbasetype, 0), t.oid) = CAST('pg_catalog.money' AS regtype)
            THEN 'money(19,' || scale(CAST(CAST(0 AS money) AS numeric)) || ')'
          WHEN t.typtype = 'd' THEN format_type(t.typbasetype, t.typtypmod)
          WHEN t.typtype = 'e' THEN 'enum'
          ELSE format_type(a.atttypid, a.atttypmod) END,
        NOT a.attnotnull, getdatabaseencoding() = 'UTF8', coalesce(d.description, ''),
        coalesce(r.description, ''), CAST(c.reltuples AS bigint)
      FROM unnest(?, ?) w(schema_name, table_name)
      JOIN pg_catalog.pg_namespace n ON n.nspname = CAST(w.schema_name AS name)
      JOIN pg_catalog.pg_class c ON c.relnamespace = n.oid AND c.relname = CAST(w.table_name AS name)
      JOIN pg_catalog.pg_attribute a ON a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped
      JOIN pg_catalog.pg_type t ON t.oid = a.atttypid
      LEFT JOIN pg_catalog.pg_description d
        ON d.objoid = c.oid AND d.classoid = c.tableoid AND d.objsubid = a.attnum
      LEFT JOIN pg_catalog.pg_description r
        ON r.objoid = c.oid AND r.classoid = c.tableoid AND r.objsubid = 0
      ORDER BY c.oid, a.attnum""";

  @Override
  public List<String> schemas(Connection connection) throws SQLException {
    return Sql.text("SELECT n.nspname FROM pg_catalog.pg_namespace n WHERE " + USER_SCHEMA)
        .list(connection, row -> row.getString(1));
  }

  @Override
  public List<TableEntry> names(Connection connection, String catalog, List<String> wanted)
      throws SQLException {
    // Only we know how a name beyond ASCII folds, so all of those are listed.
    Sql narrowing =
        wanted.isEmpty()
            ? Sql.text("TRUE")
            : Sql.of(
                "(lower(c.relname) IN ({}) OR octet_length(c.relname) <> length(c.relname)"
                    + " OR getdatabaseencoding() <> 'UTF8')",
                Sql.parameters(wanted));
    return Sql.of(NAMES, Sql.text(USER_SCHEMA), narrowing)
        .list(
            connection,
            row ->
                new TableEntry(
                    new TableName(catalog, row.getString(1), row.getString(2)),
                    row.getBoolean(3),
                    row.getString(4)));
  }

  @Override
  public List<SourceTable> define(
      Connection connection, List<TableName> tables, Predicate<String> mayReadWhole)
      throws SQLException {
    Tables found = new Tables(tables, "\"");
    List<Object> names =
        List.of(
            tables.stream().map(TableName::schema).toArray(String[]::new),
            tables.stream().map(TableName::table).toArray(String[]::new));
    new Sql(COLUMNS, names)
        .forEach(
            connection,
            row -> {
              TableName table =
                  new TableName(tables.get(0).catalog(), row.getString(1), row.getString(2));
              found.add(
                  table,
                  new SourceColumn(
                      row.getString(3),
                      row.getString(4),
                      row.getBoolean(5),
                      row.getBoolean(6),
                      row.getString(7)));
              found.describe(table, row.getString(8), row.getLong(9));
            });
    return found.build();
  }
}
