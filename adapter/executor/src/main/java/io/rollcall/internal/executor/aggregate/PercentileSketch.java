package io.rollcall.internal.executor.aggregate;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Vector;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Finds a percentile: among the values themselves while they are few, then in their bins. */
final class PercentileSketch implements Sketch {
  private static final int MAX_LISTED = 256;
  private static final int OVERHEAD_BYTES = 72;
  private static final double[] NONE = {};

  /** NaN until a row has given it. */
  private double fraction = Double.NaN;

  private double[] values = NONE;
  private int listed;
  private @Nullable ValueBins bins;

  /** Arguments: the value and the fraction. */
  @Override
  public void add(Vector[] arguments, int row) {
    setFraction(Accumulator.doubles(arguments[1])[row]);
    addValue(Accumulator.doubles(arguments[0])[row]);
  }

  @Override
  public void merge(ByteBuffer state) {
    byte form = state.get();
    if (form == LISTED && !state.hasRemaining()) {
      return;
    }
    setFraction(state.getDouble());
    if (form == LISTED) {
      while (state.hasRemaining()) {
        addValue(state.getDouble());
      }
    } else if (form == SUMMARIZED) {
      summarize().merge(state);
    } else {
      throw new IllegalArgumentException("Unknown form");
    }
  }

  @Override
  public byte[] encode() {
    if (bins != null) {
      ByteBuffer state = ByteBuffer.allocate(1 + Double.BYTES + bins.encodedBytes());
      bins.encode(state.put(SUMMARIZED).putDouble(fraction));
      return state.array();
    }
    if (listed == 0) {
      return new byte[] {LISTED};
    }
    ByteBuffer state = ByteBuffer.allocate(1 + (1 + listed) * Double.BYTES).put(LISTED);
    state.asDoubleBuffer().put(fraction).put(values, 0, listed);
    return state.array();
  }

  @Override
  public int bytes() {
    return OVERHEAD_BYTES + (bins == null ? values.length * Double.BYTES : bins.bytes());
  }

  @Override
  public void finish(Vector out, int row) {
    long count = bins == null ? listed : bins.count();
    if (count == 0) {
      out.setNull(row);
      return;
    }
    // In decimal, because 0.07 * 100 is just above 7 in binary, and would pick the eighth value.
    BigDecimal share = BigDecimal.valueOf(fraction).multiply(BigDecimal.valueOf(count));
    long rank = Math.max(0, share.setScale(0, RoundingMode.CEILING).longValue() - 1);
    Arrays.sort(values, 0, listed);
    Accumulator.doubles(out)[row] = bins == null ? values[(int) rank] : bins.valueAt(rank);
  }

  private void setFraction(double given) {
    if (given == fraction) {
      return;
    }
    if (!(given >= 0 && given <= 1)) {
      throw ErrorCode.INVALID_ARGUMENT.error("A percentile is from 0 to 1, not %s.", given);
    }
    if (!Double.isNaN(fraction)) {
      throw ErrorCode.INVALID_ARGUMENT.error(
          "The percentile must be the same for all rows of a group.");
    }
    fraction = given;
  }

  private void addValue(double value) {
    if (bins != null || listed == MAX_LISTED) {
      summarize().add(value);
      return;
    }
    if (listed == values.length) {
      values = Arrays.copyOf(values, Math.max(2, 2 * listed));
    }
    values[listed++] = value;
  }

  private ValueBins summarize() {
    if (bins == null) {
      bins = new ValueBins();
      for (int i = 0; i < listed; i++) {
        bins.add(values[i]);
      }
      values = NONE;
      listed = 0;
    }
    return bins;
  }
}
