package io.rollcall.internal.sql.grammar;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.sql.PlanningBudget;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserUtil;

/**
 * Makes a tree of operands and operators. Calcite's work for that grows with the cube of the number
 * of LIKEs and BETWEENs, and cannot be stopped, so it is given only what lies between ANDs and ORs.
 */
final class Precedence {
  private static final int MAX_PREDICATES = 50;
  private static final int LONGEST_CHAIN = 16;

  private Precedence() {}

  static SqlNode toTree(List<Object> items) {
    return items.size() == 1 && items.get(0) instanceof SqlNode only
        ? only
        : joined(items, SqlKind.OR, either -> joined(either, SqlKind.AND, Precedence::predicate));
  }

  private static SqlNode joined(
      List<Object> items, SqlKind connective, Function<List<Object>, SqlNode> operand) {
    SqlOperator operator =
        connective == SqlKind.OR ? SqlStdOperatorTable.OR : SqlStdOperatorTable.AND;
    List<SqlNode> operands = new ArrayList<>();
    int start = 0;
    int openRanges = 0;
    for (int at = 0; at <= items.size(); at++) {
      SqlKind kind = at == items.size() ? null : kindOf(items.get(at));
      if (kind == null || (kind == connective && openRanges == 0)) {
        operands.add(operand.apply(items.subList(start, at)));
        start = at + 1;
      } else if (kind == SqlKind.BETWEEN) {
        openRanges++;
      } else if (kind == SqlKind.AND && openRanges > 0) {
        openRanges--;
      }
    }
    return chain(operator, operands);
  }

  /** A long chain goes by halves, since every later step recurses into it. */
  private static SqlNode chain(SqlOperator operator, List<SqlNode> operands) {
    if (operands.size() == 1) {
      return operands.get(0);
    }
    int split = operands.size() <= LONGEST_CHAIN ? operands.size() - 1 : operands.size() / 2;
    return operator.createCall(
        operands.get(0).getParserPosition(),
        chain(operator, operands.subList(0, split)),
        chain(operator, operands.subList(split, operands.size())));
  }

  private static SqlNode predicate(List<Object> items) {
    PlanningBudget.tick(items.size());
    if (items.stream()
            .filter(
                item ->
                    item instanceof SqlParserUtil.ToTreeListItem each
                        && each.getOperator() instanceof SqlSpecialOperator)
            .count()
        > MAX_PREDICATES) {
      throw ErrorCode.TOO_COMPLEX.error(
          "The statement has more than the limit of %d LIKEs and BETWEENs in a row.",
          MAX_PREDICATES);
    }
    return requireNonNull(SqlParserUtil.toTree(new ArrayList<>(items)));
  }

  private static SqlKind kindOf(Object item) {
    return item instanceof SqlParserUtil.ToTreeListItem operator
        ? operator.getOperator().kind
        : SqlKind.OTHER;
  }
}
