package io.rollcall.internal.protocol;

import java.util.Arrays;

/** VARBINARY values. The arrays are shared between vectors, so nobody may change one. */
public final class BinaryVector extends Vector {
  private static final int ARRAY_OVERHEAD = 16;

  private byte[][] values;
  private long contentBytes;

  public BinaryVector(int capacity) {
    super(DataType.VARBINARY, capacity);
    values = new byte[capacity][];
  }

  public byte[] binary(int row) {
    return values[row];
  }

  public void setBinary(int row, byte[] value) {
    byte[] replaced = values[row];
    contentBytes += value.length - (replaced == null ? -ARRAY_OVERHEAD : replaced.length);
    values[row] = value;
  }

  @Override
  public void reset(int rows) {
    super.reset(rows);
    Arrays.fill(values, null);
    contentBytes = 0;
  }

  @Override
  public int compare(int row, Vector other, int otherRow) {
    return Arrays.compareUnsigned(values[row], ((BinaryVector) other).values[otherRow]);
  }

  @Override
  public long hash(int row) {
    return Arrays.hashCode(values[row]);
  }

  @Override
  void resize(int rows) {
    values = Arrays.copyOf(values, rows);
  }

  @Override
  Object box(int row) {
    return values[row];
  }

  @Override
  void unbox(int row, Object value) {
    setBinary(row, (byte[]) value);
  }

  @Override
  void copyValue(int row, Vector source, int sourceRow) {
    setBinary(row, ((BinaryVector) source).values[sourceRow]);
  }

  @Override
  long valueBytes() {
    return (long) Integer.BYTES * values.length + contentBytes;
  }
}
