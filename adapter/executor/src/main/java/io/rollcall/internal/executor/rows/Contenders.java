package io.rollcall.internal.executor.rows;

import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.Vector;

/** Picks the rows of a batch that may be among the first few, by their first key alone. */
final class Contenders {
  private final boolean descending;
  private final Ranks ranks = new Ranks();
  private long[] shuffled = new long[0];

  Contenders(boolean descending) {
    this.descending = descending;
  }

  /** The rows whose key, which is ranked and never NULL, does not come after that rank. */
  Batch notAfter(long rank, Vector key, Batch batch, int[] selected) {
    RankRange range = descending ? RankRange.atLeast(rank) : RankRange.atMost(rank);
    return batch.select(selected, range.select(key, batch, selected, ranks));
  }

  /** The first so many rows, and those that tie with the last. The batch has more than that. */
  Batch first(int wanted, Vector key, Batch batch, int[] selected) {
    int count = batch.count();
    int[] rows = batch.rows();
    long[] byRow = ranks.of(key, rows, count);
    if (shuffled.length < count) {
      shuffled = new long[count];
    }
    for (int i = 0; i < count; i++) {
      shuffled[i] = byRow[rows[i]];
    }
    long last = nthSmallest(shuffled, count, descending ? count - wanted : wanted - 1);
    return notAfter(last, key, batch, selected);
  }

  /** Quickselect. A batch is too small for the worst case to matter. */
  private static long nthSmallest(long[] values, int count, int n) {
    int from = 0;
    int to = count - 1;
    while (from < to) {
      long pivot = values[n];
      int left = from;
      int right = to;
      while (left <= right) {
        while (values[left] < pivot) {
          left++;
        }
        while (values[right] > pivot) {
          right--;
        }
        if (left <= right) {
          long moved = values[left];
          values[left++] = values[right];
          values[right--] = moved;
        }
      }
      if (right < n) {
        from = left;
      }
      if (n < left) {
        to = right;
      }
    }
    return values[n];
  }
}
