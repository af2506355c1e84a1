package io.rollcall.internal.engines.memory;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.catalog.Cluster;
import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.Member;
import io.rollcall.internal.catalog.Part;
import io.rollcall.internal.catalog.Storage;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.TableWriter;
import io.rollcall.internal.engines.stored.BucketFunction;
import io.rollcall.internal.executor.rows.RowBuffer;
import io.rollcall.internal.executor.rows.RowOrder;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BatchCodec;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.internal.protocol.MemoryChunks;
import io.rollcall.internal.protocol.Vector;
import io.rollcall.internal.protocol.wire.ChunkPut;
import io.rollcall.internal.protocol.wire.ChunkRequest;
import io.rollcall.internal.protocol.wire.EncodedBatch;
import io.rollcall.internal.protocol.wire.SortKey;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Deals rows to their buckets or evenly to the nodes, and sends each full buffer as a chunk. */
final class ChunkWriter implements TableWriter {
  private static final int CHUNK_ROWS = 16 * Batch.MAX_ROWS;
  private static final long MESSAGE_BYTES = 6 << 20;
  private static final long MAX_ROW_BYTES = 9 << 20;
  private static final long BUFFERED_BYTES = 96 << 20;
  private static final int IN_FLIGHT = 3;

  private final Cluster cluster;
  private final TableDescriptor table;
  private final ChunkPut header;
  private final String writeId;
  private final Execution execution;
  private final MemoryBudget.Reservation memory;
  private final long bufferLimit;
  private final @Nullable BucketFunction buckets;
  private final RowOrder order;
  private final List<Lane> lanes = new ArrayList<>();
  private final Deque<Cluster.Deliveries> inFlight = new ArrayDeque<>();
  private final List<Part> parts = new ArrayList<>();
  private long dealt;

  /** The rows on their way to one bucket, or to one node of a table without buckets. */
  private static final class Lane {
    final Member node;
    final int bucket;
    RowBuffer rows;

    Lane(Member node, int bucket, RowBuffer rows) {
      this.node = node;
      this.bucket = bucket;
      this.rows = rows;
    }
  }

  ChunkWriter(
      Cluster cluster, String owner, TableDescriptor table, String writeId, Execution execution) {
    this.cluster = cluster;
    this.table = table;
    this.writeId = writeId;
    this.execution = execution;
    header =
        ChunkPut.newBuilder()
            .setOwner(owner)
            .setTableId(table.id())
            .addAllColumns(
                table.columns().stream()
                    .map(column -> new Column(column.name(), column.type()).toWire())
                    .toList())
            .build();
    memory = execution.budget().reserve("Writing a memory table");
    bufferLimit = Math.min(BUFFERED_BYTES, execution.budget().limit() / 4);
    Storage.Buckets layout = table.storage().buckets();
    buckets = layout == null ? null : BucketFunction.of(table);
    List<String> sortColumns = layout == null ? List.of() : layout.sortColumns();
    order =
        new RowOrder(
            sortColumns.stream()
                .map(name -> SortKey.newBuilder().setColumn(table.indexOf(name)).build())
                .toList());
    place(new Holders(cluster), layout == null ? 0 : layout.count());
  }

  /**
   * A bucket stays on its node. Otherwise the nodes with the fewest of the table's rows come first.
   */
  private void place(Holders holders, int bucketCount) {
    Map<String, Member> present = holders.of(table, table.storage().parts());
    Map<String, Long> held = new HashMap<>();
    Map<Integer, Member> homes = new HashMap<>();
    for (Part part : table.storage().parts()) {
      held.merge(part.holder(), part.rows(), Long::sum);
      homes.putIfAbsent(part.bucket(), requireNonNull(present.get(part.holder())));
    }
    List<Member> nodes = new ArrayList<>(holders.forNewChunks());
    for (int bucket = 0; bucket < bucketCount; bucket++) {
      lanes.add(
          new Lane(
              homes.getOrDefault(bucket, nodes.get(bucket % nodes.size())), bucket, emptyBuffer()));
    }
    if (bucketCount == 0) {
      nodes.sort(Comparator.comparingLong(node -> held.getOrDefault(node.id(), 0L)));
      nodes.forEach(node -> lanes.add(new Lane(node, 0, emptyBuffer())));
    }
  }

  @Override
  public void write(Batch batch) {
    if (buckets == null) {
      dealEvenly(batch);
    } else {
      dealByBucket(batch, buckets);
    }
    long buffered = 0;
    for (Lane lane : lanes) {
      if (lane.rows.size() > CHUNK_ROWS - Batch.MAX_ROWS) {
        flush(lane);
      }
      buffered += lane.rows.bytes();
    }
    while (buffered > bufferLimit) {
      Lane fullest =
          Collections.max(
              lanes,
              Comparator.comparingLong(lane -> lane.rows.size() == 0 ? 0 : lane.rows.bytes()));
      buffered = fullest.rows.size() == 0 ? 0 : buffered - fullest.rows.bytes();
      flush(fullest);
    }
    memory.resize(buffered);
  }

  /** In runs, which keep neighbours together; the odd rows go to the lanes whose turn it is. */
  private void dealEvenly(Batch batch) {
    int from = 0;
    for (int i = 0; i < lanes.size() && from < batch.count(); i++) {
      int share = batch.count() / lanes.size() + (i < batch.count() % lanes.size() ? 1 : 0);
      lanes.get((int) ((dealt + i) % lanes.size())).rows.append(batch.slice(from, from + share));
      from += share;
    }
    dealt += batch.count();
  }

  private void dealByBucket(Batch batch, BucketFunction function) {
    long[] byBucket = new long[batch.count()];
    Arrays.setAll(
        byBucket,
        i -> (long) function.bucketOf(batch, batch.rows()[i]) << Integer.SIZE | batch.rows()[i]);
    Arrays.sort(byBucket);
    int[] rows = new int[batch.count()];
    for (int i = 0; i < byBucket.length; ) {
      int bucket = (int) (byBucket[i] >>> Integer.SIZE);
      int count = 0;
      while (i < byBucket.length && byBucket[i] >>> Integer.SIZE == bucket) {
        rows[count++] = (int) byBucket[i++];
      }
      lanes.get(bucket).rows.append(batch.select(rows, count));
    }
  }

  @Override
  public List<Part> finish() {
    lanes.forEach(this::flush);
    while (!inFlight.isEmpty()) {
      Holders.await(inFlight.remove());
    }
    return parts;
  }

  @Override
  public void close() {
    inFlight.forEach(Cluster.Deliveries::close);
    memory.close();
  }

  private void flush(Lane lane) {
    RowBuffer rows = lane.rows;
    lane.rows = emptyBuffer();
    int[] sorted = order.sort(rows, execution.cancellation());
    Vector[] columns = RowBuffer.vectors(Column.types(table.columns()));
    List<EncodedBatch> chunk = new ArrayList<>();
    long bytes = 0;
    for (int from = 0; from < sorted.length; ) {
      int count = Math.min(Batch.MAX_ROWS, sorted.length - from);
      for (int c = 0; c < columns.length; c++) {
        RowBuffer.gather(rows.columns()[c], sorted, from, count, columns[c]);
      }
      count = BatchCodec.rowsWithin(Batch.of(columns, count), MESSAGE_BYTES);
      EncodedBatch batch = BatchCodec.encode(Batch.of(columns, count));
      if (batch.getSerializedSize() > MAX_ROW_BYTES) {
        throw ErrorCode.LIMIT_EXCEEDED.error(
            "A row of %,d bytes is too large for a memory table; the limit is 9 MB.",
            batch.getSerializedSize());
      }
      chunk.add(batch);
      bytes += batch.getSerializedSize();
      from += count;
      if (bytes > MESSAGE_BYTES || from == sorted.length) {
        send(lane, chunk, bytes);
        chunk.clear();
        bytes = 0;
      }
    }
  }

  private void send(Lane lane, List<EncodedBatch> batches, long bytes) {
    if (inFlight.size() == IN_FLIGHT) {
      Holders.await(inFlight.remove());
    }
    String name = MemoryChunks.name(writeId, parts.size());
    ChunkRequest.Builder request =
        ChunkRequest.newBuilder().setPut(header.toBuilder().setName(name).addAllBatches(batches));
    inFlight.add(
        cluster.scatterToAll(
            table.name(), List.of(Holders.assignment(lane.node, request)), execution));
    parts.add(
        new Part(
            name,
            lane.node.id(),
            List.of(),
            lane.bucket,
            batches.stream().mapToLong(EncodedBatch::getRows).sum(),
            bytes));
  }

  private RowBuffer emptyBuffer() {
    return new RowBuffer(Column.types(table.columns()));
  }
}
