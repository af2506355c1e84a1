package io.rollcall.internal.sql.analyze;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.sql.grammar.Calls;
import io.rollcall.internal.sql.parse.Parser;
import io.rollcall.internal.sql.translate.Types;
import java.util.List;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.BasicSqlType;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql.util.SqlShuttle;
import org.apache.calcite.sql.validate.SqlValidatorScope;

/**
 * The two functions by which an upgraded view keeps a meaning that depended on a type. Each becomes
 * a cast once its operand's type is known, and most often one that changes nothing.
 */
final class LegacyCalls {
  private static final String WHOLE_WITH_POINT =
      "regexp_replace(CASE WHEN abs(a) >= 1e6 AND abs(a) < 1e16"
          + " THEN regexp_replace(CAST(CAST(CAST(a AS VARCHAR) AS DECIMAL(38, 17)) AS VARCHAR), '\\.?0*$', '')"
          + " ELSE CAST(a AS VARCHAR) END, '^-?[0-9]+$', '\\&.0')";
  private static final String THREE_DIGITS_OR_NONE =
      "regexp_replace(to_char(%s, '%sHH24:MI:SS.MS'), '\\.000$', '')";

  private final Validator validator;
  private final SqlValidatorScope scope;

  LegacyCalls(Validator validator, SqlValidatorScope scope) {
    this.validator = validator;
    this.scope = scope;
  }

  /** Gives a call of either the two operands that a cast has. */
  static SqlCall withTwoOperands(SqlCall call) {
    return call.operandCount() == 1 && Calls.nameOf(call).matches("legacy_(type|text)")
        ? Calls.function(
            Calls.nameOf(call),
            call.getParserPosition(),
            List.of(call.operand(0), SqlLiteral.createCharString("", call.getParserPosition())))
        : call;
  }

  void resolve(SqlBasicCall call) {
    String name = Calls.nameOf(call);
    if (call.operandCount() == 2 && (name.equals("legacy_type") || name.equals("legacy_text"))) {
      SqlNode value =
          name.equals("legacy_type")
              ? typed(call.operand(0), call.operand(1))
              : text(call.operand(0), call.operand(1).toString());
      call.setOperator(SqlStdOperatorTable.CAST);
      call.setOperand(0, value);
      call.setOperand(1, KnownType.spec(typeOf(value), false, call.getParserPosition()));
    }
  }

  /** Rounding and adding days kept the type of their operand. Sums and means had narrower types. */
  private SqlNode typed(SqlNode value, SqlNode operand) {
    DataType given = typeOf(operand);
    if (given.kind().isInteger()
        && Calls.nameOf(value).matches("floor|ceil(ing)?|trunc(ate)?")
        && ((SqlCall) value).operandCount() == 1) {
      return operand;
    }
    if (!(operand instanceof SqlCharStringLiteral)) {
      return given.kind().isInteger() || given.kind() == Kind.REAL || given.kind() == Kind.DATE
          ? KnownType.cast(value, given)
          : value;
    }
    DataType type = typeOf(value);
    SqlNode inner = value;
    while (inner.getKind() == SqlKind.FILTER || inner.getKind() == SqlKind.OVER) {
      inner = ((SqlCall) inner).operand(0);
    }
    if (Calls.nameOf(inner).matches("sum|avg")
        && validator.getValidatedNodeTypeIfKnown(((SqlCall) inner).operand(0))
            instanceof BasicSqlType argument
        && SqlTypeUtil.isIntType(argument)) {
      return KnownType.cast(
          value, Calls.nameOf(inner).equals("sum") ? DataType.BIGINT : DataType.DOUBLE);
    }
    return type.equals(DataType.INTERVAL)
        ? filledIn("justify_hours(a)", value)
        : type.kind() == Kind.REAL ? KnownType.cast(value, DataType.DOUBLE) : value;
  }

  /** The text that a cast gave. With 'bytes' it is the reverse, for text that is cast to bytes. */
  private SqlNode text(SqlNode value, String option) {
    DataType type = typeOf(value);
    if (option.equals("'bytes'")) {
      return type.isText() ? filledIn("convert_to(a, 'UTF8')", value) : value;
    }
    return switch (type.kind()) {
      case BOOLEAN -> KnownType.cast(value, DataType.VARCHAR);
      case REAL, DOUBLE -> filledIn(WHOLE_WITH_POINT, value);
      case VARBINARY ->
          option.equals("'unless bytes'") ? value : filledIn("encode(a, 'hex')", value);
      case TIME -> filledIn(THREE_DIGITS_OR_NONE.formatted("DATE '1970-01-01' + a", ""), value);
      case TIMESTAMP ->
          filledIn(
              THREE_DIGITS_OR_NONE.formatted(
                  type.isMoment() ? "a AT TIME ZONE 'UTC'" : "a", "YYYY-MM-DD "),
              value);
      default ->
          type.equals(DataType.INTERVAL)
              ? filledIn("CAST(justify_hours(a) AS VARCHAR)", value)
              : value;
    };
  }

  private SqlNode filledIn(String template, SqlNode value) {
    SqlNode expression = ((SqlSelect) Parser.parse("SELECT " + template)).getSelectList().get(0);
    return requireNonNull(
        requireNonNull(validator.performUnconditionalRewrites(expression, false))
            .accept(
                new SqlShuttle() {
                  @Override
                  public SqlNode visit(SqlIdentifier name) {
                    return name.toString().equals("a") ? value : name;
                  }
                }));
  }

  private DataType typeOf(SqlNode value) {
    return Types.fromCalcite(validator.deriveType(scope, value));
  }
}
