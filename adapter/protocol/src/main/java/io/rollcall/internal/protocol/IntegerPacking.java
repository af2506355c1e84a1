package io.rollcall.internal.protocol;

import com.google.protobuf.UnsafeByteOperations;
import io.rollcall.internal.protocol.wire.PackedIntegers;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Writes integers as offsets from their minimum, in as few whole bytes as their range needs. */
final class IntegerPacking {
  private IntegerPacking() {}

  static PackedIntegers pack(long[] values, int count) {
    long min = count == 0 ? 0 : values[0];
    long max = min;
    for (int i = 1; i < count; i++) {
      min = Math.min(min, values[i]);
      max = Math.max(max, values[i]);
    }
    int width = widthOf(max - min);
    ByteBuffer out = ByteBuffer.allocate(width * count).order(ByteOrder.LITTLE_ENDIAN);
    for (int i = 0; i < count && width > 0; i++) {
      long offset = values[i] - min;
      switch (width) {
        case 1 -> out.put(i, (byte) offset);
        case 2 -> out.putShort(2 * i, (short) offset);
        case 4 -> out.putInt(4 * i, (int) offset);
        default -> out.putLong(8 * i, offset);
      }
    }
    return PackedIntegers.newBuilder()
        .setBase(min)
        .setWidth(width)
        .setOffsets(UnsafeByteOperations.unsafeWrap(out.array()))
        .build();
  }

  static void unpack(PackedIntegers packed, long[] into, int count) {
    int width = packed.getWidth();
    boolean known = width >= 0 && width <= 8 && Integer.bitCount(width) <= 1;
    if (!known || packed.getOffsets().size() != width * count) {
      throw BatchCodec.malformed("its integers do not match its row count");
    }
    long base = packed.getBase();
    if (width == 0) {
      Arrays.fill(into, 0, count, base);
      return;
    }
    ByteBuffer in = BatchCodec.littleEndian(packed.getOffsets());
    for (int i = 0; i < count; i++) {
      into[i] =
          base
              + switch (width) {
                case 1 -> Byte.toUnsignedLong(in.get(i));
                case 2 -> Short.toUnsignedLong(in.getShort(2 * i));
                case 4 -> Integer.toUnsignedLong(in.getInt(4 * i));
                default -> in.getLong(8 * i);
              };
    }
  }

  private static int widthOf(long unsignedRange) {
    int bits = Long.SIZE - Long.numberOfLeadingZeros(unsignedRange);
    int bytes = (bits + 7) / 8;
    return bytes <= 2 ? bytes : Integer.highestOneBit(bytes - 1) * 2;
  }
}
