package io.rollcall.internal.sql.pushdown;

import io.rollcall.internal.executor.operator.JoinType;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.internal.sql.plan.Apply;
import io.rollcall.internal.sql.plan.Join;
import io.rollcall.internal.sql.plan.Lookup;
import io.rollcall.internal.sql.plan.PlanNode;
import io.rollcall.internal.sql.plan.Read;
import java.util.List;

/**
 * Guesses a join's rows from the sizes of tables alone: a key is taken to be unique in the smaller
 * of the two tables that it comes from, so a filter on that table thins the other as much.
 */
final class JoinSize {
  private static final double MATCHING_SHARE = 0.5;

  private JoinSize() {}

  static double of(JoinType type, PlanNode left, PlanNode right, List<Join.Key> keys) {
    double leftRows = left.output().rows();
    double rightRows = right.output().rows();
    if (!type.givesPairs()) {
      return leftRows * MATCHING_SHARE;
    }
    double combinations = 1;
    double leftTable = 1;
    double rightTable = 1;
    for (Join.Key key : keys) {
      double leftValues = tableRows(left, key.left());
      double rightValues = tableRows(right, key.right());
      combinations *= Math.max(1, Math.min(leftValues, rightValues));
      leftTable = Math.max(leftTable, leftValues);
      rightTable = Math.max(rightTable, rightValues);
    }
    double pairs = leftRows * rightRows / Math.min(combinations, Math.min(leftTable, rightTable));
    return Math.max(
        Math.min(pairs, Long.MAX_VALUE),
        Math.max(
            type.keepsUnmatchedLeft() ? leftRows : 0, type.keepsUnmatchedRight() ? rightRows : 0));
  }

  /** The rows, before any filter, of the table or the groups that a value is computed from. */
  private static double tableRows(PlanNode node, Expression value) {
    int column = Columns.usedBy(List.of(value)).nextSetBit(0);
    if (column < 0) {
      return 1;
    }
    if (node instanceof Read read) {
      return read.steps().stream().anyMatch(step -> step.operator().hasAggregate())
          ? read.output().rows()
          : read.scan().rows();
    }
    if (node instanceof Join join) {
      int leftWidth = join.left().output().width();
      return column < leftWidth
          ? tableRows(join.left(), join.left().output().column(column))
          : tableRows(join.right(), join.right().output().column(column - leftWidth));
    }
    if (node instanceof Apply apply && !apply.step().operator().hasAggregate()) {
      return tableRows(
          apply.input(),
          apply.step().operator().hasProject() ? apply.expressions().get(column) : value);
    }
    return node instanceof Lookup lookup ? tableRows(lookup.input(), value) : node.output().rows();
  }
}
