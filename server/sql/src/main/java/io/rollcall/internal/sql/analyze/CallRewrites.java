package io.rollcall.internal.sql.analyze;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDataTypeSpec;
import org.apache.calcite.sql.SqlJdbcDataTypeName;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.fun.SqlPosixRegexOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Spells a call of a function or an operator as the calls that we have. */
final class CallRewrites {
  private CallRewrites() {}

  /** The call itself, or what stands for it and is rewritten in turn. */
  static SqlNode apply(SqlCall call) {
    SqlParserPos position = call.getParserPosition();
    if (call.getOperator().equals(SqlStdOperatorTable.JSON_VALUE)
        && call.operandCount() >= 4
        && call.operand(3) instanceof SqlDataTypeSpec type) {
      // Calcite would cast the Java object, and 5 is no Long.
      List<SqlNode> operands = new ArrayList<>(call.getOperandList());
      operands.subList(2, 4).clear();
      return SqlStdOperatorTable.CAST.createCall(
          position, call.getOperator().createCall(position, operands), type);
    }
    if (call.getKind() == SqlKind.JDBC_FN) {
      return jdbcFunction(call);
    }

    if (call.getOperator() instanceof SqlPosixRegexOperator match) {
      return posixMatch(call, match);
    }
    return Objects.requireNonNullElse(Macros.expand(call), call);
  }

  /** PostgreSQL's ~, where a dot matches a line break too. */
  private static SqlNode posixMatch(SqlCall call, SqlPosixRegexOperator match) {
    SqlParserPos position = call.getParserPosition();
    SqlNode flags = SqlLiteral.createCharString(match.isCaseSensitive() ? "s" : "si", position);
    List<SqlNode> operands = new ArrayList<>(call.getOperandList());
    operands.add(flags);
    SqlCall found = Rewrites.function("regexp_like", position, operands);
    return match.isNegated() ? SqlStdOperatorTable.NOT.createCall(position, found) : found;
  }

  /** Those that Calcite would give another type than the plain function has, or none. */
  private static SqlNode jdbcFunction(SqlCall call) {
    String name = call.getOperator().getName().replaceAll("^\\{fn |}$", "");
    SqlParserPos position = call.getParserPosition();
    return switch (name) {
      case "CONVERT" ->
          SqlStdOperatorTable.CAST.createCall(
              position,
              call.operand(0),
              call.<SqlLiteral>operand(1)
                  .getValueAs(SqlJdbcDataTypeName.class)
                  .createDataType(position));
      case "ROUND", "TRUNCATE", "IFNULL", "USER" ->
          Rewrites.function(name, position, call.getOperandList());
      default -> call;
    };
  }
}
