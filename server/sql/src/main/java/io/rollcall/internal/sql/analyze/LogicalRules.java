package io.rollcall.internal.sql.analyze;

import java.util.Arrays;
import org.apache.calcite.plan.Contexts;
import org.apache.calcite.plan.RelOptCostImpl;
import org.apache.calcite.plan.RelRule;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.rules.CoreRules;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql2rel.RelFieldTrimmer;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.tools.RelBuilderFactory;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Calcite's rewrites: filters sink towards the scans, and unused columns go. None of them evaluates
 * or simplifies an expression, since that would use Calcite's functions and comparisons in place of
 * ours.
 */
final class LogicalRules {
  /** Nor are projections merged, which would compute an expression once for each use of it. */
  static final RelBuilderFactory BUILDERS =
      RelBuilder.proto(
          Contexts.of(
              RelBuilder.Config.DEFAULT
                  .withSimplify(false)
                  .withSimplifyValues(false)
                  .withBloat(-1)));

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
    RelBuilder builder = BUILDERS.create(query.getCluster(), null);

    return new RelFieldTrimmer(null, builder)
        .trim(InnerOrders.settle(run(FILTERS, query), orderShows));
  }

  private static RelNode run(HepProgram program, RelNode query) {
    HepPlanner planner = new HepPlanner(program, null, true, null, RelOptCostImpl.FACTORY);
    planner.setRoot(query);
    return planner.findBestExp();
  }

  private static HepProgram program(RelRule<?>... rules) {
    return HepProgram.builder()
        .addRuleCollection(
            Arrays.stream(rules)
                .map(rule -> rule.config.withRelBuilderFactory(BUILDERS).toRule())
                .toList())
        .build();
  }
}
