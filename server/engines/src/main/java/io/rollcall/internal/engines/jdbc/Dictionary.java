package io.rollcall.internal.engines.jdbc;

import io.rollcall.internal.catalog.TableEntry;
import io.rollcall.internal.catalog.TableName;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Reads what a database knows of its own tables. Its system schemas are left out. */
interface Dictionary {
  List<String> schemas(Connection connection) throws SQLException;

  /**
   * Lists tables and views, and reads no definition.
   *
   * @param wanted folded table names in printable ASCII, or none for all; more may be listed
   */
  List<TableEntry> names(Connection connection, String catalog, List<String> wanted)
      throws SQLException;

  /**
   * Reads these definitions in as few round trips as it can. A table that is gone is left out.
   *
   * @param mayReadWhole whether the rules admit every table of a schema, and enough are wanted
   */
  List<SourceTable> define(
      Connection connection, List<TableName> tables, Predicate<String> mayReadWhole)
      throws SQLException;

  /** Gathers rows of one column each into tables. */
  final class Tables {
    private final Set<TableName> wanted;
    private final String quote;
    private final Map<TableName, List<SourceColumn>> columns = new LinkedHashMap<>();
    private final Map<TableName, String> remarks = new HashMap<>();
    private final Map<TableName, Long> rows = new HashMap<>();

    Tables(List<TableName> wanted, String quote) {
      this.wanted = Set.copyOf(wanted);
      this.quote = quote;
    }

    void add(TableName table, SourceColumn column) {
      if (wanted.contains(table)) {
        columns.computeIfAbsent(table, unused -> new ArrayList<>()).add(column);
      }
    }

    void describe(TableName table, String remark, long estimate) {
      remarks.put(table, remark);
      rows.put(table, estimate);
    }

    List<SourceTable> build() {
      List<SourceTable> tables = new ArrayList<>();
      columns.forEach(
          (name, list) ->
              tables.add(
                  SourceTable.of(
                      name,
                      quote,
                      remarks.getOrDefault(name, ""),
                      rows.getOrDefault(name, -1L),
                      list)));
      return tables;
    }
  }
}
