package io.rollcall.internal.executor.operator;

import io.rollcall.internal.executor.memory.Footprint;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.MemoryBudget;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads an input once, as far as anyone asks, and replays it for any number of readers. */
public final class Spool implements AutoCloseable {
  private static final int BATCH_OVERHEAD = 256;

  private final BatchSource input;
  private final MemoryBudget.Reservation memory;
  private final List<Batch> batches = new ArrayList<>();
  private long bytes;
  private boolean exhausted;

  public Spool(BatchSource input, MemoryBudget budget) {
    this.input = input;
    memory = budget.reserve("A table that is read more than once");
  }

  public BatchSource reader() {
    return new BatchSource() {
      private int position;

      @Override
      public @Nullable Batch next() {
        return position < batches.size() || fetch() ? batches.get(position++) : null;
      }
    };
  }

  /** Reads to the end, and tells whether there was no row. */
  public boolean drainsEmpty() {
    while (!exhausted) {
      fetch();
    }
    return batches.isEmpty();
  }

  private boolean fetch() {
    Batch batch = exhausted ? null : input.next();
    if (batch == null) {
      exhausted = true;
      input.close();
      return false;
    }
    memory.resize(bytes + Footprint.toCopy(batch));
    Batch copy = batch.copy();
    bytes += copy.bytes() + BATCH_OVERHEAD;
    memory.resize(bytes);
    return batches.add(copy);
  }

  @Override
  public void close() {
    input.close();
    memory.close();
  }
}
