package io.rollcall.internal.executor.expression;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.DecimalVector;
import io.rollcall.internal.protocol.DoubleVector;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.protocol.LongVector;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.protocol.TextVector;
import io.rollcall.internal.protocol.Vector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** CAST. A value that does not fit is an error; digits that do not fit are rounded. */
public final class Casts {
  private static final double TWO_TO_THE_63 = 0x1p63;

  private Casts() {}

  public static boolean exists(Kind from, Kind to) {
    return from == to || kernel(from, to) != null;
  }

  /** TRY_CAST, which gives NULL for a value that does not fit. */
  static Evaluator compileLenient(CallSite call) {
    Kernel.RowKernel kernel = kernelOf(call);
    return call.perRow(
        (in, row, out) -> {
          try {
            kernel.apply(in, row, out);
          } catch (RollcallException doesNotFit) {
            out.setNull(row);
          }
        });
  }

  static Evaluator compile(CallSite call) {
    return call.arguments().size() == 1 && call.argument(0).type().equals(call.type())
        ? call.argument(0)
        : call.perRow(kernelOf(call));
  }

  private static Kernel.RowKernel kernelOf(CallSite call) {
    Kernel.RowKernel kernel = kernel(call.kind(0), call.type().kind());
    call.require(kernel != null && call.arguments().size() == 1);
    return requireNonNull(kernel);
  }

  private static Kernel.@Nullable RowKernel kernel(Kind from, Kind to) {
    if (to == Kind.VARCHAR) {
      return (in, row, out) -> ((TextVector) out).setText(row, ValueText.format(in[0], row));
    }
    if (from == Kind.VARCHAR) {
      return (in, row, out) -> ValueText.parse(Kernel.text(in[0], row), out, row);
    }
    if (from.isInteger() && to == Kind.BOOLEAN) {
      return (in, row, out) -> Kernel.longs(out)[row] = Kernel.longs(in[0])[row] == 0 ? 0 : 1;
    }
    if ((from.isInteger() || from == Kind.BOOLEAN) && to.isInteger()) {
      return (in, row, out) ->
          Kernel.longs(out)[row] = Arithmetic.inRange(Kernel.longs(in[0])[row], to);
    }
    if (from.isNumeric() && to.isNumeric()) {
      return numeric(from, to);
    }
    return temporal(from, to);
  }

  private static Kernel.RowKernel numeric(Kind from, Kind to) {
    if (from.isInteger() && to.isFloating()) {
      return (in, row, out) -> {
        long value = Kernel.longs(in[0])[row];
        Kernel.doubles(out)[row] = to == Kind.REAL ? (double) (float) value : (double) value;
      };
    }
    if (from.isFloating() && to.isFloating()) {
      return (in, row, out) -> setFloating(out, row, Kernel.doubles(in[0])[row]);
    }
    if (from.isFloating() && to.isInteger()) {
      return (in, row, out) -> {
        double whole = Math.rint(Kernel.doubles(in[0])[row]);
        if (!(whole >= -TWO_TO_THE_63 && whole < TWO_TO_THE_63)) {
          throw ErrorCode.OUT_OF_RANGE.error("%s is out of range for %s.", whole, to);
        }
        Kernel.longs(out)[row] = Arithmetic.inRange((long) whole, to);
      };
    }
    if (!from.isFloating() && to == Kind.DECIMAL) {
      return (in, row, out) -> toDecimal(in[0], row, (DecimalVector) out);
    }
    return (in, row, out) -> setNumber(out, row, number(in[0], row));
  }

  private static void toDecimal(Vector in, int row, DecimalVector out) {
    long unscaled;
    if (in instanceof DecimalVector decimals) {
      unscaled = decimals.fitsLong(row) ? decimals.low()[row] : DecimalArithmetic.TOO_LARGE;
    } else {
      unscaled = Kernel.longs(in)[row];
    }
    long shifted = DecimalArithmetic.shift(unscaled, out.type().scale() - in.type().scale());
    if (DecimalArithmetic.fits(shifted, out.type())) {
      out.setUnscaled(row, shifted);
    } else {
      out.setDecimal(row, number(in, row));
    }
  }

  private static Kernel.@Nullable RowKernel temporal(Kind from, Kind to) {
    LongUnaryOperator conversion;
    if (from == Kind.DATE && to == Kind.TIMESTAMP) {
      conversion = days -> days * TimeUnit.DAY_MILLIS;
    } else if (from == Kind.TIMESTAMP && to == Kind.DATE) {
      conversion = millis -> Arithmetic.inRange(Math.floorDiv(millis, TimeUnit.DAY_MILLIS), to);
    } else if (from == Kind.TIMESTAMP && to == Kind.TIME) {
      conversion = millis -> Math.floorMod(millis, TimeUnit.DAY_MILLIS);
    } else if ((from == Kind.TIME && to == Kind.TIMESTAMP)) {
      conversion = LongUnaryOperator.identity();
    } else {
      return null;
    }
    return (in, row, out) ->
        Kernel.longs(out)[row] = conversion.applyAsLong(Kernel.longs(in[0])[row]);
  }

  /** A floating-point number counts as the digits that it prints as, so 0.1 is one tenth. */
  static BigDecimal number(Vector in, int row) {
    if (in instanceof DecimalVector decimals) {
      return decimals.decimal(row);
    }
    if (in instanceof LongVector longs) {
      return BigDecimal.valueOf(longs.values()[row]);
    }
    double value = Kernel.doubles(in)[row];
    if (!Double.isFinite(value)) {
      throw ErrorCode.OUT_OF_RANGE.error("%s is out of range for DECIMAL.", value);
    }
    return ValueText.shortestDigits(value, in.type().kind());
  }

  static void setNumber(Vector out, int row, BigDecimal value) {
    Kind kind = out.type().kind();
    if (out instanceof DecimalVector decimals) {
      decimals.setDecimal(row, value);
    } else if (out instanceof DoubleVector doubles) {
      // By way of text, because doubleValue() rounds differently from one Java version to the next.
      String digits = value.toString();
      double nearest = kind == Kind.REAL ? Float.parseFloat(digits) : Double.parseDouble(digits);
      if (Double.isInfinite(nearest)) {
        throw Arithmetic.overflow(kind);
      }
      doubles.values()[row] = nearest;
    } else {
      long digits = value.signum() == 0 ? -1 : (long) value.precision() - value.scale();
      if (digits > DataType.BIGINT.integerDigits()) {
        throw Arithmetic.overflow(kind);
      }
      BigInteger whole =
          digits < 0 ? BigInteger.ZERO : value.setScale(0, RoundingMode.HALF_UP).unscaledValue();
      if (whole.bitLength() >= Long.SIZE) {
        throw Arithmetic.overflow(kind);
      }
      Kernel.longs(out)[row] = Arithmetic.inRange(whole.longValue(), kind);
    }
  }

  private static void setFloating(Vector out, int row, double value) {
    double narrowed = out.type().kind() == Kind.REAL ? (float) value : value;
    if (Double.isInfinite(narrowed) && Double.isFinite(value)) {
      throw Arithmetic.overflow(Kind.REAL);
    }
    Kernel.doubles(out)[row] = narrowed;
  }
}
