package io.rollcall.internal.gateway.pgcatalog;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Iterators;
import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.Rights;
import io.rollcall.internal.catalog.ScanRequest;
import io.rollcall.internal.catalog.TableEntry;
import io.rollcall.internal.catalog.TableName;
import io.rollcall.internal.executor.Operators;
import io.rollcall.internal.executor.Pipeline;
import io.rollcall.internal.executor.expression.ExpressionCompiler;
import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.gateway.listings.Vocabulary;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.LongVector;
import io.rollcall.internal.protocol.Names;
import io.rollcall.internal.protocol.Setting;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.internal.sql.schema.TableColumn;
import java.time.ZoneId;
import java.util.ArrayList;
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
  private static final long PG_CLASS = 1259;
  private static final long DEFAULT_COLLATION = 100;

  private final SystemCatalog catalog;
  private final ScanRequest request;
  private final Execution execution;

  SystemRows(SystemCatalog catalog, ScanRequest request, Execution execution) {
    this.catalog = catalog;
    this.request = request;
    this.execution = execution;
  }

  /** Some rows at a time. What Rollcall has none of, such as indexes, has none. */
  Iterator<List<Map<String, ?>>> of(String table) {
    return switch (table) {
      case "pg_attribute" -> columns(chosenTables(), SystemRows::attribute);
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
    boolean wanted =
        request.fragment().getScan().getColumnsList().stream()
            .anyMatch(column -> column.getName().equals("definition"));
    return Map.of(
        "schemaname", name.schema(),
        "viewname", name.table(),
        "viewowner", catalog.session.user(),
        "definition", wanted ? requireNonNullElse(catalog.viewText(view.getKey()), "") : "");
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
    Map<Long, TableEntry> chosen = chosenTables();
    List<Map<String, ?>> ofTables =
        chosen.entrySet().stream()
            .flatMap(each -> description(each.getKey(), 0, each.getValue().remark()))
            .toList();
    boolean ofColumns =
        !meeting(2, LongStream.rangeClosed(1, Batch.MAX_ROWS).boxed().toList()).isEmpty();
    return Iterators.concat(
        Iterators.singletonIterator(ofTables),
        columns(
            ofColumns ? chosen : Map.of(),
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
      Map<Long, TableEntry> tables, BiFunction<Long, TableColumn, Stream<Map<String, ?>>> rows) {
    return Iterators.transform(
        Iterators.partition(tables.entrySet().iterator(), ROWS_PER_LOAD),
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
  private Map<Long, TableEntry> chosenTables() {
    Map<Long, TableEntry> all = catalog.tables();
    Map<Long, TableEntry> chosen = new LinkedHashMap<>();
    meeting(0, List.copyOf(all.keySet()))
        .forEach(oid -> chosen.put(oid, requireNonNull(all.get(oid))));
    return chosen;
  }

  /** The values that meet all conditions which read that column alone. */
  private List<Long> meeting(int column, List<Long> values) {
    List<Expression> conditions =
        request.placement().stream()
            .flatMap(each -> Expressions.conjuncts(each).stream())
            .filter(
                each ->
                    !Expressions.anyPart(
                        each, part -> part.hasColumn() && part.getColumn() != column))
            .map(
                each ->
                    Expressions.mapLeaves(
                        each,
                        leaf -> leaf.hasColumn() ? leaf.toBuilder().setColumn(0).build() : leaf))
            .toList();
    if (conditions.isEmpty()) {
      return values;
    }
    List<DataType> type = List.of(request.table().columns().get(column).type());
    List<Long> met = new ArrayList<>();
    try (BatchSource batches =
        Pipeline.check(
                type,
                List.of(Operators.filter(Expressions.and(conditions))),
                ExpressionCompiler.STANDARD)
            .open(
                BatchSource.ofRows(type, values.stream().map(List::of).toList()),
                execution.budget(),
                execution.cancellation())) {
      for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
        for (int i = 0; i < batch.count(); i++) {
          met.add(((LongVector) batch.column(0)).values()[batch.rows()[i]]);
        }
      }
    }
    return met;
  }
}
