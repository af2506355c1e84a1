package io.rollcall.internal.executor.operator;

import io.rollcall.internal.executor.rows.RowBuffer;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.LongVector;
import io.rollcall.internal.protocol.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives each row, less its last column, as many times as that column says. */
public final class RepeatOperator implements BatchSource {
  /** No budget sees its vectors, so wide rows come few at a time. */
  private static final int MOST_CELLS = 1 << 14;

  private final BatchSource input;
  private final Vector[] out;
  private final int[] chosen;
  private @Nullable Batch batch;
  private int position;
  private long given;

  public RepeatOperator(BatchSource input, List<DataType> outputTypes) {
    this.input = input;
    chosen = new int[Math.min(Batch.MAX_ROWS, 1 + MOST_CELLS / (1 + outputTypes.size()))];
    out = RowBuffer.vectors(outputTypes);
  }

  @Override
  public @Nullable Batch next() {
    int count = 0;
    while (count == 0) {
      if (batch == null || position == batch.count()) {
        batch = input.next();
        position = 0;
      }
      if (batch == null) {
        return null;
      }
      long[] times = ((LongVector) batch.column(out.length)).values();
      while (position < batch.count() && count < chosen.length) {
        if (given < times[batch.rows()[position]]) {
          chosen[count++] = batch.rows()[position];
          given++;
        } else {
          position++;
          given = 0;
        }
      }
      for (int c = 0; c < out.length; c++) {
        RowBuffer.gather(batch.column(c), chosen, 0, count, out[c]);
      }
    }
    return Batch.of(out, count);
  }

  @Override
  public void close() {
    input.close();
  }
}
