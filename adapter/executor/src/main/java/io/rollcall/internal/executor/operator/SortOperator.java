package io.rollcall.internal.executor.operator;

import io.rollcall.internal.executor.rows.RowBuffer;
import io.rollcall.internal.executor.rows.RowOrder;
import io.rollcall.internal.executor.rows.Selection;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.Cancellation;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.internal.protocol.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A stable sort. With a limit it is a top-N: it keeps at most about twice the limit, and turns away
 * rows that do not beat the last one kept.
 */
public final class SortOperator implements BatchSource {
  private final BatchSource input;
  private final RowOrder order;
  private final long limit;
  private final Cancellation cancellation;
  private final MemoryBudget.Reservation memory;
  private final RowBuffer buffer;
  private final Vector[] out;
  private final Selection contenders = new Selection();
  private boolean hasBound;
  private int @Nullable [] sorted;
  private int given;

  public SortOperator(
      BatchSource input, List<DataType> types, RowOrder order, long limit, Resources resources) {
    this.input = input;
    this.order = order;
    this.limit = limit;
    cancellation = resources.cancellation();
    memory = resources.budget().reserve("A sort");
    buffer = new RowBuffer(types);
    out = RowBuffer.vectors(types);
  }

  @Override
  public @Nullable Batch next() {
    if (sorted == null) {
      for (Batch batch = input.next(); batch != null && limit > 0; batch = input.next()) {
        accept(batch);
      }
      input.close();
      sorted = order.sort(buffer, cancellation);
    }
    int count = (int) Math.min(Batch.MAX_ROWS, Math.min(limit, sorted.length) - given);
    if (count == 0) {
      return null;
    }
    for (int c = 0; c < out.length; c++) {
      RowBuffer.gather(buffer.columns()[c], sorted, given, count, out[c]);
    }
    given += count;
    return Batch.of(out, count);
  }

  private void accept(Batch batch) {
    Batch rows = batch;
    if (hasBound) {
      int[] selected = contenders.array(batch.count());
      rows =
          batch.select(
              selected, order.selectBefore(batch, buffer.columns(), (int) limit - 1, selected));
    }
    if (rows.count() == 0) {
      return;
    }
    buffer.append(rows);
    if (buffer.size() / 2 >= limit) {
      buffer.retain(order.sort(buffer, cancellation), (int) limit);
      hasBound = true;
    }
    memory.resize(buffer.bytes());
  }

  @Override
  public void close() {
    input.close();
    memory.close();
  }
}
