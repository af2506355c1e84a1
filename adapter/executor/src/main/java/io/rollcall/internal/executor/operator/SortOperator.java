package io.rollcall.internal.executor.operator;

import io.rollcall.internal.executor.rows.RowBuffer;
import io.rollcall.internal.executor.rows.RowOrder;
import io.rollcall.internal.executor.rows.Selection;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.internal.protocol.Vector;
import io.rollcall.internal.protocol.wire.Sort;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A stable sort. With a limit it is a top-N: it keeps at most about twice the limit, and turns away
 * rows that do not beat the last one kept. A partial one that reaches its budget gives what it has
 * and starts over.
 */
public final class SortOperator implements BatchSource {
  private final BatchSource input;
  private final RowOrder order;
  private final long limit;
  private final boolean partial;
  private final Resources resources;
  private final MemoryBudget.Reservation memory;
  private final RowBuffer buffer;
  private final Vector[] out;
  private final Selection contenders = new Selection();
  private int[] sorted = new int[0];
  private boolean hasBound;
  private boolean exhausted;
  private int given;

  public SortOperator(
      BatchSource input, List<DataType> types, Sort plan, long limit, Resources resources) {
    this.input = input;
    this.limit = limit;
    this.resources = resources;
    order = new RowOrder(plan.getKeysList());
    partial = plan.getPartial();
    memory = resources.budget().reserve("A sort");
    buffer = new RowBuffer(types);
    out = RowBuffer.vectors(types);
    exhausted = limit == 0;
  }

  @Override
  public @Nullable Batch next() {
    if (remaining() == 0 && !exhausted) {
      buffer.retain(sorted, 0);
      hasBound = false;
      given = 0;
      consume();
      sorted = order.sort(buffer, resources.cancellation());
    }
    int count = Math.min(Batch.MAX_ROWS, remaining());
    if (count == 0) {
      return null;
    }
    for (int c = 0; c < out.length; c++) {
      RowBuffer.gather(buffer.columns()[c], sorted, given, count, out[c]);
    }
    given += count;
    return Batch.of(out, count);
  }

  private int remaining() {
    return (int) Math.min(limit, sorted.length) - given;
  }

  private void consume() {
    for (Batch batch = input.next(); batch != null; batch = input.next()) {
      accept(batch);
      if (!resources.hold(memory, buffer.bytes(), partial) && buffer.size() > 0) {
        return;
      }
    }
    input.close();
    exhausted = true;
  }

  private void accept(Batch batch) {
    Batch rows = batch;
    if (hasBound || limit < batch.count()) {
      int[] selected = contenders.array(batch.count());
      rows = order.contenders(batch, (int) limit, hasBound ? buffer.columns() : null, selected);
    }
    buffer.append(rows);
    if (buffer.size() / 2 >= limit) {
      buffer.retain(order.sort(buffer, resources.cancellation()), (int) limit);
      hasBound = true;
    }
  }

  @Override
  public void close() {
    input.close();
    memory.close();
  }
}
