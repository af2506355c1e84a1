package io.rollcall.adapter;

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
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.util.BuiltInMethod;
import org.jspecify.annotations.Nullable;

/**
 * A scan that can run. It is a class apart because Calcite's logical rules may not give an
 * EnumerableRel.
 */
final class EnumerableRemoteScan extends RemoteScan implements EnumerableRel {
  EnumerableRemoteScan(RelOptCluster cluster, RelOptTable table, Select select) {
    super(cluster, EnumerableConvention.INSTANCE, table, select);
  }

  @Override
  public Result implement(EnumerableRelImplementor implementor, Prefer preference) {
    RemoteSchema.Connector server = table.unwrapOrThrow(RemoteTable.class).server();
    Select sent = select();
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
