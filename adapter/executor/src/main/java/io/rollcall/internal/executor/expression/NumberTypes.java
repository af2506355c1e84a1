package io.rollcall.internal.executor.expression;

import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.Kind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The types in which functions and aggregates take and give numbers. Null is a type not yet known.
 */
public final class NumberTypes {
  /** A DECIMAL result that cannot have all its digits keeps this many before the point. */
  public static final int WHOLE_DIGITS = 19;

  /** For a number whose digits nothing foretells, such as a root or a text. */
  public static final DataType ANY_DECIMAL = DataType.decimal(DataType.MAX_PRECISION, 16);

  static final Signature ONE_NUMBER =
      given -> given.size() == 1 ? List.of(numberFor(given.get(0))) : null;

  static final Signature DECIMAL_OR_DOUBLE =
      given -> given.size() == 1 ? List.of(decimalOrDouble(given.get(0))) : null;

  private static final int QUOTIENT_DIGITS = 16;

  private NumberTypes() {}

  public static DataType numberFor(@Nullable DataType given) {
    return given != null && given.kind().isNumeric() ? given : DataType.DOUBLE;
  }

  private static DataType decimalOrDouble(@Nullable DataType given) {
    return given != null && given.kind() == Kind.DECIMAL ? given : DataType.DOUBLE;
  }

  public static boolean isExact(@Nullable DataType type) {
    return type != null && (type.kind().isInteger() || type.kind() == Kind.DECIMAL);
  }

  /** The DECIMAL that holds an exact type as it is, and any other as well as it can. */
  public static DataType asDecimal(@Nullable DataType type) {
    return type != null && isExact(type)
        ? DataType.decimal(type.integerDigits() + type.scale(), type.scale())
        : ANY_DECIMAL;
  }

  public static DataType exactIfPossible(@Nullable DataType given) {
    return given == null || isExact(given) ? asDecimal(given) : DataType.DOUBLE;
  }

  /** Has 16 significant digits of the least quotient, as far as room for the greatest allows. */
  public static DataType quotient(DataType dividend, DataType divisor) {
    int whole = dividend.integerDigits() + divisor.scale();
    int wanted = dividend.scale() + divisor.integerDigits() + QUOTIENT_DIGITS;
    int scale =
        Math.max(
            dividend.scale(),
            Math.min(wanted, DataType.MAX_PRECISION - Math.min(whole, WHOLE_DIGITS)));
    return DataType.decimal(Math.min(DataType.MAX_PRECISION, whole + scale), scale);
  }
}
