package io.rollcall.internal.engines.jdbc;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.catalog.ColumnCaveat;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.TableName;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * A table as its database describes it. It travels whole in its descriptor, so that a plan runs
 * against the definition that it was made for.
 *
 * @param reference the table's quoted name in the source's SQL
 * @param quote the mark that quotes a name there
 * @param rows the source's estimate, or a negative number
 */
record SourceTable(
    TableName name,
    String reference,
    String quote,
    String remark,
    long rows,
    List<SourceColumn> columns) {
  static SourceTable of(
      TableName name, String quote, String remark, long rows, List<SourceColumn> columns) {
    String reference = quoted(name.schema(), quote) + "." + quoted(name.table(), quote);
    return new SourceTable(name, reference, quote, remark, rows, columns);
  }

  static String quoted(String name, String quote) {
    return quote + name.replace(quote, quote + quote) + quote;
  }

  static SourceTable from(TableDescriptor table) {
    Function<String, String> option = key -> requireNonNull(table.options().get(key));
    List<SourceColumn> columns = new ArrayList<>();
    for (Column column : table.columns()) {
      String[] parts = option.apply("column." + column.name()).split(" ", 3);
      columns.add(
          new SourceColumn(
              column.name(),
              parts[2],
              Boolean.parseBoolean(parts[0]),
              Boolean.parseBoolean(parts[1]),
              column.remark()));
    }
    return new SourceTable(
        table.name(),
        option.apply("reference"),
        option.apply("quote"),
        table.remark(),
        Long.parseLong(option.apply("rows")),
        columns);
  }

  TableDescriptor toDescriptor(Dialect dialect) {
    Map<String, String> options =
        new HashMap<>(Map.of("reference", reference, "quote", quote, "rows", Long.toString(rows)));
    List<Column> ours = new ArrayList<>();
    for (SourceColumn column : columns) {
      options.put(
          "column." + column.name(),
          column.nullable() + " " + column.utf8() + " " + column.declared());
      DataType type = term(column, dialect).type();
      ours.add(new Column(column.name(), type, column.remark()));
      for (ColumnCaveat use : type.isText() ? dialect.caveats(column) : Set.<ColumnCaveat>of()) {
        options.put(
            use.key(column.name()),
            "Column %s of %s is %.60s in its database, but is ordered and compared as text here."
                .formatted(column.name(), name, column.declared()));
      }
    }
    String id = "jdbc:" + name.catalog() + "." + reference;
    return new TableDescriptor(id, name, JdbcEngine.NAME, remark, ours, Map.of(), 0, options);
  }

  /** The name is qualified because SQLite takes a bare one that it does not know for a string. */
  Term term(SourceColumn column, Dialect dialect) {
    Sql stored = Sql.text("t." + quoted(column.name(), quote));
    return dialect.column(column, stored).storedAs(new Term.Stored(column, stored));
  }
}
