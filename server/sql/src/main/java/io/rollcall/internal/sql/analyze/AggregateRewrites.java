package io.rollcall.internal.sql.analyze;

import io.rollcall.internal.executor.window.WindowFunction;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Names;
import io.rollcall.internal.sql.text.Positions;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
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

  private static final Pattern OF_PAIRS = Pattern.compile("corr|covar_(pop|samp)|regr_(?!count).*");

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
      default -> {
        if (call.getOperator() instanceof SqlFunction && OF_PAIRS.matcher(nameOf(call)).matches()) {
          throw Positions.error(
              ErrorCode.UNSUPPORTED,
              "Rollcall does not support the aggregate " + nameOf(call),
              call.getParserPosition());
        }
        yield call;
      }
    };
  }

  private static SqlCall withinGroup(SqlCall call) {
    SqlNodeList order = call.operand(1);
    if (!(call.operand(0) instanceof SqlCall aggregate) || order.size() != 1) {
      return call;
    }
    SqlNode value = order.get(0);
    boolean descending = false;
    while (value.isA(Rewrites.DIRECTIONS)) {
      descending |= value.getKind() == SqlKind.DESCENDING;
      value = ((SqlCall) value).operand(0);
    }
    String name = nameOf(aggregate);
    SqlParserPos position = call.getParserPosition();
    if (name.equals("mode") && aggregate.operandCount() == 0 && !descending) {
      return Rewrites.function(name, position, List.of(value));
    }
    if (!name.matches("percentile_(cont|disc)") || aggregate.operandCount() != 1) {
      return call;
    }
    SqlNode fraction = aggregate.operand(0);
    if (!isConstant(fraction)) {
      throw Positions.error(
          ErrorCode.INVALID_STATEMENT,
          "The fraction of a percentile must be a constant",
          fraction.getParserPosition());
    }
    return Rewrites.function(
        "$" + name,
        position,
        List.of(value, fraction, SqlLiteral.createBoolean(descending, position)));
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
        || WindowFunction.named(name).isPresent()) {
      throw Positions.error(
          ErrorCode.UNSUPPORTED, "In a window, only a plain aggregate takes FILTER", position);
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
