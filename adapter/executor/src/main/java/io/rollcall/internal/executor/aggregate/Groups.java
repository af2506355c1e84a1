package io.rollcall.internal.executor.aggregate;

import io.rollcall.internal.executor.rows.Selection;
import io.rollcall.internal.protocol.Batch;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The group of each row of one batch, and what all the calls of an aggregate can share of it. */
public final class Groups {
  /** A tally pays when each group has at least this many rows, on average. */
  private static final int ROWS_PER_TALLIED_GROUP = 8;

  private final Batch batch;
  private final int[] byRow;
  private final int groupCount;
  private final boolean single;
  private final Selection scratch;
  private int @Nullable [] tally;

  /**
   * @param single whether all the rows are known to be in the same group
   */
  Groups(Batch batch, int[] byRow, int groupCount, boolean single, Selection scratch) {
    this.batch = batch;
    this.byRow = byRow;
    this.groupCount = groupCount;
    this.single = single;
    this.scratch = scratch;
  }

  public static Groups of(Batch batch, int[] byRow, int groupCount, Selection scratch) {
    boolean single = groupCount == 1 || allSame(byRow, batch.rows(), batch.count());
    return new Groups(batch, byRow, groupCount, single, scratch);
  }

  private static boolean allSame(int[] byRow, int[] rows, int count) {
    int i = 1;
    while (i < count && byRow[rows[i]] == byRow[rows[0]]) {
      i++;
    }
    return i == count;
  }

  int[] byRow() {
    return byRow;
  }

  boolean isSingle() {
    return single;
  }

  /** Adds one to a group's count for each of its chosen rows, of which there is at least one. */
  void count(Batch chosen, long[] counts) {
    int[] rows = chosen.rows();
    int count = chosen.count();
    if (single) {
      counts[byRow[rows[0]]] += count;
    } else if (count == batch.count() && groupCount <= count / ROWS_PER_TALLIED_GROUP) {
      addTally(tally == null ? takeTally() : tally, groupCount, counts);
    } else {
      countRows(rows, count, byRow, counts);
    }
  }

  private static void addTally(int[] sizes, int groupCount, long[] counts) {
    for (int group = 0; group < groupCount; group++) {
      counts[group] += sizes[group];
    }
  }

  private static void countRows(int[] rows, int count, int[] groups, long[] counts) {
    boolean dense = Batch.isDense(rows, count);
    for (int i = 0; i < count; i++) {
      int row = dense ? i : rows[i];
      counts[groups[row]]++;
    }
  }

  private int[] takeTally() {
    int[] sizes = scratch.array(groupCount);
    Arrays.fill(sizes, 0, groupCount, 0);
    tallyRows(batch.rows(), batch.count(), byRow, sizes);
    tally = sizes;
    return sizes;
  }

  private static void tallyRows(int[] rows, int count, int[] groups, int[] sizes) {
    boolean dense = Batch.isDense(rows, count);
    for (int i = 0; i < count; i++) {
      int row = dense ? i : rows[i];
      sizes[groups[row]]++;
    }
  }
}
