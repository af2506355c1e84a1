package io.rollcall.internal.executor.keys;

import io.rollcall.internal.executor.memory.Footprint;
import io.rollcall.internal.executor.rows.Selection;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.Vector;
import java.util.Arrays;

/**
 * Numbers the values of one column: first all that are known, in a tight loop, and then the rest.
 */
abstract sealed class ColumnKeys implements Numbering permits RankKeys, TextKeys {
  private final Selection present = new Selection();
  private final Selection firsts = new Selection();
  private int nullNumber = KeyTable.ABSENT;
  int size;

  static boolean suit(DataType type) {
    return type.isText() || !Footprint.isOfAnyLength(type);
  }

  static ColumnKeys of(DataType type) {
    return type.isText() ? new TextKeys() : new RankKeys();
  }

  /**
   * Writes a number or ABSENT for rows that are not NULL. The result is negative if any is absent.
   */
  abstract int lookUp(Vector column, Batch rows, int[] numbers);

  /** Is told of the rows just looked up, before some of them are added. */
  abstract void prepare(Vector column, Batch rows);

  /** The number of such a row's value. A new one takes the next. */
  abstract int add(Vector column, int row);

  /** Takes the next number for NULL. */
  abstract void skipNumber();

  @Override
  public final int size() {
    return size;
  }

  final int nullNumber() {
    return nullNumber;
  }

  /** The rows that begin a run of equal values, if the runs are few; else all rows. */
  abstract Batch runs(Vector column, Batch batch);

  @Override
  public final Batch number(Batch batch, int[] numbers, boolean insert) {
    Batch starts = batch.column(0).mayHaveNulls() ? batch : runs(batch.column(0), batch);
    Batch started = numberEach(starts, numbers, insert);
    for (int i = 0; starts.count() < batch.count() && i < starts.count(); i++) {
      int row = starts.rows()[i];
      int end = i + 1 < starts.count() ? starts.rows()[i + 1] : batch.span();
      Arrays.fill(numbers, row, end, numbers[row]);
    }
    return started;
  }

  private Batch numberEach(Batch batch, int[] numbers, boolean insert) {
    Vector column = batch.column(0);
    Batch values = present.withoutNulls(batch, column);
    int signs = 0;
    if (values.count() < batch.count()) {
      Arrays.fill(numbers, 0, batch.span(), nullNumber);
      signs = nullNumber;
    }
    if (values.count() > 0) {
      signs |= lookUp(column, values, numbers);
    }
    if (signs >= 0 || !insert) {
      return batch.slice(0, 0);
    }
    if (values.count() > 0) {
      prepare(column, values);
    }
    int[] started = firsts.array(batch.count());
    return batch.select(started, addAbsent(column, batch.rows(), batch.count(), numbers, started));
  }

  private int addAbsent(Vector column, int[] rows, int count, int[] numbers, int[] started) {
    int before = size;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      if (numbers[row] < 0) {
        started[size - before] = row;
        numbers[row] = column.isNull(row) ? addNull() : add(column, row);
      }
    }
    return size - before;
  }

  private int addNull() {
    if (nullNumber < 0) {
      nullNumber = size;
      skipNumber();
    }
    return nullNumber;
  }

  @Override
  public final void keep(Batch firsts, Vector[] keys, int at) {
    keys[0].ensureCapacity(at + firsts.count());
    keys[0].gather(at, firsts.column(0), firsts.rows(), 0, firsts.count());
  }
}
