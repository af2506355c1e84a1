package io.rollcall.internal.executor.aggregate;

import io.rollcall.internal.protocol.BinaryVector;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Vector;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** An approximate aggregate. State: each group's encoded sketch. */
final class Sketches extends Accumulator {
  private final Supplier<Sketch> empty;
  private final List<Sketch> byGroup = new ArrayList<>();
  private long sketchBytes;
  private boolean encoded;

  Sketches(Supplier<Sketch> empty) {
    super(DataType.VARBINARY);
    this.empty = empty;
  }

  @Override
  void start(int group) {
    byGroup.add(empty.get());
    sketchBytes += byGroup.get(group).bytes();
    encoded = false;
  }

  @Override
  public long bytes() {
    return super.bytes() + sketchBytes;
  }

  @Override
  public long bytesPerGroup() {
    return super.bytesPerGroup() + empty.get().bytes();
  }

  @Override
  public Vector[] state() {
    for (int group = 0; !encoded && group < byGroup.size(); group++) {
      ((BinaryVector) state[0]).setBinary(group, byGroup.get(group).encode());
    }
    encoded = true;
    return state;
  }

  @Override
  public void add(Vector[] arguments, int[] rows, int count, int[] groups) {
    encoded = false;
    for (int i = 0; i < count; i++) {
      Sketch sketch = byGroup.get(groups[rows[i]]);
      sketchBytes -= sketch.bytes();
      sketch.add(arguments, rows[i]);
      sketchBytes += sketch.bytes();
    }
  }

  @Override
  public void merge(Vector[] partial, int[] rows, int count, int[] groups) {
    encoded = false;
    for (int i = 0; i < count; i++) {
      Sketch sketch = byGroup.get(groups[rows[i]]);
      sketchBytes -= sketch.bytes();
      try {
        sketch.merge(ByteBuffer.wrap(((BinaryVector) partial[0]).binary(rows[i])));
      } catch (BufferUnderflowException | IllegalArgumentException e) {
        throw ErrorCode.MALFORMED_MESSAGE.error("A node sent a malformed sketch.").causedBy(e);
      }
      sketchBytes += sketch.bytes();
    }
  }

  @Override
  public void finish(int group, Vector out, int row) {
    byGroup.get(group).finish(out, row);
  }
}
