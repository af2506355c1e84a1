package io.rollcall.internal.catalog;

import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.Cancellation;
import java.util.List;

/** One write in progress, which one thread at a time feeds. */
public interface TableWriter extends AutoCloseable {
  /** Takes rows with all the table's columns, in order. The batch is valid only during the call. */
  void write(Batch batch);

  /** Writes the rows to their end, closes them, and counts them. */
  default long writeAll(BatchSource rows, Cancellation cancellation) {
    long count = 0;
    try (rows) {
      for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
        cancellation.check();
        write(batch);
        count += batch.count();
      }
    }
    return count;
  }

  /** Makes all the rows as durable as the engine can, and gives the new parts that hold them. */
  List<Part> finish();

  /** Always called last, also after a failure. When it returns, nothing is being written. */
  @Override
  void close();
}
