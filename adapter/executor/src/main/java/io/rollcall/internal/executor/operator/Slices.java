package io.rollcall.internal.executor.operator;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.executor.memory.Footprint;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BatchSource;
import org.jspecify.annotations.Nullable;

/** Hands out an input's rows in pieces of a size that the taker chooses. */
final class Slices {
  private final BatchSource input;
  private @Nullable Batch batch;
  private int position;

  Slices(BatchSource input) {
    this.input = input;
  }

  /** The rows that a vector needs room for, to take the rest of a batch at once. 0 at the end. */
  int span() {
    if (batch == null || position == batch.count()) {
      batch = input.next();
      position = 0;
    }
    return batch == null ? 0 : position == 0 ? batch.span() : batch.count() - position;
  }

  /** What {@link #peek} allocates. */
  long bytesToPeek(int span) {
    return isWhole(span) ? 0 : Footprint.ofVectors(requireNonNull(batch).width(), span);
  }

  /**
   * The next rows, within that span. Those of a part of a batch are copied, so as to start at 0.
   */
  Batch peek(int span) {
    Batch all = requireNonNull(batch);
    return isWhole(span) ? all : all.slice(position, Math.min(all.count(), position + span)).copy();
  }

  void skip(Batch peeked) {
    position += peeked.count();
  }

  private boolean isWhole(int span) {
    return position == 0 && span >= requireNonNull(batch).span();
  }
}
