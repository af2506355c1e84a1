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
      return select(ranks.of(vector, batch.rows(), batch.count()), batch, selected);
    }
    int count = allBetween == inside ? batch.count() : 0;
    System.arraycopy(batch.rows(), 0, selected, 0, count);
    return count;
  }

  /** Has no branch, so its time does not depend on how many rows pass. */
  private int select(long[] ranks, Batch batch, int[] selected) {
    // The test by sign needs a width below 2^63; the complement of a wider range has one.
    boolean wide = max - min < 0;
    long start = wide ? max + 1 : min;
    long width = wide ? min - 1 - start : max - min;
    int flip = wide == inside ? 0 : 1;
    int[] rows = batch.rows();
    boolean dense = batch.isDense();
    int count = 0;
    for (int i = 0, n = batch.count(); i < n; i++) {
      int row = dense ? i : rows[i];
      long offset = ranks[row] - start;
      selected[count] = row;
      count += (int) ((offset | (width - offset)) >>> 63) ^ flip;
    }
    return count;
  }
}
