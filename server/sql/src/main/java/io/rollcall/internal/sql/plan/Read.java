package io.rollcall.internal.sql.plan;

import io.rollcall.internal.catalog.Engine;
import io.rollcall.internal.catalog.ScanRequest;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.executor.Operators;
import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.internal.protocol.wire.Fragment;
import io.rollcall.internal.protocol.wire.Operator;
import io.rollcall.internal.protocol.wire.Scan;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Gathers what an engine gives for one fragment: a scan and the steps pushed into it.
 *
 * @param scan the columns that are read, by their names in the table
 * @param placement conditions on the table's placement columns, which choose the nodes to ask
 */
public record Read(
    TableDescriptor table,
    Engine engine,
    PlanOutput scan,
    List<Expression> placement,
    List<Step> steps)
    implements PlanNode {
  public Read {
    placement = List.copyOf(placement);
    steps = List.copyOf(steps);
  }

  public Engine.Task task() {
    return engine.task();
  }

  /** Whether the engine can also run this operator. */
  public boolean takes(Operator operator) {
    return engine.takes(table, fragment().toBuilder().addOperators(operator).build());
  }

  private Fragment fragment() {
    return request(UnaryOperator.identity(), false).fragment();
  }

  public Read then(Operator operator) {
    return new Read(
        table,
        engine,
        scan,
        placement,
        Stream.concat(steps.stream(), Stream.of(Step.of(operator, output()))).toList());
  }

  /**
   * The read with a further condition on the scan's columns, if the engine has a use for it. It
   * chooses no nodes: a key that names one which has left would make the answer seem short.
   */
  Read narrowed(Expression condition) {
    if (task() == Engine.Task.ROOT) {
      Expression placed =
          Expressions.mapLeaves(
              condition,
              leaf ->
                  leaf.hasColumn()
                      ? leaf.toBuilder()
                          .setColumn(table.indexOf(scan.names().get(leaf.getColumn())))
                          .build()
                      : leaf);
      return Expressions.anyPart(
              placed, part -> part.hasColumn() && part.getColumn() >= table.placementColumns())
          ? this
          : new Read(
              table,
              engine,
              scan,
              Stream.concat(placement.stream(), Stream.of(placed)).toList(),
              steps);
    }
    List<Step> all = new ArrayList<>(steps);
    all.add(
        (int) steps.stream().takeWhile(step -> step.operator().hasFilter()).count(),
        Step.of(Operators.filter(condition), scan));
    Read filtered = new Read(table, engine, scan, placement, all);
    return engine.takes(table, filtered.fragment()) ? filtered : this;
  }

  /** Equal for reads that give the same rows. */
  ScanRequest request(UnaryOperator<Expression> binding, boolean aggregated) {
    Fragment.Builder fragment = Fragment.newBuilder();
    Scan.Builder columns = fragment.getScanBuilder().setTableId(table.id());
    for (int c = 0; c < scan.width(); c++) {
      columns.addColumns(new Column(scan.names().get(c), scan.types().get(c)).toWire());
    }
    steps.forEach(
        step -> fragment.addOperators(Operators.mapExpressions(step.operator(), binding)));
    return new ScanRequest(
        table, fragment.build(), placement.stream().map(binding).toList(), aggregated);
  }

  @Override
  public PlanOutput output() {
    return steps.isEmpty() ? scan : steps.get(steps.size() - 1).output();
  }

  @Override
  public List<PlanNode> inputs() {
    return List.of();
  }

  @Override
  public String label() {
    return "Gather";
  }

  @Override
  public String info() {
    return engine.explain(table, fragment()).orElseGet(this::nodesInfo);
  }

  private String nodesInfo() {
    List<String> names = table.columns().stream().map(Column::name).toList();
    return placement.isEmpty()
        ? "all nodes"
        : "nodes where " + PlanText.of(Expressions.and(placement), names);
  }

  String scanInfo() {
    return table.name() + " (" + String.join(", ", scan.names()) + ")";
  }

  @Override
  public BatchSource open(PlanRun run) {
    return run.read(this);
  }
}
