package io.rollcall.internal.executor.rows;

import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.LongVector;
import io.rollcall.internal.protocol.TextVector;
import io.rollcall.internal.protocol.Vector;
import java.util.Arrays;
import java.util.List;

/**
 * Numbers the distinct keys that it is shown, from 0, by open addressing. NULL is a key like any
 * other. A batch given to it holds the key columns alone, and results are written by row.
 */
public final class KeyTable {
  public static final int ABSENT = -1;

  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;
  private static final long NULL_HASH = 0x5851F42D4C957F2DL;
  private static final int INITIAL_BITS = 6;
  private static final int UNSEEN = -2;

  private final Vector[] keys;
  private final Selection groupOfCode = new Selection();

  /** Each holds a group number plus one, or 0 when it is free. At most half are taken. */
  private int[] slots = new int[1 << INITIAL_BITS];

  private int shift = Long.SIZE - INITIAL_BITS;
  private int size;

  public KeyTable(List<DataType> types) {
    keys = RowBuffer.vectors(types);
  }

  public int size() {
    return size;
  }

  /** The key columns, by group number. */
  public Vector[] keys() {
    return keys;
  }

  public long bytes() {
    return (long) Integer.BYTES * slots.length + Batch.of(keys, 0).bytes();
  }

  /** Writes each row's group number, and starts a group for each new key. */
  public void insert(Batch batch, int[] groups) {
    resolve(batch, groups, true);
  }

  /** Inserts the keys, and returns the rows that started a group. Both selections are used up. */
  public Batch insertNew(Batch batch, Selection scratch, Selection result) {
    int next = size;
    int[] groups = scratch.array(batch.span());
    insert(batch, groups);
    int[] firsts = result.array(batch.count());
    int count = 0;
    for (int i = 0; i < batch.count(); i++) {
      // Keys are numbered as they appear, so a row is new exactly when it has the next number.
      if (groups[batch.rows()[i]] == next) {
        firsts[count++] = batch.rows()[i];
        next++;
      }
    }
    return batch.select(firsts, count);
  }

  /** Writes each row's group number, or {@link #ABSENT}. */
  public void find(Batch batch, int[] groups) {
    resolve(batch, groups, false);
  }

  private void resolve(Batch batch, int[] groups, boolean insert) {
    Vector[] in = new Vector[keys.length];
    Arrays.setAll(in, batch::column);
    int[] rows = batch.rows();
    int count = batch.count();
    boolean single = in.length == 1 && !in[0].mayHaveNulls();
    if (in.length == 0 && count > 0) {
      Arrays.fill(groups, 0, batch.span(), resolveRow(in, 0, insert));
    } else if (single && in[0] instanceof LongVector && !keys[0].mayHaveNulls()) {
      resolveIntegers(in, rows, count, groups, insert);
    } else if (single && in[0] instanceof TextVector text && text.entryCount() <= count) {
      resolveCodes(in, rows, count, groups, insert);
    } else {
      for (int i = 0; i < count; i++) {
        groups[rows[i]] = resolveRow(in, rows[i], insert);
      }
    }
  }

  private void resolveIntegers(Vector[] in, int[] rows, int count, int[] groups, boolean insert) {
    long[] values = ((LongVector) in[0]).values();
    long[] known = ((LongVector) keys[0]).values();
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      long value = values[row];
      int slot = (int) (mix(0, value) >>> shift);
      int group = slots[slot] - 1;
      while (group != ABSENT && known[group] != value) {
        slot = (slot + 1) & (slots.length - 1);
        group = slots[slot] - 1;
      }
      if (group == ABSENT && insert) {
        group = add(in, row, slot);
        known = ((LongVector) keys[0]).values();
      }
      groups[row] = group;
    }
  }

  /** Hashes each dictionary entry once, not each row. */
  private void resolveCodes(Vector[] in, int[] rows, int count, int[] groups, boolean insert) {
    TextVector text = (TextVector) in[0];
    int[] codes = text.codes();
    int[] known = groupOfCode.array(text.entryCount());
    Arrays.fill(known, 0, text.entryCount(), UNSEEN);
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      int group = known[codes[row]];
      if (group == UNSEEN) {
        group = resolveRow(in, row, insert);
        known[codes[row]] = group;
      }
      groups[row] = group;
    }
  }

  private int resolveRow(Vector[] in, int row, boolean insert) {
    int slot = slotOf(in, row);
    while (slots[slot] != 0) {
      if (matches(in, row, slots[slot] - 1)) {
        return slots[slot] - 1;
      }
      slot = (slot + 1) & (slots.length - 1);
    }
    return insert ? add(in, row, slot) : ABSENT;
  }

  private boolean matches(Vector[] in, int row, int group) {
    for (int c = 0; c < keys.length; c++) {
      if (!RowOrder.same(in[c], row, keys[c], group)) {
        return false;
      }
    }
    return true;
  }

  private int add(Vector[] in, int row, int slot) {
    int group = size++;
    for (int c = 0; c < keys.length; c++) {
      keys[c].ensureCapacity(size);
      keys[c].copy(group, in[c], row);
    }
    slots[slot] = size;
    if (size * 2 > slots.length) {
      grow();
    }
    return group;
  }

  private void grow() {
    slots = new int[slots.length * 2];
    shift--;
    for (int group = 0; group < size; group++) {
      int slot = slotOf(keys, group);
      while (slots[slot] != 0) {
        slot = (slot + 1) & (slots.length - 1);
      }
      slots[slot] = group + 1;
    }
  }

  private int slotOf(Vector[] columns, int row) {
    long hash = 0;
    for (Vector column : columns) {
      hash = mix(hash, column.isNull(row) ? NULL_HASH : column.hash(row));
    }
    return (int) (hash >>> shift);
  }

  /** Folding the halves lets doubles, which differ in their high bits, spread as integers do. */
  private static long mix(long hash, long value) {
    long combined = Long.rotateLeft(hash, 23) ^ value;
    return (combined ^ (combined >>> 32)) * GOLDEN_RATIO;
  }
}
