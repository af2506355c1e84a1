package io.rollcall.internal.engines.jdbc;

import static java.util.Objects.requireNonNullElse;

import io.rollcall.internal.catalog.TableEntry;
import io.rollcall.internal.catalog.TableName;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Reads any driver's {@link DatabaseMetaData}. */
final class GenericDictionary implements Dictionary {
  /** What we call the one schema of a database that has none. */
  private static final String NO_SCHEMA = "main";

  @Override
  public List<String> schemas(Connection connection) throws SQLException {
    DatabaseMetaData metaData = connection.getMetaData();
    if (!metaData.supportsSchemasInDataManipulation()) {
      return List.of(NO_SCHEMA);
    }
    List<String> schemas = new ArrayList<>();
    try (ResultSet rows = metaData.getSchemas()) {
      while (rows.next()) {
        schemas.add(rows.getString("TABLE_SCHEM"));
      }
    }
    return schemas.stream().filter(schema -> !isSystem(schema)).distinct().toList();
  }

  @Override
  public List<TableEntry> names(Connection connection, String catalog, List<String> wanted)
      throws SQLException {
    List<TableEntry> entries = new ArrayList<>();
    try (ResultSet rows =
        connection.getMetaData().getTables(connection.getCatalog(), null, "%", null)) {
      while (rows.next()) {
        TableName name = nameOf(catalog, rows);
        String type = requireNonNullElse(rows.getString("TABLE_TYPE"), "TABLE");
        boolean view = type.contains("VIEW");
        if ((view || type.contains("TABLE"))
            && !type.contains("SYSTEM")
            && !isSystem(name.schema())) {
          entries.add(
              new TableEntry(name, view, requireNonNullElse(rows.getString("REMARKS"), "")));
        }
      }
    }
    return entries;
  }

  @Override
  public List<SourceTable> define(
      Connection connection, List<TableName> tables, Predicate<String> mayReadWhole)
      throws SQLException {
    DatabaseMetaData metaData = connection.getMetaData();
    boolean hasSchemas = metaData.supportsSchemasInDataManipulation();
    String quote =
        metaData.getIdentifierQuoteString().isBlank() ? "\"" : metaData.getIdentifierQuoteString();
    String escape = requireNonNullElse(metaData.getSearchStringEscape(), "");
    String database = connection.getCatalog();
    Map<String, List<TableName>> bySchema =
        tables.stream().collect(Collectors.groupingBy(TableName::schema));
    List<SourceTable> defined = new ArrayList<>();
    for (Map.Entry<String, List<TableName>> schema : bySchema.entrySet()) {
      List<TableName> wanted = schema.getValue();
      boolean whole = wanted.size() > 1 && mayReadWhole.test(schema.getKey());
      for (List<TableName> batch :
          whole ? List.of(wanted) : wanted.stream().map(List::of).toList()) {
        Tables found = new Tables(batch, quote);
        try (ResultSet rows =
            metaData.getColumns(
                database,
                hasSchemas ? pattern(schema.getKey(), escape) : null,
                whole ? "%" : pattern(batch.get(0).table(), escape),
                "%")) {
          while (rows.next()) {
            found.add(nameOf(batch.get(0).catalog(), rows), column(rows));
          }
        }
        defined.addAll(found.build());
      }
    }
    return hasSchemas ? defined : defined.stream().map(GenericDictionary::unqualified).toList();
  }

  /** The cells are read from left to right, as some drivers require. */
  private static SourceColumn column(ResultSet row) throws SQLException {
    String name = row.getString("COLUMN_NAME");
    String declared =
        GenericDialect.declared(
            row.getInt("DATA_TYPE"),
            row.getString("TYPE_NAME"),
            row.getInt("COLUMN_SIZE"),
            row.getObject("DECIMAL_DIGITS") instanceof Number scale ? scale.intValue() : -1);
    return new SourceColumn(
        name, declared, true, false, requireNonNullElse(row.getString("REMARKS"), ""));
  }

  private static SourceTable unqualified(SourceTable table) {
    return new SourceTable(
        table.name(),
        SourceTable.quoted(table.name().table(), table.quote()),
        table.quote(),
        table.remark(),
        table.rows(),
        table.columns());
  }

  private static TableName nameOf(String catalog, ResultSet row) throws SQLException {
    String schema = row.getString("TABLE_SCHEM");
    return new TableName(
        catalog,
        schema == null || schema.isEmpty() ? NO_SCHEMA : schema,
        row.getString("TABLE_NAME"));
  }

  /** Unescaped, order_items would also match orderXitems. */
  private static String pattern(String name, String escape) {
    return escape.isEmpty()
        ? name
        : name.replace(escape, escape + escape)
            .replace("_", escape + "_")
            .replace("%", escape + "%");
  }

  private static boolean isSystem(String schema) {
    return schema.equalsIgnoreCase("information_schema");
  }
}
