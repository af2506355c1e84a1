package io.rollcall.internal.executor.expression;

import io.rollcall.internal.executor.rows.Selection;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.protocol.Vector;
import java.util.Arrays;

/** IS NULL and IS NOT NULL. */
final class NullTest implements Evaluator {
  private final Evaluator argument;
  private final boolean wantsNull;
  private final Output output;

  private NullTest(Evaluator argument, boolean wantsNull, Output output) {
    this.argument = argument;
    this.wantsNull = wantsNull;
    this.output = output;
  }

  static Evaluator isNull(CallSite call) {
    call.requireSignature(Kind.BOOLEAN, call.kind(0));
    return new NullTest(call.argument(0), true, call.choices());
  }

  boolean isOfColumn() {
    return argument instanceof ColumnReference;
  }

  Evaluator negated(CallSite call) {
    return new NullTest(argument, !wantsNull, call.choices());
  }

  @Override
  public DataType type() {
    return DataType.BOOLEAN;
  }

  @Override
  public Vector evaluate(Batch batch) {
    Vector values = argument.evaluate(batch);
    Vector out = output.reset(batch.span());
    if (values.mayHaveNulls()) {
      mark(values.nulls(), wantsNull ? 0 : 1, batch.rows(), batch.count(), Kernel.longs(out));
    } else {
      Arrays.fill(Kernel.longs(out), 0, batch.span(), wantsNull ? 0 : 1);
    }
    return out;
  }

  private static void mark(boolean[] nulls, int flip, int[] rows, int count, long[] out) {
    for (int i = 0; i < count; i++) {
      out[rows[i]] = (nulls[rows[i]] ? 1 : 0) ^ flip;
    }
  }

  @Override
  public int select(Batch batch, int[] selected) {
    Vector values = argument.evaluate(batch);
    if (values.mayHaveNulls()) {
      return Selection.byMask(values.nulls(), wantsNull, batch.rows(), batch.count(), selected);
    }
    int count = wantsNull ? 0 : batch.count();
    System.arraycopy(batch.rows(), 0, selected, 0, count);
    return count;
  }
}
