package io.rollcall.internal.executor.keys;

import io.rollcall.internal.executor.rows.Ranks;
import io.rollcall.internal.executor.rows.Runs;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.Bounds;
import io.rollcall.internal.protocol.Vector;
import java.util.Arrays;
import java.util.function.LongUnaryOperator;

/**
 * Numbers the values of a {@linkplain Vector#isRanked ranked} column. While the ranks lie close,
 * each has its own place in the table. Otherwise they are hashed, with open addressing.
 */
final class RankKeys extends ColumnKeys {
  /** How sparse the places may be, which keeps them near the size of a hash table. */
  private static final int PLACES_PER_KEY = 4;

  private static final int MOST_PLACES = 1 << 28;

  private static final int MOST_RUNS = 64;
  private static final int LEAST_RUN = 32;

  private final int[] starts = new int[MOST_RUNS];
  private final Ranks ranks = new Ranks();
  private long[] byRow = {};

  /** By number plus one, so that a free slot can be followed like any other. */
  private long[] known = new long[8];

  /** Each holds a number plus one, or 0 when it is free. */
  private int[] slots = {};

  private boolean hashed;
  private long base;
  private long min = Long.MAX_VALUE;
  private long max = Long.MIN_VALUE;

  @Override
  public long bytes() {
    return (long) Long.BYTES * known.length + (long) Integer.BYTES * slots.length;
  }

  @Override
  public boolean takes(Batch batch) {
    return batch.column(0).isRanked();
  }

  @Override
  Batch runs(Vector column, Batch batch) {
    Bounds bounds = column.knownBounds();
    long[] values = column.integers();
    if (bounds != null && bounds.spansAtMost(1)) {
      return batch.slice(0, 1);
    }
    int[] rows = batch.rows();
    int runs = 0;
    int i = 0;
    for (;
        values != null && i < batch.count() && runs <= Math.min(MOST_RUNS - 1, 1 + i / LEAST_RUN);
        runs++) {
      starts[runs] = rows[i];
      i = Runs.end(values, rows, i, batch.count(), values[rows[i]], values[rows[i]]);
    }
    return i == batch.count() ? batch.select(starts, runs) : batch;
  }

  @Override
  int lookUp(Vector column, Batch batch, int[] numbers) {
    int[] rows = batch.rows();
    int count = batch.count();
    byRow = ranks.of(column, rows, count);
    if (!hashed) {
      return byPlace(byRow, rows, count, numbers, slots, base);
    }
    int signs = byFirstSlot(byRow, rows, count, numbers, slots, known);
    return signs < 0 ? byLaterSlots(rows, count, numbers) : signs;
  }

  private static int byPlace(
      long[] values, int[] rows, int count, int[] numbers, int[] places, long base) {
    int signs = 0;
    boolean dense = Batch.isDense(rows, count);
    for (int i = 0; i < count; i++) {
      int row = dense ? i : rows[i];
      long place = values[row] - base;
      int number = place >= 0 && place < places.length ? places[(int) place] - 1 : KeyTable.ABSENT;
      numbers[row] = number;
      signs |= number;
    }
    return signs;
  }

  /** Has no branch, so the processor waits for many rows' slots at once. */
  private static int byFirstSlot(
      long[] values, int[] rows, int count, int[] numbers, int[] slots, long[] known) {
    int shift = Hashes.shiftFor(slots.length);
    int signs = 0;
    boolean dense = Batch.isDense(rows, count);
    for (int i = 0; i < count; i++) {
      int row = dense ? i : rows[i];
      long value = values[row];
      int held = slots[(int) (Hashes.spread(value) >>> shift)];
      long difference = known[held] ^ value;
      int number = (held - 1) | (int) ((difference | -difference) >> 63);
      numbers[row] = number;
      signs |= number;
    }
    return signs;
  }

  private int byLaterSlots(int[] rows, int count, int[] numbers) {
    int signs = 0;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      if (numbers[row] < 0) {
        numbers[row] = slots[hashedSlotOf(byRow[row])] - 1;
        signs |= numbers[row];
      }
    }
    return signs;
  }

  private boolean hasPlace(long value) {
    return value - base >= 0 && value - base < slots.length;
  }

  private int slotOf(long value) {
    return hashed ? hashedSlotOf(value) : (int) (value - base);
  }

  /** The slot that holds the value, or else the free one that would. */
  private int hashedSlotOf(long value) {
    int slot = (int) (Hashes.spread(value) >>> Hashes.shiftFor(slots.length));
    while (slots[slot] != 0 && known[slots[slot]] != value) {
      slot = (slot + 1) & (slots.length - 1);
    }
    return slot;
  }

  @Override
  void prepare(Vector column, Batch batch) {
    if (new Bounds(min, max).spansAtMost(MOST_PLACES) || min > max) {
      Bounds incoming = column.bounds(batch.rows(), batch.count());
      min = Math.min(min, incoming.min());
      max = Math.max(max, incoming.max());
    }
    long most = (long) size + batch.count();
    boolean fits =
        hashed
            // Changing back only when half as sparse, lest every batch change it.
            ? !isClose(most / 2) && most <= slots.length / 2
            : hasPlace(min) && hasPlace(max) && max - min >= 0;
    if (!fits) {
      rebuild(most);
    }
  }

  private boolean isClose(long keys) {
    return new Bounds(min, max).spansAtMost(Math.min(MOST_PLACES, PLACES_PER_KEY * keys));
  }

  private void rebuild(long most) {
    hashed = !isClose(most);
    if (hashed) {
      slots = new int[Hashes.slotsFor(most)];
    } else {
      // With a margin, lest rising keys move the places for every batch.
      int margin = (int) (max - min) / 4;
      slots = new int[(int) (max - min) + 1 + 2 * margin];
      base = min - margin;
    }
    placeAll();
  }

  private void placeAll() {
    for (int number = 0; number < size; number++) {
      if (number != nullNumber()) {
        slots[slotOf(known[number + 1])] = number + 1;
      }
    }
  }

  /** Changes every key, so that they stay distinct. None of them is NULL. */
  void change(LongUnaryOperator function) {
    if (size > 0) {
      min = Long.MAX_VALUE;
      max = Long.MIN_VALUE;
      for (int i = 1; i <= size; i++) {
        known[i] = function.applyAsLong(known[i]);
        min = Math.min(min, known[i]);
        max = Math.max(max, known[i]);
      }
      rebuild(size);
    }
  }

  @Override
  int add(Vector column, int row) {
    int slot = slotOf(byRow[row]);
    if (slots[slot] == 0) {
      skipNumber();
      known[size] = byRow[row];
      slots[slot] = size;
    }
    return slots[slot] - 1;
  }

  @Override
  void skipNumber() {
    if (++size == known.length) {
      known = Arrays.copyOf(known, 2 * size);
    }
  }
}
