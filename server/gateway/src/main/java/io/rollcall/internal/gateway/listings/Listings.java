package io.rollcall.internal.gateway.listings;

import io.rollcall.internal.catalog.Catalog;
import io.rollcall.internal.catalog.Snapshot;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.TableName;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.JdbcType;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.sql.ResultColumn;
import java.sql.DatabaseMetaData;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes the result sets of DatabaseMetaData, filtered and sorted as JDBC specifies. */
public final class Listings {
  private static final String TABLE_TYPE = "TABLE";

  private final Catalog catalog;

  /** One result set. */
  public record Listed(List<ResultColumn> columns, BatchSource batches) {}

  public Listings(Catalog catalog) {
    this.catalog = catalog;
  }

  /** Keys, indexes, procedures and the like have their columns and no rows: there are none. */
  public Listed list(String method, ListingFilter filter) {
    List<ResultColumn> columns = Layouts.of(method);
    Stream<Map<String, Object>> rows =
        switch (method) {
          case "getCatalogs" -> Stream.of(Map.of("TABLE_CAT", TableName.OWN_CATALOG));
          case "getSchemas" -> schemas(filter);
          case "getTableTypes" -> Stream.of(Map.of("TABLE_TYPE", TABLE_TYPE));
          case "getTables" -> tables(filter).map(Listings::tableRow);
          case "getColumns" -> tables(filter).flatMap(table -> columnRows(table, filter));
          case "getTypeInfo" -> types();
          default ->
              Vocabulary.of(method).stream()
                  .flatMap(words -> Arrays.stream(words.split(",", -1)))
                  .filter(word -> !word.isEmpty())
                  .map(word -> Map.of("WORD", word));
        };
    List<List<@Nullable Object>> cells = rows.map(row -> cells(row, columns)).toList();
    return new Listed(
        columns, BatchSource.ofRows(columns.stream().map(ResultColumn::type).toList(), cells));
  }

  private static List<@Nullable Object> cells(Map<String, Object> row, List<ResultColumn> columns) {
    List<@Nullable Object> cells = new ArrayList<>();
    columns.forEach(column -> cells.add(row.get(column.label())));
    return cells;
  }

  private Stream<Map<String, Object>> schemas(ListingFilter filter) {
    return catalog.schemas().stream()
        .filter(schema -> filter.admitsSchema(TableName.OWN_CATALOG, schema))
        .sorted()
        .map(schema -> Map.of("TABLE_SCHEM", schema, "TABLE_CATALOG", TableName.OWN_CATALOG));
  }

  /** Reads the definitions of the matching tables only. One may be withdrawn meanwhile. */
  private Stream<TableDescriptor> tables(ListingFilter filter) {
    List<TableName> names =
        catalog.tableNames().stream().filter(name -> filter.admitsTable(name, TABLE_TYPE)).toList();
    Snapshot snapshot = catalog.resolve(names);
    return names.stream().flatMap(name -> snapshot.find(name).stream()).distinct();
  }

  private static Map<String, Object> nameCells(TableName name) {
    return new HashMap<>(
        Map.of(
            "TABLE_CAT", name.catalog(), "TABLE_SCHEM", name.schema(), "TABLE_NAME", name.table()));
  }

  private static Map<String, Object> tableRow(TableDescriptor table) {
    Map<String, Object> row = nameCells(table.name());
    row.put("TABLE_TYPE", TABLE_TYPE);
    putRemark(row, table.remark());
    return row;
  }

  private static Stream<Map<String, Object>> columnRows(
      TableDescriptor table, ListingFilter filter) {
    return IntStream.range(0, table.columns().size())
        .filter(index -> filter.admitsColumn(table.columns().get(index).name()))
        .mapToObj(index -> columnRow(table, index));
  }

  private static Map<String, Object> columnRow(TableDescriptor table, int index) {
    Column column = table.columns().get(index);
    Kind kind = column.type().kind();
    JdbcType type = JdbcType.of(column.type());
    Map<String, Object> row = nameCells(table.name());
    row.putAll(typeCells(column.type()));
    row.put("COLUMN_NAME", column.name());
    row.put("ORDINAL_POSITION", index + 1);
    row.put("COLUMN_SIZE", type.precision());
    if (kind.isInteger() || kind == Kind.DECIMAL || type.scale() > 0) {
      row.put("DECIMAL_DIGITS", type.scale());
    }
    if (kind == Kind.VARCHAR || kind == Kind.VARBINARY) {
      row.put("CHAR_OCTET_LENGTH", type.precision());
    }
    row.put("IS_NULLABLE", "YES");
    row.put("IS_AUTOINCREMENT", "NO");
    row.put("IS_GENERATEDCOLUMN", "NO");
    putRemark(row, column.remark());
    return row;
  }

  private static Stream<Map<String, Object>> types() {
    return Arrays.stream(Kind.values())
        .map(
            kind ->
                kind == Kind.DECIMAL
                    ? DataType.decimal(DataType.MAX_PRECISION, 0)
                    : DataType.of(kind))
        .sorted(Comparator.comparingInt(type -> JdbcType.of(type).code()))
        .map(Listings::typeRow);
  }

  private static Map<String, Object> typeRow(DataType type) {
    Kind kind = type.kind();
    JdbcType jdbc = JdbcType.of(type);
    Map<String, Object> row = typeCells(type);
    row.put("PRECISION", jdbc.precision());
    row.put("CASE_SENSITIVE", kind == Kind.VARCHAR);
    row.put(
        "SEARCHABLE",
        kind == Kind.VARCHAR ? DatabaseMetaData.typeSearchable : DatabaseMetaData.typePredBasic);
    row.put("UNSIGNED_ATTRIBUTE", false);
    row.put("FIXED_PREC_SCALE", kind == Kind.DECIMAL);
    row.put("AUTO_INCREMENT", false);
    row.put("MINIMUM_SCALE", jdbc.scale());
    row.put("MAXIMUM_SCALE", kind == Kind.DECIMAL ? DataType.MAX_PRECISION : jdbc.scale());
    if (kind == Kind.DECIMAL) {
      row.put("CREATE_PARAMS", "precision,scale");
    }
    if (!kind.isNumeric() && kind != Kind.BOOLEAN) {
      row.put(
          "LITERAL_PREFIX", kind.isTemporal() ? kind + " '" : kind == Kind.VARBINARY ? "X'" : "'");
      row.put("LITERAL_SUFFIX", "'");
    }
    return row;
  }

  private static Map<String, Object> typeCells(DataType type) {
    Map<String, Object> cells = new HashMap<>();
    cells.put("TYPE_NAME", type.kind().name());
    cells.put("DATA_TYPE", JdbcType.of(type).code());
    cells.put("NULLABLE", DatabaseMetaData.columnNullable);
    if (type.kind().isNumeric()) {
      cells.put("NUM_PREC_RADIX", 10);
    }
    return cells;
  }

  private static void putRemark(Map<String, Object> row, String remark) {
    if (!remark.isEmpty()) {
      row.put("REMARKS", remark);
    }
  }
}
