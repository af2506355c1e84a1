package io.rollcall.adapter;

import java.util.List;
import org.apache.calcite.adapter.enumerable.EnumerableConvention;
import org.apache.calcite.plan.Convention;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptCost;
import org.apache.calcite.plan.RelOptPlanner;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;

/** The rows of a {@link Select}. It brings its {@link RemoteRules} to any planner that meets it. */
class RemoteScan extends TableScan {
  /** No size is known. This one makes rows dear enough that the planner spares them. */
  private static final double TABLE_ROWS = 100_000;

  private static final double CONDITION_SHARE = 0.25;
  private static final double REDUCED_SHARE = 0.01;

  private final Select select;

  RemoteScan(RelOptCluster cluster, Convention convention, RelOptTable table, Select select) {
    super(cluster, cluster.traitSetOf(convention), List.of(), table);
    this.select = select;
  }

  Select select() {
    return select;
  }

  RemoteScan with(Select other) {
    return new RemoteScan(getCluster(), Convention.NONE, table, other);
  }

  RemoteScan runnable() {
    return new EnumerableRemoteScan(getCluster(), table, select);
  }

  /** Whether the table says which node each row is from. */
  boolean hasNodes() {
    return table.getRowType().getFieldNames().contains("node_id");
  }

  @Override
  public void register(RelOptPlanner planner) {
    RemoteRules.ALL.forEach(planner::addRule);
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return traits.contains(EnumerableConvention.INSTANCE) ? runnable() : with(select);
  }

  @Override
  public RelDataType deriveRowType() {
    RelDataTypeFactory.Builder row = getCluster().getTypeFactory().builder();
    select.items().forEach(item -> row.add(item.sql().replace("\"", ""), item.type()));
    return row.uniquify().build();
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    return super.explainTerms(writer)
        .item("sql", select.sql())
        .itemIf("constants", select.constants(), !select.constants().isEmpty());
  }

  @Override
  public double estimateRowCount(RelMetadataQuery metadata) {
    return TABLE_ROWS
        * Math.pow(CONDITION_SHARE, select.conditions().size())
        * (select.isOpen() ? 1 : REDUCED_SHARE);
  }

  @Override
  public RelOptCost computeSelfCost(RelOptPlanner planner, RelMetadataQuery metadata) {
    double values = estimateRowCount(metadata) * (1 + select.items().size());
    return planner.getCostFactory().makeCost(values, values, values);
  }
}
