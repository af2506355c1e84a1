package io.rollcall.internal.executor.expression;

import io.rollcall.internal.executor.rows.Selection;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.Vector;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * AND and OR. A later operand sees only undecided rows, so {@code y <> 0 AND x / y > 1} is safe.
 */
final class Connective implements Evaluator {
  private final List<Evaluator> operands;
  private final long decisive;
  private final Output output;
  private final Selection undecided = new Selection();

  /** The decisive value is the one that settles the result: false for AND, true for OR. */
  Connective(CallSite call, boolean decisive) {
    call.requireAll(DataType.BOOLEAN);
    call.require(call.type().equals(DataType.BOOLEAN));
    // A test of a column for NULL costs least, and cannot fail.
    operands =
        call.arguments().stream()
            .sorted(
                Comparator.comparing(each -> !(each instanceof NullTest test && test.isOfColumn())))
            .toList();
    output = call.choices();
    this.decisive = decisive ? 1 : 0;
  }

  @Override
  public DataType type() {
    return DataType.BOOLEAN;
  }

  @Override
  public Vector evaluate(Batch batch) {
    Vector out = output.reset(batch.span());
    long[] result = Kernel.longs(out);
    Arrays.fill(result, 0, batch.span(), 1 - decisive);
    int[] open = undecided.array(batch.count());
    Batch remaining = batch;
    for (int o = 0; o < operands.size() && remaining.count() > 0; o++) {
      Vector operand = operands.get(o).evaluate(remaining);
      long[] values = Kernel.longs(operand);
      int count = 0;
      for (int i = 0; i < remaining.count(); i++) {
        int row = remaining.rows()[i];
        if (operand.isNull(row)) {
          out.setNull(row);
        } else if (values[row] == decisive) {
          result[row] = decisive;
          out.clearNull(row);
          continue;
        }
        open[count++] = row;
      }
      remaining = batch.select(open, count);
    }
    return out;
  }

  @Override
  public int select(Batch batch, int[] selected) {
    if (decisive == 1) {
      return Evaluator.super.select(batch, selected);
    }
    Batch remaining = batch;
    for (int o = 0; o < operands.size() && remaining.count() > 0; o++) {
      remaining = batch.select(selected, operands.get(o).select(remaining, selected));
    }
    return remaining.count();
  }
}
