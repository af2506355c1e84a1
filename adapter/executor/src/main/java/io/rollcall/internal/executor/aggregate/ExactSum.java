package io.rollcall.internal.executor.aggregate;

import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.DecimalVector;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.protocol.Vector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/**
 * SUM and AVG of integers and decimals. The total is kept far wider than the result and checked at
 * the end, so that the maximum, 1 and -1 add up wherever they live and in whatever order.
 *
 * <p>State: the count; the sum of the values' low 64 bits, signed; and for decimals, the sum of
 * what they carry beyond those.
 */
final class ExactSum extends Accumulator {
  private static final DataType WIDE = DataType.decimal(DataType.MAX_PRECISION, 0);

  private final int scale;
  private final boolean average;

  ExactSum(DataType argument, boolean average) {
    super(
        argument.kind() == Kind.DECIMAL
            ? new DataType[] {DataType.BIGINT, WIDE, WIDE}
            : new DataType[] {DataType.BIGINT, WIDE});
    scale = argument.scale();
    this.average = average;
  }

  @Override
  public void add(Vector[] arguments, int[] rows, int count, int[] groups) {
    long[] values = arguments[0] instanceof DecimalVector d ? d.low() : longs(arguments[0]);
    long[] counts = longs(state[0]);
    long[] high = ((DecimalVector) state[1]).high();
    long[] low = ((DecimalVector) state[1]).low();
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      counts[groups[row]]++;
      addWide(high, low, groups[row], values[row] >> 63, values[row]);
    }
    if (arguments[0] instanceof DecimalVector decimals) {
      DecimalVector carries = (DecimalVector) state[2];
      for (int i = 0; i < count; i++) {
        long carry = decimals.high()[rows[i]] - (values[rows[i]] >> 63);
        addWide(carries.high(), carries.low(), groups[rows[i]], carry >> 63, carry);
      }
    }
  }

  @Override
  public void merge(Vector[] partial, int[] rows, int count, int[] groups) {
    Count.addCounts(partial[0], rows, count, groups, state[0]);
    for (int c = 1; c < state.length; c++) {
      DecimalVector from = (DecimalVector) partial[c];
      DecimalVector to = (DecimalVector) state[c];
      for (int i = 0; i < count; i++) {
        int row = rows[i];
        addWide(to.high(), to.low(), groups[row], from.high()[row], from.low()[row]);
      }
    }
  }

  private static void addWide(long[] high, long[] low, int group, long addHigh, long addLow) {
    long before = low[group];
    long after = before + addLow;
    long carry = ((before & addLow) | ((before | addLow) & ~after)) >>> 63;
    low[group] = after;
    if (addHigh + carry != 0) {
      high[group] += addHigh + carry;
    }
  }

  @Override
  public void finish(int group, Vector out, int row) {
    long count = longs(state[0])[group];
    DecimalVector sums = (DecimalVector) state[1];
    if (count == 0) {
      out.setNull(row);
    } else if (out instanceof DecimalVector result) {
      BigInteger carried = ((DecimalVector) state[2]).unscaled(group).shiftLeft(Long.SIZE);
      BigDecimal total = new BigDecimal(carried.add(sums.unscaled(group)), scale);
      result.setDecimal(
          row,
          average
              ? total.divide(BigDecimal.valueOf(count), out.type().scale(), RoundingMode.HALF_UP)
              : total);
    } else if (average) {
      double total =
          sums.fitsLong(group) ? (double) sums.low()[group] : sums.unscaled(group).doubleValue();
      doubles(out)[row] = total / (double) count;
    } else if (sums.fitsLong(group)) {
      longs(out)[row] = sums.low()[group];
    } else {
      throw ErrorCode.OUT_OF_RANGE.error(
          "The sum %s is out of range for BIGINT.", sums.unscaled(group));
    }
  }
}
