package io.rollcall.internal.sql.pushdown;

import io.rollcall.internal.catalog.Engine;
import io.rollcall.internal.executor.Operators;
import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.internal.protocol.wire.Leaders;
import io.rollcall.internal.protocol.wire.Operator;
import io.rollcall.internal.sql.algebra.Subquery;
import io.rollcall.internal.sql.plan.PlanNode;
import io.rollcall.internal.sql.plan.Read;
import io.rollcall.internal.sql.translate.Operands;
import io.rollcall.internal.sql.translate.Translator;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexFieldCollation;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.rex.RexWindow;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;

/**
 * For {@code row_number() ... <= n} and its like, lets the nodes hold back the rows that cannot be
 * among the first n of their partition. The numbers of the others stay, since all before them pass.
 */
final class FirstRowsRule {
  private static final Set<SqlKind> AT_MOST =
      Set.of(SqlKind.LESS_THAN, SqlKind.LESS_THAN_OR_EQUAL, SqlKind.EQUALS);
  private static final Set<SqlKind> NUMBERS = Set.of(SqlKind.ROW_NUMBER, SqlKind.RANK);

  private FirstRowsRule() {}

  /** The conditions are over the projections, and those over the rows. */
  static PlanNode thin(
      PlanNode rows,
      List<RexNode> projections,
      List<RexNode> conditions,
      Translator translator,
      PushDown pushDown) {
    List<RexOver> calls = WindowRule.callsIn(projections);
    for (RexNode condition : conditions) {
      // QUALIFY's condition is a column beside the calls.
      RexNode whole =
          condition.accept(
              new RexShuttle() {
                @Override
                public RexNode visitInputRef(RexInputRef column) {
                  return projections.get(column.getIndex());
                }
              });
      for (RexNode part : RelOptUtil.conjunctions(whole)) {
        if (part instanceof RexCall bound
            && bound.isA(AT_MOST)
            && RexUtil.removeCast(bound.operands.get(0)) instanceof RexOver number
            && isCount(RexUtil.removeCast(bound.operands.get(1)))
            && calls.stream().allMatch(call -> numbersAlike(call, number))) {
          return leaders(
              rows,
              number,
              translator.translate(RexUtil.removeCast(bound.operands.get(1))),
              translator,
              pushDown);
        }
      }
    }
    return rows;
  }

  private static boolean isCount(RexNode bound) {
    return (bound instanceof RexLiteral || bound instanceof RexDynamicParam)
        && SqlTypeUtil.isIntType(bound.getType());
  }

  /** Any other call would miss the rows that are held back. */
  private static boolean numbersAlike(RexOver call, RexOver number) {
    return call.isA(NUMBERS)
        && call.getWindow().partitionKeys.equals(number.getWindow().partitionKeys)
        && call.getWindow().orderKeys.equals(number.getWindow().orderKeys);
  }

  private static PlanNode leaders(
      PlanNode rows, RexOver number, Expression count, Translator translator, PushDown pushDown) {
    RexWindow window = number.getWindow();
    List<RexNode> keys = new ArrayList<>(window.partitionKeys);
    window.orderKeys.forEach(key -> keys.add(key.left));
    if (keys.stream().anyMatch(Subquery::isIn)
        || RelOptUtil.InputFinder.bits(keys, null).isEmpty()
        || !(rows instanceof Read read)
        || read.task() != Engine.Task.NODE) {
      return rows;
    }
    Columns columns = new Columns(Expressions.columns(read.output().types()));
    Leaders.Builder leaders =
        Leaders.newBuilder()
            .setCount(Operands.cast(count, DataType.BIGINT))
            .setTies(number.isA(SqlKind.RANK));
    for (RexNode key : window.partitionKeys) {
      leaders.addPartition(columns.positionOf(translator.translate(key)));
    }
    for (RexFieldCollation key : window.orderKeys) {
      int column = columns.positionOf(translator.translate(key.left));
      // DISTINCT ON orders by its partition first, which says nothing within one.
      if (!leaders.getPartitionList().contains(column)) {
        leaders.addOrder(SortRule.keyOf(column, key.getDirection(), key.getNullDirection()));
      }
    }
    PlanNode keyed = pushDown.project(read, columns.expressions());
    Operator operator = Operators.leaders(leaders);
    return pushDown.pushes(keyed, operator)
        ? pushDown.leading(pushDown.partial(keyed, operator), read.output().width())
        : read;
  }
}
