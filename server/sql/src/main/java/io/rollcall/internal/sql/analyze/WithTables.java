package io.rollcall.internal.sql.analyze;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.lookup.Catalog;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Names;
import io.rollcall.internal.sql.PlanningBudget;
import io.rollcall.internal.sql.algebra.Expansion;
import io.rollcall.internal.sql.algebra.SharedScan;
import io.rollcall.internal.sql.algebra.Subquery;
import io.rollcall.internal.sql.grammar.WithOptions;
import io.rollcall.internal.sql.text.Positions;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.RepeatUnion;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalValues;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.SqlWithItem;
import org.apache.calcite.sql.validate.IdentifierNamespace;
import org.jspecify.annotations.Nullable;

/**
 * Gives a WITH table one value in a statement. One that could differ between its uses is computed
 * once and shared. Any other stands in each use's place, where filters and aggregates reach it.
 */
final class WithTables {
  private final Validator validator;
  private final Map<SqlNode, SharedScan.Table> shared = new HashMap<>();
  private final Map<SqlNode, RelNode> unused = new HashMap<>();

  WithTables(Validator validator) {
    this.validator = validator;
  }

  /** Converts the tables where they are declared, so that they read outer rows from there. */
  void declare(SqlWith with, Function<SqlNode, RelNode> convert) {
    Map<SqlNode, Integer> uses = new HashMap<>();
    countUses(with, uses);
    for (SqlNode node : with.withList) {
      SqlWithItem item = (SqlWithItem) node;
      if (!uses.containsKey(item)) {
        continue;
      }
      RelNode rows = convert.apply(item.query);
      if (!roundsReadBy(rows).isEmpty()) {
        // Calcite finds a query to be recursive only if it sees that scan.
        if (uses.get(item) > 1 && !WithOptions.materialized(item).equals(Optional.of(false))) {
          throw Positions.error(
              ErrorCode.UNSUPPORTED,
              "A WITH table that reads the recursive query around it can be used only once, unlike the one",
              item.getParserPosition());
        }
        unused.put(item, rows);
      } else if (isVolatile(rows)
          || WithOptions.materialized(item).orElse(uses.get(item) > 1 && !isStable(rows))) {
        shared.put(
            item, new SharedScan.Table(item.name.getSimple(), LogicalRules.apply(rows, true)));
      } else {
        unused.put(item, rows);
      }
    }
  }

  /** Null if the table's query is to be converted once more. */
  @Nullable RelNode use(SqlNode item) {
    SharedScan.Table table = shared.get(item);
    return table == null ? unused.remove(item) : new SharedScan(table);
  }

  private void countUses(@Nullable SqlNode node, Map<SqlNode, Integer> uses) {
    PlanningBudget.tick();
    if (node instanceof SqlNodeList list) {
      list.forEach(item -> countUses(item, uses));
    } else if (node instanceof SqlCall call) {
      call.getOperandList().forEach(operand -> countUses(operand, uses));
    } else if (node instanceof SqlIdentifier
        && validator.getNamespace(node) instanceof IdentifierNamespace table
        && table.resolve().getNode() instanceof SqlWithItem item) {
      uses.merge(item, 1, Integer::sum);
    }
  }

  /** The recursive queries around it whose rows so far it reads. */
  private static Set<List<String>> roundsReadBy(RelNode rel) {
    Set<List<String>> names = new HashSet<>();
    rel.getInputs().forEach(input -> names.addAll(roundsReadBy(input)));
    if (rel instanceof TableScan scan && scan.getTable().unwrap(SnapshotTable.class) == null) {
      names.add(scan.getTable().getQualifiedName());
    } else if (rel instanceof RepeatUnion recursion) {
      names.remove(requireNonNull(recursion.getTransientTable()).getQualifiedName());
    }
    return names;
  }

  private static boolean isVolatile(RelNode rel) {
    return expressionsOf(rel).stream().anyMatch(value -> !RexUtil.isDeterministic(value))
        || rel.getInputs().stream().anyMatch(WithTables::isVolatile);
  }

  /** A statement reads one version of a stored table. A sum or a LIMIT over it may still vary. */
  private static boolean isStable(RelNode rel) {
    if (rel instanceof TableScan) {
      SnapshotTable table = requireNonNull(rel.getTable()).unwrap(SnapshotTable.class);
      return table != null && isStored(table.descriptor());
    }
    return (rel instanceof Filter
            || rel instanceof Project
            || rel instanceof LogicalJoin
            || rel instanceof Union
            || rel instanceof LogicalValues)
        && expressionsOf(rel).stream()
            .noneMatch(value -> RexOver.containsOver(value) || Subquery.isIn(value))
        && rel.getInputs().stream().allMatch(WithTables::isStable);
  }

  private static boolean isStored(TableDescriptor table) {
    return table.name().schemaName().isOwn()
        && table.placementColumns() == 0
        && !table.storage().readOnly()
        && !Catalog.RESERVED_SCHEMAS.contains(Names.fold(table.name().schema()));
  }

  private static List<? extends RexNode> expressionsOf(RelNode rel) {
    if (rel instanceof Project project) {
      return project.getProjects();
    }
    if (rel instanceof Expansion expansion) {
      return expansion.calls();
    }
    return rel instanceof Filter filter
        ? List.of(filter.getCondition())
        : rel instanceof LogicalJoin join ? List.of(join.getCondition()) : List.of();
  }
}
