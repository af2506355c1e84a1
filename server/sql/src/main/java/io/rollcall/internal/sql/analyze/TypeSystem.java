package io.rollcall.internal.sql.analyze;

import io.rollcall.internal.executor.expression.NumberTypes;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.sql.translate.Types;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeSystemImpl;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** The types of arithmetic's results, and the limits of all: 38 digits, and milliseconds. */
final class TypeSystem extends RelDataTypeSystemImpl {
  static final TypeSystem INSTANCE = new TypeSystem();

  private static final int DIGITS = DataType.MAX_PRECISION;

  /** Where a product has more digits than a DECIMAL holds, its fraction gives way down to this. */
  private static final int PRODUCT_SCALE = 18;

  private TypeSystem() {}

  @Override
  public int getMaxPrecision(SqlTypeName name) {
    return switch (name) {
      case DECIMAL -> DIGITS;
      case CHAR, VARCHAR, BINARY, VARBINARY -> Integer.MAX_VALUE;
      default -> super.getMaxPrecision(name);
    };
  }

  @Override
  public int getMaxScale(SqlTypeName name) {
    return name == SqlTypeName.DECIMAL ? DIGITS : super.getMaxScale(name);
  }

  @Override
  public int getDefaultPrecision(SqlTypeName name) {
    if (SqlTypeName.INTERVAL_TYPES.contains(name)) {
      return getMaxPrecision(name);
    }
    return switch (name) {
      case DECIMAL -> DIGITS;
      case TIME, TIMESTAMP, TIMESTAMP_WITH_LOCAL_TIME_ZONE -> 3;
      default -> super.getDefaultPrecision(name);
    };
  }

  @Override
  public boolean shouldConvertRaggedUnionTypesToVarying() {
    return true;
  }

  @Override
  public @Nullable RelDataType deriveDecimalMultiplyType(
      RelDataTypeFactory factory, RelDataType left, RelDataType right) {
    if (!isDecimalPair(left, right)) {
      return null;
    }
    int scale = left.getScale() + right.getScale();
    int whole = left.getPrecision() + right.getPrecision() - scale;
    int least = Math.max(PRODUCT_SCALE, Math.max(left.getScale(), right.getScale()));
    return fitted(factory, whole, scale, least);
  }

  @Override
  public @Nullable RelDataType deriveDecimalDivideType(
      RelDataTypeFactory factory, RelDataType left, RelDataType right) {
    if (!isDecimalPair(left, right)) {
      return null;
    }
    return Types.toCalcite(
        NumberTypes.quotient(Types.fromCalcite(left), Types.fromCalcite(right)), factory);
  }

  @Override
  public @Nullable RelDataType deriveDecimalPlusType(
      RelDataTypeFactory factory, RelDataType left, RelDataType right) {
    if (!isDecimalPair(left, right)) {
      return null;
    }
    int scale = Math.max(left.getScale(), right.getScale());
    int whole =
        Math.max(left.getPrecision() - left.getScale(), right.getPrecision() - right.getScale());
    return fitted(factory, whole + 1, scale, scale);
  }

  private static RelDataType fitted(
      RelDataTypeFactory factory, int whole, int scale, int leastScale) {
    int kept = Math.min(scale, Math.max(leastScale, DIGITS - whole));
    return factory.createSqlType(
        SqlTypeName.DECIMAL, Math.max(1, Math.min(DIGITS, whole + kept)), kept);
  }

  private static boolean isDecimalPair(RelDataType left, RelDataType right) {
    return SqlTypeUtil.isExactNumeric(left)
        && SqlTypeUtil.isExactNumeric(right)
        && (SqlTypeUtil.isDecimal(left) || SqlTypeUtil.isDecimal(right));
  }
}
