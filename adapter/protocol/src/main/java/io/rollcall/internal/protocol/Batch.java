package io.rollcall.internal.protocol;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Some rows in columns. The rows that count are {@code rows()[0]} to {@code rows()[count() - 1]},
 * ascending and below {@link #MAX_ROWS}, so a filter copies no value. Readers change nothing.
 */
public final class Batch {
  public static final int MAX_ROWS = 4096;

  static final int[] ALL_ROWS = IntStream.range(0, MAX_ROWS).toArray();

  private final Vector[] columns;
  private final int[] rows;
  private final int count;

  private Batch(Vector[] columns, int[] rows, int count) {
    this.columns = columns;
    this.rows = rows;
    this.count = count;
  }

  /** The first {@code count} rows of the vectors. */
  public static Batch of(Vector[] columns, int count) {
    return new Batch(columns, ALL_ROWS, count);
  }

  /** The same vectors with other rows. */
  public Batch select(int[] selected, int selectedCount) {
    return new Batch(columns, selected, selectedCount);
  }

  /** The same rows of other vectors. */
  public Batch withColumns(Vector[] others) {
    return new Batch(others, rows, count);
  }

  /** The rows from position {@code from} up to {@code to}, counted among those that count. */
  public Batch slice(int from, int to) {
    return from == 0 ? select(rows, to) : select(Arrays.copyOfRange(rows, from, to), to - from);
  }

  public int width() {
    return columns.length;
  }

  public Vector column(int index) {
    return columns[index];
  }

  public Vector[] columns() {
    return columns;
  }

  public int[] rows() {
    return rows;
  }

  public int count() {
    return count;
  }

  /** The capacity that a vector needs to hold these rows. */
  public int span() {
    return count == 0 ? 0 : rows[count - 1] + 1;
  }

  /** Whether the rows are 0 to {@code count() - 1}. */
  public boolean isDense() {
    return isDense(rows, count);
  }

  /** A loop that tests this for each row is compiled twice, once without the look-up of rows. */
  public static boolean isDense(int[] rows, int count) {
    return count == 0 || rows[count - 1] == count - 1;
  }

  /** The boxed values of the row at a position from 0 to {@code count() - 1}. */
  public List<@Nullable Object> values(int position) {
    List<@Nullable Object> values = new ArrayList<>(columns.length);
    for (Vector column : columns) {
      values.add(column.get(rows[position]));
    }
    return values;
  }

  /** A dense copy, which stays valid when its source moves on. */
  public Batch copy() {
    Vector[] copies = new Vector[columns.length];
    for (int c = 0; c < copies.length; c++) {
      copies[c] = Vector.of(columns[c].type(), count);
      copies[c].gather(0, columns[c], rows, 0, count);
    }
    return of(copies, count);
  }

  public long bytes() {
    long bytes = 0;
    for (Vector column : columns) {
      bytes += column.bytes();
    }
    return bytes;
  }
}
