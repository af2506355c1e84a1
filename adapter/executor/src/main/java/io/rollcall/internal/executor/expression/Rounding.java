package io.rollcall.internal.executor.expression;

import static io.rollcall.internal.executor.expression.DecimalArithmetic.TOO_LARGE;
import static io.rollcall.internal.executor.expression.Declaration.function;
import static io.rollcall.internal.executor.expression.Declaration.operation;

import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.DecimalVector;
import io.rollcall.internal.protocol.DoubleVector;
import io.rollcall.internal.protocol.Kind;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/** FLOOR, CEIL, ROUND and TRUNCATE of a number, to a count of digits after the point. */
final class Rounding {
  /** Beyond this, more or fewer digits change no number that we hold. */
  private static final int MAX_DIGITS = 400;

  private Rounding() {}

  static List<Declaration> declared() {
    List<Declaration> all = new ArrayList<>();
    all.add(operation("floor", call -> compile(call, RoundingMode.FLOOR, Math::floor)));
    all.add(operation("ceil", call -> compile(call, RoundingMode.CEILING, Math::ceil)));
    all.add(
        operation(
            "round", call -> compile(call, RoundingMode.HALF_UP, Rounding::halfAwayFromZero)));
    all.add(operation("truncate", call -> compile(call, RoundingMode.DOWN, Rounding::towardZero)));
    all.add(operation("floor_quotient", Rounding::floorOfQuotient));
    all.add(operation("round_even", call -> compile(call, RoundingMode.HALF_EVEN, Math::rint)));
    all.add(
        toWhole(
            function("floor").described("The number or time, rounded down", "floor(1.5)"),
            "floor"));
    all.add(
        toWhole(
            function("ceil", "ceiling").described("The number or time, rounded up", "ceil(1.5)"),
            "ceil"));
    all.add(
        toDigits(
            function("round")
                .described("The number, rounded to that many digits", "round(1.25, 1)"),
            "round"));
    all.add(toWhole(function("round"), "round"));
    all.add(
        toDigits(
            function("trunc", "truncate")
                .described("The number, cut to that many digits", "trunc(1.29, 1)"),
            "truncate"));
    all.add(toWhole(function("trunc", "truncate"), "truncate"));
    return all;
  }

  /** As in PostgreSQL, all but a DECIMAL is taken as a DOUBLE, which rounds half to even. */
  private static Declaration toWhole(Declaration.Builder function, String operation) {
    return function
        .takes(NumberTypes.DECIMAL_OR_DOUBLE)
        .gives((types, literals) -> rounded(types.get(0), BigDecimal.ZERO))
        .as(
            (in, type) -> {
              if (operation.equals("floor")
                  && type.kind() == Kind.DECIMAL
                  && in.get(0).getCall().getFunction().equals("divide")) {
                // As charts cut time into steps. The quotient's long fraction is never made.
                return Expressions.call(
                    "floor_quotient", type, in.get(0).getCall().getArgumentsList());
              }
              boolean toEven = operation.equals("round") && type.equals(DataType.DOUBLE);
              return Expressions.call(
                  toEven ? "round_even" : operation, type, in.get(0), Expressions.bigint(0));
            });
  }

  private static Declaration toDigits(Declaration.Builder function, String operation) {
    return function
        .takes(
            given ->
                given.size() == 2
                    ? List.of(NumberTypes.exactIfPossible(given.get(0)), DataType.BIGINT)
                    : null)
        .gives((types, literals) -> rounded(types.get(0), literals.apply(1)))
        .as((in, type) -> Expressions.call(operation, type, in));
  }

  /** A DECIMAL gets the digits that were asked for, and has room for 9.99 to become 10. */
  private static DataType rounded(DataType number, @Nullable Object digits) {
    if (number.kind() != Kind.DECIMAL) {
      return number;
    }
    int asked = digits instanceof Number count ? (int) count.doubleValue() : number.scale();
    int whole = Math.min(number.integerDigits() + 1, NumberTypes.WHOLE_DIGITS);
    int scale =
        Math.max(0, Math.min(asked, Math.max(number.scale(), DataType.MAX_PRECISION - whole)));
    return DataType.decimal(
        Math.min(DataType.MAX_PRECISION, number.integerDigits() + 1 + scale), scale);
  }

  private static Evaluator compile(CallSite call, RoundingMode mode, DoubleUnaryOperator toWhole) {
    Kind kind = call.type().kind();
    call.require(kind.isNumeric());
    call.requireSignature(kind, kind, Kind.BIGINT);
    Kernel.RowKernel each =
        (in, row, out) -> {
          int digits = (int) Math.max(-MAX_DIGITS, Math.min(MAX_DIGITS, Kernel.longs(in[1])[row]));
          if (kind.isInteger() && digits >= 0) {
            out.copy(row, in[0], row);
          } else if (in[0] instanceof DoubleVector doubles
              && (digits == 0 || !Double.isFinite(doubles.values()[row]))) {
            Kernel.doubles(out)[row] = toWhole.applyAsDouble(doubles.values()[row]);
          } else if (!(in[0] instanceof DecimalVector decimals
              && tryInLongs(decimals, row, digits, mode, (DecimalVector) out))) {
            Casts.setNumber(out, row, Casts.number(in[0], row).setScale(digits, mode));
          }
        };
    boolean floors =
        mode == RoundingMode.FLOOR && kind.isFloating() && call.argument(1) instanceof Constant;
    return call.strict(
        (in, rows, count, out) -> {
          if (floors && Kernel.longs(in[1])[rows[0]] == 0) {
            floor(Kernel.doubles(in[0]), rows, count, Kernel.doubles(out));
          } else {
            Kernel.eachRow(each, in, rows, 0, count, out);
          }
        });
  }

  /** What every histogram does. */
  private static void floor(double[] values, int[] rows, int count, double[] out) {
    boolean dense = Batch.isDense(rows, count);
    for (int i = 0; i < count; i++) {
      int row = dense ? i : rows[i];
      out[row] = Math.floor(values[row]);
    }
  }

  private static boolean tryInLongs(
      DecimalVector in, int row, int digits, RoundingMode mode, DecimalVector out) {
    long unit = DecimalArithmetic.shift(1, in.type().scale() - digits);
    if (unit == TOO_LARGE || !in.fitsLong(row) || mode == RoundingMode.HALF_EVEN) {
      return false;
    }
    long rest = in.low()[row] % unit;
    boolean away =
        switch (mode) {
          case FLOOR -> rest < 0;
          case CEILING -> rest > 0;
          case HALF_UP -> 2 * Math.abs(rest) >= unit;
          default -> false;
        };
    long kept = in.low()[row] / unit + (away ? Long.signum(rest) : 0);
    long unscaled = DecimalArithmetic.shift(kept, out.type().scale() - digits);
    if (DecimalArithmetic.fits(unscaled, out.type())) {
      out.setUnscaled(row, unscaled);
    }
    return DecimalArithmetic.fits(unscaled, out.type());
  }

  private static Evaluator floorOfQuotient(CallSite call) {
    call.requireSignature(Kind.DECIMAL, Kind.DECIMAL, Kind.DECIMAL);
    call.require(call.type().scale() == 0);
    int finer = call.argument(0).type().scale() - call.argument(1).type().scale();
    Kernel.RowKernel each =
        (in, row, out) -> {
          DecimalVector left = (DecimalVector) in[0];
          DecimalVector right = (DecimalVector) in[1];
          if (right.fitsLong(row) && right.low()[row] == 0) {
            throw Arithmetic.divisionByZero();
          }
          long dividend = DecimalArithmetic.shift(left.low()[row], Math.max(0, -finer));
          long divisor = DecimalArithmetic.shift(right.low()[row], Math.max(0, finer));
          boolean small =
              left.fitsLong(row)
                  && right.fitsLong(row)
                  && dividend != TOO_LARGE
                  && divisor != TOO_LARGE;
          long quotient = small ? Math.floorDiv(dividend, divisor) : TOO_LARGE;
          if (DecimalArithmetic.fits(quotient, out.type())) {
            ((DecimalVector) out).setUnscaled(row, quotient);
          } else {
            out.set(row, left.decimal(row).divide(right.decimal(row), 0, RoundingMode.FLOOR));
          }
        };
    Stepwise.Steps steps =
        (in, row) -> {
          DecimalVector divisor = (DecimalVector) in[1];
          long width =
              finer >= 0 && divisor.fitsLong(row)
                  ? DecimalArithmetic.shift(divisor.low()[row], finer)
                  : 0;
          return Stepwise.step(((DecimalVector) in[0]).low()[row], width, 0);
        };
    return call.strict(Stepwise.of(call, each, steps));
  }

  private static double towardZero(double value) {
    return value < 0 ? Math.ceil(value) : Math.floor(value);
  }

  private static double halfAwayFromZero(double value) {
    double whole = towardZero(value);
    return Math.abs(value - whole) >= 0.5 ? whole + Math.signum(value) : whole;
  }
}
