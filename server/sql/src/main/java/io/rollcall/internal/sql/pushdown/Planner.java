package io.rollcall.internal.sql.pushdown;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.catalog.Engine;
import io.rollcall.internal.catalog.lookup.Catalog;
import io.rollcall.internal.executor.expression.ExpressionCompiler;
import io.rollcall.internal.executor.operator.JoinType;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.internal.sql.PlanningBudget;
import io.rollcall.internal.sql.ResultColumn;
import io.rollcall.internal.sql.algebra.Expansion;
import io.rollcall.internal.sql.algebra.LateralJoin;
import io.rollcall.internal.sql.algebra.SharedScan;
import io.rollcall.internal.sql.algebra.Subquery;
import io.rollcall.internal.sql.analyze.SnapshotTable;
import io.rollcall.internal.sql.plan.Plan;
import io.rollcall.internal.sql.plan.PlanNode;
import io.rollcall.internal.sql.plan.PlanOutput;
import io.rollcall.internal.sql.plan.Read;
import io.rollcall.internal.sql.plan.Recursion;
import io.rollcall.internal.sql.plan.Values;
import io.rollcall.internal.sql.plan.WithTable;
import io.rollcall.internal.sql.translate.Operands;
import io.rollcall.internal.sql.translate.RootScope;
import io.rollcall.internal.sql.translate.Translator;
import io.rollcall.internal.sql.translate.Types;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalCorrelate;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalRepeatUnion;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rel.logical.LogicalTableSpool;
import org.apache.calcite.rel.logical.LogicalValues;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/** Walks Calcite's algebra from the leaves up, and hands each operator to its rule. */
public final class Planner {
  private final Catalog catalog;
  private final PushDown pushDown;
  private final RootScope scope;
  private final Translator translator;
  private final EarlyValues early = new EarlyValues();
  private final Map<SharedScan.Table, WithTable> withTables = new HashMap<>();

  private Planner(Catalog catalog, boolean pushDown, RootScope scope) {
    this.catalog = catalog;
    this.pushDown = new PushDown(pushDown);
    this.scope = scope;
    translator = new Translator(scope);
  }

  public static Plan plan(
      RelNode query, List<ResultColumn> columns, Catalog catalog, String schema, boolean pushDown) {
    RootScope scope = new RootScope(query.getCluster().getRexBuilder(), schema);
    Planner planner = new Planner(catalog, pushDown, scope);
    PlanNode rows = planner.plan(query);
    PlanNode root =
        planner.early.around(
            planner.castTo(rows, columns.stream().map(ResultColumn::type).toList()));
    scope.checkCorrelationsEnded();
    refuseClashes(root);
    return Plan.of(root, scope.compiler(), columns, ColumnWarnings.of(query));
  }

  /** The node's types are those of the algebra's row. */
  private PlanNode plan(RelNode rel) {
    PlanningBudget.tick();
    return castTo(planOperator(rel), Types.ofRow(rel.getRowType()));
  }

  private PlanNode planOperator(RelNode rel) {
    if (rel instanceof TableScan scan) {
      return scan(scan);
    }
    if (rel instanceof LogicalValues values) {
      return values(values);
    }
    if (rel instanceof LogicalFilter filter) {
      List<RexNode> conditions = conjunctsOf(filter.getCondition());
      return over(filter.getInput() instanceof LogicalProject project && project.containsOver()
              ? numbered(project, conditions)
              : plan(filter.getInput()))
          .filter(conditions);
    }
    if (rel instanceof LogicalProject project) {
      return over(plan(project.getInput())).project(project.getProjects());
    }
    if (rel instanceof LogicalAggregate aggregate) {
      return AggregateRule.plan(aggregate, plan(aggregate.getInput()), pushDown, translator);
    }
    if (rel instanceof LogicalSort sort) {
      return SortRule.plan(sort, plan(sort.getInput()), pushDown);
    }
    if (isInnerJoin(rel)) {
      JoinOrder order = new JoinOrder();
      return order.plan(flatten(rel, order), pushDown);
    }
    if (rel instanceof LogicalJoin join) {
      return join(join);
    }
    if (rel instanceof Expansion expansion) {
      return over(plan(expansion.getInput())).expand(expansion);
    }
    if (rel instanceof SharedScan scan) {
      return sharedScan(scan);
    }
    if (rel instanceof LateralJoin join) {
      Map<Integer, Expression> parameters = new HashMap<>();
      join.parameters()
          .forEach((index, value) -> parameters.put(index, translator.translate(value)));
      return new CorrelateRule(plan(join.getLeft()), parameters, pushDown)
          .plan(JoinRule.typeOf(join.type()), plan(join.getRight()));
    }
    if (rel instanceof LogicalCorrelate correlate) {
      return correlate(correlate);
    }
    if (rel instanceof SetOp operation) {
      return SetRule.plan(operation.kind, operation.all, sameTypes(operation), pushDown);
    }
    if (rel instanceof LogicalRepeatUnion recursion) {
      List<PlanNode> parts = sameTypes(recursion);
      return new Recursion(
          nameOf(requireNonNull(recursion.getTransientTable())),
          parts.get(0),
          parts.get(1),
          !recursion.all);
    }
    if (rel instanceof LogicalTableSpool round) {
      return plan(round.getInput());
    }
    throw ErrorCode.UNSUPPORTED.error(
        "Rollcall does not support the operator %s.", rel.getRelTypeName().replace("Logical", ""));
  }

  /** Window calls, whose rows these conditions are about to filter. */
  private PlanNode numbered(LogicalProject project, List<RexNode> conditions) {
    PlanNode rows =
        FirstRowsRule.thin(
            plan(project.getInput()), project.getProjects(), conditions, translator, pushDown);
    return castTo(over(rows).project(project.getProjects()), Types.ofRow(project.getRowType()));
  }

  private SubqueryRule over(PlanNode input) {
    return new SubqueryRule(input, this::plan, pushDown, scope, early);
  }

  /** In the order in which they were written, which is that of their evaluation. */
  private static List<RexNode> conjunctsOf(RexNode condition) {
    return condition.isA(SqlKind.AND)
        ? ((RexCall) condition)
            .operands.stream().flatMap(each -> conjunctsOf(each).stream()).toList()
        : List.of(condition);
  }

  private static boolean isInnerJoin(RelNode rel) {
    return rel instanceof LogicalJoin join
        && join.getJoinType() == JoinRelType.INNER
        && !Subquery.isIn(join.getCondition());
  }

  private PlanNode join(LogicalJoin join) {
    JoinType type = JoinRule.typeOf(join.getJoinType());
    if (type == JoinType.INNER) {
      Map<Boolean, List<RexNode>> bySubquery =
          conjunctsOf(join.getCondition()).stream()
              .collect(Collectors.partitioningBy(Subquery::isIn));
      RexNode plain =
          RexUtil.composeConjunction(
              join.getCluster().getRexBuilder(), requireNonNull(bySubquery.get(false)));
      return over(plan(
              join.copy(
                  join.getTraitSet(),
                  plain,
                  join.getLeft(),
                  join.getRight(),
                  JoinRelType.INNER,
                  false)))
          .filter(requireNonNull(bySubquery.get(true)));
    }
    return Subquery.isIn(join.getCondition())
        ? new OuterJoinRule(join, this::plan, pushDown, scope).plan()
        : JoinRule.plan(
            type, plan(join.getLeft()), plan(join.getRight()), joinCondition(join), pushDown);
  }

  /** Adds the inputs and conditions of a run of inner joins, and returns the run's columns. */
  private List<Expression> flatten(RelNode rel, JoinOrder order) {
    if (isInnerJoin(rel)) {
      List<Expression> columns = new ArrayList<>(flatten(rel.getInput(0), order));
      columns.addAll(flatten(rel.getInput(1), order));
      order.require(Columns.substitute(joinCondition((LogicalJoin) rel), columns));
      return columns;
    }
    if (rel instanceof LogicalProject project
        && isInnerJoin(project.getInput())
        && project.getProjects().stream().allMatch(RexInputRef.class::isInstance)) {
      List<Expression> columns = flatten(project.getInput(), order);
      return project.getProjects().stream()
          .map(each -> columns.get(((RexInputRef) each).getIndex()))
          .toList();
    }
    return order.add(plan(rel));
  }

  private PlanNode scan(TableScan scan) {
    SnapshotTable table = scan.getTable().unwrap(SnapshotTable.class);
    if (table == null) {
      return new Recursion.PreviousRound(nameOf(scan.getTable()), outputOf(scan, 1));
    }
    Engine engine = catalog.engineOf(table.descriptor());
    return new Read(
        table.descriptor(),
        engine,
        outputOf(scan, (double) engine.estimateRows(table.descriptor())),
        List.of(),
        List.of());
  }

  private PlanNode sharedScan(SharedScan scan) {
    SharedScan.Table table = scan.table();
    WithTable rows = withTables.get(table);
    if (rows == null) {
      rows = new WithTable(table.name(), plan(table.usedRows()));
      withTables.put(table, rows);
      refuseClashes(rows.rows());
    }
    return pushDown.project(
        rows,
        scan.columns().asList().stream()
            .map(table.used()::indexOf)
            .map(rows.output()::column)
            .toList());
  }

  private PlanNode values(LogicalValues values) {
    PlanOutput given = outputOf(values, values.tuples.size());
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (List<RexLiteral> tuple : values.tuples) {
      List<@Nullable Object> row = new ArrayList<>();
      tuple.forEach(
          literal ->
              row.add(
                  ExpressionCompiler.STANDARD.constant(
                      Operands.cast(
                          translator.translate(literal), given.types().get(row.size())))));
      rows.add(row);
    }
    return new Values(given, rows);
  }

  /** Calcite spells IS NOT DISTINCT FROM out, in which form it would be no hash key. */
  private Expression joinCondition(LogicalJoin join) {
    RexBuilder rex = join.getCluster().getRexBuilder();
    List<Expression> conjuncts = new ArrayList<>();
    for (RexNode conjunct : RelOptUtil.conjunctions(join.getCondition())) {
      conjuncts.add(
          translator.condition(
              conjunct instanceof RexCall call
                  ? RelOptUtil.collapseExpandedIsNotDistinctFromExpr(call, rex)
                  : conjunct));
    }
    return JoinRule.allOf(conjuncts);
  }

  private PlanNode correlate(LogicalCorrelate correlate) {
    PlanNode left = plan(correlate.getLeft());
    PlanNode right = plan(correlate.getRight());
    Map<Integer, Expression> parameters =
        scope.takeOuterColumns(correlate.getCorrelationId().getId(), left.output().types());
    return new CorrelateRule(left, parameters, pushDown)
        .plan(JoinRule.typeOf(correlate.getJoinType()), right);
  }

  private List<PlanNode> sameTypes(RelNode rel) {
    return rel.getInputs().stream()
        .map(input -> castTo(plan(input), Types.ofRow(rel.getRowType())))
        .toList();
  }

  private PlanNode castTo(PlanNode node, List<DataType> types) {
    if (node.output().types().equals(types)) {
      return node;
    }
    return pushDown.project(
        node,
        IntStream.range(0, types.size())
            .mapToObj(c -> Operands.cast(node.output().column(c), types.get(c)))
            .toList());
  }

  private static PlanOutput outputOf(RelNode rel, double rows) {
    return new PlanOutput(rel.getRowType().getFieldNames(), Types.ofRow(rel.getRowType()), rows);
  }

  private static String nameOf(RelOptTable table) {
    return String.join(".", table.getQualifiedName());
  }

  private static void refuseClashes(PlanNode node) {
    if (node instanceof Read read) {
      for (String column : read.scan().names()) {
        String clash = read.table().clashes().get(column);
        if (clash != null) {
          throw ErrorCode.TYPE_MISMATCH.error("%s", clash);
        }
      }
    }
    node.inputs().forEach(Planner::refuseClashes);
  }
}
