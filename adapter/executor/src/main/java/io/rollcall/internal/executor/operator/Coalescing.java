package io.rollcall.internal.executor.operator;

import io.rollcall.internal.executor.memory.Footprint;
import io.rollcall.internal.executor.memory.Workspace;
import io.rollcall.internal.executor.rows.RowBuffer;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Joins tiny batches, such as a selective filter leaves, since a message costs more than their
 * rows. It holds few bytes, and takes no further batch once the first has waited a moment.
 */
public final class Coalescing implements BatchSource {
  private static final int TINY_ROWS = 64;
  private static final long MOST_WAIT_NANOS = 100_000_000;

  private final BatchSource input;
  private final List<DataType> types;
  private @Nullable Batch waiting;
  private boolean ended;

  public Coalescing(BatchSource input, List<DataType> types) {
    this.input = input;
    this.types = types;
  }

  @Override
  public @Nullable Batch next() {
    Batch batch = waiting == null ? pull() : waiting;
    waiting = null;
    long room = Workspace.FREE_BYTES - bytesOf(batch);
    if (batch == null || room < 0) {
      return batch;
    }
    RowBuffer held = new RowBuffer(types);
    long start = System.nanoTime();
    while (batch != null && room >= 0 && held.size() + batch.count() <= Batch.MAX_ROWS) {
      held.append(batch);
      batch = System.nanoTime() - start < MOST_WAIT_NANOS ? pull() : null;
      room -= bytesOf(batch);
    }
    waiting = batch;
    return Batch.of(held.columns(), held.size());
  }

  private @Nullable Batch pull() {
    Batch batch = ended ? null : input.next();
    ended = batch == null;
    return batch;
  }

  private static long bytesOf(@Nullable Batch batch) {
    if (batch == null) {
      return 0;
    }
    return batch.count() > TINY_ROWS
        ? Integer.MAX_VALUE
        : Footprint.toEncode(batch) - Footprint.ofVectors(batch.width(), 0);
  }

  @Override
  public void close() {
    input.close();
  }
}
