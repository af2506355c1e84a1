package io.rollcall.internal.executor.operator;

import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BatchSource;
import org.jspecify.annotations.Nullable;

/** Skips some rows and gives some. It closes its input once satisfied, which stops the nodes. */
public final class LimitOperator implements BatchSource {
  private final BatchSource input;
  private long toSkip;
  private long toGive;

  public LimitOperator(BatchSource input, long offset, long count) {
    this.input = input;
    toSkip = offset;
    toGive = count;
  }

  @Override
  public @Nullable Batch next() {
    while (toGive > 0) {
      Batch batch = input.next();
      if (batch == null) {
        return null;
      }
      int skipped = (int) Math.min(toSkip, batch.count());
      int given = (int) Math.min(toGive, batch.count() - skipped);
      toSkip -= skipped;
      toGive -= given;
      if (given > 0) {
        return batch.slice(skipped, skipped + given);
      }
    }
    input.close();
    return null;
  }

  @Override
  public void close() {
    input.close();
  }
}
