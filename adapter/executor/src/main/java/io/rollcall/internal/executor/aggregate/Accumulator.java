package io.rollcall.internal.executor.aggregate;

import io.rollcall.internal.executor.rows.RowBuffer;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.DoubleVector;
import io.rollcall.internal.protocol.LongVector;
import io.rollcall.internal.protocol.Vector;
import java.util.List;

/**
 * One aggregate call's state for all groups. The state is ordinary columns indexed by group, so a
 * partial aggregate sends it as it is. Methods take {@code groups} indexed by row.
 */
public abstract class Accumulator {
  final Vector[] state;
  private int groupCount;

  Accumulator(DataType... stateTypes) {
    state = RowBuffer.vectors(List.of(stateTypes));
  }

  static long[] longs(Vector vector) {
    return ((LongVector) vector).values();
  }

  static double[] doubles(Vector vector) {
    return ((DoubleVector) vector).values();
  }

  /** The state columns; none if the function cannot be split into partial and final steps. */
  public Vector[] state() {
    return state;
  }

  public final void ensureGroups(int groups) {
    for (Vector column : state) {
      column.ensureCapacity(groups);
    }
    for (; groupCount < groups; groupCount++) {
      start(groupCount);
    }
  }

  public long bytes() {
    return Batch.of(state, 0).bytes();
  }

  /** What a new group takes at most, before it has any rows. */
  public long bytesPerGroup() {
    return 64;
  }

  /** What {@link #finish} needs beyond the state, where that can be much. */
  public long resultBytes(int group) {
    return 0;
  }

  /** How many leading arguments make a row count for nothing by being NULL. */
  public int nullSkippingArguments() {
    return Integer.MAX_VALUE;
  }

  public abstract void add(Vector[] arguments, int[] rows, int count, int[] groups);

  /** As {@link #add}, for at least one row and all in one group, which may be done in registers. */
  void addToOneGroup(Vector[] arguments, int[] rows, int count, int[] groups) {
    add(arguments, rows, count, groups);
  }

  /** Adds rows of state, whose first column is not NULL. */
  public void merge(Vector[] partial, int[] rows, int count, int[] groups) {
    throw new UnsupportedOperationException("This aggregate has no partial step");
  }

  /** Writes a group's value. The group can take more rows afterwards. */
  public abstract void finish(int group, Vector out, int row);

  /** Sets up a new group, whose state is all zero. */
  void start(int group) {}
}
