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
  public Groups(Batch batch, int[] byRow, int groupCount, boolean single, Selection scratch) {
    this.batch = batch;
    this.byRow = byRow;
    this.groupCount = groupCount;
    this.single = single;
    this.scratch = scratch;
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
      int[] sizes = tally == null ? takeTally() : tally;
      for (int group = 0; group < groupCount; group++) {
        counts[group] += sizes[group];
      }
    } else {
      int[] groups = byRow;
      boolean dense = chosen.isDense();
      for (int i = 0; i < count; i++) {
        counts[groups[dense ? i : rows[i]]]++;
      }
    }
  }

  private int[] takeTally() {
    int[] sizes = scratch.array(groupCount);
    Arrays.fill(sizes, 0, groupCount, 0);
    int[] rows = batch.rows();
    int[] groups = byRow;
    boolean dense = batch.isDense();
    for (int i = 0, n = batch.count(); i < n; i++) {
      sizes[groups[dense ? i : rows[i]]]++;
    }
    tally = sizes;
    return sizes;
  }
}
