package io.rollcall.internal.sql.analyze;

import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.sql.text.Positions;
import io.rollcall.internal.sql.translate.Conversions;
import io.rollcall.internal.sql.translate.Types;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCallBinding;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlUtil;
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
    SqlNode item = index < items.size() ? items.get(index) : null;
    if (scope == null
        || item == null
        || (item instanceof SqlIdentifier name && name.isStar())
        || !isOurs(scope, SqlUtil.stripAs(item), target)) {
      return super.coerceColumnType(scope, items, index, target);
    }
    if (item.getKind() == SqlKind.AS) {
      return coerceOperandType(scope, (SqlCall) item, 0, target);
    }
    SqlNode cast = cast(scope, item, target);
    items.set(index, cast);
    return !cast.equals(item);
  }

  @Override
  protected boolean coerceOperandType(
      @Nullable SqlValidatorScope scope, SqlCall call, int index, RelDataType target) {
    SqlNode operand = call.operand(index);
    if (scope == null || !isOurs(scope, operand, target)) {
      return super.coerceOperandType(scope, call, index, target);
    }
    SqlNode cast = cast(scope, operand, target);
    call.setOperand(index, cast);
    return !cast.equals(operand);
  }

  private boolean isOurs(SqlValidatorScope scope, SqlNode value, RelDataType target) {
    if (value instanceof SqlDynamicParam && validator.getValidatedNodeTypeIfKnown(value) == null) {
      return false;
    }
    RelDataType type = validator.deriveType(scope, value);
    if (type.isStruct() || type.getSqlTypeName() == SqlTypeName.UNKNOWN) {
      return false;
    }
    return Types.mixesByOurRules(target)
        || Types.mixesByOurRules(type)
        || (value instanceof SqlDynamicParam
            && SqlTypeUtil.isCharacter(type)
            && MixedText.givesItsType(target));
  }

  /** The value itself if it has that type. */
  private SqlNode cast(SqlValidatorScope scope, SqlNode value, RelDataType target) {
    DataType wanted = Types.fromCalcite(target);
    if (Types.fromCalcite(validator.deriveType(scope, value)).equals(wanted)) {
      return value;
    }
    SqlNode cast = KnownType.cast(value, wanted);
    validator.deriveType(scope, cast);
    return cast;
  }

  @Override
  public @Nullable RelDataType commonTypeForBinaryComparison(
      @Nullable RelDataType left, @Nullable RelDataType right) {
    if (left == null
        || right == null
        || left.isStruct()
        || right.isStruct()
        || !meetByOurRules(left, right)) {
      return super.commonTypeForBinaryComparison(left, right);
    }
    DataType common = Conversions.commonType(Types.fromCalcite(left), Types.fromCalcite(right));
    return common == null
        ? null
        : types.createTypeWithNullability(
            Types.toCalcite(common, types), left.isNullable() || right.isNullable());
  }

  @Override
  public @Nullable RelDataType getWiderTypeForTwo(
      @Nullable RelDataType left, @Nullable RelDataType right, boolean stringPromotion) {
    return left != null
            && right != null
            && (Types.mixesByOurRules(left) || Types.mixesByOurRules(right))
        ? types.leastRestrictive(List.of(left, right))
        : super.getWiderTypeForTwo(left, right, stringPromotion);
  }

  private static boolean meetByOurRules(RelDataType left, RelDataType right) {
    return Types.mixesByOurRules(left)
        || Types.mixesByOurRules(right)
        || (SqlTypeUtil.isNumeric(left) && SqlTypeUtil.isNumeric(right));
  }
}
