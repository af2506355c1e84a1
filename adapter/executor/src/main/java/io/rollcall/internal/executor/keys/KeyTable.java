package io.rollcall.internal.executor.keys;

import io.rollcall.internal.executor.rows.RowBuffer;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.Vector;
import java.util.List;

/**
 * Numbers the distinct keys that it is shown, from 0, in the order of their first rows. NULL is a
 * key like any other. A batch given to it holds the key columns alone, and results are written by
 * row.
 */
public final class KeyTable {
  public static final int ABSENT = -1;

  private final Vector[] keys;
  private Numbering numbering;

  public KeyTable(List<DataType> types) {
    keys = RowBuffer.vectors(types);
    if (types.isEmpty()
        || types.size() > PackedKeys.MOST_COLUMNS
        || !types.stream().allMatch(ColumnKeys::suit)) {
      numbering = new HashedKeys(keys, 0);
    } else {
      numbering = types.size() == 1 ? ColumnKeys.of(types.get(0)) : new PackedKeys(types);
    }
  }

  public int size() {
    return numbering.size();
  }

  /** The key columns, by group number. */
  public Vector[] keys() {
    return keys;
  }

  public long bytes() {
    return numbering.bytes() + Batch.of(keys, 0).bytes();
  }

  /**
   * Writes each row's group number, and starts a group for each new key. Returns the rows that
   * started one, which are valid until the next call.
   */
  public Batch insert(Batch batch, int[] groups) {
    return number(batch, groups, true);
  }

  /** Writes each row's group number, or {@link #ABSENT}. */
  public void find(Batch batch, int[] groups) {
    number(batch, groups, false);
  }

  private Batch number(Batch batch, int[] groups, boolean insert) {
    if (batch.count() == 0) {
      return batch;
    }
    int before = size();
    if (!numbering.takes(batch)) {
      numbering = new HashedKeys(keys, before);
    }
    Batch firsts = numbering.number(batch, groups, insert);
    if (firsts.count() > 0) {
      numbering.keep(firsts, keys, before);
    }
    return firsts;
  }
}
