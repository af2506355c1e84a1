package io.rollcall.internal.executor.expression;

import static io.rollcall.internal.executor.expression.Kernel.doubles;
import static io.rollcall.internal.executor.expression.Kernel.longs;
import static io.rollcall.internal.protocol.Kind.DOUBLE;
import static io.rollcall.internal.protocol.Kind.INTEGER;

import io.rollcall.internal.protocol.ErrorCode;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;

/** Powers, logarithms and buckets. {@link StrictMath} gives the same bits on every machine. */
final class MathFunctions {
  private static final double LN_2 = StrictMath.log(2);

  private MathFunctions() {}

  static void register(Map<String, ScalarFunction> functions) {
    functions.put("sign", unary(Math::signum));
    functions.put("sqrt", unary(x -> power(x, 0.5)));
    functions.put("cbrt", unary(StrictMath::cbrt));
    functions.put("exp", unary(x -> finite(StrictMath.exp(x), x, 0)));
    functions.put("ln", unary(x -> StrictMath.log(positive(x))));
    functions.put("log10", unary(x -> StrictMath.log10(positive(x))));
    functions.put("log2", unary(x -> log2(positive(x))));
    functions.put(
        "power",
        call -> {
          call.requireSignature(DOUBLE, DOUBLE, DOUBLE);
          return call.perRow(
              (in, row, out) ->
                  doubles(out)[row] = power(doubles(in[0])[row], doubles(in[1])[row]));
        });
    functions.put(
        "width_bucket",
        call -> {
          call.requireSignature(INTEGER, DOUBLE, DOUBLE, DOUBLE, INTEGER);
          return call.perRow(
              (in, row, out) ->
                  longs(out)[row] =
                      bucket(
                          doubles(in[0])[row],
                          doubles(in[1])[row],
                          doubles(in[2])[row],
                          longs(in[3])[row]));
        });
  }

  private static ScalarFunction unary(DoubleUnaryOperator function) {
    return call -> {
      call.requireSignature(DOUBLE, DOUBLE);
      return call.perRow(
          (in, row, out) -> doubles(out)[row] = function.applyAsDouble(doubles(in[0])[row]));
    };
  }

  private static double positive(double x) {
    if (x <= 0) {
      throw ErrorCode.INVALID_ARGUMENT.error("%s has no logarithm.", x);
    }
    return x;
  }

  private static double finite(double result, double first, double second) {
    if (Double.isInfinite(result) && Double.isFinite(first) && Double.isFinite(second)) {
      throw Arithmetic.overflow(DOUBLE);
    }
    return result;
  }

  private static double power(double base, double exponent) {
    if (base == 0 && exponent < 0) {
      throw Arithmetic.divisionByZero();
    }
    if (base < 0 && Double.isFinite(exponent) && exponent != Math.rint(exponent)) {
      throw ErrorCode.INVALID_ARGUMENT.error(
          "The negative number %s has no root and no fractional power.", base);
    }
    return finite(StrictMath.pow(base, exponent), base, exponent);
  }

  /** Exact for powers of two, so that floor(log2(x)) puts them in the right bucket. */
  private static double log2(double x) {
    int exponent = Math.getExponent(x);
    return exponent == -1 || !Double.isFinite(x)
        ? StrictMath.log(x) / LN_2
        : exponent + StrictMath.log(Math.scalb(x, -exponent)) / LN_2;
  }

  /** 0 before the start, then 1 to count, and count + 1 from the end on. The range may descend. */
  private static long bucket(double x, double start, double end, long count) {
    if (count <= 0 || start == end || !Double.isFinite((end - start) * count)) {
      throw ErrorCode.INVALID_ARGUMENT.error(
          "width_bucket needs two different, finite bounds and a positive number of buckets.");
    }
    boolean ascends = start < end;
    if (ascends ? x < start : x > start || Double.isNaN(x)) {
      return 0;
    }
    if (ascends ? x >= end || Double.isNaN(x) : x <= end) {
      return Arithmetic.inRange(count + 1, INTEGER);
    }
    // Multiplying first keeps whole numbers on the edges of buckets exact.
    return Math.min(count, (long) ((x - start) * count / (end - start)) + 1);
  }
}
