package io.rollcall.internal.executor.aggregate;

import com.dynatrace.hash4j.distinctcount.UltraLogLog;
import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import io.rollcall.internal.protocol.BinaryVector;
import io.rollcall.internal.protocol.DecimalVector;
import io.rollcall.internal.protocol.DoubleVector;
import io.rollcall.internal.protocol.LongVector;
import io.rollcall.internal.protocol.TextVector;
import io.rollcall.internal.protocol.Vector;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Counts distinct values: by their hashes while they are few, then with UltraLogLog. The list keeps
 * one batch of new groups from taking 8 KB each before the budget is asked.
 */
final class DistinctSketch implements Sketch {
  private static final Hasher64 HASHER = Hashing.xxh3_64();
  private static final int PRECISION = 13;
  private static final int REGISTERS = 1 << PRECISION;
  private static final int MAX_LISTED = 512;
  private static final int OVERHEAD_BYTES = 64;
  private static final long[] NONE = {};

  private long[] ascendingHashes = NONE;
  private int listed;
  private @Nullable UltraLogLog registers;

  @Override
  public void add(Vector[] arguments, int row) {
    addHash(hash(arguments[0], row));
  }

  @Override
  public void merge(ByteBuffer state) {
    byte form = state.get();
    if (form == LISTED) {
      while (state.hasRemaining()) {
        addHash(state.getLong());
      }
    } else if (form == SUMMARIZED && state.remaining() == REGISTERS) {
      byte[] others = new byte[REGISTERS];
      state.get(others);
      summarize().add(UltraLogLog.wrap(others));
    } else {
      throw new IllegalArgumentException("Unknown form");
    }
  }

  @Override
  public byte[] encode() {
    if (registers != null) {
      return ByteBuffer.allocate(1 + REGISTERS).put(SUMMARIZED).put(registers.getState()).array();
    }
    ByteBuffer state = ByteBuffer.allocate(1 + listed * Long.BYTES).put(LISTED);
    state.asLongBuffer().put(ascendingHashes, 0, listed);
    return state.array();
  }

  @Override
  public int bytes() {
    return OVERHEAD_BYTES + (registers == null ? ascendingHashes.length * Long.BYTES : REGISTERS);
  }

  @Override
  public void finish(Vector out, int row) {
    Accumulator.longs(out)[row] =
        registers == null
            ? listed
            : Math.max(MAX_LISTED + 1, Math.round(registers.getDistinctCountEstimate()));
  }

  private void addHash(long hash) {
    if (registers != null) {
      registers.add(hash);
      return;
    }
    int at = -Arrays.binarySearch(ascendingHashes, 0, listed, hash) - 1;
    if (at < 0) {
      return;
    }
    if (listed == MAX_LISTED) {
      summarize().add(hash);
      return;
    }
    if (listed == ascendingHashes.length) {
      ascendingHashes = Arrays.copyOf(ascendingHashes, Math.max(2, 2 * listed));
    }
    System.arraycopy(ascendingHashes, at, ascendingHashes, at + 1, listed++ - at);
    ascendingHashes[at] = hash;
  }

  private UltraLogLog summarize() {
    if (registers == null) {
      registers = UltraLogLog.create(PRECISION);
      for (int i = 0; i < listed; i++) {
        registers.add(ascendingHashes[i]);
      }
      ascendingHashes = NONE;
      listed = 0;
    }
    return registers;
  }

  private static long hash(Vector values, int row) {
    if (values instanceof LongVector longs) {
      return HASHER.hashLongToLong(longs.values()[row]);
    } else if (values instanceof TextVector texts) {
      return HASHER.hashCharsToLong(texts.text(row));
    } else if (values instanceof DoubleVector doubles) {
      // Adding zero makes -0 the same as 0, as it is in comparisons.
      return HASHER.hashLongToLong(Double.doubleToLongBits(doubles.values()[row] + 0.0));
    } else if (values instanceof DecimalVector decimals) {
      return HASHER.hashLongLongToLong(decimals.low()[row], decimals.high(row));
    }
    return HASHER.hashBytesToLong(((BinaryVector) values).binary(row));
  }
}
