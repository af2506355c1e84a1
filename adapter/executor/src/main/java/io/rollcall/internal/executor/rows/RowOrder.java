package io.rollcall.internal.executor.rows;

import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.Cancellation;
import io.rollcall.internal.protocol.DoubleVector;
import io.rollcall.internal.protocol.LongVector;
import io.rollcall.internal.protocol.Vector;
import io.rollcall.internal.protocol.wire.SortKey;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The order of rows by some of their columns. */
public final class RowOrder {
  private static final int CANCELLABLE_RUN = 1 << 14;

  private final int[] columns;
  private final boolean[] descending;
  private final boolean[] nullsFirst;

  public RowOrder(List<SortKey> keys) {
    columns = keys.stream().mapToInt(SortKey::getColumn).toArray();
    descending = new boolean[columns.length];
    nullsFirst = new boolean[columns.length];
    for (int k = 0; k < columns.length; k++) {
      descending[k] = keys.get(k).getDescending();
      nullsFirst[k] = keys.get(k).getNullsFirst();
    }
  }

  /** Equality as grouping means it: NULL is the same as NULL. */
  public static boolean same(Vector left, int leftRow, Vector right, int rightRow) {
    boolean leftNull = left.isNull(leftRow);
    if (leftNull != right.isNull(rightRow)) {
      return false;
    }
    return leftNull || left.compare(leftRow, right, rightRow) == 0;
  }

  /** Compares two values as the key at that position does. */
  public int compareByKey(int key, Vector left, int leftRow, Vector right, int rightRow) {
    boolean leftNull = left.isNull(leftRow);
    boolean rightNull = right.isNull(rightRow);
    if (leftNull || rightNull) {
      return leftNull == rightNull ? 0 : leftNull == nullsFirst[key] ? -1 : 1;
    }
    int order = left.compare(leftRow, right, rightRow);
    return descending[key] ? -order : order;
  }

  public int compare(Vector[] left, int leftRow, Vector[] right, int rightRow) {
    for (int k = 0; k < columns.length; k++) {
      int order = compareByKey(k, left[columns[k]], leftRow, right[columns[k]], rightRow);
      if (order != 0) {
        return order;
      }
    }
    return 0;
  }

  /** Writes the rows of a batch that come strictly before a bound, and returns their number. */
  public int selectBefore(Batch batch, Vector[] bounds, int bound, int[] selected) {
    int[] rows = batch.rows();
    int candidates = batch.count();
    if (columns.length > 0
        && !batch.column(columns[0]).mayHaveNulls()
        && !bounds[columns[0]].isNull(bound)) {
      Vector first = batch.column(columns[0]);
      if (first instanceof LongVector longs) {
        long limit = ((LongVector) bounds[columns[0]]).values()[bound];
        candidates = notAfter(longs.values(), limit, batch, selected);
        rows = selected;
      } else if (first instanceof DoubleVector doubles) {
        double limit = ((DoubleVector) bounds[columns[0]]).values()[bound];
        candidates = notAfter(doubles.values(), limit, batch, selected);
        rows = selected;
      }
    }
    Vector[] vectors = new Vector[batch.width()];
    Arrays.setAll(vectors, batch::column);
    int count = 0;
    for (int i = 0; i < candidates; i++) {
      if (compare(vectors, rows[i], bounds, bound) < 0) {
        selected[count++] = rows[i];
      }
    }
    return count;
  }

  private int notAfter(long[] values, long limit, Batch batch, int[] selected) {
    int[] rows = batch.rows();
    boolean reversed = descending[0];
    int count = 0;
    for (int i = 0, n = batch.count(); i < n; i++) {
      long value = values[rows[i]];
      if (reversed ? value >= limit : value <= limit) {
        selected[count++] = rows[i];
      }
    }
    return count;
  }

  /** Lets NaN through on either side, for the full comparison to judge. */
  private int notAfter(double[] values, double limit, Batch batch, int[] selected) {
    int[] rows = batch.rows();
    boolean reversed = descending[0];
    int count = 0;
    for (int i = 0, n = batch.count(); i < n; i++) {
      double value = values[rows[i]];
      if (!(reversed ? value < limit : value > limit)) {
        selected[count++] = rows[i];
      }
    }
    return count;
  }

  /** The buffer's row numbers in order; equal rows keep theirs. The JDK sorts only boxed ones. */
  public int[] sort(RowBuffer buffer, Cancellation cancellation) {
    int[] rows = IntStream.range(0, buffer.size()).toArray();
    mergeSort(buffer.columns(), rows.clone(), rows, 0, rows.length, cancellation);
    return rows;
  }

  private void mergeSort(
      Vector[] data, int[] source, int[] target, int from, int to, Cancellation cancellation) {
    if (to - from < 2) {
      return;
    }
    int middle = (from + to) >>> 1;
    mergeSort(data, target, source, from, middle, cancellation);
    mergeSort(data, target, source, middle, to, cancellation);
    if (to - from >= CANCELLABLE_RUN) {
      cancellation.check();
    }
    if (compare(data, source[middle - 1], data, source[middle]) <= 0) {
      System.arraycopy(source, from, target, from, to - from);
      return;
    }
    int left = from;
    int right = middle;
    for (int i = from; i < to; i++) {
      boolean takeLeft =
          right == to || (left < middle && compare(data, source[left], data, source[right]) <= 0);
      target[i] = source[takeLeft ? left++ : right++];
    }
  }
}
