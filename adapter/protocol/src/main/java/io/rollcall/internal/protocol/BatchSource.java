package io.rollcall.internal.protocol;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A stream of batches, which one thread at a time pulls, and finally closes. */
public interface BatchSource extends AutoCloseable {
  /**
   * The next batch, never an empty one, or null at the end. It is valid until the next call,
   * because sources reuse their vectors.
   *
   * @throws RollcallException if the stream fails
   */
  @Nullable Batch next();

  /** Stops the work and frees its memory. May be called early, and more than once. */
  @Override
  default void close() {}

  /** The same batches, with one more thing to do on closing. */
  default BatchSource closing(Runnable action) {
    BatchSource source = this;
    return new BatchSource() {
      @Override
      public @Nullable Batch next() {
        return source.next();
      }

      @Override
      public void close() {
        try {
          source.close();
        } finally {
          action.run();
        }
      }
    };
  }

  static BatchSource of(List<Batch> batches) {
    Iterator<Batch> remaining = batches.stream().filter(batch -> batch.count() > 0).iterator();
    return () -> remaining.hasNext() ? remaining.next() : null;
  }

  /** Batches of boxed rows, for small tables. Values are as {@link Vector#set} takes them. */
  static BatchSource ofRows(
      List<DataType> types, List<? extends List<? extends @Nullable Object>> rows) {
    List<Batch> batches = new ArrayList<>();
    for (int start = 0; start < rows.size(); start += Batch.MAX_ROWS) {
      int count = Math.min(Batch.MAX_ROWS, rows.size() - start);
      Vector[] columns = new Vector[types.size()];
      for (int c = 0; c < columns.length; c++) {
        columns[c] = Vector.of(types.get(c), count);
        for (int row = 0; row < count; row++) {
          columns[c].set(row, rows.get(start + row).get(c));
        }
      }
      batches.add(Batch.of(columns, count));
    }
    return of(batches);
  }
}
