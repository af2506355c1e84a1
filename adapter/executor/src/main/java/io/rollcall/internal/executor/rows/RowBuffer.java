package io.rollcall.internal.executor.rows;

import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.Vector;
import java.util.Arrays;
import java.util.List;

/** Any number of rows, copied into vectors that grow. */
public final class RowBuffer {
  private final Vector[] columns;
  private int size;

  public RowBuffer(List<DataType> types) {
    columns = vectors(types);
  }

  /** An empty vector of each type. */
  public static Vector[] vectors(List<DataType> types) {
    Vector[] vectors = new Vector[types.size()];
    Arrays.setAll(vectors, c -> Vector.of(types.get(c), 0));
    return vectors;
  }

  /** Fills a vector with the chosen rows of another, and with NULL for a negative choice. */
  public static void gather(Vector source, int[] chosen, int from, int count, Vector target) {
    target.reset(count);
    target.gather(0, source, chosen, from, count);
  }

  public int size() {
    return size;
  }

  public Vector[] columns() {
    return columns;
  }

  public void append(Batch batch) {
    for (int c = 0; c < columns.length; c++) {
      columns[c].ensureCapacity(size + batch.count());
      columns[c].gather(size, batch.column(c), batch.rows(), 0, batch.count());
    }
    size += batch.count();
  }

  /** Keeps only the chosen rows, in that order. */
  public void retain(int[] chosen, int count) {
    for (int c = 0; c < columns.length; c++) {
      Vector kept = Vector.of(columns[c].type(), count);
      gather(columns[c], chosen, 0, count, kept);
      columns[c] = kept;
    }
    size = count;
  }

  /** What to reserve: twice the present size, because the next append may double every array. */
  public long bytes() {
    return 2 * (Batch.of(columns, 0).bytes() + (long) Integer.BYTES * size);
  }
}
