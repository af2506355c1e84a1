package io.rollcall.internal.protocol;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import com.google.protobuf.UnsafeByteOperations;
import io.rollcall.internal.protocol.wire.PackedIntegers;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Writes integers as offsets from their minimum, in as few whole bytes as their range needs. */
final class IntegerPacking {
  private static final VarHandle SHORTS =
      MethodHandles.byteArrayViewVarHandle(short[].class, LITTLE_ENDIAN);
  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, LITTLE_ENDIAN);
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, LITTLE_ENDIAN);

  private IntegerPacking() {}

  static PackedIntegers pack(long[] values, int count) {
    long min = count == 0 ? 0 : values[0];
    long max = min;
    for (int i = 1; i < count; i++) {
      min = Math.min(min, values[i]);
      max = Math.max(max, values[i]);
    }
    int width = widthOf(max - min);
    byte[] out = new byte[width * count];
    switch (width) {
      case 0 -> {}
      case 1 -> {
        for (int i = 0; i < count; i++) {
          out[i] = (byte) (values[i] - min);
        }
      }
      case 2 -> {
        for (int i = 0; i < count; i++) {
          SHORTS.set(out, 2 * i, (short) (values[i] - min));
        }
      }
      case 4 -> {
        for (int i = 0; i < count; i++) {
          INTS.set(out, 4 * i, (int) (values[i] - min));
        }
      }
      default -> {
        for (int i = 0; i < count; i++) {
          LONGS.set(out, 8 * i, values[i] - min);
        }
      }
    }
    return PackedIntegers.newBuilder()
        .setBase(min)
        .setWidth(width)
        .setOffsets(UnsafeByteOperations.unsafeWrap(out))
        .build();
  }

  static void unpack(PackedIntegers packed, long[] into, int count) {
    int width = packed.getWidth();
    boolean known = width >= 0 && width <= 8 && Integer.bitCount(width) <= 1;
    if (!known || packed.getOffsets().size() != width * count) {
      throw BatchCodec.malformed("its integers do not match its row count");
    }
    long base = packed.getBase();
    ByteBuffer in = BatchCodec.littleEndian(packed.getOffsets());
    switch (width) {
      case 0 -> Arrays.fill(into, 0, count, base);
      case 1 -> {
        for (int i = 0; i < count; i++) {
          into[i] = base + Byte.toUnsignedLong(in.get(i));
        }
      }
      case 2 -> {
        for (int i = 0; i < count; i++) {
          into[i] = base + Short.toUnsignedLong(in.getShort(2 * i));
        }
      }
      case 4 -> {
        for (int i = 0; i < count; i++) {
          into[i] = base + Integer.toUnsignedLong(in.getInt(4 * i));
        }
      }
      default -> {
        for (int i = 0; i < count; i++) {
          into[i] = base + in.getLong(8 * i);
        }
      }
    }
  }

  private static int widthOf(long unsignedRange) {
    int bits = Long.SIZE - Long.numberOfLeadingZeros(unsignedRange);
    int bytes = (bits + 7) / 8;
    return bytes <= 2 ? bytes : Integer.highestOneBit(bytes - 1) * 2;
  }
}
