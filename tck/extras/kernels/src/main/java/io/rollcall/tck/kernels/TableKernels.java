package io.rollcall.tck.kernels;

import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BatchCodec;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.internal.protocol.wire.EncodedBatch;
import io.rollcall.node.internal.table.ObjectTable;
import io.rollcall.node.internal.table.ScanContext;
import io.rollcall.node.internal.table.TableScan;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;

/** Rows on their way into and out of a node. */
public class TableKernels extends Kernels {
  private final int[] all = IntStream.range(0, shape.fields().size()).toArray();
  private final List<DataType> types = types(log, all);
  private final ObjectTable published = new ObjectTable(shape, () -> records);
  private final List<Batch> batches = new ArrayList<>();
  private final List<EncodedBatch> messages = new ArrayList<>();

  @Setup
  public void readChunks() {
    try (TableScan scan = log.scan(all, new ScanContext(new MemoryBudget(0, "")))) {
      for (Batch batch = scan.next(); batch != null; batch = scan.next()) {
        batches.add(batch);
        messages.add(BatchCodec.encode(batch));
      }
    }
  }

  @Benchmark
  public void appendToEventLog() {
    records.forEach(log::append);
  }

  @Benchmark
  public long readTwoNumbersOfRecords() {
    return run(published, columns(STATUS, LATENCY));
  }

  @Benchmark
  public long readEightColumnsOfRecords() {
    return run(published, all);
  }

  @Benchmark
  public long encodeEightColumns() {
    return batches.stream().mapToLong(batch -> BatchCodec.encode(batch).getSerializedSize()).sum();
  }

  @Benchmark
  public long decodeEightColumns() {
    return messages.stream().mapToLong(message -> BatchCodec.decode(message, types).bytes()).sum();
  }
}
