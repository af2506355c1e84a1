package io.rollcall.internal.executor.rows;

import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.LongVector;
import io.rollcall.internal.protocol.Vector;
import java.util.function.IntPredicate;

/** A reusable array of row numbers. Each use ends the one before, which it may narrow in place. */
public final class Selection {
  private int[] rows = new int[0];

  /** An array of at least that length, with any content. */
  public int[] array(int length) {
    if (rows.length < length) {
      rows = new int[Math.max(length, rows.length * 2)];
    }
    return rows;
  }

  /** The bytes by which {@link #array} would grow. */
  public long growth(int length) {
    return rows.length < length
        ? (long) Integer.BYTES * Math.max(length - rows.length, rows.length)
        : 0;
  }

  public Batch withoutNulls(Batch batch, Vector column) {
    return column.mayHaveNulls() ? where(batch, row -> !column.isNull(row)) : batch;
  }

  public Batch where(Batch batch, IntPredicate keep) {
    int[] from = batch.rows();
    int[] kept = array(batch.count());
    int count = 0;
    for (int i = 0; i < batch.count(); i++) {
      if (keep.test(from[i])) {
        kept[count++] = from[i];
      }
    }
    return batch.select(kept, count);
  }

  public static boolean isTrue(Vector truth, int row) {
    return !truth.isNull(row) && ((LongVector) truth).values()[row] != 0;
  }
}
