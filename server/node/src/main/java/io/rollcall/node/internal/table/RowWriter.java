package io.rollcall.node.internal.table;

import io.rollcall.internal.protocol.Column;
import java.lang.invoke.MethodHandle;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Fills a batch from the host's objects, with some fields' getters bound into one handle. */
final class RowWriter {
  /** Ends a batch early, because getters may make long strings that only we keep alive. */
  private static final long MAX_CONTENT_BYTES = 256 << 10;

  private final ColumnWriter[] writers;
  private int column;
  private long contentBytes;
  private boolean ended;

  /** Writes up to so many rows, and returns their number. Throws whatever the host's code does. */
  interface Loop {
    int fill(Iterator<?> rows, int most, RowWriter out, ScanContext context) throws Throwable;
  }

  RowWriter(ColumnWriter[] writers) {
    this.writers = writers;
  }

  /** A copy of {@link RowLoop}. Worth keeping, because the JIT compiles each anew. */
  static Loop loopFor(List<Field> fields) {
    MethodHandle steps =
        FieldSteps.bind(RowWriter.class, "run", fields, RowWriter.class, int.class);
    return FieldSteps.instantiate("RowLoop", Loop.class, List.of(steps));
  }

  /** For getters that serve one scan only, and so would not repay a class of their own. */
  static Loop plainLoopFor(List<Field> fields) {
    Field.ObjectGetter[] getters =
        fields.stream()
            .map(f -> (Field.ObjectGetter) f.getter())
            .toArray(Field.ObjectGetter[]::new);
    return (rows, most, out, context) -> {
      int count = 0;
      for (; count < most && out.hasRoom(); count++) {
        Object row = out.nextRow(rows, context);
        if (row == null) {
          break;
        }
        for (int c = 0; c < getters.length; c++) {
          run(getters[c], c, row, out, count);
        }
        context.advance();
      }
      return count;
    };
  }

  private @Nullable Object nextRow(Iterator<?> rows, ScanContext context) {
    context.cancellation().check();
    betweenRows();
    ended = !rows.hasNext();
    return ended ? null : rows.next();
  }

  boolean hasRoom() {
    return contentBytes < MAX_CONTENT_BYTES;
  }

  void betweenRows() {
    column = -1;
  }

  void end() {
    ended = true;
  }

  boolean hasEnded() {
    return ended;
  }

  /** The column that was being worked on, and so the one that failed; null between rows. */
  @Nullable Column column() {
    return column < 0 ? null : writers[column].column();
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
