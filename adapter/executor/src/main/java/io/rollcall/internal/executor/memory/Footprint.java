package io.rollcall.internal.executor.memory;

import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BinaryVector;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.protocol.TextVector;
import io.rollcall.internal.protocol.Vector;

/** Upper bounds on what common steps allocate, to reserve before taking them. */
public final class Footprint {
  /** A row's place in a vector of any type, without the text that it refers to. */
  public static final int CELL = 2 * Long.BYTES + 1;

  private static final int VECTOR = 128;

  /** G1's default: the least power of two that divides the heap into at most 2,048 regions. */
  private static final long REGION =
      Math.max(
          1 << 20,
          Math.min(32 << 20, Long.highestOneBit(Runtime.getRuntime().maxMemory() / 1024 - 1)));

  private Footprint() {}

  /** G1 gives an array of half a region or more whole regions, which may be twice its size. */
  public static long ofArray(long bytes) {
    return bytes < REGION / 2 ? bytes : (bytes / REGION + 1) * REGION;
  }

  /** A dense copy, which shares its texts with the original. */
  public static long toCopy(Batch batch) {
    return ofVectors(batch.width(), batch.count());
  }

  public static long ofVectors(int width, long rows) {
    return width * (VECTOR + CELL * rows);
  }

  /** The bytes of the rows on the wire. Many columns may refer to one long text. */
  public static long toEncode(Batch batch) {
    long bytes = toCopy(batch);
    for (int c = 0; c < batch.width(); c++) {
      Vector column = batch.column(c);
      for (int i = 0; i < batch.count() && isOfAnyLength(column.type()); i++) {
        bytes += (column instanceof TextVector ? 3 : 1) * lengthAt(column, batch.rows()[i]);
      }
    }
    return bytes;
  }

  public static boolean isOfAnyLength(DataType type) {
    return type.kind() == Kind.VARCHAR || type.kind() == Kind.VARBINARY;
  }

  /** The characters of a text, the bytes of a binary value, and else 0. */
  public static long lengthAt(Vector column, int row) {
    if (column.isNull(row)) {
      return 0;
    }
    if (column instanceof TextVector text) {
      return text.text(row).length();
    }
    return column instanceof BinaryVector binary ? binary.binary(row).length : 0;
  }
}
