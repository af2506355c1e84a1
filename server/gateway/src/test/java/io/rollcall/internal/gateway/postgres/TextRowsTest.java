package io.rollcall.internal.gateway.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.rollcall.internal.executor.expression.ValueText;
import io.rollcall.internal.executor.time.Zone;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.Vector;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextRowsTest {
  private final Random random = new Random(1);

  @ParameterizedTest
  @ValueSource(strings = {"UTC", "Europe/Berlin", "America/St_Johns", "Africa/Monrovia"})
  void theShortCutsWriteWhatTheGeneralWayDoes(ZoneId zone) {
    List<Long> integers = new ArrayList<>(List.of(0L, -1L, Long.MIN_VALUE, Long.MAX_VALUE));
    List<Double> doubles =
        new ArrayList<>(
            List.of(
                0.0,
                -0.0,
                1e-3,
                1e9,
                999_999_999.999999,
                Double.NaN,
                Double.NEGATIVE_INFINITY,
                0.1 + 0.2));
    List<Instant> times = new ArrayList<>();
    for (int i = 0; i < 20_000; i++) {
      integers.add(random.nextLong() >> random.nextInt(64));
      doubles.add(
          (double) (random.nextLong() >> random.nextInt(64)) / Math.pow(10, random.nextInt(9)));
      times.add(Instant.parse("2026-10-24T20:00:00Z").plusMillis(i * 9_010L));
    }
    for (int i = 0; i < 5_000; i++) {
      times.add(Instant.ofEpochMilli(random.nextLong() >> random.nextInt(15, 40)));
    }
    assertWrittenAlike(
        DataType.VARCHAR, List.of("", "é".repeat(130), "a", "中".repeat(70_000)), zone);
    assertWrittenAlike(DataType.BIGINT, integers, zone);
    assertWrittenAlike(DataType.DOUBLE, doubles, zone);
    assertWrittenAlike(DataType.TIMESTAMPTZ, times, zone);
    assertWrittenAlike(DataType.LOCAL_TIMESTAMP, times, zone);
  }

  private static void assertWrittenAlike(DataType type, List<?> values, ZoneId zone) {
    Vector column = Vector.of(type, 1);
    Vector absent = Vector.of(type, 1);
    absent.setNull(0);
    TextRows rows = new TextRows(Batch.of(new Vector[] {column, absent, column}, 1), Zone.of(zone));
    ByteBuf out = Unpooled.buffer();
    for (Object value : values) {
      column.set(0, value);
      rows.write('D', 0, out.clear());
      assertThat(out.readByte()).isEqualTo((byte) 'D');
      assertThat(out.readInt()).isEqualTo(out.writerIndex() - 1);
      assertThat(out.readShort()).isEqualTo((short) 3);
      String expected = ValueText.format(column, 0, zone);
      assertThat(out.readCharSequence(out.readInt(), UTF_8).toString()).isEqualTo(expected);
      assertThat(out.readInt()).isEqualTo(-1);
      assertThat(out.readCharSequence(out.readInt(), UTF_8).toString()).isEqualTo(expected);
      assertThat(out.isReadable()).isFalse();
    }
  }
}
