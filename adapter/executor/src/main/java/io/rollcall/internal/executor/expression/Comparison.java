package io.rollcall.internal.executor.expression;

import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.DecimalVector;
import io.rollcall.internal.protocol.DoubleVector;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.protocol.LongVector;
import io.rollcall.internal.protocol.Vector;
import java.util.Map;

/**
 * The six comparisons of two values of one type. One loop a type serves them all, by a bit mask.
 */
final class Comparison implements Evaluator {
  private static final int LESS = 1;
  private static final int EQUAL = 2;
  private static final int GREATER = 4;

  private final int accepted;
  private final Evaluator left;
  private final Evaluator right;
  private final Evaluator general;

  private Comparison(CallSite call, int accepted) {
    call.requireSignature(Kind.BOOLEAN, call.kind(0), call.kind(0));
    this.accepted = accepted;
    left = call.argument(0);
    right = call.argument(1);
    general = call.strict(this::compare);
  }

  static void register(Map<String, ScalarFunction> functions) {
    functions.put("eq", call -> new Comparison(call, EQUAL));
    functions.put("ne", call -> new Comparison(call, LESS | GREATER));
    functions.put("lt", call -> new Comparison(call, LESS));
    functions.put("le", call -> new Comparison(call, LESS | EQUAL));
    functions.put("gt", call -> new Comparison(call, GREATER));
    functions.put("ge", call -> new Comparison(call, GREATER | EQUAL));
  }

  @Override
  public DataType type() {
    return DataType.BOOLEAN;
  }

  @Override
  public Vector evaluate(Batch batch) {
    return general.evaluate(batch);
  }

  /** The usual filter, a column against a number, selects in one pass. */
  @Override
  public int select(Batch batch, int[] selected) {
    if (left instanceof ColumnReference && right instanceof Constant constant) {
      Vector column = left.evaluate(batch);
      Vector bound = constant.value();
      if (!column.mayHaveNulls() && !bound.isNull(0)) {
        if (column instanceof LongVector longs) {
          return select(longs.values(), Kernel.longs(bound)[0], batch, selected);
        }
        if (column instanceof DoubleVector doubles && !Double.isNaN(Kernel.doubles(bound)[0])) {
          return select(doubles.values(), Kernel.doubles(bound)[0], batch, selected);
        }
      }
    }
    return Evaluator.super.select(batch, selected);
  }

  private int select(long[] values, long bound, Batch batch, int[] selected) {
    int[] rows = batch.rows();
    int mask = accepted;
    int count = 0;
    for (int i = 0, n = batch.count(); i < n; i++) {
      int row = rows[i];
      long value = values[row];
      selected[count] = row;
      count += mask >> ((value < bound ? 0 : 1) + (value > bound ? 1 : 0)) & 1;
    }
    return count;
  }

  private int select(double[] values, double bound, Batch batch, int[] selected) {
    int[] rows = batch.rows();
    int mask = accepted;
    int count = 0;
    for (int i = 0, n = batch.count(); i < n; i++) {
      int row = rows[i];
      double value = values[row];
      selected[count] = row;
      // NaN fails both tests, and so counts as greater.
      count += mask >> ((value < bound ? 0 : 1) + (value <= bound ? 0 : 1)) & 1;
    }
    return count;
  }

  private void compare(Vector[] in, int[] rows, int count, Vector out) {
    long[] result = Kernel.longs(out);
    boolean scalesDiffer = in[0].type().scale() != in[1].type().scale();
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      // No DECIMAL may hold both sides: DECIMAL(38, 0) against DECIMAL(38, 9) needs 47 digits.
      int order =
          scalesDiffer
              ? ((DecimalVector) in[0]).decimal(row).compareTo(((DecimalVector) in[1]).decimal(row))
              : in[0].compare(row, in[1], row);
      result[row] = accepted >> (Integer.signum(order) + 1) & 1;
    }
  }
}
