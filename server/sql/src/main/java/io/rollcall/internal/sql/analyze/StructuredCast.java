package io.rollcall.internal.sql.analyze;

import io.rollcall.internal.executor.expression.Casts;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.sql.text.Positions;
import io.rollcall.internal.sql.translate.Types;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlWriter;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;

/** A cast from or to an interval, JSON or an array, which Calcite would judge by other rules. */
final class StructuredCast extends SqlFunction {
  static final StructuredCast CAST = new StructuredCast("CAST", SqlKind.CAST);
  static final StructuredCast TRY_CAST = new StructuredCast("TRY_CAST", SqlKind.SAFE_CAST);

  private StructuredCast(String name, SqlKind kind) {
    super(name, kind, null, null, OperandTypes.VARIADIC, SqlFunctionCategory.SYSTEM);
  }

  @Override
  public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
    RelDataType from = validator.deriveType(scope, call.operand(0));
    RelDataType to = validator.deriveType(scope, call.operand(1));
    DataType given = Types.fromCalcite(from);
    if (!Casts.exists(given, Types.fromCalcite(to))) {
      throw Positions.error(
          ErrorCode.TYPE_MISMATCH,
          given + " cannot be cast to " + Types.fromCalcite(to),
          call.getParserPosition());
    }
    return validator.getTypeFactory().createTypeWithNullability(to, true);
  }

  @Override
  public void unparse(SqlWriter writer, SqlCall call, int leftPrec, int rightPrec) {
    SqlStdOperatorTable.CAST.unparse(writer, call, leftPrec, rightPrec);
  }
}
