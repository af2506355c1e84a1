package io.rollcall.internal.executor.aggregate;

import io.rollcall.internal.protocol.Vector;
import java.nio.ByteBuffer;

/**
 * A small summary of one group's values. It depends only on which values went in, and not on their
 * order or on how they were merged, so push-down cannot change an answer.
 */
interface Sketch {
  /** The first byte of a state that lists all its values. */
  byte LISTED = 0;

  /** The first byte of a state that has outgrown its list. */
  byte SUMMARIZED = 1;

  void add(Vector[] arguments, int row);

  /** Adds what {@link #encode} gave. A state that is malformed raises a runtime exception. */
  void merge(ByteBuffer state);

  byte[] encode();

  /** An upper bound of the heap that it holds. */
  int bytes();

  void finish(Vector out, int row);
}
