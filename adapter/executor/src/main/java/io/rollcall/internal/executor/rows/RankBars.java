package io.rollcall.internal.executor.rows;

import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.Vector;
import io.rollcall.internal.protocol.wire.SortKey;
import java.util.Arrays;
import java.util.List;

/**
 * For each partition, the best few ranks that its rows had in the first key of an order. The least
 * of them is a bar that a row must reach to be among the first. Rows without a rank always pass.
 */
public final class RankBars {
  /** For more places, keeping the ranks in order would cost more than it saves. */
  private static final int MOST_PLACES = 32;

  private final int column;
  private final int places;

  /** Turns ranks, by exclusive or, so that the better is the greater. */
  private final long turn;

  private final Ranks ranks = new Ranks();
  private final Selection present = new Selection();

  /** The turned ranks of each partition in turn, rising. */
  private long[] best = {};

  public RankBars(List<SortKey> order, long places) {
    this.places = order.isEmpty() || places > MOST_PLACES ? 0 : (int) places;
    column = order.isEmpty() ? 0 : order.get(0).getColumn();
    turn = !order.isEmpty() && order.get(0).getDescending() ? 0 : -1;
  }

  public long bytes() {
    return (long) Long.BYTES * best.length;
  }

  public long bytesPerPartition() {
    return (long) Long.BYTES * places;
  }

  /** Raises the bars by a batch, and returns its rows that reach them. */
  public Batch raise(Batch batch, int[] partitions, int partitionCount, int[] selected) {
    if (places == 0) {
      return batch;
    }
    int known = best.length;
    if (known < partitionCount * places) {
      best = Arrays.copyOf(best, Math.max(partitionCount * places, 2 * known));
      Arrays.fill(best, known, best.length, Long.MIN_VALUE);
    }
    Vector key = batch.column(column);
    if (!key.isRanked()) {
      return batch;
    }
    Batch ranked = present.withoutNulls(batch, key);
    long[] byRow = ranks.of(key, batch.rows(), batch.count());
    offer(byRow, ranked.rows(), ranked.count(), partitions);
    return batch.select(selected, select(key, byRow, batch, partitions, selected));
  }

  /** From the last row back, since in a log the newest are mostly wanted. */
  private void offer(long[] byRow, int[] rows, int count, int[] partitions) {
    long[] held = best;
    for (int i = count - 1; i >= 0; i--) {
      long rank = byRow[rows[i]] ^ turn;
      int first = partitions[rows[i]] * places;
      if (rank > held[first]) {
        int at = first;
        for (; at + 1 < first + places && held[at + 1] < rank; at++) {
          held[at] = held[at + 1];
        }
        held[at] = rank;
      }
    }
  }

  private int select(Vector key, long[] byRow, Batch batch, int[] partitions, int[] selected) {
    int kept = 0;
    for (int i = 0; i < batch.count(); i++) {
      int row = batch.rows()[i];
      if (key.isNull(row) || (byRow[row] ^ turn) >= best[partitions[row] * places]) {
        selected[kept++] = row;
      }
    }
    return kept;
  }

  /** Writes those of some earlier rows that still reach the bars, and returns their number. */
  public int reaching(Vector[] columns, long[] partitions, int count, int[] selected) {
    boolean ranked = places > 0 && columns[column].isRanked();
    int kept = 0;
    for (int row = 0; row < count; row++) {
      if (!ranked
          || columns[column].isNull(row)
          || (columns[column].rank(row) ^ turn) >= best[(int) partitions[row] * places]) {
        selected[kept++] = row;
      }
    }
    return kept;
  }
}
