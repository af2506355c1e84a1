package io.rollcall.internal.sql.analyze;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.sql.grammar.Calls;
import io.rollcall.internal.sql.grammar.LooseOperators;
import io.rollcall.internal.sql.grammar.SetFunctions;
import io.rollcall.internal.sql.grammar.SyntaxTrees;
import io.rollcall.internal.sql.parse.Parser;
import java.util.List;
import java.util.Set;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.fun.SqlLikeOperator;
import org.apache.calcite.sql.fun.SqlPosixRegexOperator;
import org.apache.calcite.sql.fun.SqlQuantifyOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Spells PostgreSQL's operators on arrays, and those that are functions, as calls. */
final class OperatorRewrites {
  private static final int MAX_SPELLED_OUT = 20;

  private OperatorRewrites() {}

  /** The call itself, or what stands for it and is rewritten in turn. */
  static SqlNode apply(SqlCall call) {
    SqlOperator operator = call.getOperator();
    SqlParserPos at = call.getParserPosition();
    List<SqlNode> operands = call.getOperandList();
    if (operator.equals(LooseOperators.POWER)) {
      return Calls.function("power", at, operands);
    }
    if (operator.equals(LooseOperators.AT_TIME_ZONE)) {
      return Calls.function("timezone", at, List.of(operands.get(1), operands.get(0)));
    }
    if (Calls.nameOf(call).equals("current_setting")
        && operands.toString().equalsIgnoreCase("['search_path']")) {
      return new SqlIdentifier("CURRENT_SCHEMA", at);
    }
    if (call.isA(Set.of(SqlKind.PRECEDING, SqlKind.FOLLOWING))
        && operands.get(0) instanceof SqlCharStringLiteral text) {
      return operator.createCall(
          at,
          KnownType.cast(
              text,
              text.getValueAs(String.class).matches("\\d+") ? DataType.BIGINT : DataType.INTERVAL));
    }
    if (call.getKind() == SqlKind.ARRAY_VALUE_CONSTRUCTOR) {
      return Calls.function("$array", at, operands);
    }
    if (call.getKind() == SqlKind.ARRAY_QUERY_CONSTRUCTOR) {
      return arrayOf(operands.get(0));
    }
    if (operator instanceof SqlQuantifyOperator quantifier
        && operands.get(1) instanceof SqlNodeList list
        && list.size() == 1) {
      return quantified(
          call.getKind() == SqlKind.ALL,
          RelOptUtil.op(quantifier.comparisonKind, operator),
          operands.get(0),
          list.get(0));
    }
    if ((operator instanceof SqlLikeOperator || operator instanceof SqlPosixRegexOperator)
        && operands.size() == 2
        && operands.get(1) instanceof SqlCall patterns
        && patterns.operandCount() == 1
        && Set.of(Calls.ANY, Calls.ALL).contains(Calls.nameOf(patterns))) {
      SqlNode given = patterns.operand(0);
      return quantified(
          Calls.nameOf(patterns).equals(Calls.ALL),
          operator,
          operands.get(0),
          given.isA(SqlKind.QUERY) ? arrayOf(given) : given);
    }
    return SetFunctions.spellOut(LegacyCalls.withTwoOperands(call));
  }

  /** With the array written out, it is an IN or an OR, which chooses nodes and prunes files. */
  private static SqlNode quantified(boolean all, SqlOperator test, SqlNode value, SqlNode array) {
    SqlParserPos at = value.getParserPosition().plus(array.getParserPosition());
    if (array instanceof SqlCall listed
        && array.getKind() == SqlKind.ARRAY_VALUE_CONSTRUCTOR
        && listed.operandCount() > 0) {
      SqlNodeList items = new SqlNodeList(listed.getOperandList(), array.getParserPosition());
      if (test.kind == (all ? SqlKind.NOT_EQUALS : SqlKind.EQUALS)) {
        return (all ? SqlStdOperatorTable.NOT_IN : SqlStdOperatorTable.IN)
            .createCall(at, value, items);
      }
      if (value instanceof SqlIdentifier && items.size() <= MAX_SPELLED_OUT) {
        return items.stream()
            .<SqlNode>map(item -> test.createCall(at, SyntaxTrees.copy(value), item))
            .reduce(
                (a, b) ->
                    (all ? SqlStdOperatorTable.AND : SqlStdOperatorTable.OR).createCall(at, a, b))
            .orElseThrow();
      }
    }
    String symbol =
        test instanceof SqlPosixRegexOperator match
            ? (match.isNegated() ? "!~" : "~") + (match.isCaseSensitive() ? "" : "*")
            : test.getName();
    return Calls.function(
        all ? Calls.ALL : Calls.ANY,
        at,
        List.of(SqlLiteral.createCharString(symbol, at), value, array));
  }

  /** The aggregate keeps the query's order, and gives NULL where the array is empty. */
  private static SqlNode arrayOf(SqlNode query) {
    SqlSelect all =
        (SqlSelect)
            Parser.parse(
                "SELECT coalesce(array_agg(\"$element\"), '{}') FROM t AS \"$elements\" (\"$element\")");
    ((SqlCall) requireNonNull(all.getFrom())).setOperand(0, query);
    return all;
  }
}
