package io.rollcall.internal.sql.analyze;

import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.SqlCallBinding;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.implicit.TypeCoercionImpl;
import org.jspecify.annotations.Nullable;

/** Leaves numbers of different types for the translator to compare, which rounds neither. */
final class Coercion extends TypeCoercionImpl {
  private final RelDataTypeFactory types;

  Coercion(RelDataTypeFactory types, SqlValidator validator) {
    super(types, validator);
    this.types = types;
  }

  @Override
  public boolean binaryComparisonCoercion(SqlCallBinding binding) {
    return !binding.collectOperandTypes().stream().allMatch(SqlTypeUtil::isNumeric)
        && super.binaryComparisonCoercion(binding);
  }

  @Override
  public @Nullable RelDataType commonTypeForBinaryComparison(
      @Nullable RelDataType left, @Nullable RelDataType right) {
    if (left != null
        && right != null
        && SqlTypeUtil.isNumeric(left)
        && SqlTypeUtil.isNumeric(right)) {
      return types.leastRestrictive(List.of(left, right));
    }
    return super.commonTypeForBinaryComparison(left, right);
  }
}
