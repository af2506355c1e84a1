package io.rollcall.internal.sql.pushdown;

import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.executor.operator.JoinType;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.internal.sql.algebra.SharedScan;
import io.rollcall.internal.sql.algebra.Subquery;
import io.rollcall.internal.sql.plan.PlanNode;
import io.rollcall.internal.sql.plan.PlanOutput;
import io.rollcall.internal.sql.plan.UnionAll;
import io.rollcall.internal.sql.translate.RootScope;
import io.rollcall.internal.sql.translate.Translator;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Plans an outer join that has a subquery in its ON. A subquery over one side becomes a column of
 * that side. One over both makes the other side a subquery of the side whose rows are kept.
 */
final class OuterJoinRule {
  private final LogicalJoin join;
  private final Function<RelNode, PlanNode> planner;
  private final PushDown pushDown;
  private final RootScope scope;
  private final int leftWidth;
  private final List<RexNode> ofLeft = new ArrayList<>();
  private final List<RexNode> ofRight = new ArrayList<>();

  OuterJoinRule(
      LogicalJoin join, Function<RelNode, PlanNode> planner, PushDown pushDown, RootScope scope) {
    this.join = join;
    this.planner = planner;
    this.pushDown = pushDown;
    this.scope = scope;
    leftWidth = join.getLeft().getRowType().getFieldCount();
  }

  PlanNode plan() {
    JoinType type = JoinRule.typeOf(join.getJoinType());
    if (assignToSides(join.getCondition())) {
      return withColumns(type);
    }
    if (type != JoinType.FULL) {
      return asSubquery(type == JoinType.LEFT, join.getLeft(), join.getRight(), JoinType.LEFT);
    }
    // Each side is read twice, and must be the same both times.
    RelNode left = SharedScan.ofAll("left", join.getLeft());
    RelNode right = SharedScan.ofAll("right", join.getRight());
    PlanNode ofAllLeft = asSubquery(true, left, right, JoinType.LEFT);
    PlanNode unmatched = asSubquery(false, left, right, JoinType.ANTI);
    List<Expression> padded = new ArrayList<>();
    ofAllLeft
        .output()
        .types()
        .subList(0, leftWidth)
        .forEach(each -> padded.add(Expressions.literal(null, each)));
    padded.addAll(Expressions.columns(unmatched.output().types()));
    return new UnionAll(List.of(ofAllLeft, pushDown.project(unmatched, padded)));
  }

  /** False if a subquery uses both sides. */
  private boolean assignToSides(RexNode expression) {
    if (Subquery.bodyOf(expression) == null) {
      return !(expression instanceof RexCall call)
          || call.operands.stream().allMatch(this::assignToSides);
    }
    ImmutableBitSet used = RelOptUtil.InputFinder.bits(expression);
    boolean onLeft = used.length() <= leftWidth;
    (onLeft ? ofLeft : ofRight).add(expression);
    return onLeft || used.nextSetBit(0) >= leftWidth;
  }

  private PlanNode withColumns(JoinType type) {
    PlanNode left = extended(join.getLeft(), ofLeft);
    PlanNode right = extended(join.getRight(), RexUtil.shift(ofRight, -leftWidth));
    int width = join.getRowType().getFieldCount() + ofLeft.size();
    PlanOutput pair = left.output().concat(right.output(), 0);
    UnaryOperator<RexNode> overPair = rex -> RexUtil.shift(rex, leftWidth, ofLeft.size());
    Map<RexNode, Expression> computed = new HashMap<>();
    for (int i = 0; i < ofLeft.size(); i++) {
      computed.put(ofLeft.get(i), pair.column(leftWidth + i));
    }
    for (int i = 0; i < ofRight.size(); i++) {
      computed.put(overPair.apply(ofRight.get(i)), pair.column(width + i));
    }
    Expression condition =
        new Translator(scope, computed).condition(overPair.apply(join.getCondition()));
    List<Expression> output = new ArrayList<>(Expressions.columns(pair.types()).subList(0, width));
    output.subList(leftWidth, left.output().width()).clear();
    return pushDown.project(JoinRule.plan(type, left, right, condition, pushDown), output);
  }

  private PlanNode extended(RelNode side, List<RexNode> subqueries) {
    List<RexNode> columns =
        new ArrayList<>(side.getCluster().getRexBuilder().identityProjects(side.getRowType()));
    columns.addAll(subqueries);
    return planner.apply(
        LogicalProject.create(side, List.of(), columns, (List<String>) null, Set.of()));
  }

  private PlanNode asSubquery(boolean keepsLeft, RelNode left, RelNode right, JoinType type) {
    PlanNode kept = planner.apply(keepsLeft ? left : right);
    Map<Integer, Expression> parameters = new HashMap<>();
    RexNode condition =
        join.getCondition()
            .accept(
                new RexShuttle() {
                  @Override
                  public RexNode visitInputRef(RexInputRef column) {
                    boolean onLeft = column.getIndex() < leftWidth;
                    int index = onLeft ? column.getIndex() : column.getIndex() - leftWidth;
                    if (onLeft != keepsLeft) {
                      return new RexInputRef(index, column.getType());
                    }
                    int parameter =
                        scope.newParameter(kept.output().types().get(index)).getParameter();
                    parameters.put(parameter, kept.output().column(index));
                    return new RexDynamicParam(column.getType(), parameter);
                  }
                });
    PlanNode matches =
        planner.apply(
            LogicalFilter.create(
                keepsLeft ? right : left,
                RexUtil.flatten(join.getCluster().getRexBuilder(), condition)));
    PlanNode joined = new CorrelateRule(kept, parameters, pushDown).plan(type, matches);
    List<Expression> output = new ArrayList<>(Expressions.columns(joined.output().types()));
    Collections.rotate(output, keepsLeft || !type.givesPairs() ? 0 : leftWidth);
    return pushDown.project(joined, output);
  }
}
