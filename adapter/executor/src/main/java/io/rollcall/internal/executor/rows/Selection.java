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
    if (!column.mayHaveNulls()) {
      return batch;
    }
    int[] kept = array(batch.count());
    return batch.select(kept, byMask(column.nulls(), false, batch.rows(), batch.count(), kept));
  }

  /** The rows where a vector of truth values is true. */
  public Batch whereTrue(Batch batch, Vector truth) {
    int[] kept = array(batch.count());
    return batch.select(kept, selectTrue(truth, batch, kept));
  }

  /** Writes the rows where a vector is true, and returns their number. */
  public static int selectTrue(Vector truth, Batch batch, int[] selected) {
    int count = ones(((LongVector) truth).values(), batch.rows(), batch.count(), selected);
    return truth.mayHaveNulls() ? byMask(truth.nulls(), false, selected, count, selected) : count;
  }

  private static int ones(long[] values, int[] rows, int count, int[] selected) {
    int kept = 0;
    boolean dense = Batch.isDense(rows, count);
    for (int i = 0; i < count; i++) {
      int row = dense ? i : rows[i];
      selected[kept] = row;
      kept += (int) values[row] & 1;
    }
    return kept;
  }

  /** Writes the rows where the mask is as wanted, and returns their number. */
  public static int byMask(boolean[] mask, boolean wanted, int[] rows, int count, int[] selected) {
    int flip = wanted ? 0 : 1;
    int kept = 0;
    boolean dense = Batch.isDense(rows, count);
    for (int i = 0; i < count; i++) {
      int row = dense ? i : rows[i];
      selected[kept] = row;
      kept += (mask[row] ? 1 : 0) ^ flip;
    }
    return kept;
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

  /** Writes that many rows in a run. */
  public static void fillFrom(int first, int count, int[] rows) {
    for (int i = 0; i < count; i++) {
      rows[i] = first + i;
    }
  }

  public static boolean isTrue(Vector truth, int row) {
    return !truth.isNull(row) && ((LongVector) truth).values()[row] != 0;
  }
}
