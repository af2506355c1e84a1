package io.rollcall.internal.sql.analyze;

import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.sql.text.Positions;
import java.util.Set;
import org.apache.calcite.sql.SqlBasicTypeNameSpec;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlDataTypeSpec;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlUnknownLiteral;
import org.apache.calcite.sql.fun.SqlLibraryOperators;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeName;

/** Gives literals and casts our types. */
final class TypeRewrites {
  private static final Set<String> TEMPORAL_TAGS = Set.of("DATE", "TIME", "TIMESTAMP");

  private TypeRewrites() {}

  /** The node itself, or what stands for it and is not rewritten again. */
  static SqlNode apply(SqlNode node) {
    if (node instanceof SqlUnknownLiteral literal && TEMPORAL_TAGS.contains(literal.tag)) {
      // So that a literal takes all that a cast takes, such as 2026-01-01T10:00:00Z.
      return Rewrites.cast(
          SqlLiteral.createCharString(literal.getValue(), node.getParserPosition()),
          SqlTypeName.valueOf(literal.tag));
    }
    if (node instanceof SqlCharStringLiteral text) {
      // Without the character set of U&'..', it can be compared with any other text.
      return SqlLiteral.createCharString(text.getValueAs(String.class), node.getParserPosition());
    }
    if (!(node instanceof SqlCall call)) {
      return node;
    }
    if (call.isA(Set.of(SqlKind.CAST, SqlKind.SAFE_CAST))
        && call.operandCount() == 2
        && call.operand(1) instanceof SqlDataTypeSpec spec) {
      SqlOperator cast =
          call.getKind() == SqlKind.CAST ? SqlStdOperatorTable.CAST : SqlLibraryOperators.TRY_CAST;
      SqlNode value = call.operand(0);
      if (value instanceof SqlLiteral literal && literal.getValue() instanceof Boolean) {
        // Calcite would look through the cast, and take TRUE for a number.
        value = SqlStdOperatorTable.IS_TRUE.createCall(value.getParserPosition(), value);
      }
      SqlCall standard = cast.createCall(call.getParserPosition(), value, spec);
      return spec.getTypeNameSpec() instanceof SqlBasicTypeNameSpec type
          ? cast(standard, type)
          : standard;
    }
    return TimePrecision.isClockWithDigits(call) ? TimePrecision.roundClock(call) : call;
  }

  /** Text has no length in our types, and a bare DECIMAL keeps a fraction. */
  private static SqlNode cast(SqlCall call, SqlBasicTypeNameSpec type) {
    SqlParserPos position = call.getParserPosition();
    String name = type.getTypeName().getSimple();
    if (name.equals("CHAR") || name.equals("VARCHAR")) {
      SqlNode text = Rewrites.cast(call.operand(0), SqlTypeName.VARCHAR);
      return type.getPrecision() < 0
          ? text
          : SqlLibraryOperators.LEFT.createCall(
              position,
              text,
              SqlLiteral.createExactNumeric(Integer.toString(type.getPrecision()), position));
    }
    if ((name.equals("TIMESTAMP") || name.equals("TIME")) && type.getPrecision() >= 0) {
      SqlTypeName kind = SqlTypeName.valueOf(name);
      SqlNode time =
          call.getOperator()
              .createCall(
                  position,
                  call.operand(0),
                  new SqlDataTypeSpec(new SqlBasicTypeNameSpec(kind, position), position));
      return TimePrecision.round(time, kind, type.getPrecision());
    }
    if (name.equals("DECIMAL") && type.getPrecision() < 0) {
      SqlBasicTypeNameSpec withFraction =
          new SqlBasicTypeNameSpec(SqlTypeName.DECIMAL, DataType.MAX_PRECISION, 9, position);
      return call.getOperator()
          .createCall(position, call.operand(0), new SqlDataTypeSpec(withFraction, position));
    }
    if (name.equals("DECIMAL")
        && (type.getPrecision() > DataType.MAX_PRECISION
            || type.getScale() > type.getPrecision())) {
      throw Positions.error(
          ErrorCode.INVALID_STATEMENT,
          "A DECIMAL has at most 38 digits, its fraction among them,",
          position);
    }
    return call;
  }
}
