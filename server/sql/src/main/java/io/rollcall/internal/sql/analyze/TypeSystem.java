package io.rollcall.internal.sql.analyze;

import io.rollcall.internal.protocol.DataType;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeSystemImpl;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** The types of results: wide sums, fractional averages, 38 digits, milliseconds. */
final class TypeSystem extends RelDataTypeSystemImpl {
  static final TypeSystem INSTANCE = new TypeSystem();

  private static final int DIGITS = DataType.MAX_PRECISION;
  private static final int QUOTIENT_SCALE = 16;
  private static final int LEAST_QUOTIENT_SCALE = 6;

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
      case TIME, TIMESTAMP -> 3;
      default -> super.getDefaultPrecision(name);
    };
  }

  @Override
  public boolean shouldConvertRaggedUnionTypesToVarying() {
    return true;
  }

  @Override
  public RelDataType deriveSumType(RelDataTypeFactory factory, RelDataType argument) {
    RelDataType sum =
        SqlTypeUtil.isDecimal(argument)
            ? factory.createSqlType(SqlTypeName.DECIMAL, DIGITS, argument.getScale())
            : SqlTypeUtil.isIntType(argument)
                ? factory.createSqlType(SqlTypeName.BIGINT)
                : fractional(factory, argument);
    return factory.createTypeWithNullability(sum, argument.isNullable());
  }

  @Override
  public RelDataType deriveAvgAggType(RelDataTypeFactory factory, RelDataType argument) {
    int spare = DIGITS - argument.getPrecision();
    RelDataType average =
        SqlTypeUtil.isDecimal(argument)
            ? factory.createSqlType(
                SqlTypeName.DECIMAL,
                DIGITS,
                argument.getScale() + Math.min(spare, LEAST_QUOTIENT_SCALE))
            : fractional(factory, argument);
    return factory.createTypeWithNullability(average, argument.isNullable());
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
    int whole = left.getPrecision() - left.getScale() + right.getScale();
    int least = Math.max(LEAST_QUOTIENT_SCALE, left.getScale());
    return fitted(
        factory,
        whole,
        Math.max(QUOTIENT_SCALE, left.getScale() + right.getPrecision() + 1),
        least);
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

  private static RelDataType fractional(RelDataTypeFactory factory, RelDataType argument) {
    return SqlTypeUtil.isInterval(argument) ? argument : factory.createSqlType(SqlTypeName.DOUBLE);
  }
}
