package io.rollcall.internal.sql.analyze;

import io.rollcall.internal.sql.algebra.ColumnTrimmer;
import io.rollcall.internal.sql.algebra.LateralRules;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.calcite.plan.RelOptCostImpl;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelRule;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.rules.CoreRules;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Calcite's rewrites: filters sink towards the scans, and unused columns go. None of them evaluates
 * or simplifies an expression, since that would use Calcite's functions and comparisons in place of
 * ours.
 */
final class LogicalRules {

  /** Computed again beneath the projection, {@code rand() AS r} would be another number. */
  private static final RelRule<?> FILTER_BENEATH_PROJECT =
      CoreRules.FILTER_PROJECT_TRANSPOSE
          .config
          .withOperandFor(
              Filter.class,
              filter -> !RexUtil.containsCorrelation(filter.getCondition()),
              Project.class,
              project -> project.getProjects().stream().allMatch(RexUtil::isDeterministic))
          .toRule();

  /** A total has a row even for no input, so WHERE false beneath a ROLLUP would leave that one. */
  private static final RelRule<?> FILTER_BENEATH_AGGREGATE =
      (RelRule<?>)
          CoreRules.FILTER_AGGREGATE_TRANSPOSE
              .config
              .withOperandSupplier(
                  filter ->
                      filter
                          .operand(Filter.class)
                          .oneInput(
                              input ->
                                  input
                                      .operand(Aggregate.class)
                                      .predicate(
                                          aggregate ->
                                              aggregate.getGroupSets().stream()
                                                  .noneMatch(ImmutableBitSet::isEmpty))
                                      .anyInputs()))
              .toRule();

  private static final HepProgram FILTERS =
      program(
          FILTER_BENEATH_PROJECT,
          CoreRules.FILTER_INTO_JOIN,
          CoreRules.JOIN_CONDITION_PUSH,
          FILTER_BENEATH_AGGREGATE,
          CoreRules.FILTER_SORT_TRANSPOSE,
          CoreRules.FILTER_SET_OP_TRANSPOSE,
          CoreRules.FILTER_CORRELATE);

  private LogicalRules() {}

  static RelNode apply(RelNode query, boolean orderShows) {
    return ColumnTrimmer.trimmed(InnerOrders.settle(run(FILTERS, query), orderShows));
  }

  private static RelNode run(HepProgram program, RelNode query) {
    HepPlanner planner = new HepPlanner(program, null, true, null, RelOptCostImpl.FACTORY);
    planner.setRoot(query);
    return planner.findBestExp();
  }

  private static HepProgram program(RelRule<?>... rules) {
    List<RelOptRule> all = new ArrayList<>(LateralRules.FILTER_BENEATH);
    Arrays.stream(rules)
        .forEach(
            rule -> all.add(rule.config.withRelBuilderFactory(ColumnTrimmer.BUILDERS).toRule()));
    return HepProgram.builder()
        .addRuleInstance(LateralRules.FUNCTION_OVER_LEFT)
        .addRuleCollection(all)
        .build();
  }
}
