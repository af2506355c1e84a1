package io.rollcall.internal.protocol;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * DECIMAL values, unscaled, as 128-bit two's complement numbers. The upper halves take memory and
 * time only once a value needs one.
 */
public final class DecimalVector extends Vector {
  private static final int LONG_DIGITS = 19;
  private static final long[] POWERS_OF_TEN =
      LongStream.iterate(1, n -> n * 10).limit(10).toArray();

  /** Volatile, because an event log's newest rows are read while later ones are written. */
  private volatile long @Nullable [] high;

  private long[] low;

  public DecimalVector(DataType type, int capacity) {
    super(type, capacity);
    low = new long[capacity];
  }

  public long high(int row) {
    long[] upper = high;
    return upper == null ? low[row] >> 63 : upper[row];
  }

  /** The lower halves. One may be overwritten in place if its highest bit stays the same. */
  public long[] low() {
    return low;
  }

  @Override
  public long @Nullable [] integers() {
    return high == null ? low : null;
  }

  /** Whether the unscaled value is just {@code low()[row]}. */
  public boolean fitsLong(int row) {
    return high(row) == low[row] >> 63;
  }

  /** The caller has made sure that the value fits the precision. */
  public void setUnscaled(int row, long unscaled) {
    setHalves(row, unscaled >> 63, unscaled);
  }

  /** Adds a 128-bit number to a row, without regard for the precision. */
  public void add(int row, long addedHigh, long addedLow) {
    long before = low[row];
    long after = before + addedLow;
    long carry = ((before & addedLow) | ((before | addedLow) & ~after)) >>> 63;
    setHalves(row, high(row) + addedHigh + carry, after);
  }

  void setHalves(int row, long upperHalf, long lowerHalf) {
    long[] upper = high;
    if (upper == null && upperHalf != lowerHalf >> 63) {
      upper = Arrays.stream(low).map(value -> value >> 63).toArray();
      high = upper;
    }
    if (upper != null) {
      upper[row] = upperHalf;
    }
    low[row] = lowerHalf;
  }

  @Override
  public void reset(int rows) {
    high = null;
    super.reset(rows);
  }

  public BigInteger unscaled(int row) {
    if (fitsLong(row)) {
      return BigInteger.valueOf(low[row]);
    }
    return new BigInteger(ByteBuffer.allocate(16).putLong(high(row)).putLong(low[row]).array());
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
        long lower = unscaled.longValue();
        setHalves(
            row,
            unscaled.bitLength() < 64 ? lower >> 63 : unscaled.shiftRight(64).longValue(),
            lower);
        return;
      }
    }
    throw ErrorCode.OUT_OF_RANGE.error("%.60s is out of range for %s.", value, type);
  }

  /**
   * Sets a quotient as {@link #setDecimal} would, without making an object. Does nothing and
   * returns false unless the type surely holds it and the divisor is positive and below 2^33.
   */
  public boolean trySetQuotient(int row, long unscaled, int scale, long divisor) {
    int shift = type().scale() - scale;
    if (shift < 0
        || shift + LONG_DIGITS > type().precision()
        || unscaled == Long.MIN_VALUE
        || divisor <= 0
        || divisor >= 1L << 33) {
      return false;
    }
    long upper = 0;
    long lower = Math.abs(unscaled) / divisor;
    long rest = Math.abs(unscaled) % divisor;
    // Long division, up to nine digits at a time.
    for (; shift > 0; shift -= 9) {
      long factor = POWERS_OF_TEN[Math.min(shift, 9)];
      long product = lower * factor;
      upper = upper * factor + Math.multiplyHigh(lower, factor) + (lower >> 63 & factor);
      lower = product + rest * factor / divisor;
      upper += Long.compareUnsigned(lower, product) < 0 ? 1 : 0;
      rest = rest * factor % divisor;
    }
    if (2 * rest >= divisor && ++lower == 0) {
      upper++;
    }
    if (unscaled < 0) {
      upper = lower == 0 ? -upper : ~upper;
      lower = -lower;
    }
    setHalves(row, upper, lower);
    return true;
  }

  @Override
  public int compare(int row, Vector other, int otherRow) {
    DecimalVector that = (DecimalVector) other;
    int byHigh = Long.compare(high(row), that.high(otherRow));
    return byHigh != 0 ? byHigh : Long.compareUnsigned(low[row], that.low[otherRow]);
  }

  @Override
  public long hash(int row) {
    return high(row) * 31 + low[row];
  }

  @Override
  void resize(int rows) {
    long[] upper = high;
    high = upper == null ? null : Arrays.copyOf(upper, rows);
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
    DecimalVector other = (DecimalVector) source;
    setHalves(row, other.high(sourceRow), other.low[sourceRow]);
  }

  @Override
  long valueBytes() {
    return (high == null ? 1L : 2L) * Long.BYTES * low.length;
  }
}
