package io.rollcall.internal.sql.algebra;

import java.util.List;
import org.apache.calcite.plan.Convention;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.SingleRel;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexShuttle;

/**
 * Repeats each row for the values of some set-returning calls, which become further columns. The
 * calls go in step, and one that ends before another goes on with NULL.
 */
public final class Expansion extends SingleRel {
  private final List<RexCall> calls;
  private final boolean keepsEmpty;

  /** A row for which no call gives a value is dropped, unless it keeps such ones. */
  public Expansion(RelNode input, List<RexCall> calls, boolean keepsEmpty) {
    super(input.getCluster(), input.getCluster().traitSetOf(Convention.NONE), input);
    this.calls = List.copyOf(calls);
    this.keepsEmpty = keepsEmpty;
  }

  public List<RexCall> calls() {
    return calls;
  }

  public boolean keepsEmpty() {
    return keepsEmpty;
  }

  /** The same over another input, to which the shuttle leads the calls' operands. */
  public Expansion over(RelNode other, RexShuttle shuttle, boolean keepingEmpty) {
    return new Expansion(
        other, calls.stream().map(call -> (RexCall) shuttle.apply(call)).toList(), keepingEmpty);
  }

  @Override
  protected RelDataType deriveRowType() {
    RelDataTypeFactory.Builder row =
        getCluster().getTypeFactory().builder().addAll(input.getRowType().getFieldList());
    calls.forEach(call -> row.add("$value", call.getType()));
    return row.uniquify().build();
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return new Expansion(sole(inputs), calls, keepsEmpty);
  }

  @Override
  public RelNode accept(RexShuttle shuttle) {
    Expansion changed = over(input, shuttle, keepsEmpty);
    return changed.calls.equals(calls) ? this : changed;
  }

  @Override
  public RelWriter explainTerms(RelWriter terms) {
    return super.explainTerms(terms).item("calls", calls).item("keepsEmpty", keepsEmpty);
  }
}
