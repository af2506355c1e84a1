package io.rollcall.internal.executor.rows;

import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.Bounds;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.LongVector;
import io.rollcall.internal.protocol.Vector;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the distinct keys that it is shown, from 0, in the order of their first rows. NULL is a
 * key like any other. A batch given to it holds the key columns alone, and results are written by
 * row.
 */
public final class KeyTable {
  public static final int ABSENT = -1;

  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;
  private static final long NULL_HASH = 0x5851F42D4C957F2DL;
  private static final int INITIAL_BITS = 6;
  private static final int UNSEEN = -2;

  private final Vector[] keys;
  private final Selection groupOfCode = new Selection();

  private final IntegerWindow window = new IntegerWindow();
  private final KeyCodes keyCodes;

  /**
   * Open addressing. A slot is 0 when it is free, and at most half are taken. The bits that could
   * name a slot hold a group number plus one, and the others hold more of the key's hash.
   */
  private int[] slots = new int[1 << INITIAL_BITS];

  private int shift = Long.SIZE - INITIAL_BITS;
  private int size;
  private @Nullable PackedKeys packed;

  /** How many groups are in the slots. Those that the window added wait until hashing is needed. */
  private int hashed;

  public KeyTable(List<DataType> types) {
    keys = RowBuffer.vectors(types);
    keyCodes = new KeyCodes(keys.length);
    packed = PackedKeys.suit(types) ? new PackedKeys(types) : null;
  }

  public int size() {
    return size;
  }

  /** The key columns, by group number. */
  public Vector[] keys() {
    return keys;
  }

  public long bytes() {
    return (long) Integer.BYTES * slots.length
        + window.bytes()
        + Batch.of(keys, 0).bytes()
        + (packed == null ? 0 : packed.bytes());
  }

  /**
   * Writes each row's group number, and starts a group for each new key. Returns true only if all
   * the rows have the same key.
   */
  public boolean insert(Batch batch, int[] groups) {
    return resolve(batch, groups, true);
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

  private boolean resolve(Batch batch, int[] groups, boolean insert) {
    int count = batch.count();
    if (count == 0) {
      return false;
    }
    Vector[] in = new Vector[keys.length];
    Arrays.setAll(in, batch::column);
    int[] rows = batch.rows();
    if (in.length == 1 && in[0] instanceof LongVector integers && !integers.mayHaveNulls()) {
      Bounds bounds = insert ? integers.bounds(rows, count) : null;
      boolean constant = bounds != null && bounds.spansAtMost(1);
      if (window.cover((LongVector) keys[0], size, bounds, count)) {
        if (insert) {
          Batch looked = constant ? batch.slice(0, 1) : batch;
          size = window.insert(integers.values(), looked, groups, (LongVector) keys[0], size);
        } else {
          window.find(integers.values(), batch, groups);
        }
        if (constant) {
          Arrays.fill(groups, 0, batch.span(), groups[rows[0]]);
        }
        return constant;
      }
    }
    hashAllKeys();
    int codeCount = keyCodes.count(in, batch);
    if (codeCount == 1) {
      Arrays.fill(groups, 0, batch.span(), resolveRow(in, rows[0], insert));
    } else if (codeCount > 1) {
      resolveCodes(in, batch, codeCount, groups, insert);
    } else if (in.length == 1
        && in[0] instanceof LongVector longs
        && !longs.mayHaveNulls()
        && !keys[0].mayHaveNulls()) {
      for (int i = 0; (i = probe(longs.values(), rows, i, count, groups, insert)) < count; i++) {
        groups[rows[i]] = resolveRow(in, rows[i], true);
      }
    } else if (!(insert && insertPacked(in, batch, groups))) {
      for (int i = 0; i < count; i++) {
        groups[rows[i]] = resolveRow(in, rows[i], insert);
      }
    }
    return codeCount == 1;
  }

  /** Looks one integer key up, in a loop without calls. It may stop at the first that is absent. */
  private int probe(long[] values, int[] rows, int from, int count, int[] groups, boolean stops) {
    long[] known = ((LongVector) keys[0]).values();
    int[] table = slots;
    int mask = table.length - 1;
    for (int i = from; i < count; i++) {
      long value = values[rows[i]];
      long hash = mix(0, value);
      int tag = tagOf(hash);
      int slot = (int) (hash >>> shift);
      int held = table[slot];
      while (held != 0 && ((held & ~mask) != tag || known[(held & mask) - 1] != value)) {
        slot = (slot + 1) & mask;
        held = table[slot];
      }
      if (held == 0 && stops) {
        return i;
      }
      groups[rows[i]] = (held & mask) - 1;
    }
    return count;
  }

  private boolean insertPacked(Vector[] in, Batch batch, int[] groups) {
    if (packed == null || batch.count() < PackedKeys.LEAST_ROWS) {
      return false;
    } else if (!packed.insert(batch, groups, row -> resolveRow(in, row, true))) {
      packed = null;
    }
    return packed != null;
  }

  /** Hashes each code once, not each row. */
  private void resolveCodes(Vector[] in, Batch batch, int codeCount, int[] groups, boolean insert) {
    int[] codes = keyCodes.codes(in, batch);
    int[] known = groupOfCode.array(codeCount);
    Arrays.fill(known, 0, codeCount, UNSEEN);
    int[] rows = batch.rows();
    int count = batch.count();
    for (int i = 0; (i = lookUp(codes, known, rows, i, count, groups)) < count; ) {
      known[codes[rows[i]]] = resolveRow(in, rows[i], insert);
    }
  }

  /** Stops at the first unseen code. A loop without a call keeps its arrays in registers. */
  private static int lookUp(
      int[] codes, int[] known, int[] rows, int from, int count, int[] groups) {
    for (int i = from; i < count; i++) {
      int row = rows[i];
      int group = known[codes[row]];
      if (group == UNSEEN) {
        return i;
      }
      groups[row] = group;
    }
    return count;
  }

  private int resolveRow(Vector[] in, int row, boolean insert) {
    long hash = hashOf(in, row);
    int mask = slots.length - 1;
    int tag = tagOf(hash);
    int slot = (int) (hash >>> shift);
    for (int held = slots[slot]; held != 0; held = slots[slot]) {
      if ((held & ~mask) == tag && matches(in, row, (held & mask) - 1)) {
        return (held & mask) - 1;
      }
      slot = (slot + 1) & mask;
    }
    return insert ? add(in, row, slot, tag) : ABSENT;
  }

  private boolean matches(Vector[] in, int row, int group) {
    for (int c = 0; c < keys.length; c++) {
      if (!RowOrder.same(in[c], row, keys[c], group)) {
        return false;
      }
    }
    return true;
  }

  private int add(Vector[] in, int row, int slot, int tag) {
    int group = size++;
    for (int c = 0; c < keys.length; c++) {
      keys[c].ensureCapacity(size);
      keys[c].copy(group, in[c], row);
    }
    slots[slot] = tag | size;
    hashed = size;
    hashAllKeys();
    return group;
  }

  private void hashAllKeys() {
    if (size > slots.length / 2) {
      slots = new int[Integer.highestOneBit(size - 1) * 4];
      shift = Long.numberOfLeadingZeros(slots.length - 1L);
      hashed = 0;
    }
    for (; hashed < size; hashed++) {
      long hash = hashOf(keys, hashed);
      int slot = (int) (hash >>> shift);
      while (slots[slot] != 0) {
        slot = (slot + 1) & (slots.length - 1);
      }
      slots[slot] = tagOf(hash) | (hashed + 1);
    }
  }

  private int tagOf(long hash) {
    return (int) (hash >>> Byte.SIZE) & -slots.length;
  }

  private static long hashOf(Vector[] columns, int row) {
    long hash = 0;
    for (Vector column : columns) {
      if (column.isNull(row)) {
        hash = mix(hash, NULL_HASH);
      } else {
        hash = mix(hash, column instanceof LongVector longs ? longs.hash(row) : column.hash(row));
      }
    }
    return hash;
  }

  /** Folding the halves lets doubles, which differ in their high bits, spread as integers do. */
  private static long mix(long hash, long value) {
    long combined = Long.rotateLeft(hash, 23) ^ value;
    return (combined ^ (combined >>> 32)) * GOLDEN_RATIO;
  }
}
