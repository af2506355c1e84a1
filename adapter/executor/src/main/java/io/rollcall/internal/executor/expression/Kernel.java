package io.rollcall.internal.executor.expression;

import io.rollcall.internal.protocol.DoubleVector;
import io.rollcall.internal.protocol.LongVector;
import io.rollcall.internal.protocol.TextVector;
import io.rollcall.internal.protocol.Vector;

/** The loop of a function whose result is NULL when any argument is. It never sees such a row. */
@FunctionalInterface
interface Kernel {
  void apply(Vector[] in, int[] rows, int count, Vector out);

  static Kernel perRow(RowKernel kernel) {
    return (in, rows, count, out) -> eachRow(kernel, in, rows, 0, count, out);
  }

  static void eachRow(RowKernel kernel, Vector[] in, int[] rows, int from, int to, Vector out) {
    for (int i = from; i < to; i++) {
      kernel.apply(in, rows[i], out);
    }
  }

  static long[] longs(Vector vector) {
    return ((LongVector) vector).values();
  }

  static double[] doubles(Vector vector) {
    return ((DoubleVector) vector).values();
  }

  static String text(Vector vector, int row) {
    return ((TextVector) vector).text(row);
  }

  /** For functions whose work on a row outweighs a call. */
  @FunctionalInterface
  interface RowKernel {
    void apply(Vector[] in, int row, Vector out);
  }
}
