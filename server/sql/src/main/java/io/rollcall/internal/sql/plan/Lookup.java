package io.rollcall.internal.sql.plan;

import io.rollcall.internal.executor.expression.Evaluator;
import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.executor.operator.JoinKey;
import io.rollcall.internal.executor.operator.RowIndex;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.internal.protocol.Vector;
import io.rollcall.internal.protocol.wire.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * The rows of an input that match the current outer row, from an index that is built once.
 *
 * @param keys each with the outer value, which reads no column, on its left
 */
public record Lookup(PlanNode input, List<Join.Key> keys) implements PlanNode {
  @Override
  public PlanOutput output() {
    return input.output();
  }

  @Override
  public List<PlanNode> inputs() {
    return List.of(input);
  }

  @Override
  public List<Expression> expressions() {
    return keys.stream().map(Join.Key::left).toList();
  }

  @Override
  public String label() {
    return "Lookup";
  }

  @Override
  public String info() {
    return keys.stream()
        .map(
            key ->
                PlanText.of(key.right(), output().names())
                    + " = "
                    + PlanText.of(key.left(), List.of()))
        .collect(Collectors.joining(", "));
  }

  @Override
  public BatchSource open(PlanRun run) {
    return run.compiling(compile -> open(run, compile));
  }

  private BatchSource open(PlanRun run, PlanRun.Compile compile) {
    Batch noColumns = Batch.of(new Vector[0], 1);
    Vector[] values =
        expressions().stream()
            .map(value -> compile.over(value, List.of()).evaluate(noColumns))
            .toArray(Vector[]::new);
    return run.index(this).lookUp(Batch.of(values, 1));
  }

  RowIndex emptyIndex(PlanRun.Compile compile, MemoryBudget budget) {
    List<DataType> probe = expressions().stream().map(Expressions::typeOf).toList();
    List<JoinKey> compiled = new ArrayList<>();
    for (Join.Key key : keys) {
      Evaluator value = compile.over(Expressions.columns(probe).get(compiled.size()), probe);
      compiled.add(
          new JoinKey(value, compile.over(key.right(), output().types()), key.nullsMatch()));
    }
    return new RowIndex(output().types(), compiled, budget);
  }
}
