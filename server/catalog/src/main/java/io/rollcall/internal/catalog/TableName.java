package io.rollcall.internal.catalog;

import io.rollcall.internal.protocol.Names;
import java.util.List;

/**
 * A table's full name, in some spelling.
 *
 * @param arguments the constants with which a function is called; empty for a table
 */
public record TableName(String catalog, String schema, String table, List<String> arguments) {
  public static final String OWN_CATALOG = Names.OWN_CATALOG;
  public static final String DEFAULT_SCHEMA = "public";

  public TableName {
    arguments = List.copyOf(arguments);
  }

  public TableName(String catalog, String schema, String table) {
    this(catalog, schema, table, List.of());
  }

  public TableName calledWith(List<String> constants) {
    return new TableName(catalog, schema, table, constants);
  }

  public static TableName own(String schema, String table) {
    return new TableName(OWN_CATALOG, schema, table);
  }

  public SchemaName schemaName() {
    return new SchemaName(catalog, schema);
  }

  /** The form under which all spellings of this name are equal. */
  public TableName folded() {
    return new TableName(Names.fold(catalog), Names.fold(schema), Names.fold(table), arguments);
  }

  @Override
  public String toString() {
    return (catalog.equals(OWN_CATALOG) ? "" : catalog + ".") + schema + "." + table;
  }
}
