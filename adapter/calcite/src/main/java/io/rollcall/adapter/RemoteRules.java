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
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.type.SqlTypeUtil;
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
          rule("Limit", call -> limit(call.rel(0), call.rel(1)), LogicalSort.class),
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
          rule("Scan", call -> call.<RemoteScan>rel(0).runnable()));

  private RemoteRules() {}

  /** Gives null where it has nothing to offer. */
  private interface Rewrite {
    @Nullable RelNode apply(RelOptRuleCall call);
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
        RelNode replacement = rewrite.apply(call);
        if (replacement != null) {
          call.transformTo(replacement);
        }
      }
    };
  }

  private static @Nullable RelNode filter(
      LogicalFilter filter, RemoteScan scan, RelBuilder builder) {
    List<Select.Condition> sent = new ArrayList<>();
    List<RexNode> kept = new ArrayList<>();
    for (RexNode conjunct : RelOptUtil.conjunctions(filter.getCondition())) {
      ConditionWriter.write(conjunct, scan).ifPresentOrElse(sent::add, () -> kept.add(conjunct));
    }
    return sent.isEmpty()
        ? null
        : builder
            .push(scan.with(scan.select().where(sent)))
            .filter(filter.getVariablesSet(), kept)
            .build();
  }

  private static @Nullable RelNode project(
      LogicalProject project, RemoteScan scan, RelBuilder builder) {
    List<Select.Item> items = scan.select().items();
    if (!project.getVariablesSet().isEmpty() || project.getProjects().isEmpty()) {
      return null;
    }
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
    if (kept.size() == items.size()) {
      return null;
    }
    return builder
        .push(scan.with(scan.select().withItems(kept.stream().map(items::get).toList())))
        .project(
            RexUtil.apply(Mappings.target(kept, items.size()), project.getProjects()),
            project.getRowType().getFieldNames())
        .build();
  }

  /** The server sends the first rows, and the application orders and cuts them once more. */
  private static @Nullable RelNode limit(LogicalSort sort, RemoteScan scan) {
    if (!(sort.fetch instanceof RexLiteral fetch)
        || !(sort.offset == null || sort.offset instanceof RexLiteral)) {
      return null;
    }
    StringJoiner order = new StringJoiner(", ", " ORDER BY ", "").setEmptyValue("");
    for (RelFieldCollation key : sort.collation.getFieldCollations()) {
      Select.Item item = scan.select().items().get(key.getFieldIndex());
      if (!sortsAlike(item.type())) {
        return null;
      }
      // Unless told otherwise, Calcite's sort takes NULL for the greatest value, as the server's
      // does.
      order.add(
          item.sql()
              + (key.direction.isDescending() ? " DESC" : "")
              + (key.nullDirection == RelFieldCollation.NullDirection.UNSPECIFIED
                  ? ""
                  : " NULLS " + key.nullDirection));
    }
    BigDecimal rows =
        countOf(fetch)
            .add(sort.offset instanceof RexLiteral offset ? countOf(offset) : BigDecimal.ZERO);
    return sort.copy(
        sort.getTraitSet(),
        List.of(scan.with(scan.select().endingWith(order + " LIMIT " + rows.toBigInteger()))));
  }

  private static BigDecimal countOf(RexLiteral count) {
    return requireNonNull(count.getValueAs(BigDecimal.class));
  }

  /** Not text, which Calcite orders by UTF-16 unit, nor doubles, whose two zeros it tells apart. */
  static boolean sortsAlike(RelDataType type) {
    return SqlTypeUtil.isExactNumeric(type)
        || SqlTypeUtil.isDatetime(type)
        || SqlTypeUtil.isBoolean(type);
  }
}
