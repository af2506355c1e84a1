package io.rollcall.internal.executor.expression;

import static io.rollcall.internal.executor.expression.Declaration.function;
import static io.rollcall.internal.executor.expression.Kernel.doubles;
import static io.rollcall.internal.protocol.DataType.DOUBLE;
import static io.rollcall.internal.protocol.DataType.INTEGER;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.protocol.RollcallException;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;

/** Functions of floating-point numbers. {@link StrictMath} gives the same bits on every machine. */
final class MathFunctions {
  private static final double LN_2 = StrictMath.log(2);
  private static final double RADIANS_PER_DEGREE = Math.PI / 180;

  static final List<Declaration> DECLARED =
      List.of(
          unary("sign(-2)", "-1, 0 or 1", Math::signum),
          unary("sqrt(4)", "The square root", x -> power(x, 0.5)),
          unary("cbrt(27)", "The cube root", StrictMath::cbrt),
          unary("exp(1)", "e to that power", x -> finite(StrictMath.exp(x), x, 0)),
          unary("ln(2)", "The natural logarithm", x -> StrictMath.log(positive(x))),
          unary("log10(100)", "The logarithm to base 10", x -> StrictMath.log10(positive(x))),
          unary("log2(8)", "The logarithm to base 2", x -> log2(positive(x))),
          function("log").takes(DOUBLE).as((in, type) -> Expressions.call("log10", type, in)),
          binary(
              function("log").sentAs("log_to_base"),
              (base, x) -> {
                if (base == 1) {
                  throw Arithmetic.divisionByZero();
                }
                return log2(positive(x)) / log2(positive(base));
              }),
          binary(
              function("power", "pow")
                  .sentAs("raise")
                  .described("The first number to the power of the second", "power(2, 10)"),
              MathFunctions::power),
          function("pi")
              .gives(DOUBLE)
              .described("The number pi", "pi()")
              .as((in, type) -> Expressions.literal(Math.PI, type)),
          unary("degrees(1)", "Radians as degrees", x -> finite(x / RADIANS_PER_DEGREE, x, 0)),
          unary("radians(180)", "Degrees as radians", x -> x * RADIANS_PER_DEGREE),
          unary("sin(0)", "The sine", x -> defined(StrictMath.sin(x), x)),
          unary("cos(0)", "The cosine", x -> defined(StrictMath.cos(x), x)),
          unary("tan(0)", "The tangent", x -> defined(StrictMath.tan(x), x)),
          unary("cot(1)", "The cotangent", x -> defined(1 / StrictMath.tan(x), x)),
          unary("asin(0.5)", "The arc sine, in radians", x -> defined(StrictMath.asin(x), x)),
          unary("acos(0.5)", "The arc cosine, in radians", x -> defined(StrictMath.acos(x), x)),
          unary("atan(1)", "The arc tangent, in radians", StrictMath::atan),
          binary(
              function("atan2")
                  .described("The angle of the point (x, y), given y and x", "atan2(1, 2)"),
              StrictMath::atan2),
          unary("sinh(1)", "The hyperbolic sine", StrictMath::sinh),
          unary("cosh(1)", "The hyperbolic cosine", StrictMath::cosh),
          unary("tanh(1)", "The hyperbolic tangent", StrictMath::tanh),
          function("width_bucket")
              .takes(DOUBLE, DOUBLE, DOUBLE, INTEGER)
              .gives(INTEGER)
              .described(
                  "The number of the bucket, among equal ones between two bounds, that a value is in",
                  "width_bucket(42, 0, 100, 10)")
              .by(in -> bucket(in.floating(0), in.floating(1), in.floating(2), in.integer(3))));

  private MathFunctions() {}

  private static Declaration unary(String example, String text, DoubleUnaryOperator body) {
    return function(example.substring(0, example.indexOf('(')))
        .takes(DOUBLE)
        .described(text, example)
        .compiledBy(
            call ->
                call.perRow(
                    (in, row, out) -> doubles(out)[row] = body.applyAsDouble(doubles(in[0])[row])));
  }

  private static Declaration binary(Declaration.Builder function, DoubleBinaryOperator body) {
    return function
        .takes(DOUBLE, DOUBLE)
        .compiledBy(
            call ->
                call.perRow(
                    (in, row, out) ->
                        doubles(out)[row] =
                            body.applyAsDouble(doubles(in[0])[row], doubles(in[1])[row])));
  }

  private static double defined(double result, double x) {
    if (Double.isNaN(result) && !Double.isNaN(x)) {
      throw ErrorCode.OUT_OF_RANGE.error("%s is out of range for this function.", x);
    }
    return result;
  }

  static double positive(double x) {
    if (x <= 0) {
      throw ErrorCode.INVALID_ARGUMENT.error("%s has no logarithm.", x);
    }
    return x;
  }

  private static double finite(double result, double first, double second) {
    if (Double.isInfinite(result) && Double.isFinite(first) && Double.isFinite(second)) {
      throw Arithmetic.overflow(Kind.DOUBLE);
    }
    return result;
  }

  static double power(double base, double exponent) {
    if (base == 0 && exponent < 0) {
      throw Arithmetic.divisionByZero();
    }
    if (base < 0 && Double.isFinite(exponent) && exponent != Math.rint(exponent)) {
      throw ErrorCode.INVALID_ARGUMENT.error(
          "The negative number %s has no root and no fractional power.", base);
    }
    if (base == 1 || (base == -1 && Double.isInfinite(exponent))) {
      return 1;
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

  static RollcallException noBuckets() {
    return ErrorCode.INVALID_ARGUMENT.error(
        "width_bucket needs two different, finite bounds and a positive number of buckets.");
  }

  /** 0 before the start, then 1 to count, and count + 1 from the end on. The range may descend. */
  private static long bucket(double x, double start, double end, long count) {
    if (count <= 0 || start == end || !Double.isFinite((end - start) * count)) {
      throw noBuckets();
    }
    boolean ascends = start < end;
    if (ascends ? x < start : x > start || Double.isNaN(x)) {
      return 0;
    }
    if (ascends ? x >= end || Double.isNaN(x) : x <= end) {
      return Arithmetic.inRange(count + 1, Kind.INTEGER);
    }
    // Multiplying first keeps whole numbers on the edges of buckets exact.
    return Math.min(count, (long) ((x - start) * count / (end - start)) + 1);
  }
}
