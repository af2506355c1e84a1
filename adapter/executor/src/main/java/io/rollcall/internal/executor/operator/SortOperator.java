package io.rollcall.internal.executor.operator;

import io.rollcall.internal.executor.memory.Footprint;
import io.rollcall.internal.executor.rows.RowBuffer;
import io.rollcall.internal.executor.rows.RowOrder;
import io.rollcall.internal.executor.rows.Selection;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.DataType;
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
  private final Intake input;
  private final RowOrder order;
  private final long limit;
  private final Resources resources;
  private final RowBuffer buffer;
  private final Vector[] out;
  private final Selection contenders = new Selection();
  private int[] sorted = new int[0];
  private boolean hasBound;
  private int given;

  public SortOperator(
      BatchSource input, List<DataType> types, Sort plan, long limit, Resources resources) {
    long bytesPerRow = 2L * Footprint.CELL * (types.size() + 1);
    this.input = new Intake(input, resources.budget(), "A sort", plan.getPartial(), bytesPerRow);
    this.limit = limit;
    this.resources = resources;
    order = new RowOrder(plan.getKeysList());
    buffer = new RowBuffer(types);
    out = RowBuffer.vectors(types);
  }

  @Override
  public @Nullable Batch next() {
    if (remaining() == 0 && limit > 0 && !input.isExhausted()) {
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
    for (Batch batch = input.next(0, false);
        batch != null;
        batch = input.next(buffer.bytes(), true)) {
      accept(batch);
    }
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
  }
}
