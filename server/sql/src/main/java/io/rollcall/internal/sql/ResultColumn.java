package io.rollcall.internal.sql;

import io.rollcall.internal.protocol.DataType;

/** A column of a result. Its catalog, schema, table and column are empty if it is computed. */
public record ResultColumn(
    String label,
    DataType type,
    boolean nullable,
    String catalog,
    String schema,
    String table,
    String column) {
  public static ResultColumn computed(String label, DataType type) {
    return new ResultColumn(label, type, true, "", "", "", "");
  }
}
