package io.rollcall.node.internal.jvm;

import io.rollcall.internal.executor.expression.ExpressionCompiler;
import io.rollcall.internal.executor.memory.Workspace;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.internal.protocol.TableSpec;
import io.rollcall.node.internal.table.NodeTable;
import io.rollcall.node.internal.table.ObjectTable;
import io.rollcall.node.internal.table.ScanContext;
import io.rollcall.node.internal.table.TableLayout;
import io.rollcall.node.internal.table.TableScan;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A table whose scans may wait for their rows without a worker, and hold memory until they close.
 */
final class ReadingTable implements NodeTable {
  private final Reader reader;
  private final Map<ScanContext, Iterable<?>> open = new ConcurrentHashMap<>();
  private final ObjectTable rows;

  interface Reader {
    /** Returns at once: the work belongs in the iterator. */
    Iterable<?> begin(Scan scan);
  }

  /** One read of the table. */
  static final class Scan {
    final Set<String> columns;
    final ScanContext context;
    private final Queue<Runnable> held = new ConcurrentLinkedQueue<>();
    private CompletableFuture<?> ready = CompletableFuture.completedFuture(true);

    private Scan(Set<String> columns, ScanContext context) {
      this.columns = columns;
      this.context = context;
    }

    void await(CompletableFuture<?> rows) {
      ready = rows;
    }

    /** The action must not block. */
    void onClose(Runnable release) {
      held.add(release);
    }

    /** For a second copy of the statement's conditions, within its budget. */
    ExpressionCompiler compiler() {
      Workspace workspace = new Workspace(context.budget(), context.cancellation()::check);
      onClose(workspace::close);
      return ExpressionCompiler.STANDARD.within(workspace);
    }

    MemoryBudget.Reservation reserve(String purpose) {
      MemoryBudget.Reservation memory = context.budget().reserve(purpose);
      onClose(memory::close);
      return memory;
    }

    private void release() {
      held.forEach(Runnable::run);
    }
  }

  ReadingTable(TableLayout layout, Reader reader) {
    this.reader = reader;
    rows = ObjectTable.reading(layout, (columns, context) -> open.get(context));
  }

  /**
   * For a reader that does its work at once, which is then put off until the first rows are due.
   */
  static ReadingTable lazily(TableLayout layout, Reader reader) {
    return new ReadingTable(
        layout, scan -> FlatMapped.<Scan, Object>of(List.of(scan), reader::begin));
  }

  @Override
  public TableSpec spec() {
    return rows.spec();
  }

  @Override
  public long estimatedRows() {
    return rows.estimatedRows();
  }

  @Override
  public TableScan scan(int[] columns, ScanContext context) {
    TableScan batches = rows.scan(columns, context);
    Scan scan =
        new Scan(
            IntStream.of(columns)
                .mapToObj(position -> spec().columns().get(position).name())
                .collect(Collectors.toSet()),
            context);
    try {
      open.put(context, reader.begin(scan));
    } catch (RuntimeException | Error e) {
      scan.release();
      throw e;
    }
    return new TableScan() {
      @Override
      public CompletableFuture<?> readable() {
        return scan.ready;
      }

      @Override
      public @Nullable Batch next() {
        return batches.next();
      }

      @Override
      public void close() {
        open.remove(context);
        batches.close();
        scan.release();
      }
    };
  }
}
