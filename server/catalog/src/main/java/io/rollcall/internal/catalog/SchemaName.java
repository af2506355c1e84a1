package io.rollcall.internal.catalog;

import io.rollcall.internal.protocol.Names;

/** A schema's full name, in some spelling. */
public record SchemaName(String catalog, String schema) {
  public static final SchemaName DEFAULT = own(TableName.DEFAULT_SCHEMA);

  public static SchemaName own(String schema) {
    return new SchemaName(TableName.OWN_CATALOG, schema);
  }

  public TableName table(String table) {
    return new TableName(catalog, schema, table);
  }

  public boolean isOwn() {
    return Names.fold(catalog).equals(TableName.OWN_CATALOG);
  }

  @Override
  public String toString() {
    return isOwn() ? schema : catalog + "." + schema;
  }
}
