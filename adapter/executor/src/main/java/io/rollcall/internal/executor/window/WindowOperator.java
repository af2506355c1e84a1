package io.rollcall.internal.executor.window;

import io.rollcall.internal.executor.memory.Footprint;
import io.rollcall.internal.executor.operator.Resources;
import io.rollcall.internal.executor.rows.RowBuffer;
import io.rollcall.internal.executor.rows.RowOrder;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.Cancellation;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.internal.protocol.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Adds a column for each window call to an input that is sorted by partition and order. */
public final class WindowOperator implements BatchSource {
  private final BatchSource input;
  private final WindowPlan plan;
  private final Cancellation cancellation;
  private final MemoryBudget.Reservation memory;
  private final RowBuffer buffer;
  private final Vector[] results;
  private final Vector[] out;
  private int @Nullable [] allRows;
  private int given;
  private long mostFurther;

  public WindowOperator(
      BatchSource input, List<DataType> outputTypes, WindowPlan plan, Resources resources) {
    this.input = input;
    this.plan = plan;
    cancellation = resources.cancellation();
    memory = resources.budget().reserve("A window function");
    int width = outputTypes.size() - plan.calls().size();
    buffer = new RowBuffer(outputTypes.subList(0, width));
    results = RowBuffer.vectors(outputTypes.subList(width, outputTypes.size()));
    out = RowBuffer.vectors(outputTypes);
  }

  @Override
  public @Nullable Batch next() {
    if (allRows == null) {
      for (Batch batch = input.next(); batch != null; batch = input.next()) {
        memory.resize(buffer.bytes() + 2 * Footprint.toCopy(batch));
        buffer.append(batch);
        hold(0);
      }
      input.close();
      computeAll();
      allRows = IntStream.range(0, buffer.size()).toArray();
    }
    int count = Math.min(Batch.MAX_ROWS, buffer.size() - given);
    int width = buffer.columns().length;
    for (int c = 0; c < out.length; c++) {
      RowBuffer.gather(
          c < width ? buffer.columns()[c] : results[c - width], allRows, given, count, out[c]);
    }
    given += count;
    return count == 0 ? null : Batch.of(out, count);
  }

  /** Holds the rows, a value for each call and row, and that much more. It never gives any back. */
  private void hold(long further) {
    if (further == 0 || further > mostFurther) {
      mostFurther = Math.max(mostFurther, further);
      memory.resize(
          buffer.bytes() + 2L * Long.BYTES * results.length * buffer.size() + mostFurther);
    }
  }

  private void computeAll() {
    Vector[] columns = buffer.columns();
    RowOrder byPartition = new RowOrder(plan.sortKeys().subList(0, plan.partition().size()));
    RowOrder order = new RowOrder(plan.order());
    FrameAggregator aggregator = new FrameAggregator(columns, cancellation);
    Arrays.stream(results).forEach(result -> result.reset(buffer.size()));
    int start = 0;
    for (int end = 1; end <= buffer.size(); end++) {
      if (end == buffer.size() || byPartition.compare(columns, start, columns, end) != 0) {
        compute(new Partition(plan, order, columns, start, end), aggregator);
        start = end;
      }
    }
  }

  private void compute(Partition partition, FrameAggregator aggregator) {
    for (int c = 0; c < results.length; c++) {
      WindowPlan.WindowCall call = plan.calls().get(c);
      WindowFunction function = WindowFunction.named(call.call().getFunction()).orElse(null);
      if (function == null) {
        aggregator.compute(call, partition, results[c], this::hold);
      } else {
        for (int row = partition.start; row < partition.end; row++) {
          cancellation.check();
          function.compute(call, partition, row, results[c]);
        }
      }
    }
  }

  @Override
  public void close() {
    input.close();
    memory.close();
  }
}
