package io.rollcall.internal.protocol;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnsafeByteOperations;
import io.rollcall.internal.protocol.wire.EncodedBatch;
import io.rollcall.internal.protocol.wire.EncodedColumn;
import io.rollcall.internal.protocol.wire.PackedIntegers;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Turns batches into messages and back. Decoding trusts nothing in the message. */
public final class BatchCodec {
  private static final int COLUMN_OVERHEAD = 64;
  private static final PackedIntegers NO_CARRIES = PackedIntegers.getDefaultInstance();

  private BatchCodec() {}

  /** How many leading rows surely encode within a size; at least one, whatever its size. */
  public static int rowsWithin(Batch batch, long maxBytes) {
    if (wholeBatchAtMost(batch) <= maxBytes) {
      return batch.count();
    }
    long bytes = 0;
    for (int i = 0; i < batch.count(); i++) {
      int row = batch.rows()[i];
      for (int c = 0; c < batch.width(); c++) {
        Vector column = batch.column(c);
        bytes += 2 * Long.BYTES + 1;
        if (column instanceof TextVector text && !text.isNull(row)) {
          bytes += 3L * text.text(row).length();
        } else if (column instanceof BinaryVector binary && !binary.isNull(row)) {
          bytes += binary.binary(row).length;
        }
      }
      if (bytes > maxBytes) {
        return Math.max(i, 1);
      }
    }
    return batch.count();
  }

  /** A bound on the encoded size that needs no look at the rows. */
  private static long wholeBatchAtMost(Batch batch) {
    long bytes = 0;
    for (int c = 0; c < batch.width(); c++) {
      Vector column = batch.column(c);
      bytes += COLUMN_OVERHEAD + (Long.BYTES + 1L) * batch.count();
      if (!column.isRanked()) {
        // A character of two bytes on the heap takes at most three in UTF-8.
        bytes += column.bytes() * 3 / 2;
      }
    }
    return bytes;
  }

  public static EncodedBatch encode(Batch batch) {
    EncodedBatch.Builder encoded = EncodedBatch.newBuilder().setRows(batch.count());
    long[] scratch = new long[batch.count()];
    for (int c = 0; c < batch.width(); c++) {
      encoded.addColumns(encodeColumn(batch.column(c), batch.rows(), scratch));
    }
    return encoded.build();
  }

  /** A dense batch that shares nothing with any other. */
  public static Batch decode(EncodedBatch encoded, List<DataType> types) {
    int count = encoded.getRows();
    if (count < 0 || count > Batch.MAX_ROWS) {
      throw malformed("it declares " + Integer.toUnsignedString(count) + " rows");
    }
    if (encoded.getColumnsCount() != types.size()) {
      throw malformed("it has " + encoded.getColumnsCount() + " columns, not " + types.size());
    }
    Vector[] columns = new Vector[types.size()];
    for (int c = 0; c < columns.length; c++) {
      columns[c] = Vector.of(types.get(c), count);
      decodeNulls(encoded.getColumns(c).getNulls(), columns[c], count);
      decodeValues(encoded.getColumns(c), columns[c], count);
    }
    return Batch.of(columns, count);
  }

  private static EncodedColumn encodeColumn(Vector column, int[] rows, long[] scratch) {
    int count = scratch.length;
    EncodedColumn.Builder out = EncodedColumn.newBuilder();
    if (column.mayHaveNulls()) {
      byte[] bits = new byte[(count + 7) / 8];
      for (int i = 0; i < count; i++) {
        bits[i / 8] |= (byte) (column.isNull(rows[i]) ? 1 << (i % 8) : 0);
      }
      out.setNulls(UnsafeByteOperations.unsafeWrap(bits));
    }
    boolean asItIs = Batch.isDense(rows, count) && !column.mayHaveNulls();
    if (column instanceof DoubleVector doubles) {
      ByteBuffer bytes = ByteBuffer.allocate(count * Double.BYTES).order(ByteOrder.LITTLE_ENDIAN);
      if (asItIs) {
        bytes.asDoubleBuffer().put(doubles.values(), 0, count);
      } else {
        for (int i = 0; i < count; i++) {
          bytes.putDouble(i * Double.BYTES, column.isNull(rows[i]) ? 0 : doubles.values()[rows[i]]);
        }
      }
      return out.setDoubles(UnsafeByteOperations.unsafeWrap(bytes.array())).build();
    }
    long[] integers = column.integers();
    if (column instanceof DecimalVector decimals) {
      out.setCarries(integers == null ? carries(decimals, rows, scratch) : NO_CARRIES);
      integers = decimals.low();
    }
    if (integers != null && asItIs) {
      return out.setIntegers(IntegerPacking.pack(integers, count)).build();
    }
    if (integers != null) {
      gather(column, integers, rows, scratch);
    } else if (column instanceof TextVector text) {
      encodeTexts(text, rows, scratch, out);
    } else {
      encodeBinaries((BinaryVector) column, rows, scratch, out);
    }
    return out.setIntegers(IntegerPacking.pack(scratch, count)).build();
  }

  private static PackedIntegers carries(DecimalVector column, int[] rows, long[] scratch) {
    for (int i = 0; i < scratch.length; i++) {
      int row = rows[i];
      scratch[i] = column.isNull(row) ? 0 : column.high(row) - (column.low()[row] >> 63);
    }
    return IntegerPacking.pack(scratch, scratch.length);
  }

  /** What lies under a NULL is a leftover of other rows, and must not leave the host. */
  private static void gather(Vector column, long[] values, int[] rows, long[] into) {
    for (int i = 0; i < into.length; i++) {
      into[i] = column.isNull(rows[i]) ? 0 : values[rows[i]];
    }
  }

  /** Sends only the strings that a row uses, and as a rule each once. */
  private static void encodeTexts(
      TextVector text, int[] rows, long[] positions, EncodedColumn.Builder out) {
    if (text.entryCount() <= positions.length * 3 / 4) {
      int[] used = new int[text.entryCount()];
      addEntries(text, used, renumber(text, rows, positions, used), out);
    } else {
      encodeByValue(text, rows, positions, out);
    }
  }

  /** Lists the codes that rows use, and returns their number. */
  private static int renumber(TextVector text, int[] rows, long[] positions, int[] used) {
    int[] codes = text.codes();
    int[] positionPlusOne = new int[used.length];
    int count = 0;
    for (int i = 0; i < positions.length; i++) {
      if (text.isNull(rows[i])) {
        positions[i] = 0;
        continue;
      }
      int code = codes[rows[i]];
      if (positionPlusOne[code] == 0) {
        used[count++] = code;
        positionPlusOne[code] = count;
      }
      positions[i] = positionPlusOne[code] - 1L;
    }
    return count;
  }

  private static void addEntries(
      TextVector text, int[] codes, int count, EncodedColumn.Builder out) {
    for (int i = 0; i < count; i++) {
      out.addDictionary(ByteString.copyFromUtf8(text.entry(codes[i])));
    }
  }

  private static void encodeByValue(
      TextVector text, int[] rows, long[] positions, EncodedColumn.Builder out) {
    Map<String, Integer> known = new HashMap<>();
    Function<String, Integer> add =
        entry -> out.addDictionary(ByteString.copyFromUtf8(entry)).getDictionaryCount() - 1;
    for (int i = 0; i < positions.length; i++) {
      positions[i] = text.isNull(rows[i]) ? 0 : known.computeIfAbsent(text.text(rows[i]), add);
    }
  }

  private static void encodeBinaries(
      BinaryVector column, int[] rows, long[] positions, EncodedColumn.Builder out) {
    for (int i = 0; i < positions.length; i++) {
      positions[i] = column.isNull(rows[i]) ? 0 : out.getDictionaryCount();
      if (!column.isNull(rows[i])) {
        out.addDictionary(ByteString.copyFrom(column.binary(rows[i])));
      }
    }
  }

  private static void decodeNulls(ByteString bits, Vector column, int count) {
    if (bits.isEmpty()) {
      return;
    }
    if (bits.size() != (count + 7) / 8) {
      throw malformed("its NULL mask does not match its row count");
    }
    for (int row = 0; row < count; row++) {
      if ((bits.byteAt(row / 8) >> (row % 8) & 1) != 0) {
        column.setNull(row);
      }
    }
  }

  private static void decodeValues(EncodedColumn encoded, Vector column, int count) {
    if (column instanceof LongVector longs) {
      IntegerPacking.unpack(encoded.getIntegers(), longs.values(), count);
      checkRange(longs, count);
    } else if (column instanceof DoubleVector doubles) {
      if (encoded.getDoubles().size() != count * Double.BYTES) {
        throw malformed("its doubles do not match its row count");
      }
      littleEndian(encoded.getDoubles()).asDoubleBuffer().get(doubles.values(), 0, count);
    } else if (column instanceof DecimalVector decimals) {
      IntegerPacking.unpack(encoded.getIntegers(), decimals.low(), count);
      if (!encoded.getCarries().equals(NO_CARRIES)) {
        long[] carries = new long[count];
        IntegerPacking.unpack(encoded.getCarries(), carries, count);
        for (int row = 0; row < count; row++) {
          decimals.add(row, carries[row], 0);
        }
      }
    } else {
      decodeDictionary(encoded, column, count);
    }
  }

  private static void checkRange(LongVector column, int count) {
    Kind kind = column.type().kind();
    long min = kind.minimum();
    long max = kind.maximum();
    long[] values = column.values();
    for (int row = 0; row < count && max < Long.MAX_VALUE; row++) {
      if ((values[row] < min || values[row] > max) && !column.isNull(row)) {
        throw malformed(values[row] + " is no " + kind);
      }
    }
  }

  private static void decodeDictionary(EncodedColumn encoded, Vector column, int count) {
    int entries = encoded.getDictionaryCount();
    if (entries > Batch.MAX_ROWS) {
      throw malformed("its dictionary has " + entries + " entries");
    }
    long[] positions = new long[count];
    IntegerPacking.unpack(encoded.getIntegers(), positions, count);
    byte[][] binaries = new byte[entries][];
    for (int code = 0; code < entries; code++) {
      if (column instanceof TextVector text) {
        text.addEntry(encoded.getDictionary(code).toStringUtf8());
      } else {
        binaries[code] = encoded.getDictionary(code).toByteArray();
      }
    }
    for (int row = 0; row < count; row++) {
      if (column.isNull(row)) {
        continue;
      }
      if (positions[row] < 0 || positions[row] >= entries) {
        throw malformed("a row points outside its dictionary");
      }
      if (column instanceof TextVector text) {
        text.codes()[row] = (int) positions[row];
      } else {
        ((BinaryVector) column).setBinary(row, binaries[(int) positions[row]]);
      }
    }
  }

  static ByteBuffer littleEndian(ByteString bytes) {
    return bytes.asReadOnlyByteBuffer().slice().order(ByteOrder.LITTLE_ENDIAN);
  }

  static RollcallException malformed(String reason) {
    return ErrorCode.MALFORMED_MESSAGE.error("A batch is malformed: %s.", reason);
  }
}
