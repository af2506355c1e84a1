package io.rollcall.internal.executor.expression;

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

  private final DataType type;
  private final Supplier<Vector> source;
  private @Nullable Vector repeated;
  private int filled;

  Constant(DataType type, Supplier<Vector> source) {
    this.type = type;
    this.source = source;
  }

  /** Folds an expression that reads no column. */
  static Constant folding(Evaluator evaluator) {
    return new Constant(evaluator.type(), () -> evaluator.evaluate(ONE_ROW));
  }

  /** The value, in row 0. */
  Vector value() {
    return evaluate(ONE_ROW);
  }

  @Override
  public DataType type() {
    return type;
  }

  @Override
  public Vector evaluate(Batch batch) {
    if (repeated == null) {
      Vector value = source.get();
      repeated = Vector.of(type, 1);
      repeated.copy(0, value, 0);
      filled = 1;
    }
    if (filled < batch.span()) {
      int more = batch.span() - filled;
      repeated.ensureCapacity(batch.span());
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
