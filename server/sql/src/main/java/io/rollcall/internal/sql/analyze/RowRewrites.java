package io.rollcall.internal.sql.analyze;

import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlCase;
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
