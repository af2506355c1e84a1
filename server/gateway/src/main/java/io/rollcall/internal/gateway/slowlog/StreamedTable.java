package io.rollcall.internal.gateway.slowlog;

import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.protocol.TableSpec;
import io.rollcall.node.internal.table.NodeTable;
import io.rollcall.node.internal.table.ObjectTable;
import io.rollcall.node.internal.table.ScanContext;
import io.rollcall.node.internal.table.TableLayout;
import io.rollcall.node.internal.table.TableScan;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table whose rows are read afresh by each scan. */
final class StreamedTable implements NodeTable {
  private final TableLayout layout;
  private final TableSpec spec;
  private final Function<ScanContext, Rows<?>> opener;

  StreamedTable(TableLayout layout, Function<ScanContext, Rows<?>> opener) {
    this.layout = layout;
    this.opener = opener;
    spec = layout.spec();
  }

  @Override
  public TableSpec spec() {
    return spec;
  }

  @Override
  public long estimatedRows() {
    return -1;
  }

  @Override
  public TableScan scan(int[] columns, ScanContext context) {
    return new Scan(opener.apply(context), columns, context);
  }

  private final class Scan implements TableScan {
    private final Rows<?> rows;
    private final TableScan batches;
    private @Nullable RollcallException failure;

    Scan(Rows<?> rows, int[] columns, ScanContext context) {
      this.rows = rows;
      Iterable<Object> objects =
          () -> Stream.generate(this::nextRow).takeWhile(Objects::nonNull).iterator();
      batches = new ObjectTable(layout, () -> objects).scan(columns, context);
    }

    @Override
    public @Nullable Batch next() {
      Batch batch = batches.next();
      if (failure != null) {
        throw failure;
      }
      return batch;
    }

    @Override
    public void close() {
      batches.close();
      rows.close();
    }

    /** A failure goes round the object table, which would blame it on the host's iterator. */
    private @Nullable Object nextRow() {
      try {
        return rows.next();
      } catch (RollcallException e) {
        failure = e;
        return null;
      }
    }
  }
}
