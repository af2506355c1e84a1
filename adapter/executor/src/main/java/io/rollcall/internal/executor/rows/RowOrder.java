package io.rollcall.internal.executor.rows;

import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.Bounds;
import io.rollcall.internal.protocol.Cancellation;
import io.rollcall.internal.protocol.LongVector;
import io.rollcall.internal.protocol.TextVector;
import io.rollcall.internal.protocol.Vector;
import io.rollcall.internal.protocol.wire.SortKey;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The order of rows by some of their columns. */
public final class RowOrder {
  private static final int CANCELLABLE_RUN = 1 << 14;

  /** The most rows that are sorted by rank at once, which cannot be cancelled. */
  private static final int RANKED_RUN = 1 << 20;

  private static final int MIN_RANKED_RUN = 32;

  private final Contenders contenders;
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
    contenders = new Contenders(columns.length > 0 && descending[0]);
  }

  /** Equality as grouping means it: NULL is the same as NULL. */
  public static boolean same(Vector left, int leftRow, Vector right, int rightRow) {
    boolean leftNull = left.isNull(leftRow);
    if (leftNull != right.isNull(rightRow)) {
      return false;
    }
    if (leftNull) {
      return true;
    }
    if (left instanceof LongVector longs) {
      return longs.values()[leftRow] == ((LongVector) right).values()[rightRow];
    }
    return (left instanceof TextVector text && text.type().isText())
        ? text.text(leftRow).equals(((TextVector) right).text(rightRow))
        : left.compare(leftRow, right, rightRow) == 0;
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

  /**
   * The rows of a batch that may be among the first so many of all rows.
   *
   * @param best the first rows so far, in order and at least as many; or null
   */
  public Batch contenders(Batch batch, int limit, Vector @Nullable [] best, int[] selected) {
    Batch rows = batch;
    Vector key = columns.length == 0 ? null : batch.column(columns[0]);
    if (key != null && key.isRanked() && !key.mayHaveNulls()) {
      if (best != null && best[columns[0]].isRanked() && !best[columns[0]].isNull(limit - 1)) {
        rows = contenders.notAfter(best[columns[0]].rank(limit - 1), key, rows, selected);
      }
      if (rows.count() / 2 > limit) {
        rows = contenders.first(limit, key, rows, selected);
      }
    }
    if (best == null) {
      return rows;
    }
    int count = 0;
    for (int i = 0; i < rows.count(); i++) {
      if (compare(batch.columns(), rows.rows()[i], best, limit - 1) < 0) {
        selected[count++] = rows.rows()[i];
      }
    }
    return batch.select(selected, count);
  }

  /** The buffer's row numbers in order; equal rows keep theirs. The JDK sorts only boxed ones. */
  public int[] sort(RowBuffer buffer, Cancellation cancellation) {
    int[] rows = IntStream.range(0, buffer.size()).toArray();
    Vector[] data = buffer.columns();
    boolean ranked = columns.length > 0 && data[columns[0]].isRanked();
    mergeSort(data, rows.clone(), rows, 0, rows.length, ranked, cancellation);
    return rows;
  }

  /**
   * Sorts the rows numbered from one to the other, as longs that hold the upper bits of the first
   * key's rank and then the row. Only rows that tie in those bits are compared in full.
   */
  private void sortByRank(
      Vector[] data, int[] spare, int[] target, int from, int to, Cancellation cancellation) {
    cancellation.check();
    Vector key = data[columns[0]];
    int count = to - from;
    Bounds bounds = key.bounds(Arrays.copyOfRange(target, from, to), count);
    int rowBits = Integer.SIZE - Integer.numberOfLeadingZeros(count);
    long range = bounds.max() - bounds.min();
    int dropped = Math.max(0, rowBits + 1 - Long.numberOfLeadingZeros(range));
    long[] packed = new long[count];
    for (int i = 0; i < count; i++) {
      long place;
      if (key.isNull(from + i)) {
        place = nullsFirst[0] ? 0 : range;
      } else {
        long rank = key.rank(from + i);
        place = descending[0] ? bounds.max() - rank : rank - bounds.min();
      }
      packed[i] = place >>> dropped << rowBits | i;
    }
    Arrays.sort(packed);
    for (int i = 0; i < count; i++) {
      target[from + i] = from + (int) (packed[i] & ((1L << rowBits) - 1));
    }
    if (dropped == 0 && columns.length == 1 && !key.mayHaveNulls()) {
      return;
    }
    System.arraycopy(target, from, spare, from, count);
    int start = 0;
    for (int i = 1; i <= count; i++) {
      if (i == count || packed[i] >>> rowBits != packed[start] >>> rowBits) {
        mergeSort(data, spare, target, from + start, from + i, false, cancellation);
        start = i;
      }
    }
  }

  /** Both arrays start with the same rows. With {@code ranked}, those are in their first order. */
  private void mergeSort(
      Vector[] data,
      int[] source,
      int[] target,
      int from,
      int to,
      boolean ranked,
      Cancellation cancellation) {
    if (to - from < 2) {
      return;
    }
    if (ranked && to - from >= MIN_RANKED_RUN && to - from <= RANKED_RUN) {
      sortByRank(data, source, target, from, to, cancellation);
      return;
    }
    int middle = (from + to) >>> 1;
    mergeSort(data, target, source, from, middle, ranked, cancellation);
    mergeSort(data, target, source, middle, to, ranked, cancellation);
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
