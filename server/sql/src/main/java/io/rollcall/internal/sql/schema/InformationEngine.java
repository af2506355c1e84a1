package io.rollcall.internal.sql.schema;

import io.rollcall.internal.catalog.Definition;
import io.rollcall.internal.catalog.Engine;
import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.InformationTable;
import io.rollcall.internal.catalog.NameScope;
import io.rollcall.internal.catalog.ScanRequest;
import io.rollcall.internal.catalog.Snapshot;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.TableEntry;
import io.rollcall.internal.catalog.TableName;
import io.rollcall.internal.catalog.ViewDefinition;
import io.rollcall.internal.catalog.lookup.CatalogView;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.JdbcType;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.protocol.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads information_schema for one statement: names first, its conditions, then definitions. */
public final class InformationEngine implements Engine {
  /** How many tables' columns are in memory at a time. */
  private static final int TABLES_PER_LOAD = 10_000;

  private final CatalogView catalog;

  public InformationEngine(CatalogView catalog) {
    this.catalog = catalog;
  }

  @Override
  public String name() {
    return InformationTable.SCHEMA;
  }

  @Override
  public Task task() {
    return Task.ROOT;
  }

  @Override
  public long estimateRows(TableDescriptor table) {
    return 1000;
  }

  @Override
  public Reader open(ScanRequest request, Execution execution) {
    List<String> names = request.table().columns().stream().map(Column::name).toList();
    int[] wanted =
        request.fragment().getScan().getColumnsList().stream()
            .mapToInt(column -> names.indexOf(column.getName()))
            .toArray();
    List<DataType> types = Column.types(request.table().columns());
    Iterator<Supplier<Stream<List<@Nullable Object>>>> loads = loads(request, execution).iterator();
    return new Reader() {
      private BatchSource current = () -> null;

      @Override
      public @Nullable Batch next() {
        Batch batch = current.next();
        while (batch == null && loads.hasNext()) {
          current = BatchSource.ofRows(types, loads.next().get().toList());
          batch = current.next();
        }
        return batch == null
            ? null
            : Batch.of(
                Arrays.stream(wanted).mapToObj(batch::column).toArray(Vector[]::new),
                batch.count());
      }
    };
  }

  private List<Supplier<Stream<List<@Nullable Object>>>> loads(
      ScanRequest request, Execution execution) {
    TableName self = request.table().name();
    NameConditions conditions = new NameConditions(request.placement());
    List<String> catalogs =
        conditions.select(
            self.schemaName().isOwn() ? catalog.catalogs() : List.of(self.catalog()), 1, List::of);
    InformationTable table = InformationTable.named(self.table()).orElseThrow();
    if (table == InformationTable.SCHEMATA) {
      List<List<String>> schemas =
          catalog.schemas(catalogs, conditions.only(1), execution::warn).stream()
              .map(schema -> List.of(schema.catalog(), schema.schema()))
              .toList();
      return List.of(() -> conditions.select(schemas, 2, row -> row).stream().map(ArrayList::new));
    }
    NameScope scope = NameScope.of(null, conditions.only(1), conditions.only(2));
    List<TableEntry> entries =
        conditions.select(
            catalog.tables(catalogs, scope, execution::warn), 3, entry -> parts(entry.name()));
    List<Supplier<Stream<List<@Nullable Object>>>> loads = new ArrayList<>();
    for (int from = 0; from < entries.size(); from += TABLES_PER_LOAD) {
      List<TableEntry> some =
          entries.subList(from, Math.min(entries.size(), from + TABLES_PER_LOAD));
      loads.add(
          () ->
              switch (table) {
                case COLUMNS -> columnRows(some, execution);
                case VIEWS -> viewRows(some, execution);
                default -> some.stream().map(InformationEngine::tableRow);
              });
    }
    return loads;
  }

  private static List<@Nullable Object> tableRow(TableEntry entry) {
    String type = entry.view() ? "VIEW" : entry.isSystem() ? "SYSTEM TABLE" : "BASE TABLE";
    return row(entry.name(), type, orNull(entry.remark()));
  }

  /** A source's view has no text here, so its definition is not loaded. */
  private Stream<List<@Nullable Object>> viewRows(List<TableEntry> entries, Execution execution) {
    List<TableName> views =
        entries.stream().filter(TableEntry::view).map(TableEntry::name).toList();
    Snapshot own =
        catalog.resolve(views.stream().filter(name -> name.schemaName().isOwn()).toList());
    return views.stream()
        .map(
            name -> {
              Definition definition = own.find(name).orElse(null);
              if (definition instanceof Definition.Unreadable unreadable) {
                execution.warn(unreadable.sentence());
              }
              return row(name, definition instanceof ViewDefinition view ? view.sql() : null);
            });
  }

  private Stream<List<@Nullable Object>> columnRows(List<TableEntry> entries, Execution execution) {
    List<TableName> names = entries.stream().map(TableEntry::name).toList();
    return TableColumn.of(names, catalog, execution::warn).stream()
        .map(InformationEngine::columnRow);
  }

  private static List<@Nullable Object> columnRow(TableColumn each) {
    Kind kind = each.column().type().kind();
    JdbcType type = JdbcType.of(each.column().type());
    return row(
        each.table(),
        each.column().name(),
        each.position(),
        null,
        each.nullable() ? "YES" : "NO",
        kind.name(),
        null,
        kind.isNumeric() ? type.precision() : null,
        kind.isNumeric() && !kind.isFloating() ? type.scale() : null,
        kind.isTemporal() ? type.scale() : null,
        orNull(each.column().remark()));
  }

  private static List<@Nullable Object> row(TableName name, @Nullable Object... details) {
    List<@Nullable Object> row = new ArrayList<>(parts(name));
    row.addAll(Arrays.asList(details));
    return row;
  }

  private static List<String> parts(TableName name) {
    return List.of(name.catalog(), name.schema(), name.table());
  }

  private static @Nullable String orNull(String remark) {
    return remark.isEmpty() ? null : remark;
  }
}
