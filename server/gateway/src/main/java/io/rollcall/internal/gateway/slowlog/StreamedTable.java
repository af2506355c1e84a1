package io.rollcall.internal.gateway.slowlog;

import io.rollcall.internal.protocol.Batch;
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
    Rows<?> rows = opener.apply(context);
    Iterable<?> each =
        () -> Stream.<Object>generate(rows::next).takeWhile(Objects::nonNull).iterator();
    TableScan batches = ObjectTable.scanOnce(layout.fields(), each, columns, context);
    return new TableScan() {
      @Override
      public @Nullable Batch next() {
        return batches.next();
      }

      @Override
      public void close() {
        batches.close();
        rows.close();
      }
    };
  }
}
