package io.rollcall.internal.sql.analyze;

import io.rollcall.internal.sql.PlanningBudget;
import io.rollcall.internal.sql.algebra.Expansion;
import java.util.List;
import java.util.Set;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the ORDER BY of a subquery wherever it shows, and drops the others. Tools wrap a user's
 * query in their own LIMIT, and expect its first rows.
 */
final class InnerOrders {
  private static final Set<SqlKind> JOIN_TEXT =
      Set.of(SqlKind.LISTAGG, SqlKind.STRING_AGG, SqlKind.GROUP_CONCAT);

  private InnerOrders() {}

  /** The order shows if whoever reads these rows depends on it. */
  static RelNode settle(RelNode rel, boolean shows) {
    PlanningBudget.tick();
    if (!shows && RelOptUtil.isPureOrder(rel)) {
      return settle(rel.getInput(0), false);
    }
    boolean inputShows = inputShows(rel, shows);
    List<RelNode> inputs =
        rel.getInputs().stream().map(input -> settle(input, inputShows)).toList();
    RelNode topN = rel instanceof Sort limit && inputShows ? merged(limit, inputs.get(0)) : null;
    if (topN != null) {
      return topN;
    }
    return inputs.equals(rel.getInputs()) ? rel : rel.copy(rel.getTraitSet(), inputs);
  }

  private static boolean inputShows(RelNode rel, boolean shows) {
    if (rel instanceof Sort sort) {
      return sort.collation.getFieldCollations().isEmpty();
    }
    if (rel instanceof Aggregate aggregate) {
      return aggregate.getAggCallList().stream()
          .anyMatch(call -> JOIN_TEXT.contains(call.getAggregation().kind));
    }
    if (rel instanceof Project project) {
      return shows || project.containsOver();
    }
    return shows
        && (rel instanceof Filter
            || rel instanceof Expansion
            || (rel instanceof Union union && union.all));
  }

  /** A limit and the order beneath it as one, which the nodes can begin; null if there is none. */
  private static @Nullable RelNode merged(Sort limit, RelNode input) {
    if (input instanceof Project project && !project.containsOver()) {
      RelNode beneath = merged(limit, project.getInput());
      return beneath == null ? null : project.copy(project.getTraitSet(), List.of(beneath));
    }
    return input instanceof Sort order && RelOptUtil.isPureOrder(order)
        ? LogicalSort.create(order.getInput(), order.collation, limit.offset, limit.fetch)
        : null;
  }
}
