package io.rollcall.internal.sql.analyze;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.sql.algebra.LateralJoin;
import io.rollcall.internal.sql.translate.RootScope;
import java.util.HashMap;
import java.util.Map;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlUtil;

/** Builds the join of a table with a LATERAL one that reads its columns. */
final class Laterals {
  private Laterals() {}

  static boolean isLateral(SqlNode table) {
    return SqlUtil.stripAs(table).getKind() == SqlKind.LATERAL;
  }

  /** The outer values are the right side's parameters, by their values over the left row. */
  static RelNode join(
      RelNode left,
      RelNode right,
      RexNode condition,
      JoinRelType type,
      Map<RexNode, RexDynamicParam> outerValues) {
    if (type.generatesNullsOnLeft()) {
      throw ErrorCode.INVALID_STATEMENT.error(
          "A LATERAL table cannot read the other side of a RIGHT or FULL JOIN.");
    }
    int leftWidth = left.getRowType().getFieldCount();
    RexShuttle overRight =
        new RexShuttle() {
          @Override
          public RexNode visitInputRef(RexInputRef column) {
            return column.getIndex() >= leftWidth
                ? RexInputRef.of(column.getIndex() - leftWidth, right.getRowType())
                : outerValues.computeIfAbsent(
                    column, unused -> parameterFor(column, left.getCluster()));
          }
        };
    boolean filtersRight = type == JoinRelType.LEFT && !condition.isAlwaysTrue();
    RelNode matches = filtersRight ? filter(right, overRight.apply(condition)) : right;
    Map<Integer, RexNode> parameters = new HashMap<>();
    outerValues.forEach((value, parameter) -> parameters.put(parameter.getIndex(), value));
    RelNode joined = new LateralJoin(left, matches, type, parameters);
    return filtersRight || condition.isAlwaysTrue() ? joined : filter(joined, condition);
  }

  static RexDynamicParam parameterFor(RexNode outerValue, RelOptCluster cluster) {
    return cluster
        .getRexBuilder()
        .makeDynamicParam(
            outerValue.getType(), RootScope.FIRST_OUTER_VALUE + cluster.createCorrel().getId());
  }

  private static RelNode filter(RelNode input, RexNode condition) {
    return LogicalFilter.create(
        input, RexUtil.flatten(input.getCluster().getRexBuilder(), condition));
  }
}
