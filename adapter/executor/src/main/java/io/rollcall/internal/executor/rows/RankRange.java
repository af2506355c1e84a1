package io.rollcall.internal.executor.rows;

import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.Bounds;
import io.rollcall.internal.protocol.Vector;

/**
 * The ranks from {@code min} to {@code max}, or all the others.
 *
 * @param inside whether the ranks between the two belong to it
 */
public record RankRange(long min, long max, boolean inside) {
  public static final RankRange EMPTY = new RankRange(Long.MIN_VALUE, Long.MAX_VALUE, false);

  public static RankRange atLeast(long rank) {
    return new RankRange(rank, Long.MAX_VALUE, true);
  }

  public static RankRange atMost(long rank) {
    return new RankRange(Long.MIN_VALUE, rank, true);
  }

  public RankRange negate() {
    return new RankRange(min, max, !inside);
  }

  /**
   * Writes the rows whose values are in the range, and returns their number. The vector is ranked,
   * and a row where it is NULL may or may not be written. Known bounds can spare the look at rows.
   */
  public int select(Vector vector, Batch batch, int[] selected, Ranks ranks) {
    Bounds known = vector.knownBounds();
    long least = known == null ? Long.MIN_VALUE : known.min();
    long greatest = known == null ? Long.MAX_VALUE : known.max();
    boolean allBetween = least >= min && greatest <= max;
    if (!allBetween && least <= max && greatest >= min) {
      long[] byRow = ranks.of(vector, batch.rows(), batch.count());
      return select(byRow, batch.rows(), batch.count(), start(), width(), flip(), selected);
    }
    int count = allBetween == inside ? batch.count() : 0;
    System.arraycopy(batch.rows(), 0, selected, 0, count);
    return count;
  }

  /** Has no branch, so its time does not depend on how many rows pass. */
  private static int select(
      long[] ranks, int[] rows, int count, long start, long width, int flip, int[] selected) {
    int kept = 0;
    boolean dense = Batch.isDense(rows, count);
    for (int i = 0; i < count; i++) {
      int row = dense ? i : rows[i];
      long offset = ranks[row] - start;
      selected[kept] = row;
      kept += (int) ((offset | (width - offset)) >>> 63) ^ flip;
    }
    return kept;
  }

  /** Writes for each row whether its rank is in the range. */
  public void mark(long[] ranks, int[] rows, int count, long[] truths) {
    mark(ranks, rows, count, start(), width(), flip(), truths);
  }

  private static void mark(
      long[] ranks, int[] rows, int count, long start, long width, int flip, long[] truths) {
    boolean dense = Batch.isDense(rows, count);
    for (int i = 0; i < count; i++) {
      int row = dense ? i : rows[i];
      long offset = ranks[row] - start;
      truths[row] = ((offset | (width - offset)) >>> 63) ^ flip;
    }
  }

  /** The test by sign needs a width below 2^63; the complement of a wider range has one. */
  private boolean isWide() {
    return max - min < 0;
  }

  private long start() {
    return isWide() ? max + 1 : min;
  }

  private long width() {
    return isWide() ? min - 1 - start() : max - min;
  }

  private int flip() {
    return isWide() == inside ? 0 : 1;
  }
}
