package io.rollcall.internal.executor.keys;

import io.rollcall.internal.executor.rows.RowOrder;
import io.rollcall.internal.executor.rows.Selection;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.Vector;
import java.util.Arrays;

/** Numbers keys of any types and any number of columns, row by row. */
final class HashedKeys implements Numbering {
  private static final long NULL_HASH = 0x5851F42D4C957F2DL;

  private final Vector[] keys;
  private final Selection firsts = new Selection();

  /**
   * Open addressing. A slot is 0 when it is free. The bits that could name a slot hold a number
   * plus one, and the others hold more of the key's hash.
   */
  private int[] slots = {};

  private int size;

  /** Takes over that many keys, and adds to them. */
  HashedKeys(Vector[] keys, int size) {
    this.keys = keys;
    this.size = size;
    rebuild();
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public long bytes() {
    return (long) Integer.BYTES * slots.length;
  }

  @Override
  public boolean takes(Batch batch) {
    return true;
  }

  @Override
  public Batch number(Batch batch, int[] numbers, boolean insert) {
    Vector[] in = batch.columns();
    int[] rows = batch.rows();
    int before = size;
    int[] started = firsts.array(in.length == 0 ? 1 : batch.count());
    if (in.length == 0) {
      started[0] = rows[0];
      Arrays.fill(numbers, 0, batch.span(), numberOf(in, rows[0], insert));
    } else {
      numberRows(in, rows, batch.count(), numbers, insert, started);
    }
    return batch.select(started, size - before);
  }

  private void numberRows(
      Vector[] in, int[] rows, int count, int[] numbers, boolean insert, int[] started) {
    int before = size;
    for (int i = 0; i < count; i++) {
      started[size - before] = rows[i];
      numbers[rows[i]] = numberOf(in, rows[i], insert);
    }
  }

  /** They were copied one by one, since the batch's later rows are compared with them. */
  @Override
  public void keep(Batch firsts, Vector[] keys, int at) {}

  private int numberOf(Vector[] in, int row, boolean insert) {
    long hash = hashOf(in, row);
    int mask = slots.length - 1;
    int tag = tagOf(hash);
    int slot = (int) (hash >>> Hashes.shiftFor(slots.length));
    for (int held = slots[slot]; held != 0; held = slots[slot]) {
      if ((held & ~mask) == tag && matches(in, row, (held & mask) - 1)) {
        return (held & mask) - 1;
      }
      slot = (slot + 1) & mask;
    }
    return insert ? add(in, row, slot, tag) : KeyTable.ABSENT;
  }

  private boolean matches(Vector[] in, int row, int number) {
    for (int c = 0; c < keys.length; c++) {
      if (!RowOrder.same(in[c], row, keys[c], number)) {
        return false;
      }
    }
    return true;
  }

  private int add(Vector[] in, int row, int slot, int tag) {
    int number = size++;
    for (int c = 0; c < keys.length; c++) {
      keys[c].ensureCapacity(size);
      keys[c].copy(number, in[c], row);
    }
    slots[slot] = tag | size;
    if (size > slots.length / 2) {
      rebuild();
    }
    return number;
  }

  private void rebuild() {
    slots = new int[Hashes.slotsFor(size)];
    for (int number = 0; number < size; number++) {
      long hash = hashOf(keys, number);
      int slot = (int) (hash >>> Hashes.shiftFor(slots.length));
      while (slots[slot] != 0) {
        slot = (slot + 1) & (slots.length - 1);
      }
      slots[slot] = tagOf(hash) | (number + 1);
    }
  }

  private int tagOf(long hash) {
    return (int) (hash >>> Byte.SIZE) & -slots.length;
  }

  private static long hashOf(Vector[] columns, int row) {
    long hash = 0;
    for (Vector column : columns) {
      hash =
          Hashes.spread(
              Long.rotateLeft(hash, 23) ^ (column.isNull(row) ? NULL_HASH : column.hash(row)));
    }
    return hash;
  }
}
