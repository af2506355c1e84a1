package io.rollcall.internal.protocol;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** DECIMAL values, unscaled, as 128-bit two's complement numbers in two arrays. */
public final class DecimalVector extends Vector {
  private long[] high;
  private long[] low;

  public DecimalVector(DataType type, int capacity) {
    super(type, capacity);
    high = new long[capacity];
    low = new long[capacity];
  }

  public long[] high() {
    return high;
  }

  public long[] low() {
    return low;
  }

  /** Whether the unscaled value is just {@code low()[row]}. */
  public boolean fitsLong(int row) {
    return high[row] == low[row] >> 63;
  }

  /** The caller has made sure that the value fits the precision. */
  public void setUnscaled(int row, long unscaled) {
    high[row] = unscaled >> 63;
    low[row] = unscaled;
  }

  public BigInteger unscaled(int row) {
    if (fitsLong(row)) {
      return BigInteger.valueOf(low[row]);
    }
    return new BigInteger(ByteBuffer.allocate(16).putLong(high[row]).putLong(low[row]).array());
  }

  public BigDecimal decimal(int row) {
    return fitsLong(row)
        ? BigDecimal.valueOf(low[row], type().scale())
        : new BigDecimal(unscaled(row), type().scale());
  }

  /** Rounds half away from zero to the type's scale, and refuses what is then too large. */
  public void setDecimal(int row, BigDecimal value) {
    DataType type = type();
    // Judged before rescaling, which would take minutes for 1e999999999 or its inverse.
    long digits = value.signum() == 0 ? Long.MIN_VALUE : (long) value.precision() - value.scale();
    if (digits < -type.scale()) {
      setUnscaled(row, 0);
      return;
    }
    if (digits <= type.integerDigits()) {
      BigDecimal scaled = value.setScale(type.scale(), RoundingMode.HALF_UP);
      if (scaled.precision() <= type.precision()) {
        BigInteger unscaled = scaled.unscaledValue();
        low[row] = unscaled.longValue();
        high[row] =
            unscaled.bitLength() < 64 ? low[row] >> 63 : unscaled.shiftRight(64).longValue();
        return;
      }
    }
    throw ErrorCode.OUT_OF_RANGE.error("%.60s is out of range for %s.", value, type);
  }

  @Override
  public int compare(int row, Vector other, int otherRow) {
    DecimalVector that = (DecimalVector) other;
    int byHigh = Long.compare(high[row], that.high[otherRow]);
    return byHigh != 0 ? byHigh : Long.compareUnsigned(low[row], that.low[otherRow]);
  }

  @Override
  public long hash(int row) {
    return high[row] * 31 + low[row];
  }

  @Override
  void resize(int rows) {
    high = Arrays.copyOf(high, rows);
    low = Arrays.copyOf(low, rows);
  }

  @Override
  Object box(int row) {
    return decimal(row);
  }

  @Override
  void unbox(int row, Object value) {
    setDecimal(row, value instanceof BigDecimal exact ? exact : new BigDecimal(value.toString()));
  }

  @Override
  void copyValue(int row, Vector source, int sourceRow) {
    high[row] = ((DecimalVector) source).high[sourceRow];
    low[row] = ((DecimalVector) source).low[sourceRow];
  }

  @Override
  long valueBytes() {
    return 2L * Long.BYTES * low.length;
  }
}
