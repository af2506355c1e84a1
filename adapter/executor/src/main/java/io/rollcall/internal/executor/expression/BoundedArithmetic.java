package io.rollcall.internal.executor.expression;

import io.rollcall.internal.protocol.Bounds;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.protocol.Vector;
import org.jspecify.annotations.Nullable;

/**
 * Sums, differences and products of integers and decimals, without a check on each row: the
 * operands' bounds prove beforehand that no result overflows.
 */
final class BoundedArithmetic {
  /** Rows that do not count are computed too, if there are at most this many for each that does. */
  private static final int SPAN_PER_ROW = 3;

  private final boolean product;
  private final long leftFactor;
  private final long rightFactor;

  private BoundedArithmetic(boolean product, long leftFactor, long rightFactor) {
    this.product = product;
    this.leftFactor = leftFactor;
    this.rightFactor = rightFactor;
  }

  /** A kernel that leaves to the checked one only the batches that it cannot prove safe. */
  static Kernel before(Kernel checked, Arithmetic operation, CallSite call) {
    int scale = call.type().scale();
    int left = call.argument(0).type().scale();
    int right = call.argument(1).type().scale();
    boolean product = operation == Arithmetic.MULTIPLY;
    long leftFactor = DecimalArithmetic.shift(1, scale - left - (product ? right : 0));
    long rightFactor = product ? 1 : DecimalArithmetic.shift(1, scale - right);
    if (operation == Arithmetic.DIVIDE
        || operation == Arithmetic.MODULO
        || leftFactor == DecimalArithmetic.TOO_LARGE
        || rightFactor == DecimalArithmetic.TOO_LARGE) {
      return checked;
    }
    BoundedArithmetic unchecked =
        new BoundedArithmetic(
            product, leftFactor, operation == Arithmetic.SUBTRACT ? -rightFactor : rightFactor);
    return (in, rows, count, out) -> {
      if (!unchecked.tryApply(in[0], in[1], rows, count, out)) {
        checked.apply(in, rows, count, out);
      }
    };
  }

  /** Writes each value times a factor, if all the results surely fit. */
  static boolean tryScale(Vector in, long factor, int[] rows, int count, Vector out) {
    return new BoundedArithmetic(false, factor, 0).tryApply(in, in, rows, count, out);
  }

  private boolean tryApply(Vector left, Vector right, int[] rows, int count, Vector out) {
    long[] a = left.integers();
    long[] b = right.integers();
    long[] result = out.integers();
    if (a == null || b == null || result == null) {
      return false;
    }
    Bounds bounds = resultBounds(left.bounds(rows, count), right.bounds(rows, count));
    if (bounds == null || !fits(bounds.min(), out.type()) || !fits(bounds.max(), out.type())) {
      return false;
    }
    int span = rows[count - 1] + 1;
    if (span > count * SPAN_PER_ROW) {
      applyToFew(a, b, rows, count, result);
    } else if (product) {
      multiply(a, leftFactor, b, span, result);
    } else {
      add(a, leftFactor, b, rightFactor, span, result);
    }
    out.setBounds(bounds);
    return true;
  }

  private void applyToFew(long[] a, long[] b, int[] rows, int count, long[] result) {
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      long left = a[row] * leftFactor;
      result[row] = product ? left * b[row] : left + b[row] * rightFactor;
    }
  }

  private static void multiply(long[] a, long factor, long[] b, int span, long[] result) {
    for (int row = 0; row < span; row++) {
      result[row] = a[row] * factor * b[row];
    }
  }

  private static void add(long[] a, long f, long[] b, long g, int span, long[] result) {
    for (int row = 0; row < span; row++) {
      result[row] = a[row] * f + b[row] * g;
    }
  }

  /** Both forms take their extremes at the corners. Null if one of those overflows. */
  private @Nullable Bounds resultBounds(Bounds left, Bounds right) {
    long min = Long.MAX_VALUE;
    long max = Long.MIN_VALUE;
    for (int corner = 0; corner < 4; corner++) {
      long a = DecimalArithmetic.multiply(corner < 2 ? left.min() : left.max(), leftFactor);
      long b = DecimalArithmetic.multiply(corner % 2 == 0 ? right.min() : right.max(), rightFactor);
      long value = product ? DecimalArithmetic.multiply(a, b) : DecimalArithmetic.sum(a, b);
      if (value == DecimalArithmetic.TOO_LARGE || a == DecimalArithmetic.TOO_LARGE) {
        return null;
      }
      min = Math.min(min, value);
      max = Math.max(max, value);
    }
    return new Bounds(min, max);
  }

  private static boolean fits(long value, DataType type) {
    Kind kind = type.kind();
    return kind == Kind.DECIMAL
        ? DecimalArithmetic.fits(value, type)
        : value >= kind.minimum() && value <= kind.maximum();
  }
}
