package io.rollcall.internal.executor.expression;

import io.rollcall.internal.executor.memory.Workspace;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.TextVector;
import io.rollcall.internal.protocol.Vector;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A value that is computed on first use, so that {@code 1 / 0} in a branch not taken is harmless.
 */
final class Constant implements Evaluator {
  private static final Batch ONE_ROW = Batch.of(new Vector[0], 1);

  private static final int[] FIRST_ROW = new int[Batch.MAX_ROWS];

  private final Supplier<Vector> source;
  private final Output output;
  private @Nullable Vector value;
  private int filled;

  Constant(DataType type, Supplier<Vector> source, Workspace workspace) {
    this.source = source;
    output = new Output(type, workspace, false);
  }

  /** Folds an expression that reads no column. */
  static Constant folding(Evaluator evaluator, Workspace workspace) {
    return new Constant(evaluator.type(), () -> evaluator.evaluate(ONE_ROW), workspace);
  }

  /** The value, in row 0. */
  Vector value() {
    if (value == null) {
      value = source.get();
    }
    return value;
  }

  @Override
  public DataType type() {
    return output.vector().type();
  }

  @Override
  public Vector evaluate(Batch batch) {
    Vector repeated = output.vector();
    if (filled == 0) {
      Vector first = value();
      output.makeRoom(Math.max(1, batch.span()));
      repeated.copy(0, first, 0);
      filled = 1;
    }
    if (filled < batch.span()) {
      int more = batch.span() - filled;
      output.makeRoom(batch.span());
      if (repeated instanceof TextVector text && !text.isNull(0)) {
        // One entry for all the rows, so that they are known to be alike.
        Arrays.fill(text.codes(), text.codes()[0]);
      } else {
        repeated.gather(filled, repeated, FIRST_ROW, 0, more);
      }
      filled += more;
    }
    if (repeated.isRanked() && repeated.knownBounds() == null) {
      repeated.setBounds(repeated.bounds(FIRST_ROW, 1));
    }
    return repeated;
  }
}
