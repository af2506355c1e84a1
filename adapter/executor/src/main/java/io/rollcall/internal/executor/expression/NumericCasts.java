package io.rollcall.internal.executor.expression;

import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.Bounds;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.protocol.Vector;

/** The casts that planning puts around numeric columns, in loops of their own. */
final class NumericCasts {
  /** Up to here a double holds every integer, so one division rounds correctly. */
  private static final long EXACT_IN_DOUBLE = 1L << 53;

  private NumericCasts() {}

  /** A batch with a value that needs rounding or is out of range goes the general way. */
  static Kernel before(Kernel general, DataType from, DataType to) {
    if (from.kind().isFloating() && to.kind().isInteger()) {
      return (in, rows, count, out) -> {
        if (!tryRound(Kernel.doubles(in[0]), rows, count, Kernel.longs(out), to.kind().maximum())) {
          general.apply(in, rows, count, out);
        }
      };
    }
    boolean toDouble = to.kind() == Kind.DOUBLE;
    long factor = DecimalArithmetic.shift(1, toDouble ? from.scale() : to.scale() - from.scale());
    if (!isExact(from.kind())
        || factor == DecimalArithmetic.TOO_LARGE
        || !(toDouble || isExact(to.kind()))) {
      return general;
    }
    return (in, rows, count, out) -> {
      boolean done =
          toDouble
              ? tryDivide(in[0], factor, rows, count, Kernel.doubles(out))
              : BoundedArithmetic.tryScale(in[0], factor, rows, count, out);
      if (!done) {
        general.apply(in, rows, count, out);
      }
    };
  }

  private static boolean tryRound(double[] values, int[] rows, int count, long[] out, long most) {
    double limit = (double) Math.min(most, EXACT_IN_DOUBLE);
    boolean dense = Batch.isDense(rows, count);
    for (int i = 0; i < count; i++) {
      int row = dense ? i : rows[i];
      double value = values[row];
      if (!(Math.abs(value) <= limit)) {
        return false;
      }
      out[row] = (long) Math.rint(value);
    }
    return true;
  }

  private static boolean isExact(Kind kind) {
    return kind.isInteger() || kind == Kind.DECIMAL;
  }

  private static boolean tryDivide(Vector in, long divisor, int[] rows, int count, double[] out) {
    long[] values = in.integers();
    if (values == null) {
      return false;
    }
    if (divisor == 1) {
      convert(values, rows, count, out);
      return true;
    }
    Bounds bounds = in.bounds(rows, count);
    if (bounds.min() < -EXACT_IN_DOUBLE || bounds.max() > EXACT_IN_DOUBLE) {
      return false;
    }
    divide(values, (double) divisor, rows, count, out);
    return true;
  }

  private static void convert(long[] values, int[] rows, int count, double[] out) {
    boolean dense = Batch.isDense(rows, count);
    for (int i = 0; i < count; i++) {
      int row = dense ? i : rows[i];
      out[row] = (double) values[row];
    }
  }

  private static void divide(long[] values, double divisor, int[] rows, int count, double[] out) {
    for (int i = 0; i < count; i++) {
      out[rows[i]] = (double) values[rows[i]] / divisor;
    }
  }
}
