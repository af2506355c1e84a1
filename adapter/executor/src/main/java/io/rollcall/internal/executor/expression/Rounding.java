package io.rollcall.internal.executor.expression;

import io.rollcall.internal.protocol.DoubleVector;
import io.rollcall.internal.protocol.Kind;
import java.math.RoundingMode;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;

/** FLOOR, CEIL, ROUND and TRUNCATE of a number, to a count of digits after the point. */
final class Rounding {
  /** Beyond this, more or fewer digits change no number that we hold. */
  private static final int MAX_DIGITS = 400;

  private Rounding() {}

  static void register(Map<String, ScalarFunction> functions) {
    functions.put("floor", call -> compile(call, RoundingMode.FLOOR, Math::floor));
    functions.put("ceil", call -> compile(call, RoundingMode.CEILING, Math::ceil));
    functions.put("round", call -> compile(call, RoundingMode.HALF_UP, Rounding::halfAwayFromZero));
    functions.put("truncate", call -> compile(call, RoundingMode.DOWN, Rounding::towardZero));
  }

  private static Evaluator compile(CallSite call, RoundingMode mode, DoubleUnaryOperator toWhole) {
    Kind kind = call.type().kind();
    call.require(kind.isNumeric());
    call.requireSignature(kind, kind, Kind.BIGINT);
    return call.perRow(
        (in, row, out) -> {
          int digits = (int) Math.max(-MAX_DIGITS, Math.min(MAX_DIGITS, Kernel.longs(in[1])[row]));
          if (kind.isInteger() && digits >= 0) {
            out.copy(row, in[0], row);
          } else if (in[0] instanceof DoubleVector doubles
              && (digits == 0 || !Double.isFinite(doubles.values()[row]))) {
            Kernel.doubles(out)[row] = toWhole.applyAsDouble(doubles.values()[row]);
          } else {
            Casts.setNumber(out, row, Casts.number(in[0], row).setScale(digits, mode));
          }
        });
  }

  private static double towardZero(double value) {
    return value < 0 ? Math.ceil(value) : Math.floor(value);
  }

  private static double halfAwayFromZero(double value) {
    double whole = towardZero(value);
    return Math.abs(value - whole) >= 0.5 ? whole + Math.signum(value) : whole;
  }
}
