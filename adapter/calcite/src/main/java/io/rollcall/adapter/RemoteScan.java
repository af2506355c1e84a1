package io.rollcall.adapter;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.sql.Result;
import java.util.List;
import org.apache.calcite.DataContext;
import org.apache.calcite.adapter.enumerable.EnumerableConvention;
import org.apache.calcite.adapter.enumerable.EnumerableRel;
import org.apache.calcite.adapter.enumerable.EnumerableRelImplementor;
import org.apache.calcite.adapter.enumerable.JavaRowFormat;
import org.apache.calcite.adapter.enumerable.PhysTypeImpl;
import org.apache.calcite.linq4j.AbstractEnumerable;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.Enumerator;
import org.apache.calcite.linq4j.function.Function1;
import org.apache.calcite.linq4j.tree.Blocks;
import org.apache.calcite.linq4j.tree.Expressions;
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
import org.apache.calcite.util.BuiltInMethod;
import org.jspecify.annotations.Nullable;

/** The rows of a {@link Select}. It brings its {@link RemoteRules} to any planner that meets it. */
final class RemoteScan extends TableScan implements EnumerableRel {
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
    return new RemoteScan(getCluster(), EnumerableConvention.INSTANCE, table, select);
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
    return new RemoteScan(getCluster(), requireNonNull(traits.getConvention()), table, select);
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
        .itemIf("parameters", select.parameters(), !select.parameters().isEmpty());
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

  @Override
  public Result implement(EnumerableRelImplementor implementor, Prefer preference) {
    RemoteSchema.Connector server = table.unwrapOrThrow(RemoteTable.class).server();
    Select sent = select;
    Function1<DataContext, Enumerable<@Nullable Object>> rows =
        context ->
            new AbstractEnumerable<>() {
              @Override
              public Enumerator<@Nullable Object> enumerator() {
                return new RemoteRows(server, sent, context);
              }
            };
    return implementor.result(
        PhysTypeImpl.of(implementor.getTypeFactory(), getRowType(), JavaRowFormat.ARRAY),
        Blocks.toBlock(
            Expressions.convert_(
                Expressions.call(
                    implementor.stash(rows, Function1.class),
                    BuiltInMethod.FUNCTION1_APPLY.method,
                    implementor.getRootExpression()),
                Enumerable.class)));
  }
}
