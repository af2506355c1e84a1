package io.rollcall.internal.catalog;

import io.rollcall.internal.protocol.Names;

/** A table's full name, in some spelling. */
public record TableName(String catalog, String schema, String table) {
  public static final String OWN_CATALOG = Names.OWN_CATALOG;
  public static final String DEFAULT_SCHEMA = "public";

  public static TableName own(String schema, String table) {
    return new TableName(OWN_CATALOG, schema, table);
  }

  public SchemaName schemaName() {
    return new SchemaName(catalog, schema);
  }

  /** The form under which all spellings of this name are equal. */
  public TableName folded() {
    return new TableName(Names.fold(catalog), Names.fold(schema), Names.fold(table));
  }

  @Override
  public String toString() {
    return (catalog.equals(OWN_CATALOG) ? "" : catalog + ".") + schema + "." + table;
  }
}
