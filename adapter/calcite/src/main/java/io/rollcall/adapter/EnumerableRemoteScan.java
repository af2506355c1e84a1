package io.rollcall.adapter;

import java.util.List;
import org.apache.calcite.DataContext;
import org.apache.calcite.adapter.enumerable.EnumerableConvention;
import org.apache.calcite.adapter.enumerable.EnumerableRel;
import org.apache.calcite.adapter.enumerable.EnumerableRelImplementor;
import org.apache.calcite.adapter.enumerable.JavaRowFormat;
import org.apache.calcite.adapter.enumerable.PhysTypeImpl;
import org.apache.calcite.adapter.enumerable.RexToLixTranslator;
import org.apache.calcite.linq4j.AbstractEnumerable;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.Enumerator;
import org.apache.calcite.linq4j.function.Function2;
import org.apache.calcite.linq4j.tree.BlockBuilder;
import org.apache.calcite.linq4j.tree.Expression;
import org.apache.calcite.linq4j.tree.Expressions;
import org.apache.calcite.linq4j.tree.Types;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.rex.RexProgramBuilder;
import org.apache.calcite.rex.RexUtil;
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
    Function2<DataContext, @Nullable Object[], Enumerable<@Nullable Object>> rows =
        (context, constants) ->
            new AbstractEnumerable<>() {
              @Override
              public Enumerator<@Nullable Object> enumerator() {
                return new RemoteRows(
                    server, sent, constants, DataContext.Variable.TIME_ZONE.get(context));
              }
            };
    BlockBuilder block = new BlockBuilder();
    Expression constants = Expressions.newArrayInit(Object.class, constants(implementor, block));
    block.add(
        Expressions.return_(
            null,
            Expressions.convert_(
                Expressions.call(
                    implementor.stash(rows, Function2.class),
                    Types.lookupMethod(Function2.class, "apply", Object.class, Object.class),
                    implementor.getRootExpression(),
                    constants),
                Enumerable.class)));
    return implementor.result(
        PhysTypeImpl.of(implementor.getTypeFactory(), getRowType(), JavaRowFormat.ARRAY),
        block.toBlock());
  }

  /** Calcite's own code for each, so that they follow its rules, its parameters and its clock. */
  private List<Expression> constants(EnumerableRelImplementor implementor, BlockBuilder block) {
    RexProgramBuilder program =
        new RexProgramBuilder(
            implementor.getTypeFactory().builder().build(), getCluster().getRexBuilder());
    select()
        .constants()
        .forEach(
            constant ->
                program.addProject(
                    RexUtil.expandSearch(getCluster().getRexBuilder(), null, constant), null));
    return RexToLixTranslator.translateProjects(
        program.getProgram(),
        implementor.getTypeFactory(),
        implementor.getConformance(),
        block,
        null,
        null,
        implementor.getRootExpression(),
        (list, index, type) -> {
          throw new IllegalStateException("A constant needs no column.");
        },
        null);
  }
}
