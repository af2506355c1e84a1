package io.rollcall.internal.executor.operator;

import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BatchSource;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The batches of one input after another. Each is opened when its turn comes. */
public final class Concatenation implements BatchSource {
  private final Supplier<@Nullable BatchSource> inputs;
  private @Nullable BatchSource current;
  private boolean ended;

  /** The supplier gives null when there are no more. */
  public Concatenation(Supplier<@Nullable BatchSource> inputs) {
    this.inputs = inputs;
  }

  @Override
  public @Nullable Batch next() {
    while (!ended) {
      if (current != null) {
        Batch batch = current.next();
        if (batch != null) {
          return batch;
        }
        current.close();
      }
      current = inputs.get();
      ended = current == null;
    }
    return null;
  }

  @Override
  public void close() {
    ended = true;
    if (current != null) {
      current.close();
    }
  }
}
