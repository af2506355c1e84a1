package io.rollcall.internal.executor.keys;

import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.Vector;

/** One way to number keys. */
interface Numbering {
  int size();

  long bytes();

  /** Once this is false, the keys are hashed row by row. */
  boolean takes(Batch batch);

  /** Writes the numbers by row, for at least one row, and returns the rows that started one. */
  Batch number(Batch batch, int[] numbers, boolean insert);

  /** Copies the keys of the rows that have just started a number, to the rows from {@code at}. */
  void keep(Batch firsts, Vector[] keys, int at);
}
