package io.rollcall.internal.sql.schema;

import static java.util.stream.Collectors.joining;

import io.rollcall.internal.catalog.SchemaName;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.TableName;
import io.rollcall.internal.catalog.ViewDefinition;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.sql.parse.Parser;
import io.rollcall.internal.sql.parse.Positions;
import io.rollcall.internal.sql.parse.TableReferences;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.calcite.sql.SqlIdentifier;

/** What SHOW CREATE prints, for a session with the given path. */
final class CreateText {
  private CreateText() {}

  static String of(TableDescriptor table, SchemaName path) {
    // A source's options are its engine's own notes, which no statement takes.
    Map<String, String> options =
        table.name().schemaName().isOwn() ? new TreeMap<>(table.options()) : Map.of();
    return "CREATE TABLE "
        + name(table.name(), path)
        + table.columns().stream().map(CreateText::column).collect(joining(", ", " (", ")"))
        + " USING "
        + (table.engine().matches("[a-z_]+") ? table.engine() : quoted(table.engine()))
        + (options.isEmpty()
            ? ""
            : options.entrySet().stream()
                .map(option -> quoted(option.getKey()) + " " + literal(option.getValue()))
                .collect(joining(", ", " OPTIONS (", ")")))
        + comment(table.remark());
  }

  static String of(ViewDefinition view, SchemaName path) {
    List<String> columns = view.columnNames();
    return "CREATE VIEW "
        + name(view.name(), path)
        + (columns.isEmpty()
            ? ""
            : columns.stream().map(CreateText::quoted).collect(joining(", ", " (", ")")))
        + " AS "
        + query(view, path);
  }

  /** The text as written, with the parts of names that would mean something else here filled in. */
  private static String query(ViewDefinition view, SchemaName path) {
    String sql = view.sql();
    StringBuilder text = new StringBuilder(sql);
    Comparator<SqlIdentifier> byPlace =
        Comparator.comparingInt(name -> Positions.start(sql, name.getParserPosition()));
    for (SqlIdentifier reference :
        TableReferences.in(Parser.parse(sql)).stream().sorted(byPlace.reversed()).toList()) {
      TableName meant = TableReferences.qualify(reference, view.path());
      if (!meant.folded().equals(TableReferences.qualify(reference, path).folded())) {
        text.insert(
            Positions.start(sql, reference.getParserPosition()),
            catalogPart(meant, path) + (reference.isSimple() ? quoted(meant.schema()) + "." : ""));
      }
    }
    return text.toString();
  }

  private static String name(TableName name, SchemaName path) {
    return catalogPart(name, path) + quoted(name.schema()) + "." + quoted(name.table());
  }

  private static String catalogPart(TableName name, SchemaName path) {
    return name.catalog().equals(path.catalog()) ? "" : quoted(name.catalog()) + ".";
  }

  private static String column(Column column) {
    return quoted(column.name()) + " " + column.type() + comment(column.remark());
  }

  private static String comment(String remark) {
    return remark.isEmpty() ? "" : " COMMENT " + literal(remark);
  }

  private static String quoted(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  private static String literal(String text) {
    return "'" + text.replace("'", "''") + "'";
  }
}
