package io.rollcall.internal.sql.algebra;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.calcite.plan.Convention;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.BiRel;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.validate.SqlValidatorUtil;

/** Joins each left row with what the right side gives for it, which reads it as parameters. */
public final class LateralJoin extends BiRel {
  private final JoinRelType type;
  private final Map<Integer, RexNode> parameters;

  /** The type is INNER or LEFT. Each parameter has its value over the left row. */
  public LateralJoin(
      RelNode left, RelNode right, JoinRelType type, Map<Integer, RexNode> parameters) {
    super(left.getCluster(), left.getCluster().traitSetOf(Convention.NONE), left, right);
    this.type = type;
    this.parameters = new TreeMap<>(parameters);
  }

  public JoinRelType type() {
    return type;
  }

  public Map<Integer, RexNode> parameters() {
    return Collections.unmodifiableMap(parameters);
  }

  @Override
  protected RelDataType deriveRowType() {
    return SqlValidatorUtil.deriveJoinRowType(
        left.getRowType(),
        right.getRowType(),
        type,
        getCluster().getTypeFactory(),
        null,
        List.of());
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return new LateralJoin(inputs.get(0), inputs.get(1), type, parameters);
  }

  @Override
  public RelWriter explainTerms(RelWriter terms) {
    return super.explainTerms(terms).item("type", type).item("parameters", parameters);
  }
}
