package io.rollcall.internal.sql.analyze;

import java.util.Arrays;
import org.apache.calcite.plan.Contexts;
import org.apache.calcite.plan.RelOptCostImpl;
import org.apache.calcite.plan.RelRule;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.rules.CoreRules;
import org.apache.calcite.sql2rel.RelDecorrelator;
import org.apache.calcite.sql2rel.RelFieldTrimmer;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.tools.RelBuilderFactory;

/**
 * Calcite's rewrites: subqueries become joins, filters sink towards the scans, and unused columns
 * go. None of them evaluates or simplifies an expression, since that would use Calcite's functions
 * and comparisons in place of ours.
 */
final class LogicalRules {
  static final RelBuilderFactory BUILDERS =
      RelBuilder.proto(
          Contexts.of(RelBuilder.Config.DEFAULT.withSimplify(false).withSimplifyValues(false)));

  private static final HepProgram SUBQUERIES =
      program(
          CoreRules.FILTER_SUB_QUERY_TO_CORRELATE,
          CoreRules.PROJECT_SUB_QUERY_TO_CORRELATE,
          CoreRules.JOIN_SUB_QUERY_TO_CORRELATE);

  private static final HepProgram FILTERS =
      program(
          CoreRules.FILTER_PROJECT_TRANSPOSE,
          CoreRules.FILTER_INTO_JOIN,
          CoreRules.JOIN_CONDITION_PUSH,
          CoreRules.FILTER_AGGREGATE_TRANSPOSE,
          CoreRules.FILTER_SET_OP_TRANSPOSE,
          CoreRules.FILTER_CORRELATE);

  private LogicalRules() {}

  static RelNode apply(RelNode query) {
    RelBuilder builder = BUILDERS.create(query.getCluster(), null);
    RelNode joins = RelDecorrelator.decorrelateQuery(run(SUBQUERIES, query), builder);
    return new RelFieldTrimmer(null, builder).trim(run(FILTERS, joins));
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
