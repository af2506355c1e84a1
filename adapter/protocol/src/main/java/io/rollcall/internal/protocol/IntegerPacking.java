package io.rollcall.internal.protocol;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import com.google.protobuf.UnsafeByteOperations;
import io.rollcall.internal.protocol.wire.PackedIntegers;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** Writes integers as offsets from their minimum, in as few whole bytes as their range needs. */
final class IntegerPacking {
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, LITTLE_ENDIAN);

  private IntegerPacking() {}

  static PackedIntegers pack(long[] values, int count) {
    Bounds bounds =
        count == 0 ? new Bounds(0, 0) : Bounds.ofIntegers(values, Batch.ALL_ROWS, count);
    int width = widthOf(bounds.max() - bounds.min());
    byte[] out = new byte[width * count + Long.BYTES];
    write(values, count, bounds.min(), width, out);
    return PackedIntegers.newBuilder()
        .setBase(bounds.min())
        .setWidth(width)
        .setOffsets(UnsafeByteOperations.unsafeWrap(out, 0, width * count))
        .build();
  }

  /** One loop serves all widths: each offset overwrites the zeros behind the one before. */
  private static void write(long[] values, int count, long base, int width, byte[] out) {
    for (int i = 0; i < count; i++) {
      LONGS.set(out, i * width, values[i] - base);
    }
  }

  static void unpack(PackedIntegers packed, long[] into, int count) {
    int width = packed.getWidth();
    boolean known = width >= 0 && width <= 8 && Integer.bitCount(width) <= 1;
    if (!known || packed.getOffsets().size() != width * count) {
      throw BatchCodec.malformed("its integers do not match its row count");
    }
    byte[] in = new byte[width * count + Long.BYTES];
    packed.getOffsets().copyTo(in, 0);
    long mask = width == Long.BYTES ? -1 : (1L << (Byte.SIZE * width)) - 1;
    read(in, width, mask, packed.getBase(), into, count);
  }

  private static void read(byte[] in, int width, long mask, long base, long[] into, int count) {
    for (int i = 0; i < count; i++) {
      into[i] = base + ((long) LONGS.get(in, i * width) & mask);
    }
  }

  private static int widthOf(long unsignedRange) {
    int bits = Long.SIZE - Long.numberOfLeadingZeros(unsignedRange);
    int bytes = (bits + 7) / 8;
    return bytes <= 2 ? bytes : Integer.highestOneBit(bytes - 1) * 2;
  }
}
