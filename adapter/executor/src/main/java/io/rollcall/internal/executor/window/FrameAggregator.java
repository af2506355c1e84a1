package io.rollcall.internal.executor.window;

import io.rollcall.internal.executor.aggregate.RunningCall;
import io.rollcall.internal.executor.rows.RowBuffer;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.Cancellation;
import io.rollcall.internal.protocol.TextVector;
import io.rollcall.internal.protocol.Vector;
import io.rollcall.internal.protocol.wire.AggregateCall;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;

/** Aggregates over frames. A frame that only grows is extended; one that moves is summed anew. */
final class FrameAggregator {
  private static final int[] ONE_GROUP = new int[Batch.MAX_ROWS];

  private final Vector[] columns;
  private final Cancellation cancellation;

  FrameAggregator(Vector[] columns, Cancellation cancellation) {
    this.columns = columns;
    this.cancellation = cancellation;
  }

  /** Tells the memory that a frame and text results take; those of string_agg grow as a square. */
  void compute(
      WindowPlan.WindowCall call, Partition partition, Vector out, LongConsumer heldBytes) {
    List<Integer> inputs = call.call().getInputsList();
    Vector[] arguments = RowBuffer.vectors(RunningCall.argumentTypes(call.call()));
    AggregateCall overArguments =
        call.call().toBuilder()
            .clearInputs()
            .addAllInputs(IntStream.range(0, inputs.size()).boxed().toList())
            .build();
    RunningCall running = fresh(overArguments);
    int start = partition.start;
    int end = start;
    for (int row = partition.start; row < partition.end; row++) {
      int[] frame = partition.frame(call, row);
      boolean whole = frame.length == 2;
      if (whole && row > partition.start && frame[0] == start && frame[1] == end) {
        out.copy(row, out, row - 1);
        continue;
      }
      if (!whole || frame[0] != start || frame[1] < end) {
        running = fresh(overArguments);
        start = frame[0];
        end = start;
      }
      for (int piece = 0; piece < frame.length; piece += 2) {
        end = Math.max(end, frame[piece]);
        while (end < frame[piece + 1]) {
          cancellation.check();
          int count = Math.min(Batch.MAX_ROWS, frame[piece + 1] - end);
          for (int a = 0; a < arguments.length; a++) {
            arguments[a].reset(count);
            for (int i = 0; i < count; i++) {
              arguments[a].copy(i, columns[inputs.get(a)], end + i);
            }
          }
          running.accept(Batch.of(arguments, count), ONE_GROUP);
          end += count;
        }
      }
      heldBytes.accept(running.bytes() + out.bytes() + running.accumulator().resultBytes(0));
      running.accumulator().finish(0, out, row);
      heldBytes.accept(running.bytes() + (out instanceof TextVector ? out.bytes() : 0));
    }
  }

  private static RunningCall fresh(AggregateCall call) {
    RunningCall running = new RunningCall(call, true);
    running.accumulator().ensureGroups(1);
    return running;
  }
}
