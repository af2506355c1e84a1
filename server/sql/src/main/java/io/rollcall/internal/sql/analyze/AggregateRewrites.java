package io.rollcall.internal.sql.analyze;

import io.rollcall.internal.executor.window.WindowFunction;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Names;
import io.rollcall.internal.sql.text.Positions;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.SqlWindow;
import org.apache.calcite.sql.fun.SqlCase;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Turns the clauses of aggregates that Calcite cannot combine into plain arguments. */
final class AggregateRewrites {
  private static final Set<String> NEED_ORDER =
      Set.of("rank", "dense_rank", "percent_rank", "cume_dist", "ntile", "lag", "lead");

  private static final Set<SqlKind> NOT_VALUES = Set.of(SqlKind.SEPARATOR, SqlKind.ROW);

  private AggregateRewrites() {}

  static SqlCall apply(SqlCall call) {
    return switch (call.getKind()) {
      case WITHIN_GROUP -> withinGroup(call);
      case OVER -> over(call);
      case FILTER -> guarded(call);
      case PERCENTILE_CONT, PERCENTILE_DISC ->
          throw Positions.error(
              ErrorCode.INVALID_STATEMENT,
              "A percentile takes a fraction, and WITHIN GROUP (ORDER BY one value)",
              call.getParserPosition());
      default ->
          OrderedAggregates.isOne(call)
              ? OrderedAggregates.withKeys(call, List.of())
              : countOfRows(call);
    };
  }

  /** No value is a row, so count(DISTINCT (a, b)) takes the fields. */
  private static SqlCall countOfRows(SqlCall call) {
    if (call.operandCount() != 1
        || !(call.operand(0) instanceof SqlCall row)
        || row.getKind() != SqlKind.ROW
        || !nameOf(call).equals("count")) {
      return call;
    }
    return renamed(call, "$count_rows", row.getOperandList());
  }

  /** Keeps the call's DISTINCT. */
  static SqlCall renamed(SqlCall call, String name, List<SqlNode> operands) {
    SqlParserPos position = call.getParserPosition();
    return Rewrites.function(name, position, List.of())
        .getOperator()
        .createCall(call.getFunctionQuantifier(), position, operands);
  }

  private static SqlCall withinGroup(SqlCall call) {
    SqlNodeList order = call.operand(1);
    SqlParserPos position = call.getParserPosition();
    if (!(call.operand(0) instanceof SqlCall aggregate)) {
      return call;
    }
    if (OrderedAggregates.isOne(aggregate)) {
      return OrderedAggregates.withKeys(aggregate, order);
    }
    String name = nameOf(aggregate);
    if (NEED_ORDER.contains(name)) {
      throw Positions.error(
          ErrorCode.UNSUPPORTED, "Rollcall has no " + name + " WITHIN GROUP", position);
    }
    if (!name.matches("mode|percentile_(cont|disc)")) {
      // The order cannot change what any other aggregate gives.
      return apply(aggregate);
    }
    if (order.size() != 1 || aggregate.operandCount() != (name.equals("mode") ? 0 : 1)) {
      return call;
    }
    List<SqlNode> key = OrderedAggregates.spelledOut(order.get(0));
    if (name.equals("mode")) {
      return Rewrites.function(name, position, key.subList(0, 2));
    }
    SqlNode fraction = aggregate.operand(0);
    if (!isConstant(fraction)) {
      throw Positions.error(
          ErrorCode.UNSUPPORTED,
          "The fraction of a percentile must be a constant",
          fraction.getParserPosition());
    }
    return Rewrites.function("$" + name, position, List.of(key.get(0), fraction, key.get(1)));
  }

  /**
   * An argument is computed for every row, so one that may fail is computed only where it counts.
   */
  private static SqlCall guarded(SqlCall filter) {
    SqlNode condition = filter.operand(1);
    if (Rewrites.apply(filter.<SqlNode>operand(0)) instanceof SqlBasicCall aggregate
        && aggregate.getOperator() instanceof SqlFunction
        && !SqlUtil.containsCall(condition, part -> part.isA(SqlKind.QUERY))) {
      filter.setOperand(0, aggregate);
      for (int i = 0; i < aggregate.operandCount(); i++) {
        SqlNode value = aggregate.operand(i);
        if (value instanceof SqlCall
            && !value.isA(NOT_VALUES)
            && !isConstant(value)
            && !isOnlyWhere(value, condition)) {
          aggregate.setOperand(i, when(condition, value));
        }
      }
    }
    return filter;
  }

  private static boolean isOnlyWhere(SqlNode value, SqlNode condition) {
    return value instanceof SqlCase branches
        && branches.getParserPosition().equals(condition.getParserPosition());
  }

  private static SqlCase when(SqlNode condition, SqlNode value) {
    SqlParserPos position = condition.getParserPosition();
    return new SqlCase(
        position,
        null,
        SqlNodeList.of(condition),
        SqlNodeList.of(value),
        SqlLiteral.createNull(position));
  }

  private static boolean isConstant(SqlNode value) {
    return value instanceof SqlCall call
        ? call instanceof SqlBasicCall
            && call.getOperandList().stream().allMatch(AggregateRewrites::isConstant)
        : !(value instanceof SqlIdentifier);
  }

  private static SqlCall over(SqlCall call) {
    if (call.operand(0) instanceof SqlCall filter
        && filter.getKind() == SqlKind.FILTER
        && Rewrites.apply(filter.<SqlNode>operand(0)) instanceof SqlCall aggregate) {
      call.setOperand(0, onlyWhere(aggregate, filter.operand(1)));
    }
    if (call.operand(0) instanceof SqlCall function
        && NEED_ORDER.contains(nameOf(function))
        && call.operand(1) instanceof SqlWindow window
        && window.getRefName() == null
        && window.getOrderList().isEmpty()) {
      window.setOrderList(SqlNodeList.of(SqlLiteral.createBoolean(true, call.getParserPosition())));
    }
    return call;
  }

  /** An aggregate passes over NULLs, so the rows that FILTER would drop are given one. */
  private static SqlCall onlyWhere(SqlCall aggregate, SqlNode condition) {
    SqlParserPos position = aggregate.getParserPosition();
    String name = nameOf(aggregate);
    if (!(aggregate.getOperator() instanceof SqlFunction)
        || aggregate.operandCount() == 0
        || WindowFunction.named(name).isPresent()
        || name.matches("\\$(array|json.*)_agg|\\$count_rows")) {
      throw Positions.error(
          ErrorCode.UNSUPPORTED,
          "In a window, only an aggregate that passes over NULL takes FILTER",
          position);
    }
    int skipped = name.matches("arg_m..|m.._by") ? aggregate.operandCount() - 1 : 0;
    SqlNode value = aggregate.operand(skipped);
    boolean star = value instanceof SqlIdentifier column && column.isStar();
    aggregate.setOperand(
        skipped, when(condition, star ? SqlLiteral.createBoolean(true, position) : value));
    return aggregate;
  }

  private static String nameOf(SqlCall call) {
    return Names.fold(call.getOperator().getName());
  }
}
