package io.rollcall.node.internal.store;

import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.MemoryChunks;
import io.rollcall.internal.protocol.TableSpec;
import io.rollcall.internal.protocol.wire.ChunkRequest;
import io.rollcall.internal.protocol.wire.Scan;
import io.rollcall.node.internal.table.NodeTable;
import io.rollcall.node.internal.table.ScanContext;
import io.rollcall.node.internal.table.TableScan;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A node's chunks. It is offered as a table that lists them, and a scan of that table which carries
 * a request reads, stores or drops chunks instead. Thread-safe.
 */
public final class ChunkStore implements NodeTable {
  private final long space;
  private final String remedy;
  private final Map<String, Chunk> chunks = new ConcurrentHashMap<>();
  private long used;

  /** The remedy ends the sentence that refuses a chunk. */
  public ChunkStore(long space, String remedy) {
    this.space = space;
    this.remedy = remedy;
  }

  @Override
  public TableSpec spec() {
    return MemoryChunks.TABLE;
  }

  @Override
  public long estimatedRows() {
    return chunks.size();
  }

  @Override
  public NodeTable forScan(Scan scan) {
    return scan.hasChunks() ? new Request(this, scan) : this;
  }

  @Override
  public TableScan scan(int[] columns, ScanContext context) {
    List<List<Object>> rows = new ArrayList<>();
    for (Chunk chunk : chunks.values()) {
      List<Object> row =
          List.of(chunk.name(), chunk.owner(), chunk.tableId(), chunk.rows(), chunk.bytes(), space);
      rows.add(Arrays.stream(columns).mapToObj(row::get).toList());
    }
    List<DataType> types =
        Arrays.stream(columns).mapToObj(c -> spec().columns().get(c).type()).toList();
    return BatchSource.ofRows(types, rows)::next;
  }

  private Chunk get(String name) {
    Chunk chunk = chunks.get(name);
    if (chunk == null) {
      throw ErrorCode.NODE_FAILURE.error(
          "It has lost its part of the table, as a node does when it restarts; replace or drop the table.");
    }
    return chunk;
  }

  private synchronized void put(Chunk chunk) {
    if (used + chunk.bytes() > space) {
      throw ErrorCode.NO_SPACE.error(
          "Its space for memory tables, %,d bytes, is full; %s.", space, remedy);
    }
    if (chunks.putIfAbsent(chunk.name(), chunk) == null) {
      used += chunk.bytes();
    }
  }

  private synchronized void drop(ChunkRequest request) {
    List<String> names = new ArrayList<>(request.getDropList());
    if (!request.getDropWrite().isEmpty()) {
      chunks.keySet().stream()
          .filter(name -> MemoryChunks.writeOf(name).equals(request.getDropWrite()))
          .forEach(names::add);
    }
    for (String name : names) {
      Chunk dropped = chunks.remove(name);
      used -= dropped == null ? 0 : dropped.bytes();
    }
  }

  /** Its columns are those that the scan asks for, which each chunk is checked to have. */
  private record Request(ChunkStore store, Scan scan) implements NodeTable {
    @Override
    public TableSpec spec() {
      return new TableSpec(
          "", "", "", scan.getColumnsList().stream().map(Column::fromWire).toList());
    }

    @Override
    public long estimatedRows() {
      return -1;
    }

    @Override
    public TableScan scan(int[] columns, ScanContext context) {
      ChunkRequest request = scan.getChunks();
      store.drop(request);
      if (request.hasPut()) {
        store.put(Chunk.of(request.getPut()));
      }
      return new ChunkScan(
          request.getReadList().stream().map(store::get).toList(), spec().columns(), context);
    }

    /** Workers compare tables often, and a scan may carry megabytes. */
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Request that && store.equals(that.store);
    }

    @Override
    public int hashCode() {
      return store.hashCode();
    }
  }
}
