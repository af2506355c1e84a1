package io.rollcall.internal.executor.operator;

import io.rollcall.internal.executor.expression.Evaluator;
import io.rollcall.internal.executor.memory.Workspace;
import io.rollcall.internal.executor.rows.Selection;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.protocol.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A filter or a projection. Where a batch's values do not fit the budget, it drops its buffers and
 * computes fewer rows at a time. Only a single row that does not fit fails the statement.
 */
public final class ExpressionOperator implements BatchSource {
  private static final int FITS_BEFORE_GROWING = 16;

  private final BatchSource input;
  private final Slices slices;
  private final Workspace workspace;
  private final Supplier<UnaryOperator<Batch>> compiler;
  private @Nullable UnaryOperator<Batch> compiled;
  private int step = Batch.MAX_ROWS;
  private int fitted;
  private long copied;

  /** The compiler's expressions count in the workspace. */
  public ExpressionOperator(
      BatchSource input, Workspace workspace, Supplier<UnaryOperator<Batch>> compiler) {
    this.input = input;
    this.workspace = workspace;
    this.compiler = compiler;
    slices = new Slices(input);
  }

  public static UnaryOperator<Batch> filter(Evaluator condition, Workspace workspace) {
    Selection selection = new Selection();
    return batch -> {
      workspace.buffer(selection.growth(batch.count()));
      int[] selected = selection.array(batch.count());
      return batch.select(selected, condition.select(batch, selected));
    };
  }

  public static UnaryOperator<Batch> project(List<Evaluator> expressions) {
    return batch -> {
      Vector[] columns = new Vector[expressions.size()];
      Arrays.setAll(columns, c -> expressions.get(c).evaluate(batch));
      return batch.withColumns(columns);
    };
  }

  @Override
  public @Nullable Batch next() {
    for (int whole = slices.span(); whole > 0; whole = slices.span()) {
      workspace.checkpoint();
      int span = Math.min(step, whole);
      try {
        Batch result = compute(span);
        if (result.count() > 0) {
          return result;
        }
      } catch (RollcallException e) {
        if (e.code() != ErrorCode.MEMORY_BUDGET || step == 1) {
          throw e;
        }
        forget();
        step = Math.max(1, span / 4);
      }
    }
    forget();
    return null;
  }

  private Batch compute(int span) {
    workspace.leaveRoom(step > 1);
    if (compiled == null) {
      compiled = compiler.get();
    }
    long copy = slices.bytesToPeek(span);
    workspace.buffer(copy - copied);
    copied = copy;
    Batch rows = slices.peek(span);
    Batch result = compiled.apply(rows);
    slices.skip(rows);
    if (step < Batch.MAX_ROWS && ++fitted >= FITS_BEFORE_GROWING && workspace.hasRoomToDouble()) {
      fitted = 0;
      step *= 2;
    }
    return result;
  }

  private void forget() {
    compiled = null;
    copied = 0;
    fitted = 0;
    workspace.close();
  }

  @Override
  public void close() {
    input.close();
    forget();
  }
}
