package io.rollcall.node.internal.table;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an append does for each kind of field. Between fetch and store a value waits at its column's
 * position in one of two arrays, a double as its bits.
 */
final class AppendSteps {
  /** Appends a row to a log. Throws whatever the host's getters do. */
  interface Appender {
    void append(Object row, LogTable log) throws Throwable;
  }

  private AppendSteps() {}

  /** A copy of {@link RowAppender}. */
  static Appender appenderFor(List<Field> fields) {
    Class<?> owner = AppendSteps.class;
    return FieldSteps.instantiate(
        "RowAppender",
        Appender.class,
        List.of(
            fields.size(),
            FieldSteps.bind(owner, "fetch", fields, long[].class, Object[].class),
            FieldSteps.bind(
                owner, "store", fields, long[].class, Object[].class, OpenChunk.class, int.class)));
  }

  static void fetch(
      Field.LongGetter getter, int column, Object row, long[] bits, @Nullable Object[] objects)
      throws Throwable {
    bits[column] = getter.get(row);
  }

  static void fetch(
      Field.DoubleGetter getter, int column, Object row, long[] bits, @Nullable Object[] objects)
      throws Throwable {
    bits[column] = Double.doubleToRawLongBits(getter.get(row));
  }

  static void fetch(
      Field.ObjectGetter getter, int column, Object row, long[] bits, @Nullable Object[] objects)
      throws Throwable {
    objects[column] = getter.get(row);
  }

  static void store(
      Field.LongGetter getter,
      int column,
      Object row,
      long[] bits,
      @Nullable Object[] objects,
      OpenChunk chunk,
      int at) {
    chunk.writer(column).storeLong(bits[column], at);
  }

  static void store(
      Field.DoubleGetter getter,
      int column,
      Object row,
      long[] bits,
      @Nullable Object[] objects,
      OpenChunk chunk,
      int at) {
    chunk.writer(column).storeDouble(Double.longBitsToDouble(bits[column]), at);
  }

  static void store(
      Field.ObjectGetter getter,
      int column,
      Object row,
      long[] bits,
      @Nullable Object[] objects,
      OpenChunk chunk,
      int at) {
    chunk.storeObject(column, objects[column], at);
  }
}
