package io.rollcall.internal.gateway.connections;

import io.rollcall.internal.protocol.Batch;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Puts the rows of one frame into a protocol's form.
 *
 * @param <T> that form
 */
public interface FrameEncoder<T> {
  /** The heap that a value takes on its way to the socket, without its text. */
  int bytesPerCell();

  /** The same for a character of text, or a byte of a binary value. */
  int bytesPerCharacter();

  /** The batch is valid only during the call. */
  void add(Batch batch);

  T finish();

  /** For the server's own readers: each row as its boxed values. */
  static FrameEncoder<List<List<@Nullable Object>>> boxed() {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    return new FrameEncoder<>() {
      @Override
      public int bytesPerCell() {
        return 64;
      }

      @Override
      public int bytesPerCharacter() {
        return 2;
      }

      @Override
      public void add(Batch batch) {
        for (int i = 0; i < batch.count(); i++) {
          rows.add(batch.values(i));
        }
      }

      @Override
      public List<List<@Nullable Object>> finish() {
        return rows;
      }
    };
  }
}
