package io.rollcall.internal.executor.expression;

import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.DecimalVector;
import io.rollcall.internal.protocol.Vector;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.stream.LongStream;

/** DECIMAL arithmetic: in a long where the operands and the result fit one, else in BigDecimal. */
final class DecimalArithmetic implements Kernel {
  /** Stands for "does not fit"; a true result of this value just takes the slow path. */
  static final long TOO_LARGE = Long.MIN_VALUE;

  private static final int LONG_DIGITS = 18;
  private static final long[] POWERS_OF_TEN =
      LongStream.iterate(1, power -> power * 10).limit(LONG_DIGITS + 1).toArray();

  private final Arithmetic operation;
  private final int leftScale;
  private final int rightScale;
  private final DataType type;

  DecimalArithmetic(Arithmetic operation, CallSite call) {
    this.operation = operation;
    leftScale = call.argument(0).type().scale();
    rightScale = call.argument(1).type().scale();
    type = call.type();
  }

  /** The value times a power of ten, or {@link #TOO_LARGE}, also when digits would be dropped. */
  static long shift(long value, int digits) {
    return digits < 0 || digits > LONG_DIGITS ? TOO_LARGE : multiply(value, POWERS_OF_TEN[digits]);
  }

  static boolean fits(long unscaled, DataType type) {
    return unscaled != TOO_LARGE
        && (type.precision() > LONG_DIGITS || Math.abs(unscaled) < POWERS_OF_TEN[type.precision()]);
  }

  @Override
  public void apply(Vector[] in, int[] rows, int count, Vector out) {
    DecimalVector left = (DecimalVector) in[0];
    DecimalVector right = (DecimalVector) in[1];
    DecimalVector result = (DecimalVector) out;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      boolean small = left.fitsLong(row) && right.fitsLong(row);
      long unscaled = small ? inLongs(left.low()[row], right.low()[row]) : TOO_LARGE;
      if (fits(unscaled, type)) {
        result.setUnscaled(row, unscaled);
      } else if (!(small
          && operation == Arithmetic.DIVIDE
          && result.trySetQuotient(
              row, left.low()[row], leftScale - rightScale, right.low()[row]))) {
        result.setDecimal(row, exactly(left.decimal(row), right.decimal(row)));
      }
    }
  }

  private long inLongs(long left, long right) {
    return switch (operation) {
      case ADD -> add(left, right);
      case SUBTRACT -> add(left, -right);
      case MULTIPLY -> shift(multiply(left, right), type.scale() - leftScale - rightScale);
      case DIVIDE, MODULO -> TOO_LARGE;
    };
  }

  private long add(long left, long right) {
    return sum(shift(left, type.scale() - leftScale), shift(right, type.scale() - rightScale));
  }

  static long sum(long a, long b) {
    long sum = a + b;
    boolean overflow = ((a ^ sum) & (b ^ sum)) < 0;
    return a == TOO_LARGE || b == TOO_LARGE || overflow ? TOO_LARGE : sum;
  }

  static long multiply(long left, long right) {
    long product = left * right;
    return Math.multiplyHigh(left, right) == product >> 63 ? product : TOO_LARGE;
  }

  private BigDecimal exactly(BigDecimal left, BigDecimal right) {
    if (right.signum() == 0 && (operation == Arithmetic.DIVIDE || operation == Arithmetic.MODULO)) {
      throw Arithmetic.divisionByZero();
    }
    return switch (operation) {
      case ADD -> left.add(right);
      case SUBTRACT -> left.subtract(right);
      case MULTIPLY -> left.multiply(right);
      case DIVIDE -> left.divide(right, type.scale(), RoundingMode.HALF_UP);
      case MODULO -> left.remainder(right);
    };
  }
}
