package io.rollcall.node.internal.store;

import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Vector;
import io.rollcall.node.internal.table.ScanContext;
import io.rollcall.node.internal.table.TableScan;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads chunks in place: a batch shares their vectors. */
final class ChunkScan implements TableScan {
  private final Iterator<Chunk> chunks;
  private final List<Column> wanted;
  private final ScanContext context;
  private Iterator<Batch> batches = Collections.emptyIterator();
  private int[] positions = new int[0];

  ChunkScan(List<Chunk> chunks, List<Column> wanted, ScanContext context) {
    this.chunks = chunks.iterator();
    this.wanted = wanted;
    this.context = context;
  }

  @Override
  public @Nullable Batch next() {
    while (!batches.hasNext()) {
      if (!chunks.hasNext()) {
        return null;
      }
      Chunk chunk = chunks.next();
      positions = wanted.stream().mapToInt(column -> positionIn(chunk, column)).toArray();
      batches = chunk.batches().iterator();
    }
    context.advance();
    Batch batch = batches.next();
    Vector[] columns = new Vector[positions.length];
    Arrays.setAll(columns, c -> batch.column(positions[c]));
    return batch.withColumns(columns);
  }

  private static int positionIn(Chunk chunk, Column column) {
    int position = chunk.columns().indexOf(new Column(column.name(), column.type()));
    if (position < 0) {
      throw ErrorCode.NODE_FAILURE.error(
          "A chunk has no column %s of type %s.", column.name(), column.type());
    }
    return position;
  }
}
