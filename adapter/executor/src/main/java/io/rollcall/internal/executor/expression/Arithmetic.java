package io.rollcall.internal.executor.expression;

import static io.rollcall.internal.executor.expression.Declaration.function;
import static io.rollcall.internal.executor.expression.Declaration.operation;

import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.DecimalVector;
import io.rollcall.internal.protocol.DoubleVector;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.protocol.LongVector;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.protocol.Vector;
import java.math.BigDecimal;
import java.util.List;

/** The five operations on integers and floating-point numbers. Overflow is an error. */
enum Arithmetic {
  ADD,
  SUBTRACT,
  MULTIPLY,
  DIVIDE,
  MODULO;

  static List<Declaration> declared() {
    return List.of(
        operation("add", ADD::compile),
        operation("subtract", SUBTRACT::compile),
        operation("multiply", MULTIPLY::compile),
        operation("divide", DIVIDE::compile),
        operation("modulo", MODULO::compile),
        operation("negate", call -> sign(call, false)),
        function("abs")
            .takes(NumberTypes.ONE_NUMBER)
            .described("The absolute value", "abs(-2)")
            .compiledBy(call -> sign(call, true)));
  }

  static long inRange(long value, Kind kind) {
    if (value < kind.minimum() || value > kind.maximum()) {
      throw ErrorCode.OUT_OF_RANGE.error("%d is out of range for %s.", value, kind);
    }
    return value;
  }

  static RollcallException overflow(Kind kind) {
    return ErrorCode.OUT_OF_RANGE.error("A result is out of range for %s.", kind);
  }

  static RollcallException divisionByZero() {
    return ErrorCode.DIVISION_BY_ZERO.error("Division by zero.");
  }

  private Evaluator compile(CallSite call) {
    Kind kind = call.type().kind();
    call.require(kind.isNumeric());
    call.requireSignature(kind, kind, kind);
    if (kind == Kind.DECIMAL) {
      return call.strict(BoundedArithmetic.before(new DecimalArithmetic(this, call), this, call));
    }
    return call.strict(
        kind.isInteger()
            ? BoundedArithmetic.before(this::onIntegers, this, call)
            : this::onDoubles);
  }

  private void onIntegers(Vector[] in, int[] rows, int count, Vector out) {
    long[] left = Kernel.longs(in[0]);
    long[] right = Kernel.longs(in[1]);
    long[] result = Kernel.longs(out);
    Kind kind = out.type().kind();
    long min = kind.minimum();
    long max = kind.maximum();
    try {
      for (int i = 0; i < count; i++) {
        int row = rows[i];
        long value = apply(left[row], right[row]);
        if (value < min || value > max) {
          throw overflow(kind);
        }
        result[row] = value;
      }
    } catch (ArithmeticException e) {
      throw overflow(kind).causedBy(e);
    }
  }

  private long apply(long left, long right) {
    if (right == 0 && (this == DIVIDE || this == MODULO)) {
      throw divisionByZero();
    }
    return switch (this) {
      case ADD -> Math.addExact(left, right);
      case SUBTRACT -> Math.subtractExact(left, right);
      case MULTIPLY -> Math.multiplyExact(left, right);
      case DIVIDE -> right == -1 ? Math.negateExact(left) : left / right;
      case MODULO -> left % right;
    };
  }

  private double apply(double left, double right) {
    if (right == 0 && (this == DIVIDE || this == MODULO)) {
      throw divisionByZero();
    }
    return switch (this) {
      case ADD -> left + right;
      case SUBTRACT -> left - right;
      case MULTIPLY -> left * right;
      case DIVIDE -> left / right;
      case MODULO -> left % right;
    };
  }

  private void onDoubles(Vector[] in, int[] rows, int count, Vector out) {
    double[] left = Kernel.doubles(in[0]);
    double[] right = Kernel.doubles(in[1]);
    double[] result = Kernel.doubles(out);
    boolean single = out.type().kind() == Kind.REAL;
    if (!single && staysFinite(left, right, rows, count, result)) {
      return;
    }
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      double exact = apply(left[row], right[row]);
      double value = single ? (float) exact : exact;
      if (Double.isInfinite(value) && Double.isFinite(left[row]) && Double.isFinite(right[row])) {
        throw overflow(out.type().kind());
      }
      result[row] = value;
    }
  }

  /**
   * Computes without checks. Division by zero and overflow both leave a result that is not finite.
   */
  private boolean staysFinite(
      double[] left, double[] right, int[] rows, int count, double[] result) {
    switch (this) {
      case ADD, SUBTRACT -> add(left, this == ADD ? 1 : -1, right, rows, count, result);
      case MULTIPLY -> multiply(left, right, rows, count, result);
      case DIVIDE -> divide(left, right, rows, count, result);
      case MODULO -> {
        return false;
      }
    }
    return areFinite(result, rows, count);
  }

  private static void add(
      double[] a, double sign, double[] b, int[] rows, int count, double[] out) {
    boolean dense = Batch.isDense(rows, count);
    for (int i = 0; i < count; i++) {
      int row = dense ? i : rows[i];
      out[row] = a[row] + sign * b[row];
    }
  }

  private static void multiply(double[] a, double[] b, int[] rows, int count, double[] out) {
    boolean dense = Batch.isDense(rows, count);
    for (int i = 0; i < count; i++) {
      int row = dense ? i : rows[i];
      out[row] = a[row] * b[row];
    }
  }

  private static void divide(double[] a, double[] b, int[] rows, int count, double[] out) {
    boolean dense = Batch.isDense(rows, count);
    for (int i = 0; i < count; i++) {
      int row = dense ? i : rows[i];
      out[row] = a[row] / b[row];
    }
  }

  private static boolean areFinite(double[] values, int[] rows, int count) {
    int i = 0;
    while (i < count && Math.abs(values[rows[i]]) <= Double.MAX_VALUE) {
      i++;
    }
    return i == count;
  }

  private static Evaluator sign(CallSite call, boolean absolute) {
    Kind kind = call.type().kind();
    call.require(kind.isNumeric());
    call.requireSignature(kind, kind);
    return call.perRow(
        (in, row, out) -> {
          if (out instanceof LongVector result) {
            long value = Kernel.longs(in[0])[row];
            if (value == kind.minimum()) {
              throw overflow(kind);
            }
            result.values()[row] = absolute ? Math.abs(value) : -value;
          } else if (out instanceof DoubleVector result) {
            double value = Kernel.doubles(in[0])[row];
            result.values()[row] = absolute ? Math.abs(value) : -value;
          } else {
            BigDecimal value = ((DecimalVector) in[0]).decimal(row);
            ((DecimalVector) out).setDecimal(row, absolute ? value.abs() : value.negate());
          }
        });
  }
}
