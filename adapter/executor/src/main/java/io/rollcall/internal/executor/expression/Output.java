package io.rollcall.internal.executor.expression;

import io.rollcall.internal.executor.memory.Footprint;
import io.rollcall.internal.executor.memory.Workspace;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.Vector;

/** The vector that an evaluator writes, counted in its workspace. */
final class Output {
  /** The selections and scratch arrays that an evaluator keeps beside it, for each row. */
  private static final int SCRATCH = 4 * Integer.BYTES;

  private final Workspace workspace;
  private final Vector vector;
  private final boolean ownsValues;
  private long measured;
  private long counted;
  private long batch;

  /** One that owns no values only refers to texts that are counted elsewhere. */
  Output(DataType type, Workspace workspace, boolean ownsValues) {
    this.workspace = workspace;
    this.ownsValues = ownsValues && Footprint.isOfAnyLength(type);
    vector = Vector.of(type, 0);
  }

  Vector vector() {
    return vector;
  }

  /** Changes with each reset. */
  long batch() {
    return batch;
  }

  /** As {@link Vector#reset}. */
  Vector reset(int rows) {
    makeRoom(rows);
    vector.reset(rows);
    batch++;
    workspace.buffer(-counted);
    counted = 0;
    measured = vector.bytes();
    return vector;
  }

  /** As {@link Vector#ensureCapacity}. */
  void makeRoom(int rows) {
    int before = vector.capacity();
    if (rows > before) {
      workspace.buffer((long) (Footprint.CELL + SCRATCH) * (Math.max(rows, 2 * before) - before));
      vector.ensureCapacity(rows);
    }
  }

  /** Counts the texts that were written since the last call. */
  void countValues() {
    if (ownsValues) {
      long bytes = vector.bytes();
      long more = Footprint.ofArray(bytes - measured);
      workspace.buffer(more);
      counted += more;
      measured = bytes;
    }
  }
}
