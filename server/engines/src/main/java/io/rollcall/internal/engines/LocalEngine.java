package io.rollcall.internal.engines;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.catalog.Definition;
import io.rollcall.internal.catalog.Engine;
import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.LocalTable;
import io.rollcall.internal.catalog.NameScope;
import io.rollcall.internal.catalog.ScanRequest;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.TableEntry;
import io.rollcall.internal.catalog.TableName;
import io.rollcall.internal.catalog.TableProvider;
import io.rollcall.internal.executor.Operators;
import io.rollcall.internal.executor.Pipeline;
import io.rollcall.internal.executor.expression.ExpressionCompiler;
import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.TableSpec;
import io.rollcall.internal.protocol.wire.Expression;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Defines and reads the small tables that a server answers from its own memory. */
public final class LocalEngine implements Engine, TableProvider {
  private final Map<String, LocalTable> tables = new LinkedHashMap<>();

  public LocalEngine(List<LocalTable> tables) {
    tables.forEach(table -> this.tables.put(table.spec().id(), table));
  }

  @Override
  public String name() {
    return "local";
  }

  @Override
  public Task task() {
    return Task.ROOT;
  }

  @Override
  public CompletableFuture<List<String>> schemas() {
    return CompletableFuture.completedFuture(
        tables.values().stream().map(table -> table.spec().schema()).distinct().toList());
  }

  @Override
  public CompletableFuture<List<TableEntry>> names(NameScope scope) {
    return CompletableFuture.completedFuture(
        tables.values().stream().map(table -> entryOf(table.spec())).toList());
  }

  @Override
  public CompletableFuture<List<Definition>> describe(Set<TableName> names) {
    return CompletableFuture.completedFuture(
        tables.values().stream()
            .map(LocalTable::spec)
            .filter(spec -> names.contains(nameOf(spec).folded()))
            .<Definition>map(
                spec ->
                    new TableDescriptor(
                        spec.id(),
                        nameOf(spec),
                        name(),
                        spec.remark(),
                        spec.columns(),
                        Map.of(),
                        0))
            .toList());
  }

  @Override
  public long estimateRows(TableDescriptor table) {
    return 100;
  }

  @Override
  public Reader open(ScanRequest request, Execution execution) {
    LocalTable table = requireNonNull(tables.get(request.table().id()));
    List<String> names = table.spec().columns().stream().map(Column::name).toList();
    List<Expression> wanted =
        request.fragment().getScan().getColumnsList().stream()
            .map(
                column ->
                    Expressions.column(
                        names.indexOf(column.getName()), DataType.fromWire(column.getType())))
            .toList();
    List<DataType> types = Column.types(table.spec().columns());
    List<List<@Nullable Object>> all = table.rows().apply(execution.rights());
    if (all.size() >= table.capacity()) {
      execution.warnShort(
          "Table %s keeps only its newest %,d rows, and is full."
              .formatted(nameOf(table.spec()), table.capacity()));
    }
    BatchSource rows =
        Pipeline.check(types, List.of(Operators.project(wanted)), ExpressionCompiler.STANDARD)
            .open(BatchSource.ofRows(types, all), execution.budget(), execution.cancellation());
    return rows::next;
  }

  static TableEntry entryOf(TableSpec spec) {
    return new TableEntry(nameOf(spec), false, spec.remark());
  }

  static TableName nameOf(TableSpec spec) {
    return TableName.own(spec.schema(), spec.name());
  }
}
