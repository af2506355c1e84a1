package io.rollcall.internal.engines.jdbc;

import io.rollcall.internal.catalog.Engine;
import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.ScanRequest;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.TableProvider;
import io.rollcall.internal.catalog.time.Scheduler;
import io.rollcall.internal.executor.Pipeline;
import io.rollcall.internal.executor.expression.ExpressionCompiler;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.wire.Fragment;
import io.rollcall.internal.protocol.wire.Operator;
import io.rollcall.internal.protocol.wire.Scan;
import java.io.Reader;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the tables of the configured databases. Making one touches none of them. */
public final class JdbcEngine implements Engine, AutoCloseable {
  static final String NAME = "jdbc";
  private static final long UNKNOWN_SIZE = 10_000;

  private final Map<String, SourceCatalog> catalogs = new LinkedHashMap<>();

  public JdbcEngine(List<SourceConfig> sources, Scheduler scheduler) {
    sources.forEach(
        config -> catalogs.put(config.name(), new SourceCatalog(new Source(config, scheduler))));
  }

  /** One for each source. */
  public List<TableProvider> providers() {
    return List.copyOf(catalogs.values());
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public Task task() {
    return Task.SOURCE;
  }

  @Override
  public long estimateRows(TableDescriptor table) {
    long rows = SourceTable.from(table).rows();
    return rows > 0 ? rows : UNKNOWN_SIZE;
  }

  @Override
  public boolean takes(TableDescriptor table, Fragment fragment) {
    return write(table, fragment, fragment.getOperatorsCount()) != null;
  }

  @Override
  public Optional<String> explain(TableDescriptor table, Fragment fragment) {
    return Optional.ofNullable(write(table, fragment, fragment.getOperatorsCount()))
        .map(query -> table.name().catalog() + ": " + query.sql().text());
  }

  /**
   * A parameter may turn out to hold what the source cannot, such as NaN. The operators from that
   * one on then run here.
   */
  @Override
  public Reader open(ScanRequest request, Execution execution) {
    TableDescriptor table = request.table();
    warnOfUntyped(table, request.fragment().getScan(), execution);
    List<Operator> operators = request.fragment().getOperatorsList();
    int pushed = operators.size();
    Query query = write(table, request.fragment(), pushed);
    while (query == null) {
      query = write(table, request.fragment(), --pushed);
    }
    BatchSource rows =
        Pipeline.check(
                query.cells().stream().map(Query.Cell::type).toList(),
                operators.subList(pushed, operators.size()),
                ExpressionCompiler.STANDARD)
            .open(
                new SourceRead(catalogOf(table), table.name(), query, execution),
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

  private void warnOfUntyped(TableDescriptor table, Scan scan, Execution execution) {
    for (SourceColumn column : SourceTable.from(table).columns()) {
      if (catalogOf(table).dialect().isUntyped(column)
          && scan.getColumnsList().stream()
              .anyMatch(read -> read.getName().equals(column.name()))) {
        execution.warn(
            "Column "
                + column.name()
                + " of "
                + table.name()
                + " has no type in its database, and is read as text; cast it to treat it as a number.");
      }
    }
  }

  /** The scan and its first operators as SQL, or null. The scan alone always has a query. */
  private @Nullable Query write(TableDescriptor table, Fragment fragment, int operators) {
    QueryWriter writer =
        new QueryWriter(catalogOf(table).dialect(), SourceTable.from(table), fragment.getScan());
    try {
      return writer.write(fragment.getOperatorsList().subList(0, operators));
    } catch (NotExact e) {
      return null;
    }
  }

  private SourceCatalog catalogOf(TableDescriptor table) {
    SourceCatalog catalog = catalogs.get(table.name().catalog());
    if (catalog == null) {
      throw ErrorCode.UNSUPPORTED.error("Table %s is in no configured database.", table.name());
    }
    return catalog;
  }

  @Override
  public void close() {
    catalogs.values().forEach(catalog -> catalog.source().close());
  }
}
