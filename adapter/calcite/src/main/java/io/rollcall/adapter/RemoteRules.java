package io.rollcall.adapter;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.apache.calcite.plan.Convention;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.plan.RelOptRuleOperand;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rel.rules.CoreRules;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.mapping.Mappings;
import org.jspecify.annotations.Nullable;

/** Folds filters, choices of columns, partial aggregates and limits into a {@link RemoteScan}. */
final class RemoteRules {
  static final List<RelOptRule> ALL =
      List.of(
          rule(
              "Filter",
              call -> filter(call.rel(0), call.rel(1), call.builder()),
              LogicalFilter.class),
          rule(
              "Project",
              call -> project(call.rel(0), call.rel(1), call.builder()),
              LogicalProject.class),
          rule("Limit", call -> limit(call.rel(0), null, call.rel(1)), LogicalSort.class),
          rule(
              "LimitProject",
              call -> limit(call.rel(0), call.rel(1), call.rel(2)),
              LogicalSort.class,
              LogicalProject.class),
          rule(
              "Aggregate",
              call -> new PartialAggregate(call.rel(1), null).split(call.rel(0), call.builder()),
              LogicalAggregate.class),
          rule(
              "AggregateProject",
              call ->
                  new PartialAggregate(call.rel(2), call.rel(1)).split(call.rel(0), call.builder()),
              LogicalAggregate.class,
              LogicalProject.class),
          rule("Scan", call -> call.<RemoteScan>rel(0).runnable()),
          // Calcite's own, which bring an aggregate over UNION ALL down to its scans.
          CoreRules.FILTER_SET_OP_TRANSPOSE,
          CoreRules.PROJECT_SET_OP_TRANSPOSE,
          CoreRules.AGGREGATE_UNION_TRANSPOSE);

  private RemoteRules() {}

  /** Throws {@link NotAlike} where it has nothing to offer. */
  private interface Rewrite {
    RelNode apply(RelOptRuleCall call);
  }

  /** A rule for these operators, each over the next and the last over a scan. */
  @SafeVarargs
  @SuppressWarnings("deprecation") // What replaces these operands needs generated code.
  private static RelOptRule rule(String name, Rewrite rewrite, Class<? extends RelNode>... above) {
    boolean extending = above.length > 0;
    RelOptRuleOperand operand =
        RelOptRule.operandJ(
            RemoteScan.class,
            Convention.NONE,
            scan -> !extending || scan.select().isOpen(),
            RelOptRule.none());
    for (int i = above.length - 1; i >= 0; i--) {
      operand = RelOptRule.operand(above[i], operand);
    }
    return new RelOptRule(operand, "Rollcall" + name + "Rule") {
      @Override
      public void onMatch(RelOptRuleCall call) {
        NotAlike.attempt(() -> rewrite.apply(call)).ifPresent(call::transformTo);
      }
    };
  }

  private static RelNode filter(LogicalFilter filter, RemoteScan scan, RelBuilder builder) {
    ExpressionWriter writer = new ExpressionWriter(scan);
    List<String> sent = new ArrayList<>();
    List<RexNode> kept = new ArrayList<>();
    for (RexNode conjunct : RelOptUtil.conjunctions(filter.getCondition())) {
      writer.tryWrite(conjunct).ifPresentOrElse(sent::add, () -> kept.add(conjunct));
    }
    NotAlike.unless(!sent.isEmpty());
    return builder
        .push(scan.with(scan.select().where(sent, writer)))
        .filter(filter.getVariablesSet(), kept)
        .build();
  }

  private static RelNode project(LogicalProject project, RemoteScan scan, RelBuilder builder) {
    List<Select.Item> items = scan.select().items();
    NotAlike.unless(project.getVariablesSet().isEmpty() && !project.getProjects().isEmpty());
    if (project.getProjects().stream().allMatch(RexInputRef.class::isInstance)) {
      return scan.with(
          scan.select()
              .withItems(
                  project.getProjects().stream()
                      .map(column -> items.get(((RexInputRef) column).getIndex()))
                      .toList()));
    }
    List<Integer> used = RelOptUtil.InputFinder.bits(project.getProjects(), null).asList();
    // A row needs one column at least.
    List<Integer> kept = used.isEmpty() ? List.of(0) : used;
    NotAlike.unless(kept.size() < items.size());
    return builder
        .push(scan.with(scan.select().withItems(kept.stream().map(items::get).toList())))
        .project(
            RexUtil.apply(Mappings.target(kept, items.size()), project.getProjects()),
            project.getRowType().getFieldNames())
        .build();
  }

  /** The server sends the first rows, and the application orders and cuts them once more. */
  private static RelNode limit(
      LogicalSort sort, @Nullable LogicalProject project, RemoteScan scan) {
    NotAlike.unless(sort.fetch != null && (project == null || !project.containsOver()));
    List<? extends RexNode> values =
        project != null
            ? project.getProjects()
            : scan.getCluster().getRexBuilder().identityProjects(scan.getRowType());
    ExpressionWriter writer = new ExpressionWriter(scan);
    StringJoiner order = new StringJoiner(", ", " ORDER BY ", "").setEmptyValue("");
    for (RelFieldCollation key : sort.collation.getFieldCollations()) {
      RexNode value = values.get(key.getFieldIndex());
      NotAlike.unless(!ExpressionWriter.isConstant(value));
      // Unless told otherwise, both take NULL for the greatest value.
      String direction =
          (key.direction.isDescending() ? " DESC" : "")
              + (key.nullDirection == RelFieldCollation.NullDirection.UNSPECIFIED
                  ? ""
                  : " NULLS " + key.nullDirection);
      writer.sortKeys(value).forEach(sql -> order.add(sql + direction));
    }
    BigDecimal rows =
        Literals.numberOf(requireNonNull(sort.fetch))
            .add(sort.offset == null ? BigDecimal.ZERO : Literals.numberOf(sort.offset));
    RelNode first =
        scan.with(scan.select().endingWith(order + " LIMIT " + rows.toBigInteger(), writer));
    return sort.copy(
        sort.getTraitSet(),
        List.of(project == null ? first : project.copy(project.getTraitSet(), List.of(first))));
  }
}
