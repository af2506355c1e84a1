package io.rollcall.internal.sql.analyze;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.sql.text.Positions;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCallBinding;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.type.SqlTypeFamily;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;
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
    refuseTextAgainstBoundNumber(binding);
    return !binding.collectOperandTypes().stream().allMatch(SqlTypeUtil::isNumeric)
        && super.binaryComparisonCoercion(binding);
  }

  /** Either cast could be wrong in silence: '012' is 12 as a number, and '9' > '12' as text. */
  private void refuseTextAgainstBoundNumber(SqlCallBinding binding) {
    List<SqlNode> operands = new ArrayList<>();
    for (SqlNode operand : binding.getCall().getOperandList()) {
      operands.addAll(operand instanceof SqlNodeList list ? list : List.of(operand));
    }
    boolean text = false;
    SqlNode number = null;
    for (SqlNode operand : operands) {
      RelDataType type = validator.getValidatedNodeTypeIfKnown(operand);
      if (type != null && operand instanceof SqlDynamicParam) {
        number = SqlTypeUtil.isNumeric(type) ? operand : number;
      } else if (type != null && !(operand instanceof SqlLiteral)) {
        text |= SqlTypeUtil.isCharacter(type);
      }
    }
    if (text && number != null) {
      throw Positions.error(
          ErrorCode.TYPE_MISMATCH,
          "Text cannot be compared with a parameter that is bound to a number; bind text, or cast one side,",
          number.getParserPosition());
    }
  }

  @Override
  public boolean inOperationCoercion(SqlCallBinding binding) {
    refuseTextAgainstBoundNumber(binding);
    return super.inOperationCoercion(binding);
  }

  /** Calcite converts no parameter, so a bound text would make a UNION's whole column text. */
  @Override
  protected boolean coerceColumnType(
      @Nullable SqlValidatorScope scope, SqlNodeList items, int index, RelDataType target) {
    if (scope != null && index < items.size() && needsCast(scope, items.get(index), target)) {
      items.set(index, cast(scope, items.get(index), target));
      return true;
    }
    return super.coerceColumnType(scope, items, index, target);
  }

  private boolean needsCast(SqlValidatorScope scope, SqlNode value, RelDataType target) {
    if (!(value instanceof SqlDynamicParam)) {
      return false;
    }
    RelDataType type = validator.deriveType(scope, value);
    return SqlTypeUtil.isDate(type)
        ? SqlTypeUtil.isTimestamp(target)
        : SqlTypeUtil.isCharacter(type) && MixedText.givesItsType(target);
  }

  private SqlNode cast(SqlValidatorScope scope, SqlNode value, RelDataType target) {
    SqlNode cast = Validator.cast(value, target);
    validator.deriveType(scope, cast);
    return cast;
  }

  /** Nor would it compare a bound DATE with a TIMESTAMP. */
  @Override
  protected boolean coerceOperandType(
      @Nullable SqlValidatorScope scope, SqlCall call, int index, RelDataType target) {
    if (scope != null && needsCast(scope, call.operand(index), target)) {
      call.setOperand(index, cast(scope, call.operand(index), target));
      return true;
    }
    return super.coerceOperandType(scope, call, index, target);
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

  /** Text may stand for a point in time, as it does in a comparison. */
  @Override
  public @Nullable RelDataType implicitCast(RelDataType given, SqlTypeFamily expected) {
    return expected == SqlTypeFamily.DATETIME && SqlTypeUtil.isCharacter(given)
        ? types.createSqlType(SqlTypeName.TIMESTAMP)
        : super.implicitCast(given, expected);
  }
}
