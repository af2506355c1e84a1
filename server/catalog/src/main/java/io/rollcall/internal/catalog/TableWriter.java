package io.rollcall.internal.catalog;

import io.rollcall.internal.protocol.Batch;
import java.util.List;

/** One write in progress, which one thread at a time feeds. */
public interface TableWriter extends AutoCloseable {
  /** Takes rows with all the table's columns, in order. The batch is valid only during the call. */
  void write(Batch batch);

  /** Makes all the rows as durable as the engine can, and gives the new parts that hold them. */
  List<Part> finish();

  /** Always called last, also after a failure. When it returns, nothing is being written. */
  @Override
  void close();
}
