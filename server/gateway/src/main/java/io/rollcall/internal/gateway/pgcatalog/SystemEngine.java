package io.rollcall.internal.gateway.pgcatalog;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.catalog.Definition;
import io.rollcall.internal.catalog.Engine;
import io.rollcall.internal.catalog.Execution;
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
import io.rollcall.internal.executor.operator.Concatenation;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.wire.Operator;
import java.io.Reader;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Defines and reads the tables of pg_catalog. It lists none, so that other clients never meet them.
 */
public final class SystemEngine implements Engine, TableProvider {
  public static final String SCHEMA = "pg_catalog";

  private static final Set<String> LOADING = Set.of("pg_attribute", "pg_description", "columns");

  public static boolean has(String table) {
    return table.startsWith("pg_") && SystemTable.ALL.containsKey(table);
  }

  /** Whether it has that table of information_schema, which it keeps under its bare name. */
  public static boolean hasInformation(String table) {
    return !table.startsWith("pg_") && SystemTable.ALL.containsKey(table);
  }

  @Override
  public String name() {
    return SCHEMA;
  }

  @Override
  public Task task() {
    return Task.ROOT;
  }

  @Override
  public CompletableFuture<List<String>> schemas() {
    return CompletableFuture.completedFuture(List.of());
  }

  @Override
  public CompletableFuture<List<TableEntry>> names(NameScope scope) {
    return CompletableFuture.completedFuture(List.of());
  }

  @Override
  public CompletableFuture<List<Definition>> describe(Set<TableName> names) {
    return CompletableFuture.completedFuture(
        names.stream()
            .filter(
                name -> name.schema().equals(SCHEMA) && SystemTable.ALL.containsKey(name.table()))
            .<Definition>map(name -> requireNonNull(SystemTable.ALL.get(name.table())).descriptor())
            .toList());
  }

  /** The tables whose rows cost definitions count as large, so that a join narrows them first. */
  @Override
  public long estimateRows(TableDescriptor table) {
    return LOADING.contains(table.id()) ? 10_000_000 : table.id().equals("pg_class") ? 100 : 10;
  }

  @Override
  public Reader open(ScanRequest request, Execution execution) {
    SystemTable table = requireNonNull(SystemTable.ALL.get(request.table().id()));
    List<DataType> types = Column.types(table.descriptor().columns());
    List<String> names = table.descriptor().columns().stream().map(Column::name).toList();
    List<Operator> operators = new ArrayList<>();
    if (!request.placement().isEmpty()) {
      operators.add(Operators.filter(Expressions.and(request.placement())));
    }
    operators.add(
        Operators.project(
            request.fragment().getScan().getColumnsList().stream()
                .map(column -> names.indexOf(column.getName()))
                .map(position -> Expressions.column(position, types.get(position)))
                .toList()));
    Iterator<List<Map<String, ?>>> loads =
        new SystemRows(SystemCatalog.current(), request, execution).of(request.table().id());
    BatchSource rows =
        Pipeline.check(types, operators, ExpressionCompiler.STANDARD)
            .open(
                new Concatenation(
                    () ->
                        loads.hasNext()
                            ? BatchSource.ofRows(
                                types, loads.next().stream().map(table::row).toList())
                            : null),
                execution.budget(),
                execution.cancellation());
    return new Reader() {
      @Override
      public @Nullable Batch next() {
        return rows.next();
      }

      @Override
      public void close() {
        rows.close();
      }
    };
  }
}
