package io.rollcall.internal.gateway.pgcatalog;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Iterators;
import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.Rights;
import io.rollcall.internal.catalog.ScanRequest;
import io.rollcall.internal.catalog.TableEntry;
import io.rollcall.internal.catalog.TableName;
import io.rollcall.internal.gateway.listings.Vocabulary;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.JdbcType;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.protocol.Names;
import io.rollcall.internal.protocol.Setting;
import io.rollcall.internal.sql.schema.TableColumn;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * The rows of pg_catalog's tables for one read, each as the values in which it is not the usual.
 */
final class SystemRows {
  private static final int ROWS_PER_LOAD = 2000;
  private static final int MAX_COLUMNS = 4096;
  private static final long PG_CLASS = 1259;
  private static final long DEFAULT_COLLATION = 100;

  private final SystemCatalog catalog;
  private final ScanRequest request;
  private final Execution execution;
  private final Narrowing narrowing;

  SystemRows(SystemCatalog catalog, ScanRequest request, Execution execution) {
    this.catalog = catalog;
    this.request = request;
    this.execution = execution;
    narrowing = new Narrowing(request, execution);
  }

  /** Some rows at a time. What Rollcall has none of, such as indexes, has none. */
  Iterator<List<Map<String, ?>>> of(String table) {
    return switch (table) {
      case "pg_attribute" -> columns(chosenByOid(), SystemRows::attribute);
      case "columns" -> columns(chosenByName(), this::informationColumn);
      case "pg_description" -> descriptions();
      default -> Iterators.partition(named(table).iterator(), ROWS_PER_LOAD);
    };
  }

  private Stream<Map<String, ?>> named(String table) {
    String user = catalog.session.user();
    boolean admin = catalog.session.rights().has(Rights.Role.ADMIN);
    return switch (table) {
      case "pg_database" ->
          catalog.databases().stream()
              .map(name -> Map.of("oid", SystemCatalog.oidOf(name), "datname", name));
      case "pg_namespace" ->
          catalog.schemas().entrySet().stream()
              .map(each -> Map.of("oid", each.getKey(), "nspname", each.getValue()));
      case "pg_class" -> classes();
      case "pg_type" -> Stream.of(PgType.values()).flatMap(SystemRows::types);
      case "pg_tables" ->
          entries(false)
              .map(
                  each ->
                      Map.of(
                          "schemaname",
                          each.getValue().name().schema(),
                          "tablename",
                          each.getValue().name().table(),
                          "tableowner",
                          user));
      case "pg_views" -> entries(true).map(this::view);
      case "pg_roles" -> Stream.of(Map.of("rolname", user, "rolsuper", admin));
      case "pg_user" -> Stream.of(Map.of("usename", user, "usesuper", admin));
      case "pg_settings" ->
          catalog.session.settings().entrySet().stream()
              .map(
                  each ->
                      Map.of(
                          "name",
                          each.getKey(),
                          "setting",
                          each.getValue(),
                          "short_desc",
                          Setting.find(each.getKey()).map(Setting::description).orElse("")));
      case "pg_am", "pg_collation", "pg_tablespace" -> Stream.of(Map.of());
      case "pg_get_keywords" ->
          Stream.of(Vocabulary.of("getSQLKeywords").orElseThrow().split(",", -1))
              .map(word -> Map.of("word", Names.fold(word)));
      case "schemata" ->
          catalog.schemas().values().stream()
              .map(
                  name ->
                      Map.of(
                          "catalog_name",
                          catalog.session.path().catalog(),
                          "schema_name",
                          name,
                          "schema_owner",
                          user));
      case "tables" -> chosenByName().stream().map(this::informationTable);
      case "views" ->
          chosenByName().stream()
              .filter(each -> each.getValue().view())
              .map(this::informationTable);
      case "pg_timezone_names" ->
          ZoneId.getAvailableZoneIds().stream().sorted().map(name -> Map.of("name", name));
      default -> Stream.empty();
    };
  }

  private Stream<Map.Entry<Long, TableEntry>> entries(boolean views) {
    return catalog.tables().entrySet().stream().filter(each -> each.getValue().view() == views);
  }

  private Map<String, ?> view(Map.Entry<Long, TableEntry> view) {
    TableName name = view.getValue().name();

    return Map.of(
        "schemaname", name.schema(),
        "viewname", name.table(),
        "viewowner", catalog.session.user(),
        "definition",
            isScanned("definition") ? requireNonNullElse(catalog.viewText(view.getKey()), "") : "");
  }

  private Stream<Map<String, ?>> classes() {
    Map<String, Long> schemas = catalog.schemaOids();
    return catalog.tables().entrySet().stream()
        .map(
            each -> {
              TableEntry entry = each.getValue();
              return Map.of(
                  "oid", each.getKey(),
                  "relname", entry.name().table(),
                  "relnamespace", schemas.getOrDefault(Names.fold(entry.name().schema()), 0L),
                  "relkind", entry.view() ? "v" : "r");
            });
  }

  private static Stream<Map<String, ?>> types(PgType type) {
    long collation = type.category == 'S' ? DEFAULT_COLLATION : 0;
    return Stream.of(
        Map.of(
            "oid",
            type.oid,
            "typname",
            type.shortName(),
            "typlen",
            type.length,
            "typcategory",
            String.valueOf(type.category),
            "typarray",
            type.arrayOid,
            "typinput",
            type.shortName() + "in",
            "typreceive",
            type.shortName() + "recv",
            "typcollation",
            collation),
        Map.of(
            "oid",
            type.arrayOid,
            "typname",
            "_" + type.shortName(),
            "typcategory",
            "A",
            "typelem",
            type.oid,
            "typinput",
            "array_in",
            "typreceive",
            "array_recv",
            "typcollation",
            collation));
  }

  private static Stream<Map<String, ?>> attribute(Long table, TableColumn listed) {
    DataType type = listed.column().type();
    return Stream.of(
        Map.of(
            "attrelid", table,
            "attname", listed.column().name(),
            "atttypid", PgType.oidOf(type),
            "attlen", PgType.lengthOf(type),
            "attnum", listed.position(),
            "attndims", type.isArray() ? 1 : 0,
            "atttypmod", PgType.modifierOf(type),
            "attnotnull", !listed.nullable(),
            "attcollation", PgType.of(type) == PgType.TEXT ? DEFAULT_COLLATION : 0L));
  }

  private Iterator<List<Map<String, ?>>> descriptions() {
    List<Map.Entry<Long, TableEntry>> chosen = chosenByOid();
    List<Map<String, ?>> ofTables =
        chosen.stream()
            .flatMap(each -> description(each.getKey(), 0, each.getValue().remark()))
            .toList();
    boolean ofColumns =
        !narrowing
            .choose(LongStream.rangeClosed(1, MAX_COLUMNS).boxed().toList(), List.of(2), List::of)
            .isEmpty();
    return Iterators.concat(
        Iterators.singletonIterator(ofTables),
        columns(
            ofColumns ? chosen : List.of(),
            (table, column) -> description(table, column.position(), column.column().remark())));
  }

  private static Stream<Map<String, ?>> description(long table, int column, String remark) {
    return remark.isEmpty()
        ? Stream.empty()
        : Stream.of(
            Map.of(
                "objoid", table, "classoid", PG_CLASS, "objsubid", column, "description", remark));
  }

  private Iterator<List<Map<String, ?>>> columns(
      List<Map.Entry<Long, TableEntry>> tables,
      BiFunction<Long, TableColumn, Stream<Map<String, ?>>> rows) {
    return Iterators.transform(
        Iterators.partition(tables.iterator(), ROWS_PER_LOAD),
        some -> {
          Map<TableName, Long> oids = new LinkedHashMap<>();
          some.forEach(each -> oids.put(each.getValue().name(), each.getKey()));
          return catalog.columnsOf(List.copyOf(oids.keySet()), execution::warn).stream()
              .filter(column -> oids.containsKey(column.table()))
              .flatMap(column -> rows.apply(requireNonNull(oids.get(column.table())), column))
              .toList();
        });
  }

  /** Those whose OIDs meet the conditions on the first column. */
  private List<Map.Entry<Long, TableEntry>> chosenByOid() {
    return narrowing.choose(
        List.copyOf(catalog.tables().entrySet()), List.of(0), each -> List.of(each.getKey()));
  }

  /** Those whose names meet the conditions on the first three columns. */
  private List<Map.Entry<Long, TableEntry>> chosenByName() {
    return narrowing.choose(
        List.copyOf(catalog.tables().entrySet()),
        List.of(0, 1, 2),
        each ->
            List.of(
                catalog.session.path().catalog(),
                each.getValue().name().schema(),
                each.getValue().name().table()));
  }

  private Map<String, Object> nameCells(TableName name) {
    return new HashMap<>(
        Map.of(
            "table_catalog",
            catalog.session.path().catalog(),
            "table_schema",
            name.schema(),
            "table_name",
            name.table()));
  }

  private Map<String, ?> informationTable(Map.Entry<Long, TableEntry> each) {
    TableEntry entry = each.getValue();
    Map<String, Object> row = nameCells(entry.name());
    row.put("table_type", entry.view() || entry.isSystem() ? "VIEW" : "BASE TABLE");
    if (entry.view() && isScanned("view_definition")) {
      row.put("view_definition", requireNonNullElse(catalog.viewText(each.getKey()), ""));
    }
    return row;
  }

  private Stream<Map<String, ?>> informationColumn(Long table, TableColumn listed) {
    DataType type = listed.column().type();
    Map<String, Object> row = nameCells(listed.table());
    row.put("column_name", listed.column().name());
    row.put("ordinal_position", listed.position());
    row.put("is_nullable", listed.nullable() ? "YES" : "NO");
    row.put("data_type", type.isArray() ? "ARRAY" : PgType.of(type).sqlName);
    row.put("udt_catalog", catalog.session.path().catalog());
    row.put("udt_name", PgType.shortNameOf(type));
    if (type.kind() == Kind.DECIMAL) {
      row.putAll(
          Map.of(
              "numeric_precision",
              type.precision(),
              "numeric_precision_radix",
              10,
              "numeric_scale",
              type.scale()));
    } else if (type.kind().isInteger()) {
      row.putAll(
          Map.of(
              "numeric_precision",
              Byte.SIZE * PgType.lengthOf(type),
              "numeric_precision_radix",
              2,
              "numeric_scale",
              0));
    } else if (type.kind().isTemporal()) {
      row.put("datetime_precision", JdbcType.of(type).scale());
    }
    return Stream.of(row);
  }

  private boolean isScanned(String column) {
    return request.fragment().getScan().getColumnsList().stream()
        .anyMatch(each -> each.getName().equals(column));
  }
}
