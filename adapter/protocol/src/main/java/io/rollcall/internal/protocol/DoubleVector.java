package io.rollcall.internal.protocol;

import java.util.Arrays;

/** DOUBLE values, and REAL ones widened. */
public final class DoubleVector extends Vector {
  private double[] values;

  public DoubleVector(DataType type, int capacity) {
    super(type, capacity);
    values = new double[capacity];
  }

  /** SQL's order: the two zeros are equal, and NaN equals itself and is the largest number. */
  public static int compare(double left, double right) {
    if (left < right) {
      return -1;
    }
    if (left > right) {
      return 1;
    }
    return left == right ? 0 : Boolean.compare(Double.isNaN(left), Double.isNaN(right));
  }

  /** The bits, arranged so that they order as {@link #compare(double, double)} does. */
  public static long rankOf(double value) {
    long bits = Double.doubleToLongBits(value + 0.0);
    return bits ^ (bits >> 63 >>> 1);
  }

  public double[] values() {
    return values;
  }

  @Override
  public boolean isRanked() {
    return true;
  }

  @Override
  public long rank(int row) {
    return rankOf(values[row]);
  }

  @Override
  public int compare(int row, Vector other, int otherRow) {
    return compare(values[row], ((DoubleVector) other).values[otherRow]);
  }

  @Override
  public long hash(int row) {
    // Adding zero turns -0.0 into 0.0, so that both fall into one group.
    return Double.doubleToLongBits(values[row] + 0.0);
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
    Number number = (Number) value;
    values[row] = type().kind() == Kind.REAL ? number.floatValue() : number.doubleValue();
  }

  @Override
  void copyValue(int row, Vector source, int sourceRow) {
    values[row] = ((DoubleVector) source).values[sourceRow];
  }

  @Override
  void gatherValues(int at, Vector source, int[] chosen, int from, int count) {
    double[] others = ((DoubleVector) source).values;
    for (int i = 0; i < count; i++) {
      values[at + i] = others[chosen[from + i]];
    }
  }

  @Override
  long valueBytes() {
    return (long) Double.BYTES * values.length;
  }
}
