package io.rollcall.internal.sql.plan;

import io.rollcall.internal.executor.expression.Evaluator;
import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.executor.operator.Concatenation;
import io.rollcall.internal.executor.operator.HashJoin;
import io.rollcall.internal.executor.operator.JoinType;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.wire.Expression;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Runs the right input anew for each left row. The tables under it are read once and buffered.
 *
 * @param parameters the value, over the left row, of each parameter that the right input uses
 */
public record Correlate(
    JoinType type,
    PlanNode left,
    PlanNode right,
    Map<Integer, Expression> parameters,
    PlanOutput output)
    implements PlanNode {
  @Override
  public List<PlanNode> inputs() {
    return List.of(left, right);
  }

  @Override
  public List<Expression> expressions() {
    return List.copyOf(new TreeMap<>(parameters).values());
  }

  @Override
  public String label() {
    return "Correlate";
  }

  @Override
  public String info() {
    return type.name().toLowerCase(Locale.ROOT)
        + ", for each of: "
        + String.join(
            ", ",
            expressions().stream()
                .map(value -> PlanText.of(value, left.output().names()))
                .toList());
  }

  @Override
  public BatchSource open(PlanRun run) {
    return run.compiling(compile -> open(run, compile));
  }

  private BatchSource open(PlanRun run, PlanRun.Compile compile) {
    Map<Integer, Evaluator> outerValues = new HashMap<>();
    parameters.forEach(
        (parameter, value) ->
            outerValues.put(parameter, compile.over(value, left.output().types())));
    BatchSource outerRows = new RowByRow(run.open(left));
    HashJoin.Plan plan =
        new HashJoin.Plan(type, left.output().types(), right.output().types(), List.of(), null);
    Concatenation joined =
        new Concatenation(
            () -> {
              Batch row = outerRows.next();
              return row == null
                  ? null
                  : new HashJoin(
                      plan,
                      () -> BatchSource.of(List.of(row)),
                      run.repeating(valuesOf(outerValues, row)).open(right),
                      run.resources());
            });
    return joined.closing(outerRows::close);
  }

  private static Map<Integer, Expression> valuesOf(Map<Integer, Evaluator> outerValues, Batch row) {
    Map<Integer, Expression> values = new HashMap<>();
    outerValues.forEach(
        (parameter, value) ->
            values.put(
                parameter,
                Expressions.literal(value.evaluate(row).get(row.rows()[0]), value.type())));
    return values;
  }

  private static final class RowByRow implements BatchSource {
    private final BatchSource input;
    private @Nullable Batch batch;
    private int position;

    RowByRow(BatchSource input) {
      this.input = input;
    }

    @Override
    public @Nullable Batch next() {
      if (batch == null || position == batch.count()) {
        batch = input.next();
        position = 0;
      }
      return batch == null ? null : batch.slice(position, ++position);
    }

    @Override
    public void close() {
      input.close();
    }
  }
}
