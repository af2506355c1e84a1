package io.rollcall.internal.executor.keys;

import io.rollcall.internal.executor.rows.Selection;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.Bounds;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.LongVector;
import io.rollcall.internal.protocol.TextVector;
import io.rollcall.internal.protocol.Vector;
import java.util.Arrays;
import java.util.List;

/** Numbers each column's values apart. A row's numbers, side by side in a long, are its key. */
final class PackedKeys implements Numbering {
  static final int MOST_COLUMNS = 6;

  /** Beyond so many, values that hardly repeat would only be held twice. */
  private static final int FEW_VALUES = 1 << 17;

  private final ColumnKeys[] columns;
  private final Selection[] numbersByRow;
  private final int[] bits;
  private final RankKeys combinations = new RankKeys();
  private final LongVector packed = new LongVector(DataType.BIGINT, 0);

  PackedKeys(List<DataType> types) {
    columns = types.stream().map(ColumnKeys::of).toArray(ColumnKeys[]::new);
    numbersByRow = types.stream().map(type -> new Selection()).toArray(Selection[]::new);
    bits = new int[columns.length];
  }

  @Override
  public int size() {
    return combinations.size();
  }

  @Override
  public long bytes() {
    long bytes = combinations.bytes() + packed.bytes() * (1 + columns.length);
    for (ColumnKeys column : columns) {
      bytes += column.bytes();
    }
    return bytes;
  }

  @Override
  public boolean takes(Batch batch) {
    int mostBits = 0;
    long values = 0;
    for (int c = 0; c < columns.length; c++) {
      if (!columns[c].takes(only(c, batch))) {
        return false;
      }
      mostBits += bitsFor(columns[c].size() + mostValues(batch.column(c), batch.count()));
      values += columns[c].size();
    }
    // The sign is kept for a value that is absent.
    return mostBits < Long.SIZE && values <= Math.max(FEW_VALUES, size() / 2);
  }

  private static int mostValues(Vector column, int rows) {
    return column instanceof TextVector text ? Math.min(rows, text.entryCount() + 1) : rows;
  }

  private static int bitsFor(int values) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(Math.max(1, values) - 1);
  }

  private static Batch only(int column, Batch batch) {
    return batch.withColumns(new Vector[] {batch.column(column)});
  }

  @Override
  public Batch number(Batch batch, int[] numbers, boolean insert) {
    int span = batch.span();
    packed.reset(span);
    Arrays.fill(packed.values(), 0, span, 0);
    int shift = 0;
    for (int c = 0; c < columns.length; c++) {
      int[] own = numbersByRow[c].array(span);
      columns[c].number(only(c, batch), own, insert);
      widen(c, shift);
      pack(own, batch.rows(), batch.count(), shift, packed.values());
      shift += bits[c];
    }
    if (insert) {
      int last = columns.length - 1;
      packed.setBounds(new Bounds(0, ((long) columns[last].size() << (shift - bits[last])) - 1));
    }
    Batch firsts = combinations.number(batch.withColumns(new Vector[] {packed}), numbers, insert);
    return batch.select(firsts.rows(), firsts.count());
  }

  /** Moves the later columns' numbers up, in all the keys, where this one has outgrown its bits. */
  private void widen(int column, int shift) {
    int more = bitsFor(columns[column].size()) - bits[column];
    int end = shift + bits[column];
    bits[column] += more;
    if (more > 0 && column < columns.length - 1) {
      combinations.change(key -> (key >> end << (end + more)) | (key & ((1L << end) - 1)));
    }
  }

  private static void pack(int[] numbers, int[] rows, int count, int shift, long[] keys) {
    boolean dense = Batch.isDense(rows, count);
    for (int i = 0; i < count; i++) {
      int row = dense ? i : rows[i];
      keys[row] |= (long) numbers[row] << shift;
    }
  }

  @Override
  public void keep(Batch firsts, Vector[] keys, int at) {
    for (int c = 0; c < keys.length; c++) {
      keys[c].ensureCapacity(at + firsts.count());
      if (columns[c] instanceof TextKeys texts) {
        texts.keepCoded(firsts, numbersByRow[c].array(0), (TextVector) keys[c], at);
      } else {
        keys[c].gather(at, firsts.column(c), firsts.rows(), 0, firsts.count());
      }
    }
  }
}
