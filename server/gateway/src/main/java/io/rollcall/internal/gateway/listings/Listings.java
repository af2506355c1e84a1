package io.rollcall.internal.gateway.listings;

import io.rollcall.internal.catalog.TableEntry;
import io.rollcall.internal.catalog.TableName;
import io.rollcall.internal.catalog.lookup.CatalogView;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.JdbcType;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.sql.ResultColumn;
import io.rollcall.internal.sql.schema.NameLike;
import io.rollcall.internal.sql.schema.TableColumn;
import java.sql.DatabaseMetaData;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes the result sets of DatabaseMetaData, filtered and sorted as JDBC specifies. */
public final class Listings {
  private static final List<String> TABLE_TYPES = List.of("SYSTEM TABLE", "TABLE", "VIEW");

  private final CatalogView catalog;
  private final Consumer<String> warn;

  /** One result set. */
  public record Listed(List<ResultColumn> columns, BatchSource batches) {}

  public Listings(CatalogView catalog, Consumer<String> warn) {
    this.catalog = catalog;
    this.warn = warn;
  }

  /** Keys, indexes, procedures and the like have their columns and no rows: there are none. */
  public Listed list(String method, ListingFilter filter) {
    List<ResultColumn> columns = Layouts.of(method);
    Stream<Map<String, Object>> rows =
        switch (method) {
          case "getCatalogs" ->
              catalog.catalogs().stream().sorted().map(name -> Map.of("TABLE_CAT", name));
          case "getSchemas" -> schemas(filter);
          case "getTableTypes" -> TABLE_TYPES.stream().map(type -> Map.of("TABLE_TYPE", type));
          case "getTables" ->
              tables(filter)
                  .filter(table -> filter.admitsType(typeOf(table)))
                  .sorted(Comparator.comparing(Listings::typeOf))
                  .map(Listings::tableRow);
          case "getColumns" -> columnRows(filter);
          case "getTypeInfo" -> types();
          case "getFunctions" ->
              "".equals(filter.catalog()) || !catalogs(filter).isEmpty()
                  ? FunctionList.rows(filter)
                  : Stream.empty();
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
    NameLike like = new NameLike(filter.schema());
    return catalog.schemas(catalogs(filter), like.onlyName(), warn).stream()
        .filter(each -> like.matches(each.schema()))
        .map(each -> Map.of("TABLE_SCHEM", each.schema(), "TABLE_CATALOG", each.catalog()));
  }

  private List<String> catalogs(ListingFilter filter) {
    return catalog.catalogs().stream().filter(filter.scope()::admitsCatalog).toList();
  }

  private Stream<TableEntry> tables(ListingFilter filter) {
    return catalog.tables(catalogs(filter), filter.scope(), warn).stream();
  }

  private static String typeOf(TableEntry table) {
    return table.view() ? "VIEW" : table.isSystem() ? "SYSTEM TABLE" : "TABLE";
  }

  private static Map<String, Object> nameCells(TableName name) {
    return new HashMap<>(
        Map.of(
            "TABLE_CAT", name.catalog(), "TABLE_SCHEM", name.schema(), "TABLE_NAME", name.table()));
  }

  private static Map<String, Object> tableRow(TableEntry table) {
    Map<String, Object> row = nameCells(table.name());
    row.put("TABLE_TYPE", typeOf(table));
    putRemark(row, table.remark());
    return row;
  }

  /** Reads the definitions of the matching tables only. */
  private Stream<Map<String, Object>> columnRows(ListingFilter filter) {
    NameLike like = new NameLike(filter.column());
    return TableColumn.of(tables(filter).map(TableEntry::name).toList(), catalog, warn).stream()
        .filter(each -> like.matches(each.column().name()))
        .map(Listings::columnRow);
  }

  private static Map<String, Object> columnRow(TableColumn listed) {
    Column column = listed.column();
    Kind kind = column.type().kind();
    JdbcType type = JdbcType.of(column.type());
    Map<String, Object> row = nameCells(listed.table());
    row.putAll(typeCells(column.type()));
    row.put("COLUMN_NAME", column.name());
    row.put("ORDINAL_POSITION", listed.position());
    row.put("COLUMN_SIZE", type.precision());
    if (kind.isInteger() || kind == Kind.DECIMAL || type.scale() > 0) {
      row.put("DECIMAL_DIGITS", type.scale());
    }
    if (kind == Kind.VARCHAR || kind == Kind.VARBINARY) {
      row.put("CHAR_OCTET_LENGTH", type.precision());
    }
    row.put(
        "NULLABLE",
        listed.nullable() ? DatabaseMetaData.columnNullable : DatabaseMetaData.columnNoNulls);
    row.put("IS_NULLABLE", listed.nullable() ? "YES" : "NO");
    row.put("IS_AUTOINCREMENT", "NO");
    row.put("IS_GENERATEDCOLUMN", "NO");
    putRemark(row, column.remark());
    return row;
  }

  private static Stream<Map<String, Object>> types() {
    Stream<DataType> plain =
        Arrays.stream(Kind.values())
            .map(
                kind ->
                    kind == Kind.DECIMAL
                        ? DataType.decimal(DataType.MAX_PRECISION, 0)
                        : DataType.of(kind));
    return Stream.concat(
            plain,
            Stream.of(DataType.LOCAL_TIMESTAMP, DataType.INTERVAL, DataType.JSON, DataType.JSONB))
        .sorted(Comparator.comparingInt(type -> JdbcType.of(type).code()))
        .map(Listings::typeRow);
  }

  private static Map<String, Object> typeRow(DataType type) {
    Kind kind = type.kind();
    JdbcType jdbc = JdbcType.of(type);
    Map<String, Object> row = typeCells(type);
    row.put("PRECISION", jdbc.precision());
    row.put("CASE_SENSITIVE", type.isText());
    row.put(
        "SEARCHABLE",
        type.isText() ? DatabaseMetaData.typeSearchable : DatabaseMetaData.typePredBasic);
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
          "LITERAL_PREFIX",
          kind.isTemporal() || type.isStructured()
              ? type.baseName() + " '"
              : kind == Kind.VARBINARY ? "X'" : "'");
      row.put("LITERAL_SUFFIX", "'");
    }
    return row;
  }

  private static Map<String, Object> typeCells(DataType type) {
    Map<String, Object> cells = new HashMap<>();
    cells.put("TYPE_NAME", type.baseName());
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
