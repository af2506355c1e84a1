package io.rollcall.internal.executor.rows;

import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.Bounds;
import io.rollcall.internal.protocol.LongVector;
import org.jspecify.annotations.Nullable;

/** Finds the group of an integer key by its position in an array, while the keys lie close. */
final class IntegerWindow {
  /** How sparse the array may be, which keeps it near the size of a hash table. */
  private static final int PLACES_PER_KEY = 4;

  private static final int MAX_PLACES = 1 << 28;

  /** Each holds a group number plus one, or 0 when it is free. */
  private int[] places = new int[0];

  private long base;
  private long min = Long.MAX_VALUE;
  private long max = Long.MIN_VALUE;
  private int measured;
  private int placed;

  long bytes() {
    return (long) Integer.BYTES * places.length;
  }

  /**
   * Takes in the keys that were numbered since the last call, and makes room for those of a batch.
   * Returns false if they all lie too far apart, and must be hashed.
   */
  boolean cover(LongVector keys, int size, @Nullable Bounds incoming, int incomingRows) {
    long[] values = keys.values();
    for (; measured < size; measured++) {
      if (!keys.isNull(measured)) {
        min = Math.min(min, values[measured]);
        max = Math.max(max, values[measured]);
      }
    }
    Bounds all =
        incoming == null
            ? new Bounds(min, max)
            : new Bounds(Math.min(min, incoming.min()), Math.max(max, incoming.max()));
    long allowed = Math.min(MAX_PLACES, PLACES_PER_KEY * ((long) size + incomingRows));
    if (all.min() > all.max() || !all.spansAtMost(Math.max(allowed, places.length))) {
      return false;
    }
    min = all.min();
    max = all.max();
    if (!hasPlace(min) || !hasPlace(max)) {
      // With a margin, lest rising keys move the window for every batch.
      int margin = (int) (max - min) / 4;
      places = new int[(int) (max - min) + 1 + 2 * margin];
      base = min - margin;
      placed = 0;
    }
    for (; placed < size; placed++) {
      if (!keys.isNull(placed)) {
        places[(int) (values[placed] - base)] = placed + 1;
      }
    }
    return true;
  }

  /** Numbers the rows of a covered batch, adds its new keys, and returns the new count of keys. */
  int insert(long[] values, Batch batch, int[] groups, LongVector keys, int size) {
    int[] rows = batch.rows();
    boolean dense = batch.isDense();
    int[] window = places;
    long start = base;
    keys.ensureCapacity((int) Math.min((long) size + batch.count(), max - min + 2));
    long[] known = keys.values();
    int next = size;
    for (int i = 0, n = batch.count(); i < n; i++) {
      int row = dense ? i : rows[i];
      int place = (int) (values[row] - start);
      int number = window[place];
      if (number == 0) {
        known[next++] = values[row];
        number = next;
        window[place] = number;
      }
      groups[row] = number - 1;
    }
    measured = next;
    placed = next;
    return next;
  }

  void find(long[] values, Batch batch, int[] groups) {
    int[] rows = batch.rows();
    for (int i = 0, n = batch.count(); i < n; i++) {
      long value = values[rows[i]];
      groups[rows[i]] = hasPlace(value) ? places[(int) (value - base)] - 1 : KeyTable.ABSENT;
    }
  }

  private boolean hasPlace(long value) {
    return value - base >= 0 && value - base < places.length;
  }
}
