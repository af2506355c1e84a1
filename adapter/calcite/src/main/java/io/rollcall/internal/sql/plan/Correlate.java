package io.rollcall.internal.sql.plan;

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
import org.jspecify.annotations.Nullable;

/**
 * Runs the right input anew for each left row. The tables under it are read once and buffered.
 *
 * @param parameters for each left column that the right input uses, the parameter that holds it
 */
public record Correlate(
    JoinType type, PlanNode left, PlanNode right, Map<Integer, Integer> parameters, Shape shape)
    implements PlanNode {
  @Override
  public List<PlanNode> inputs() {
    return List.of(left, right);
  }

  @Override
  public String label() {
    return "Correlate";
  }

  @Override
  public String info() {
    return type.name().toLowerCase(Locale.ROOT)
        + ", for each of: "
        + String.join(", ", parameters.keySet().stream().map(left.shape().names()::get).toList());
  }

  @Override
  public BatchSource open(PlanRun run) {
    BatchSource outerRows = new RowByRow(run.open(left));
    HashJoin.Plan plan =
        new HashJoin.Plan(type, left.shape().types(), right.shape().types(), List.of(), null);
    Concatenation joined =
        new Concatenation(
            () -> {
              Batch row = outerRows.next();
              return row == null
                  ? null
                  : new HashJoin(
                      plan,
                      () -> BatchSource.of(List.of(row)),
                      run.repeating(valuesOf(row)).open(right),
                      run.resources());
            });
    return joined.closing(outerRows::close);
  }

  private Map<Integer, Expression> valuesOf(Batch row) {
    Map<Integer, Expression> values = new HashMap<>();
    parameters.forEach(
        (column, parameter) ->
            values.put(
                parameter,
                Expressions.literal(
                    row.column(column).get(row.rows()[0]), row.column(column).type())));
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
