package io.rollcall.internal.catalog.store;

import io.rollcall.internal.catalog.TableEntry;
import io.rollcall.internal.catalog.TableName;
import java.sql.ResultSet;
import java.sql.SQLException;

/** A table or view without its definition. The id is given once, and survives renames. */
public record StoredEntry(String id, TableName name, boolean view, String remark) {
  static final String COLUMNS = "t.id, s.name, t.name, t.kind, t.remark";
  static final String FROM =
      " FROM rollcall_tables t JOIN rollcall_schemas s ON s.name_key = t.schema_key";
  static final String TABLE = "table";
  static final String VIEW = "view";

  /** The row begins with {@link #COLUMNS}. */
  static StoredEntry read(ResultSet row) throws SQLException {
    return new StoredEntry(
        row.getString(1),
        TableName.own(row.getString(2), row.getString(3)),
        row.getString(4).equals(VIEW),
        row.getString(5));
  }

  TableEntry withoutId() {
    return new TableEntry(name, view, remark);
  }
}
