package io.rollcall.node.internal.table;

import io.rollcall.internal.protocol.Column;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.List;

/** Fills a batch from the host's objects, with some fields' getters bound into one handle. */
final class RowWriter {
  private final MethodHandle steps;
  private final ColumnWriter[] writers;
  private int column;
  private long contentBytes;

  /** The steps are those {@linkplain #stepsFor for} the writers' fields. */
  RowWriter(MethodHandle steps, ColumnWriter[] writers) {
    this.steps = steps;
    this.writers = writers;
  }

  /** Worth keeping, because the JIT compiles each handle anew. */
  static MethodHandle stepsFor(List<Field> fields) {
    return RowFetcher.bind(MethodHandles.lookup(), fields, RowWriter.class, int.class);
  }

  void write(Object row, int at) throws Throwable {
    steps.invokeExact(row, this, at);
  }

  /** The column that was last worked on, and so the one that failed. */
  Column column() {
    return writers[column].column();
  }

  /** Roughly how much text and how many bytes the rows so far hold. */
  long contentBytes() {
    return contentBytes;
  }

  static void run(Field.LongGetter getter, int column, Object row, RowWriter out, int at)
      throws Throwable {
    out.column = column;
    out.writers[column].storeLong(getter.get(row), at);
  }

  static void run(Field.DoubleGetter getter, int column, Object row, RowWriter out, int at)
      throws Throwable {
    out.column = column;
    out.writers[column].storeDouble(getter.get(row), at);
  }

  static void run(Field.ObjectGetter getter, int column, Object row, RowWriter out, int at)
      throws Throwable {
    out.column = column;
    out.contentBytes += out.writers[column].storeObject(getter.get(row), at);
  }
}
