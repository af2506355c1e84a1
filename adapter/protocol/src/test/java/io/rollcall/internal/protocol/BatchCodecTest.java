package io.rollcall.internal.protocol;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.InvalidProtocolBufferException;
import com.sun.management.ThreadMXBean;
import io.rollcall.internal.protocol.wire.EncodedBatch;
import io.rollcall.internal.protocol.wire.PackedIntegers;
import java.io.ByteArrayInputStream;
import java.lang.management.ManagementFactory;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BatchCodecTest {
  private static final DataType WIDE = DataType.decimal(38, 9);
  private static final List<DataType> TYPES =
      List.of(
          DataType.BOOLEAN,
          DataType.INTEGER,
          DataType.BIGINT,
          DataType.DOUBLE,
          WIDE,
          DataType.VARCHAR,
          DataType.DATE,
          DataType.TIME,
          DataType.TIMESTAMPTZ);
  private static final List<List<Object>> ROWS =
      List.of(
          List.of(
              true,
              2147483647L,
              Long.MAX_VALUE,
              Double.NaN,
              new BigDecimal("99999999999999999999999999999.999999999"),
              "😀",
              LocalDate.of(1500, 1, 1),
              LocalTime.of(23, 59, 59, 999_000_000),
              LocalDateTime.of(1969, 12, 31, 23, 59)),
          Collections.nCopies(TYPES.size(), null),
          List.of(
              false,
              -2147483648L,
              Long.MIN_VALUE,
              -0.0,
              new BigDecimal("-99999999999999999999999999999.999999999"),
              "",
              LocalDate.of(9999, 12, 31),
              LocalTime.MIDNIGHT,
              LocalDateTime.of(2026, 3, 8, 2, 30)),
          List.of(
              true,
              0L,
              -1L,
              0.1,
              new BigDecimal("-0.000000001"),
              "😀",
              LocalDate.EPOCH,
              LocalTime.NOON,
              LocalDateTime.of(1970, 1, 1, 0, 0)));

  private final Batch batch = BatchSource.ofRows(TYPES, ROWS).next();

  @Test
  void everyTypeComesBackAsItWent() {
    assertThat(rowsOf(BatchCodec.decode(BatchCodec.encode(batch), TYPES))).isEqualTo(ROWS);
  }

  @Test
  void rowsThatAFilterDroppedDoNotLeaveTheHost() {
    EncodedBatch encoded = BatchCodec.encode(batch.select(new int[] {1, 2}, 2));
    assertThat(rowsOf(BatchCodec.decode(encoded, TYPES))).isEqualTo(ROWS.subList(1, 3));
    assertThat(encoded.toByteString().toStringUtf8()).doesNotContain("😀");
  }

  @ParameterizedTest
  @CsvSource({"0, 0", "255, 1", "256, 2", "65535, 2", "65536, 4", "4294967295, 4", "4294967296, 8"})
  void integersTakeTheBytesThatTheirRangeNeeds(long range, int width) {
    PackedIntegers packed = IntegerPacking.pack(new long[] {-7 + range, -7}, 2);
    long[] back = new long[2];
    IntegerPacking.unpack(packed, back, 2);
    assertThat(packed.getWidth()).isEqualTo(width);
    assertThat(back).containsExactly(-7 + range, -7);
  }

  @Test
  void aDamagedBatchIsReadableOrRefusedWithOurError() {
    byte[] intact = BatchCodec.encode(batch).toByteArray();
    Random random = new Random(1);
    int refused = 0;
    for (int round = 0; round < 20_000; round++) {
      byte[] damaged = intact.clone();
      damaged[random.nextInt(damaged.length)] = (byte) random.nextInt();
      try {
        rowsOf(BatchCodec.decode(EncodedBatch.parseFrom(damaged), TYPES));
      } catch (RollcallException e) {
        assertThat(e.code()).isEqualTo(ErrorCode.MALFORMED_MESSAGE);
        refused++;
      } catch (InvalidProtocolBufferException notAMessage) {
        continue;
      }
    }
    assertThat(refused).isGreaterThan(1000);
  }

  @Test
  void aDeclaredLengthAllocatesNothingByItself() {
    EncodedBatch huge = BatchCodec.encode(batch).toBuilder().setRows(Integer.MAX_VALUE - 8).build();
    // A column of 2 GB, of which nothing follows.
    byte[] cutOff = {0x12, -1, -1, -1, -1, 0x07};
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long before = threads.getCurrentThreadAllocatedBytes();
    assertThatThrownBy(() -> BatchCodec.decode(huge, TYPES)).isInstanceOf(RollcallException.class);
    assertThatThrownBy(() -> EncodedBatch.parseFrom(new ByteArrayInputStream(cutOff)))
        .isInstanceOf(InvalidProtocolBufferException.class);
    assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(20 << 20);
  }

  private static List<List<Object>> rowsOf(Batch batch) {
    return IntStream.range(0, batch.count()).mapToObj(batch::values).toList();
  }
}
