package io.rollcall.internal.sql.algebra;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.plan.Contexts;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexPermuteInputsShuttle;
import org.apache.calcite.sql2rel.RelFieldTrimmer;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.tools.RelBuilderFactory;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.mapping.Mapping;
import org.apache.calcite.util.mapping.MappingType;
import org.apache.calcite.util.mapping.Mappings;

/** Drops unused columns, also through our own operators. Calcite calls these by reflection. */
public final class ColumnTrimmer extends RelFieldTrimmer {
  /** Nor are projections merged, which would compute an expression once for each use of it. */
  public static final RelBuilderFactory BUILDERS =
      RelBuilder.proto(
          Contexts.of(
              RelBuilder.Config.DEFAULT
                  .withSimplify(false)
                  .withSimplifyValues(false)
                  .withBloat(-1)));

  private ColumnTrimmer(RelBuilder builder) {
    super(null, builder);
  }

  public static RelNode trimmed(RelNode query) {
    return new ColumnTrimmer(BUILDERS.create(query.getCluster(), null)).trim(query);
  }

  public TrimResult trimFields(SharedScan scan, ImmutableBitSet used, Set<RelDataTypeField> extra) {
    int width = scan.getRowType().getFieldCount();
    if (used.isEmpty()) {
      return dummyProject(width, scan.narrowed(used));
    }
    Mapping mapping = Mappings.create(MappingType.INVERSE_SURJECTION, width, used.cardinality());
    used.forEachInt(column -> mapping.set(column, used.indexOf(column)));
    return result(scan.narrowed(used), mapping);
  }

  /** Every call stays, since it decides how many rows there are. */
  public TrimResult trimFields(
      Expansion expansion, ImmutableBitSet used, Set<RelDataTypeField> extra) {
    TrimResult input = trimFirstInput(expansion, used, List.copyOf(expansion.calls()));
    return result(
        expansion.over(
            input.left,
            new RexPermuteInputsShuttle(input.right, input.left),
            expansion.keepsEmpty()),
        beside(input.right, Mappings.createIdentity(expansion.calls().size())));
  }

  public TrimResult trimFields(
      LateralJoin join, ImmutableBitSet used, Set<RelDataTypeField> extra) {
    int leftWidth = join.getLeft().getRowType().getFieldCount();
    TrimResult left = trimFirstInput(join, used, List.copyOf(join.parameters().values()));
    TrimResult right =
        trimChild(
            join,
            join.getRight(),
            used.except(ImmutableBitSet.range(leftWidth)).shift(-leftWidth),
            Set.of());
    Map<Integer, RexNode> parameters = new HashMap<>(join.parameters());
    parameters.replaceAll(
        (index, value) -> value.accept(new RexPermuteInputsShuttle(left.right, left.left)));
    return result(
        new LateralJoin(left.left, right.left, join.type(), parameters),
        beside(left.right, right.right));
  }

  private TrimResult trimFirstInput(RelNode rel, ImmutableBitSet used, List<RexNode> reading) {
    RelNode input = rel.getInput(0);
    ImmutableBitSet passed =
        used.intersect(ImmutableBitSet.range(input.getRowType().getFieldCount()));
    return trimChild(
        rel, input, passed.union(RelOptUtil.InputFinder.bits(reading, null)), Set.of());
  }

  private static Mapping beside(Mapping left, Mapping right) {
    Mapping both =
        Mappings.create(
            MappingType.INVERSE_SURJECTION,
            left.getSourceCount() + right.getSourceCount(),
            left.getTargetCount() + right.getTargetCount());
    left.forEach(pair -> both.set(pair.source, pair.target));
    right.forEach(
        pair -> both.set(left.getSourceCount() + pair.source, left.getTargetCount() + pair.target));
    return both;
  }
}
