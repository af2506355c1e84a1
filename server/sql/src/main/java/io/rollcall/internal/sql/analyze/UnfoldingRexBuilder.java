package io.rollcall.internal.sql.analyze;

import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;

/**
 * Leaves casts to the executor. Calcite would fold them by its own rules: 1.9 to 1, 'a' to 'a '.
 */
final class UnfoldingRexBuilder extends RexBuilder {
  UnfoldingRexBuilder(RelDataTypeFactory types) {
    super(types);
  }

  @Override
  public RexNode makeCast(
      SqlParserPos pos,
      RelDataType type,
      RexNode value,
      boolean matchNullability,
      boolean safe,
      RexLiteral format) {
    return value instanceof RexLiteral literal && keepsValue(literal, type)
        ? super.makeCast(pos, type, value, matchNullability, safe, format)
        : makeAbstractCast(pos, type, value, safe, format);
  }

  private static boolean keepsValue(RexLiteral literal, RelDataType type) {
    RelDataType from = literal.getType();
    return literal.isNull()
        || SqlTypeUtil.equalSansNullability(from, type)
        || (SqlTypeUtil.isIntType(from) && type.getSqlTypeName() == SqlTypeName.BIGINT)
        || (SqlTypeUtil.isCharacter(from)
            && type.getSqlTypeName() == SqlTypeName.VARCHAR
            && type.getPrecision() < 0);
  }
}
