package io.rollcall.internal.sql.analyze;

import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.sql.text.Positions;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.SqlBasicTypeNameSpec;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlDataTypeSpec;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJdbcDataTypeName;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUnknownLiteral;
import org.apache.calcite.sql.SqlUnresolvedFunction;
import org.apache.calcite.sql.fun.SqlLibraryOperators;
import org.apache.calcite.sql.fun.SqlPosixRegexOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeName;

/** Changes to a syntax tree, before validation, that give it our meaning. */
final class Rewrites {
  /** What may wrap a key of ORDER BY. */
  static final Set<SqlKind> DIRECTIONS =
      Set.of(SqlKind.DESCENDING, SqlKind.NULLS_FIRST, SqlKind.NULLS_LAST);

  private static final Set<String> TEMPORAL_TAGS = Set.of("DATE", "TIME", "TIMESTAMP");

  private Rewrites() {}

  /** The node itself, or what stands for it. Its operands are not looked at. */
  static SqlNode apply(SqlNode node) {
    if (node instanceof SqlUnknownLiteral literal && TEMPORAL_TAGS.contains(literal.tag)) {
      // So that a literal takes all that a cast takes, such as 2026-01-01T10:00:00Z.
      return cast(
          SqlLiteral.createCharString(literal.getValue(), node.getParserPosition()),
          SqlTypeName.valueOf(literal.tag));
    }
    if (node instanceof SqlCharStringLiteral text) {
      // Without the character set of U&'..' or N'..', it can be compared with any other text.
      return SqlLiteral.createCharString(text.getValueAs(String.class), node.getParserPosition());
    }
    return node instanceof SqlCall call ? apply(call) : node;
  }

  private static SqlNode apply(SqlCall call) {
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
    if (call instanceof SqlOrderBy outer && outer.query instanceof SqlOrderBy inner) {
      return around(outer, inner);
    }
    if (call.getOperator().equals(SqlStdOperatorTable.JSON_VALUE)
        && call.operandCount() >= 4
        && call.operand(3) instanceof SqlDataTypeSpec type) {
      // Calcite would cast the Java object, and 5 is no Long.
      List<SqlNode> operands = new ArrayList<>(call.getOperandList());
      operands.subList(2, 4).clear();
      SqlParserPos position = call.getParserPosition();
      return apply(
          SqlStdOperatorTable.CAST.createCall(
              position, call.getOperator().createCall(position, operands), type));
    }
    if (TimePrecision.isClockWithDigits(call)) {
      return TimePrecision.roundClock(call);
    }
    if (call.getKind() == SqlKind.JDBC_FN) {
      return jdbcFunction(call);
    }
    if (call.getOperator().equals(SqlStdOperatorTable.BITXOR_OPERATOR)) {
      throw Positions.error(
          ErrorCode.UNSUPPORTED,
          "Databases disagree on what ^ means, so write power(a, b) or bitxor(a, b)",
          call.getParserPosition());
    }
    if (call.getOperator() instanceof SqlPosixRegexOperator match) {
      return posixMatch(call, match);
    }
    SqlNode expanded = Macros.expand(call);
    return expanded == null ? RowRewrites.apply(AggregateRewrites.apply(call)) : apply(expanded);
  }

  /** Calcite cannot put one ORDER BY or LIMIT directly around another. */
  private static SqlNode around(SqlOrderBy outer, SqlOrderBy inner) {
    SqlParserPos position = outer.getParserPosition();
    return new SqlSelect(
        position,
        null,
        SqlNodeList.of(SqlIdentifier.star(position)),
        inner,
        null,
        null,
        null,
        null,
        null,
        outer.orderList,
        outer.offset,
        outer.fetch,
        null);
  }

  /** PostgreSQL's ~, where a dot matches a line break too. */
  private static SqlNode posixMatch(SqlCall call, SqlPosixRegexOperator match) {
    SqlParserPos position = call.getParserPosition();
    SqlNode flags = SqlLiteral.createCharString(match.isCaseSensitive() ? "s" : "si", position);
    List<SqlNode> operands = new ArrayList<>(call.getOperandList());
    operands.add(flags);
    SqlCall found = function("regexp_like", position, operands);
    return match.isNegated() ? SqlStdOperatorTable.NOT.createCall(position, found) : found;
  }

  /** Those that Calcite would give another type than the plain function has, or none. */
  private static SqlNode jdbcFunction(SqlCall call) {
    String name = call.getOperator().getName().replaceAll("^\\{fn |}$", "");
    SqlParserPos position = call.getParserPosition();
    return switch (name) {
      case "CONVERT" ->
          apply(
              SqlStdOperatorTable.CAST.createCall(
                  position,
                  call.operand(0),
                  call.<SqlLiteral>operand(1)
                      .getValueAs(SqlJdbcDataTypeName.class)
                      .createDataType(position)));
      case "ROUND", "TRUNCATE", "IFNULL", "USER" -> function(name, position, call.getOperandList());
      default -> call;
    };
  }

  /** A call of whatever function has that name. */
  static SqlCall function(String name, SqlParserPos position, List<SqlNode> operands) {
    return new SqlUnresolvedFunction(
            new SqlIdentifier(name, position),
            null,
            null,
            null,
            null,
            SqlFunctionCategory.USER_DEFINED_FUNCTION)
        .createCall(position, operands);
  }

  /** Text has no length in our types, and a bare DECIMAL keeps a fraction. */
  private static SqlNode cast(SqlCall call, SqlBasicTypeNameSpec type) {
    SqlParserPos position = call.getParserPosition();
    String name = type.getTypeName().getSimple();
    if (name.equals("CHAR") || name.equals("VARCHAR")) {
      SqlNode text = cast(call.operand(0), SqlTypeName.VARCHAR);
      return type.getPrecision() < 0
          ? text
          : SqlLibraryOperators.LEFT.createCall(
              position,
              text,
              SqlLiteral.createExactNumeric(Integer.toString(type.getPrecision()), position));
    }
    if ((name.equals("TIMESTAMP") || name.equals("TIME")) && type.getPrecision() >= 0) {
      SqlTypeName kind = SqlTypeName.valueOf(name);
      SqlNode time = call.getOperator().createCall(position, call.operand(0), spec(kind, position));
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

  static SqlNode cast(SqlNode value, SqlTypeName type) {
    SqlParserPos position = value.getParserPosition();
    return SqlStdOperatorTable.CAST.createCall(position, value, spec(type, position));
  }

  private static SqlDataTypeSpec spec(SqlTypeName type, SqlParserPos position) {
    return new SqlDataTypeSpec(new SqlBasicTypeNameSpec(type, position), position);
  }
}
