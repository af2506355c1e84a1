package io.rollcall.internal.executor.aggregate;

import io.rollcall.internal.protocol.Batch;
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
final class ExactSum extends Count {
  private static final DataType WIDE = DataType.decimal(DataType.MAX_PRECISION, 0);

  private final int scale;
  private final boolean average;

  ExactSum(DataType argument, boolean average) {
    super(argument.kind() == Kind.DECIMAL ? new DataType[] {WIDE, WIDE} : new DataType[] {WIDE});
    scale = argument.scale();
    this.average = average;
  }

  @Override
  public void add(Vector[] arguments, int[] rows, int count, int[] groups) {
    addLongs(lowerHalves(arguments[0]), rows, count, groups, (DecimalVector) state[1]);
    addCarries(arguments[0], rows, count, groups);
  }

  /** The two halves of each long are summed apart, so that a batch cannot overflow either sum. */
  @Override
  void addToOneGroup(Vector[] arguments, int[] rows, int count, int[] groups) {
    long[] values = lowerHalves(arguments[0]);
    boolean dense = Batch.isDense(rows, count);
    long upper = 0;
    long lower = 0;
    for (int i = 0; i < count; i++) {
      long value = values[dense ? i : rows[i]];
      upper += value >> Integer.SIZE;
      lower += value & 0xFFFF_FFFFL;
    }
    DecimalVector sums = (DecimalVector) state[1];
    sums.add(groups[rows[0]], upper >> Integer.SIZE, upper << Integer.SIZE);
    sums.add(groups[rows[0]], 0, lower);
    addCarries(arguments[0], rows, count, groups);
  }

  @Override
  public void merge(Vector[] partial, int[] rows, int count, int[] groups) {
    super.merge(partial, rows, count, groups);
    for (int c = 1; c < state.length; c++) {
      DecimalVector from = (DecimalVector) partial[c];
      DecimalVector to = (DecimalVector) state[c];
      if (from.integers() != null) {
        addLongs(from.low(), rows, count, groups, to);
      } else {
        for (int i = 0; i < count; i++) {
          to.add(groups[rows[i]], from.high(rows[i]), from.low()[rows[i]]);
        }
      }
    }
  }

  private static long[] lowerHalves(Vector values) {
    return values instanceof DecimalVector decimals ? decimals.low() : longs(values);
  }

  private static void addLongs(
      long[] values, int[] rows, int count, int[] groups, DecimalVector sums) {
    for (int i = 0; (i = addUntilCarry(values, rows, i, count, groups, sums.low())) < count; i++) {
      sums.add(groups[rows[i]], values[rows[i]] >> 63, values[rows[i]]);
    }
  }

  /** A sum's upper half can change only when the highest bit of its lower half does. */
  private static int addUntilCarry(
      long[] values, int[] rows, int from, int count, int[] groups, long[] low) {
    boolean dense = Batch.isDense(rows, count);
    for (int i = from; i < count; i++) {
      int row = dense ? i : rows[i];
      int group = groups[row];
      long after = low[group] + values[row];
      if ((low[group] ^ after) < 0) {
        return i;
      }
      low[group] = after;
    }
    return count;
  }

  private void addCarries(Vector values, int[] rows, int count, int[] groups) {
    if (values instanceof DecimalVector decimals && decimals.integers() == null) {
      for (int i = 0; i < count; i++) {
        long carry = decimals.high(rows[i]) - (decimals.low()[rows[i]] >> 63);
        ((DecimalVector) state[2]).add(groups[rows[i]], carry >> 63, carry);
      }
    }
  }

  private boolean fitsLong(int group) {
    if (!((DecimalVector) state[1]).fitsLong(group)) {
      return false;
    }
    return state.length == 2
        || (((DecimalVector) state[2]).low()[group] == 0
            && ((DecimalVector) state[2]).fitsLong(group));
  }

  private void finishDecimal(int group, DecimalVector out, int row) {
    DecimalVector sums = (DecimalVector) state[1];
    long divisor = average ? counts()[group] : 1;
    if (fitsLong(group) && out.trySetQuotient(row, sums.low()[group], scale, divisor)) {
      return;
    }
    BigInteger carried =
        state.length == 2
            ? BigInteger.ZERO
            : ((DecimalVector) state[2]).unscaled(group).shiftLeft(Long.SIZE);
    BigDecimal total = new BigDecimal(carried.add(sums.unscaled(group)), scale);
    out.setDecimal(
        row, total.divide(BigDecimal.valueOf(divisor), out.type().scale(), RoundingMode.HALF_UP));
  }

  @Override
  public void finish(int group, Vector out, int row) {
    long count = counts()[group];
    DecimalVector sums = (DecimalVector) state[1];
    if (count == 0) {
      out.setNull(row);
    } else if (out instanceof DecimalVector result) {
      finishDecimal(group, result, row);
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
