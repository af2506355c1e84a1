package io.rollcall.internal.sql.algebra;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.plan.RelRule;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalValues;
import org.apache.calcite.rel.rules.CoreRules;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.ImmutableBitSet;

/** Rewrites of {@link LateralJoin} and {@link Expansion}. */
public final class LateralRules {
  /** A function in FROM then takes a batch of left rows at a time, and not one. */
  public static final RelOptRule FUNCTION_OVER_LEFT =
      new Rule(
          "FunctionOverLeft",
          join -> join.operand(LateralJoin.class).anyInputs(),
          call -> expandLeft(call.rel(0)));

  public static final List<RelOptRule> FILTER_BENEATH =
      List.of(filterBeneath(LateralJoin.class), filterBeneath(Expansion.class));

  private static final class Rule extends RelRule<RelRule.Config> {
    private final Function<RelOptRuleCall, Optional<RelNode>> rewrite;

    Rule(
        String name,
        RelRule.OperandTransform pattern,
        Function<RelOptRuleCall, Optional<RelNode>> rewrite) {
      super(CoreRules.FILTER_CORRELATE.config.withDescription(name).withOperandSupplier(pattern));
      this.rewrite = rewrite;
    }

    @Override
    public void onMatch(RelOptRuleCall call) {
      rewrite.apply(call).ifPresent(call::transformTo);
    }
  }

  private LateralRules() {}

  private static RelOptRule filterBeneath(Class<? extends RelNode> type) {
    return new Rule(
        "FilterBeneath" + type.getSimpleName(),
        filter -> filter.operand(Filter.class).oneInput(input -> input.operand(type).anyInputs()),
        call -> sink(call.rel(0), call.rel(1)));
  }

  private static Optional<RelNode> sink(Filter filter, RelNode joined) {
    int leftWidth = joined.getInput(0).getRowType().getFieldCount();
    boolean inner = joined instanceof LateralJoin join && join.type() == JoinRelType.INNER;
    List<RexNode> left = new ArrayList<>();
    List<RexNode> right = new ArrayList<>();
    List<RexNode> above = new ArrayList<>();
    for (RexNode condition : RelOptUtil.conjunctions(filter.getCondition())) {
      ImmutableBitSet used = RelOptUtil.InputFinder.bits(condition);
      boolean movable = RexUtil.isDeterministic(condition);
      if (movable && used.length() <= leftWidth) {
        left.add(condition);
      } else if (movable && inner && used.nextSetBit(0) >= leftWidth) {
        right.add(RexUtil.shift(condition, -leftWidth));
      } else {
        above.add(condition);
      }
    }
    List<RelNode> inputs = new ArrayList<>(joined.getInputs());
    inputs.set(0, filtered(inputs.get(0), left));
    inputs.set(inputs.size() - 1, filtered(inputs.get(inputs.size() - 1), right));
    return left.isEmpty() && right.isEmpty()
        ? Optional.empty()
        : Optional.of(filtered(joined.copy(joined.getTraitSet(), inputs), above));
  }

  private static RelNode filtered(RelNode input, List<RexNode> conditions) {
    return conditions.isEmpty()
        ? input
        : LogicalFilter.create(
            input, RexUtil.composeConjunction(input.getCluster().getRexBuilder(), conditions));
  }

  private static Optional<RelNode> expandLeft(LateralJoin join) {
    boolean keepsEmpty = join.type() == JoinRelType.LEFT;
    if (!(join.getRight().stripped() instanceof Project values)
        || !(values.getInput().stripped() instanceof Expansion expansion)
        || !(expansion.getInput().stripped() instanceof LogicalValues noTable)
        || noTable.tuples.size() != 1
        || expansion.calls().stream().anyMatch(Subquery::isIn)
        || !RelOptUtil.InputFinder.bits(List.copyOf(expansion.calls()), null).isEmpty()
        || !values.getProjects().stream()
            .allMatch(
                value ->
                    RexUtil.isReferenceOrAccess(value, true)
                        && RelOptUtil.InputFinder.bits(value).nextSetBit(0)
                            >= noTable.getRowType().getFieldCount())) {
      return Optional.empty();
    }
    RexShuttle overLeft =
        new RexShuttle() {
          @Override
          public RexNode visitDynamicParam(RexDynamicParam parameter) {
            return join.parameters().getOrDefault(parameter.getIndex(), parameter);
          }
        };
    RelNode left = join.getLeft();
    List<RexNode> columns =
        new ArrayList<>(left.getCluster().getRexBuilder().identityProjects(left.getRowType()));
    columns.addAll(
        RexUtil.shift(values.getProjects(), columns.size() - noTable.getRowType().getFieldCount()));
    return Optional.of(
        LogicalProject.create(
            expansion.over(left, overLeft, keepsEmpty),
            List.of(),
            columns,
            join.getRowType(),
            Set.of()));
  }
}
