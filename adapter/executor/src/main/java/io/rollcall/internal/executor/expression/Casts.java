package io.rollcall.internal.executor.expression;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.executor.memory.Workspace;
import io.rollcall.internal.executor.time.Zone;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.DecimalVector;
import io.rollcall.internal.protocol.DoubleVector;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Interval;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.protocol.LongVector;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.protocol.Vector;
import io.rollcall.internal.protocol.wire.Expression;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * CAST. A value that does not fit is an error; digits that do not fit are rounded. A fragment calls
 * it {@code cast} where every release has given the same result, and otherwise {@code convert}.
 */
public final class Casts {
  static final List<Declaration> DECLARED =
      List.of(
          Declaration.operation("cast", Casts::compile),
          Declaration.operation("convert", Casts::compile),
          Declaration.operation("try_cast", Casts::compileLenient),
          Declaration.operation("try_convert", Casts::compileLenient));

  private static final double TWO_TO_THE_63 = 0x1p63;

  private Casts() {}

  public static boolean exists(Kind from, Kind to) {
    return from == to || exists(sample(from), sample(to));
  }

  private static DataType sample(Kind kind) {
    return kind == Kind.DECIMAL ? DataType.decimal(1, 0) : DataType.of(kind);
  }

  public static boolean exists(DataType from, DataType to) {
    return kernel(from, to, Zone.UTC, null) != null;
  }

  /**
   * The call that casts to another type. A lenient one gives NULL for a value that does not fit.
   */
  public static Expression call(Expression value, DataType to, Zone zone, boolean lenient) {
    DataType from = Expressions.typeOf(value);
    String prefix = lenient ? "try_" : "";
    if ((holdsMoments(from) || holdsMoments(to)) && !zone.isUtc()) {
      return Expressions.call(prefix + "convert", to, value, Expressions.text(zone.toString()));
    }
    return Expressions.call(prefix + (isAsEver(from, to) ? "cast" : "convert"), to, value);
  }

  private static boolean holdsMoments(DataType type) {
    return (type.isArray() ? type.elementType() : type).isMoment();
  }

  private static boolean isAsEver(DataType from, DataType to) {
    if (from.isText() || to.isText()) {
      DataType other = from.isText() ? to : from;
      return other.kind().isInteger()
          || other.kind() == Kind.DECIMAL
          || (to.isText() && (other.kind() == Kind.BOOLEAN || other.kind() == Kind.DATE));
    }
    boolean narrowsFloating =
        from.kind().isFloating() && (to.kind() == Kind.DECIMAL || to.kind() == Kind.REAL);
    return !narrowsFloating && !from.isStructured() && !to.isStructured();
  }

  private static Evaluator compileLenient(CallSite call) {
    Kernel.RowKernel kernel = kernelOf(call, zoneOf(call));
    return call.perRow(
        (in, row, out) -> {
          try {
            kernel.apply(in, row, out);
          } catch (RollcallException e) {
            // NULL would pass for a value that is not valid, where we only cannot read it.
            if (!e.code().sqlState().startsWith("22")) {
              throw e;
            }
            out.setNull(row);
          }
        });
  }

  private static Evaluator compile(CallSite call) {
    Zone zone = zoneOf(call);
    Kernel.RowKernel kernel = kernelOf(call, zone);
    DataType from = call.argument(0).type();
    if (from.equals(call.type())) {
      return call.argument(0);
    } else if (from.kind() == Kind.TIMESTAMP && call.type().kind() == Kind.DATE) {
      Zone clocks = from.isMoment() ? zone : Zone.UTC;
      return TimeFunctions.stepwise(call, kernel, Stepwise.ofTime(Interval.DAY_MILLIS, clocks));
    } else if (from.kind() == Kind.TIMESTAMP
        && call.type().kind() == Kind.TIMESTAMP
        && call.arguments().size() == 1) {
      return call.strict(
          (in, rows, count, out) ->
              System.arraycopy(Kernel.longs(in[0]), 0, Kernel.longs(out), 0, rows[count - 1] + 1));
    } else if (call.type().kind().isTemporal()) {
      return TimeFunctions.checked(call, kernel);
    }
    return from.kind().isNumeric() && call.type().kind().isNumeric()
        ? call.strict(NumericCasts.before(Kernel.perRow(kernel), from, call.type()))
        : call.perRow(kernel);
  }

  private static Zone zoneOf(CallSite call) {
    return call.arguments().size() == 1 ? Zone.UTC : TimeFunctions.zone(call, 1);
  }

  private static Kernel.RowKernel kernelOf(CallSite call, Zone zone) {
    Kernel.RowKernel kernel = kernel(call.argument(0).type(), call.type(), zone, call.workspace());
    call.require(kernel != null && call.arguments().size() <= 2);
    return requireNonNull(kernel);
  }

  private static Kernel.@Nullable RowKernel kernel(
      DataType from, DataType to, Zone zone, @Nullable Workspace workspace) {
    if (from.equals(to)) {
      return (in, row, out) -> out.copy(row, in[0], row);
    } else if (to.isText()) {
      return (in, row, out) -> out.set(row, ValueText.format(in[0], row, zone));
    } else if (from.isText() || (from.isJson() && to.isJson())) {
      return (in, row, out) -> ValueText.parse(Kernel.text(in[0], row), out, row, zone, workspace);
    } else if (from.isStructured() || to.isStructured()) {
      return structured(from, to, zone, workspace);
    } else if (from.kind().isInteger() && to.kind() == Kind.BOOLEAN) {
      return ofLongs(value -> value == 0 ? 0 : 1);
    } else if ((from.kind().isInteger() || from.kind() == Kind.BOOLEAN) && to.kind().isInteger()) {
      return ofLongs(value -> Arithmetic.inRange(value, to.kind()));
    } else if (from.kind().isNumeric() && to.kind().isNumeric()) {
      return numeric(from.kind(), to.kind());
    }
    return temporal(from, to, zone);
  }

  private static Kernel.RowKernel ofLongs(LongUnaryOperator conversion) {
    return (in, row, out) ->
        Kernel.longs(out)[row] = conversion.applyAsLong(Kernel.longs(in[0])[row]);
  }

  private static Kernel.@Nullable RowKernel structured(
      DataType from, DataType to, Zone zone, @Nullable Workspace workspace) {
    if (from.isArray() && to.isArray()) {
      Kernel.RowKernel each = kernel(from.elementType(), to.elementType(), zone, workspace);
      return each == null
          ? null
          : elementwise(from.elementType(), to.elementType(), each, workspace);
    } else if (from.equals(DataType.JSONB)
        && (to.kind().isNumeric() || to.kind() == Kind.BOOLEAN)) {
      return (in, row, out) -> ofJson(Kernel.text(in[0], row), out, row);
    } else if (from.kind() == Kind.TIME && to.equals(DataType.INTERVAL)) {
      return (in, row, out) ->
          out.set(row, new Interval(0, 0, Kernel.longs(in[0])[row]).toString());
    } else if (from.equals(DataType.INTERVAL) && to.kind() == Kind.TIME) {
      return (in, row, out) ->
          Kernel.longs(out)[row] =
              Math.floorMod(
                  Interval.ofPrinted(Kernel.text(in[0], row)).millis(), Interval.DAY_MILLIS);
    }
    return null;
  }

  private static Kernel.RowKernel elementwise(
      DataType from, DataType to, Kernel.RowKernel each, @Nullable Workspace workspace) {
    Vector[] given = {Vector.of(from, 1)};
    Vector converted = Vector.of(to, 1);
    UnaryOperator<String> change =
        element -> {
          given[0].reset(1);
          converted.reset(1);
          ValueText.parse(element, given[0], 0, Zone.UTC, workspace);
          each.apply(given, 0, converted);
          return ValueText.element(converted, 0);
        };
    return (in, row, out) ->
        out.set(
            row,
            ValueText.mapElements(
                Kernel.text(in[0], row), change, requireNonNull(workspace)::reserveBuilder));
  }

  private static void ofJson(String json, Vector out, int row) {
    if (out.type().kind() == Kind.BOOLEAN
        ? !json.matches("true|false")
        : !json.matches("-?[0-9.]+")) {
      throw ErrorCode.INVALID_ARGUMENT.error("The JSONB %.60s is no %s.", json, out.type());
    }
    if (out.type().kind() == Kind.BOOLEAN) {
      out.set(row, json.equals("true"));
    } else {
      setNumber(out, row, new BigDecimal(json));
    }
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
    if (from.isFloating()) {
      // Only the digits that are sure, so that 0.1 + 0.2 is three tenths.
      MathContext sure = new MathContext(ValueText.sureDigits(from), RoundingMode.HALF_EVEN);
      return (in, row, out) -> setNumber(out, row, new BigDecimal(finite(in[0], row), sure));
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

  /** By way of the digits that the zone's clocks show. A time of day is on 1 January 1970. */
  private static Kernel.@Nullable RowKernel temporal(DataType from, DataType to, Zone zone) {
    if (!from.kind().isTemporal()
        || !to.kind().isTemporal()
        || (from.kind() != Kind.TIMESTAMP && to.kind() != Kind.TIMESTAMP)) {
      return null;
    }
    LongUnaryOperator toDigits =
        from.kind() == Kind.DATE
            ? days -> days * Interval.DAY_MILLIS
            : from.isMoment() && !zone.isUtc() ? zone::toLocal : LongUnaryOperator.identity();
    return ofLongs(
        switch (to.kind()) {
          case DATE ->
              value ->
                  Arithmetic.inRange(
                      Math.floorDiv(toDigits.applyAsLong(value), Interval.DAY_MILLIS), Kind.DATE);
          case TIME -> value -> Math.floorMod(toDigits.applyAsLong(value), Interval.DAY_MILLIS);
          default -> to.isMoment() && !zone.isUtc() ? toDigits.andThen(zone::toMoment) : toDigits;
        });
  }

  /** A floating-point number counts as the digits that it prints as, so 0.1 is one tenth. */
  static BigDecimal number(Vector in, int row) {
    if (in instanceof DecimalVector decimals) {
      return decimals.decimal(row);
    }
    if (in instanceof LongVector longs) {
      return BigDecimal.valueOf(longs.values()[row]);
    }
    return ValueText.shortestDigits(finite(in, row), in.type().kind());
  }

  private static double finite(Vector in, int row) {
    double value = Kernel.doubles(in)[row];
    if (!Double.isFinite(value)) {
      throw ErrorCode.UNSUPPORTED.error("Rollcall has no DECIMAL for %s.", value);
    }
    return value;
  }

  static void setNumber(Vector out, int row, BigDecimal value) {
    Kind kind = out.type().kind();
    if (out instanceof DecimalVector decimals) {
      decimals.setDecimal(row, value);
    } else if (out instanceof DoubleVector doubles) {
      // By way of text, because doubleValue() rounds differently from one Java version to the next.
      String digits = value.toString();
      double nearest = kind == Kind.REAL ? Float.parseFloat(digits) : Double.parseDouble(digits);
      if (Double.isInfinite(nearest) || (nearest == 0 && value.signum() != 0)) {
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
    if ((Double.isInfinite(narrowed) && Double.isFinite(value)) || (narrowed == 0 && value != 0)) {
      throw Arithmetic.overflow(Kind.REAL);
    }
    Kernel.doubles(out)[row] = narrowed;
  }
}
