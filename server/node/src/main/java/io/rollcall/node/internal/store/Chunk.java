package io.rollcall.node.internal.store;

import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BatchCodec;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.wire.ChunkPut;
import java.util.List;
import java.util.stream.IntStream;

/** An immutable part of a memory table. The owner is the identity of the catalog that lists it. */
record Chunk(String name, String owner, String tableId, List<Column> columns, List<Batch> batches) {
  static Chunk of(ChunkPut put) {
    List<Column> columns = put.getColumnsList().stream().map(Column::fromWire).toList();
    List<DataType> types = Column.types(columns);
    List<Batch> batches =
        put.getBatchesList().stream()
            .map(batch -> BatchCodec.decode(batch, types))
            .filter(batch -> batch.count() > 0)
            .toList();
    for (Batch batch : batches) {
      IntStream.range(0, batch.width()).forEach(c -> batch.column(c).freeze(batch.count()));
    }
    return new Chunk(put.getName(), put.getOwner(), put.getTableId(), columns, batches);
  }

  long rows() {
    return batches.stream().mapToLong(Batch::count).sum();
  }

  long bytes() {
    return batches.stream().mapToLong(Batch::bytes).sum();
  }
}
