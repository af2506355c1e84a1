package io.rollcall.internal.sql.analyze;

import io.rollcall.internal.catalog.ViewDefinition;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Names;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.sql.ResultColumn;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.schema.TranslatableTable;
import org.apache.calcite.schema.impl.AbstractTable;
import org.jspecify.annotations.Nullable;

/** A view of a statement's snapshot, as Calcite sees it: a table that turns into its query. */
final class SnapshotView extends AbstractTable implements TranslatableTable {
  private final Analysis query;
  private final List<ResultColumn> columns;
  private final Runnable onExpansion;
  private @Nullable RelNode spare;

  SnapshotView(ViewDefinition view, Analysis query, Runnable onExpansion) {
    this.query = query;
    this.onExpansion = onExpansion;
    columns = columnsOf(view, query.columns());
  }

  /** The query's columns of today, under the view's names for them. */
  private static List<ResultColumn> columnsOf(ViewDefinition view, List<ResultColumn> given) {
    List<String> names = view.columnNames();
    for (int i = 0; i < names.size(); i++) {
      String was = view.columns().get(i).name();
      // Under SELECT *, a table whose columns have moved would lend its values to the wrong names.
      if (i >= given.size() || isOtherColumn(given.get(i), was)) {
        throw ErrorCode.UNKNOWN_COLUMN.error(
            "Its column %s stands for %s, which is no longer in that place.", names.get(i), was);
      }
    }
    List<ResultColumn> columns =
        IntStream.range(0, names.isEmpty() ? given.size() : names.size())
            .mapToObj(
                i ->
                    new ResultColumn(
                        names.isEmpty() ? given.get(i).label() : names.get(i),
                        given.get(i).type(),
                        given.get(i).nullable(),
                        "",
                        "",
                        "",
                        ""))
            .toList();
    Analysis.refuseDuplicates(columns.stream().map(ResultColumn::label).toList());
    return columns;
  }

  /** The label of an expression is its text, which another release may print otherwise. */
  private static boolean isOtherColumn(ResultColumn now, String was) {
    boolean named = !now.column().isEmpty() || was.matches("[\\p{L}\\p{N}_]+");
    return named && !Names.fold(now.label()).equals(Names.fold(was));
  }

  static RollcallException broken(ViewDefinition view, RollcallException cause) {
    return cause
        .code()
        .error("View %s cannot be read: %s", view.name(), cause.getMessage())
        .causedBy(cause);
  }

  List<ResultColumn> columns() {
    return columns;
  }

  @Override
  public RelDataType getRowType(RelDataTypeFactory types) {
    RelDataTypeFactory.Builder row = types.builder();
    for (ResultColumn column : columns) {
      row.add(column.label(), query.rowType().getFieldList().get(row.getFieldCount()).getType());
    }
    return row.build();
  }

  /** Converts it ahead of its first use, so that a long chain of views needs no deep stack. */
  void prepare(RelOptCluster cluster) {
    spare = expand(cluster);
  }

  /** Each use gets its own algebra: two must not share the variables of their subqueries. */
  @Override
  public RelNode toRel(RelOptTable.ToRelContext context, RelOptTable table) {
    RelNode prepared = spare;
    spare = null;
    return prepared != null ? prepared : expand(context.getCluster());
  }

  private RelNode expand(RelOptCluster cluster) {
    onExpansion.run();
    RelNode rel = flattened(query.convert(cluster, VariableLiterals.none()).project());
    List<String> names = columns.stream().map(ResultColumn::label).toList();
    if (rel instanceof LogicalProject project) {
      return LogicalProject.create(
          project.getInput(),
          List.of(),
          project.getProjects().subList(0, names.size()),
          names,
          project.getVariablesSet());
    }
    return LogicalProject.create(
        rel,
        List.of(),
        IntStream.range(0, names.size())
            .mapToObj(i -> RexInputRef.of(i, rel.getRowType()))
            .toList(),
        names,
        Set.of());
  }

  /** A view that only picks columns from another adds no level to the plan. */
  private static RelNode flattened(RelNode rel) {
    if (rel instanceof LogicalProject upper
        && upper.getInput() instanceof LogicalProject lower
        && upper.getProjects().stream().allMatch(RexInputRef.class::isInstance)
        && Set.copyOf(upper.getProjects()).size() == upper.getProjects().size()) {
      return LogicalProject.create(
          lower.getInput(),
          List.of(),
          RelOptUtil.pushPastProject(upper.getProjects(), lower),
          upper.getRowType(),
          lower.getVariablesSet());
    }
    return rel;
  }
}
