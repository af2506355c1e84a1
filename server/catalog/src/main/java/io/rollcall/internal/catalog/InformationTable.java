package io.rollcall.internal.catalog;

import static io.rollcall.internal.protocol.DataType.INTEGER;
import static io.rollcall.internal.protocol.DataType.VARCHAR;

import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The tables of {@code information_schema}. Ours cover every catalog, and those of a source's
 * catalog cover that one. Their name columns are placement columns: a condition on them chooses
 * what is loaded.
 */
public enum InformationTable {
  SCHEMATA("The schemas"),
  TABLES("The tables and views"),
  COLUMNS("The columns of tables and views"),
  VIEWS("The views");

  public static final String SCHEMA = "information_schema";

  private final String remark;

  InformationTable(String remark) {
    this.remark = remark;
  }

  public static Optional<InformationTable> named(String table) {
    return Arrays.stream(values())
        .filter(each -> Names.fold(each.name()).equals(Names.fold(table)))
        .findFirst();
  }

  public TableEntry entry(String catalog) {
    return new TableEntry(new TableName(catalog, SCHEMA, Names.fold(name())), false, remark);
  }

  public TableDescriptor descriptor(String catalog) {
    List<Column> columns = new ArrayList<>();
    (this == SCHEMATA
            ? List.of("catalog_name", "schema_name")
            : List.of("table_catalog", "table_schema", "table_name"))
        .forEach(name -> columns.add(new Column(name, VARCHAR)));
    int nameColumns = columns.size();
    columns.addAll(details());
    TableName name = entry(catalog).name();
    return new TableDescriptor(
        name.toString(), name, SCHEMA, remark, columns, Map.of(), nameColumns);
  }

  private List<Column> details() {
    return switch (this) {
      case SCHEMATA -> List.of();
      case TABLES -> List.of(new Column("table_type", VARCHAR), new Column("remarks", VARCHAR));
      case VIEWS -> List.of(new Column("view_definition", VARCHAR));
      case COLUMNS ->
          List.of(
              new Column("column_name", VARCHAR),
              new Column("ordinal_position", INTEGER),
              new Column("column_default", VARCHAR),
              new Column("is_nullable", VARCHAR),
              new Column("data_type", VARCHAR),
              new Column("character_maximum_length", INTEGER),
              new Column("numeric_precision", INTEGER),
              new Column("numeric_scale", INTEGER),
              new Column("datetime_precision", INTEGER),
              new Column("remarks", VARCHAR));
    };
  }
}
