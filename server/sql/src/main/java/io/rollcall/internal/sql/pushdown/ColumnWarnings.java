package io.rollcall.internal.sql.pushdown;

import static java.util.Objects.requireNonNullElse;

import io.rollcall.internal.catalog.ColumnCaveat;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.sql.analyze.SnapshotTable;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.Window;
import org.apache.calcite.rel.metadata.RelColumnOrigin;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/** Finds where a query orders or compares a column that has a {@link ColumnCaveat} for that. */
final class ColumnWarnings {
  private final Set<String> warnings = new LinkedHashSet<>();

  private ColumnWarnings() {}

  static List<String> of(RelNode query) {
    ColumnWarnings found = new ColumnWarnings();
    found.visit(query);
    return List.copyOf(found.warnings);
  }

  /** Gives whether a table beneath it has a caveat. */
  private boolean visit(RelNode rel) {
    boolean any = tableOf(rel.getTable()).filter(ColumnCaveat::anyIn).isPresent();
    for (RelNode input : rel.getInputs()) {
      any |= visit(input);
    }
    if (any) {
      inspect(rel);
    }
    return any;
  }

  private void inspect(RelNode rel) {
    if (rel instanceof Sort sort) {
      sort.collation.getKeys().forEach(key -> use(rel, key, ColumnCaveat.ORDERED));
    } else if (rel instanceof Window window) {
      window.groups.forEach(
          group -> group.orderKeys.getKeys().forEach(key -> use(rel, key, ColumnCaveat.ORDERED)));
    } else if (rel instanceof Aggregate aggregate) {
      for (AggregateCall call : aggregate.getAggCallList()) {
        call.collation.getKeys().forEach(key -> use(rel, key, ColumnCaveat.ORDERED));
        if (call.getAggregation().kind == SqlKind.MIN
            || call.getAggregation().kind == SqlKind.MAX) {
          use(rel, call.getArgList().get(0), ColumnCaveat.ORDERED);
        }
      }
    } else if (rel instanceof Project project) {
      project.getProjects().forEach(each -> inspect(rel, each));
    } else if (rel instanceof Filter filter) {
      inspect(rel, filter.getCondition());
    } else if (rel instanceof Join join) {
      inspect(rel, join.getCondition());
    }
  }

  private void inspect(RelNode rel, RexNode node) {
    if (!(node instanceof RexCall call)) {
      return;
    }
    if (call instanceof RexOver over) {
      over.getWindow().orderKeys.forEach(key -> use(rel, key.left, ColumnCaveat.ORDERED));
    } else if (call.isA(SqlKind.SEARCH)) {
      inspect(rel, RexUtil.expandSearch(rel.getCluster().getRexBuilder(), null, call));
    } else if (call.isA(SqlKind.COMPARISON)) {
      ColumnCaveat use =
          call.isA(SqlKind.ORDER_COMPARISON) ? ColumnCaveat.ORDERED : ColumnCaveat.COMPARED;
      call.operands.forEach(operand -> use(rel, operand, use));
    }
    call.operands.forEach(operand -> inspect(rel, operand));
  }

  private void use(RelNode rel, RexNode value, ColumnCaveat use) {
    if (value instanceof RexInputRef column) {
      use(rel, column.getIndex(), use);
    }
  }

  /** The position counts through the columns of all the operator's inputs. */
  private void use(RelNode rel, int position, ColumnCaveat use) {
    int left = position;
    for (RelNode input : rel.getInputs()) {
      int width = input.getRowType().getFieldCount();
      Set<RelColumnOrigin> origins =
          left >= 0 && left < width
              ? rel.getCluster().getMetadataQuery().getColumnOrigins(input, left)
              : null;
      left -= width;
      for (RelColumnOrigin origin : requireNonNullElse(origins, Set.<RelColumnOrigin>of())) {
        tableOf(origin.getOriginTable())
            .filter(table -> !origin.isDerived())
            .map(
                table ->
                    table
                        .options()
                        .get(use.key(table.columns().get(origin.getOriginColumnOrdinal()).name())))
            .ifPresent(warnings::add);
      }
    }
  }

  private static Optional<TableDescriptor> tableOf(@Nullable RelOptTable table) {
    return Optional.ofNullable(table)
        .map(each -> each.unwrap(SnapshotTable.class))
        .map(SnapshotTable::descriptor);
  }
}
