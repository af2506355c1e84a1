package io.rollcall.internal.executor.aggregate;

import io.rollcall.internal.executor.rows.RowBuffer;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.LongVector;
import io.rollcall.internal.protocol.Vector;
import java.util.List;
import java.util.stream.IntStream;

/** An aggregate that needs all of a group's rows at once, in their order, and so is never split. */
final class Holistic extends Accumulator {
  private final RowBuffer values;
  private final Finisher finisher;
  private final int nullSkippingArguments;
  private final LongVector newestOfGroup = new LongVector(DataType.BIGINT, 0);
  private final LongVector previousInGroup = new LongVector(DataType.BIGINT, 0);

  /** Computes the value from the rows of a group, of which there is at least one. */
  interface Finisher {
    void finish(Vector[] arguments, int[] rows, Vector out, int outRow);
  }

  Holistic(List<DataType> arguments, int nullSkippingArguments, Finisher finisher) {
    values = new RowBuffer(arguments);
    this.nullSkippingArguments = nullSkippingArguments;
    this.finisher = finisher;
  }

  @Override
  public int nullSkippingArguments() {
    return nullSkippingArguments;
  }

  @Override
  void start(int group) {
    newestOfGroup.ensureCapacity(group + 1);
    newestOfGroup.values()[group] = -1;
  }

  @Override
  public long bytes() {
    return values.bytes() / 2 + newestOfGroup.bytes() + previousInGroup.bytes();
  }

  @Override
  public void add(Vector[] arguments, int[] rows, int count, int[] groups) {
    int first = values.size();
    values.append(Batch.of(arguments, 0).select(rows, count));
    previousInGroup.ensureCapacity(values.size());
    for (int i = 0; i < count; i++) {
      previousInGroup.values()[first + i] = newestOfGroup.values()[groups[rows[i]]];
      newestOfGroup.values()[groups[rows[i]]] = (long) first + i;
    }
  }

  @Override
  public void finish(int group, Vector out, int row) {
    int[] rows =
        IntStream.iterate(
                (int) newestOfGroup.values()[group],
                at -> at >= 0,
                at -> (int) previousInGroup.values()[at])
            .sorted()
            .toArray();
    if (rows.length == 0) {
      out.setNull(row);
    } else {
      finisher.finish(values.columns(), rows, out, row);
    }
  }
}
