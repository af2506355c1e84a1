package io.rollcall.internal.sql.analyze;

import io.rollcall.internal.sql.grammar.Calls;
import io.rollcall.internal.sql.grammar.SyntaxTrees;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlCase;
import org.apache.calcite.sql.fun.SqlQuantifyOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Spells out comparisons of rows, such as {@code (a, b) > (1, 2)}, since no value is a row. */
final class RowRewrites {
  private static final Set<SqlKind> ORDERS =
      Set.of(
          SqlKind.LESS_THAN,
          SqlKind.LESS_THAN_OR_EQUAL,
          SqlKind.GREATER_THAN,
          SqlKind.GREATER_THAN_OR_EQUAL);

  private RowRewrites() {}

  static SqlCall apply(SqlCall call) {
    if (call.operandCount() != 2
        || !(call.operand(0) instanceof SqlCall left)
        || left.getKind() != SqlKind.ROW) {
      return call;
    }
    if (call.operand(1).isA(SqlKind.QUERY)) {
      return withSubquery(call, left);
    }
    SqlParserPos position = call.getParserPosition();
    boolean listed =
        call.isA(Set.of(SqlKind.IN, SqlKind.NOT_IN)) && call.operand(1) instanceof SqlNodeList;
    List<SqlNode> rows = listed ? call.<SqlNodeList>operand(1) : List.of(call.<SqlNode>operand(1));
    if (!rows.stream()
        .allMatch(
            row ->
                row.getKind() == SqlKind.ROW
                    && ((SqlCall) row).operandCount() == left.operandCount())) {
      return call;
    }
    if (call.isA(ORDERS)) {
      return inOrder(call.getOperator(), left, call.operand(1), 0);
    }
    if (!listed && !call.isA(Set.of(SqlKind.EQUALS, SqlKind.NOT_EQUALS))) {
      return call;
    }
    SqlCall any = anyEqual(left, rows);
    return call.isA(Set.of(SqlKind.NOT_IN, SqlKind.NOT_EQUALS))
        ? SqlStdOperatorTable.NOT.createCall(position, any)
        : any;
  }

  /**
   * Compares within the subquery, for each of its rows. IN is planned as it is, and a function of
   * the row might be an aggregate, which would become the subquery's.
   */
  private static SqlCall withSubquery(SqlCall call, SqlCall row) {
    SqlKind comparison =
        call.getOperator() instanceof SqlQuantifyOperator each
            ? each.comparisonKind
            : call.getKind();
    boolean in =
        comparison == (call.getKind() == SqlKind.ALL ? SqlKind.NOT_EQUALS : SqlKind.EQUALS)
            && comparison != call.getKind();
    if (in
        || !(ORDERS.contains(comparison)
            || comparison == SqlKind.EQUALS
            || comparison == SqlKind.NOT_EQUALS)
        || SyntaxTrees.callsIn(row).anyMatch(part -> !Calls.nameOf(part).isEmpty())) {
      return call;
    }
    SqlParserPos at = call.getParserPosition();
    List<SqlNode> names =
        IntStream.range(0, row.operandCount())
            .<SqlNode>mapToObj(i -> new SqlIdentifier("$column" + i, at))
            .toList();
    List<SqlNode> table =
        new ArrayList<>(List.of(call.<SqlNode>operand(1), new SqlIdentifier("$rows", at)));
    names.forEach(name -> table.add(SyntaxTrees.copy(name)));
    SqlNode verdict =
        RelOptUtil.op(comparison, call.getOperator())
            .createCall(at, row, SqlStdOperatorTable.ROW.createCall(at, names));
    SqlCall verdicts =
        Calls.select(at, List.of(verdict), SqlStdOperatorTable.AS.createCall(at, table));
    return comparison == call.getKind()
        ? verdicts
        : (call.getKind() == SqlKind.ALL ? SqlStdOperatorTable.ALL_EQ : SqlStdOperatorTable.SOME_EQ)
            .createCall(at, SqlLiteral.createBoolean(true, at), verdicts);
  }

  /** By halves, so that a long list makes no deep expression. */
  private static SqlCall anyEqual(SqlCall left, List<SqlNode> rows) {
    int half = rows.size() / 2;
    return half == 0
        ? equal(left, (SqlCall) rows.get(0))
        : SqlStdOperatorTable.OR.createCall(
            left.getParserPosition(),
            anyEqual(left, rows.subList(0, half)),
            anyEqual(left, rows.subList(half, rows.size())));
  }

  private static SqlCall equal(SqlCall left, SqlCall right) {
    return IntStream.range(0, left.operandCount())
        .mapToObj(i -> compare(SqlStdOperatorTable.EQUALS, left, right, i))
        .reduce((a, b) -> SqlStdOperatorTable.AND.createCall(right.getParserPosition(), a, b))
        .orElseThrow();
  }

  /** The first pair that differs decides. */
  private static SqlCall inOrder(SqlOperator comparison, SqlCall left, SqlCall right, int from) {
    return from == left.operandCount() - 1
        ? compare(comparison, left, right, from)
        : new SqlCase(
            right.getParserPosition(),
            null,
            SqlNodeList.of(compare(SqlStdOperatorTable.EQUALS, left, right, from)),
            SqlNodeList.of(inOrder(comparison, left, right, from + 1)),
            compare(comparison, left, right, from));
  }

  private static SqlCall compare(SqlOperator comparison, SqlCall left, SqlCall right, int index) {
    return comparison.createCall(
        right.getParserPosition(), left.<SqlNode>operand(index), right.operand(index));
  }
}
