package io.rollcall.internal.protocol;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rollcall.internal.protocol.wire.TypeKind;
import io.rollcall.internal.protocol.wire.TypeSpec;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RefinedTypesTest {
  @Test
  void aTimestampWithoutAFormIsAMoment() {
    TypeSpec bare = TypeSpec.newBuilder().setKind(TypeKind.TIMESTAMP).build();
    assertThat(DataType.fromWire(bare).isMoment()).isTrue();
    assertThat(DataType.TIMESTAMPTZ.toWire()).isEqualTo(bare);
  }

  @Test
  void refinedTypesCrossTheWire() {
    for (DataType type :
        List.of(
            DataType.LOCAL_TIMESTAMP, DataType.INTERVAL, DataType.JSONB, DataType.decimal(5, 2))) {
      assertThat(DataType.fromWire(type.toWire())).isEqualTo(type);
      assertThat(DataType.fromWire(DataType.arrayOf(type).toWire()).elementType()).isEqualTo(type);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "1 year 2 months 3 days 4:05:06.70, 1 year 2 mons 3 days 04:05:06.7",
    "1.5 months, 1 mon 15 days",
    "1.5 weeks ago, -10 days -12:00:00",
    "-1 day 2 hours, -1 days +02:00:00",
    "1h30m, 01:30:00",
    "100 hours, 100:00:00",
    "P1Y2M3DT4H5M6S, 1 year 2 mons 3 days 04:05:06",
    "1-2 3 4:05, 1 year 2 mons 3 days 04:05:00",
    "-0.001, -00:00:00.001",
    "0 days, 00:00:00"
  })
  void intervalsAreReadAndPrinted(String written, String printed) {
    Interval interval = Interval.parse(written);
    assertThat(interval).hasToString(printed);
    assertThat(Interval.ofPrinted(printed)).isEqualTo(interval);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "soon", "1 day 2 days", "1 2", "1:61", "P1H", "3 fortnights"})
  void otherTextIsNoInterval(String text) {
    assertThatThrownBy(() -> Interval.parse(text)).hasMessageContaining("not a valid INTERVAL");
  }

  @Test
  void arraysKeepEveryElement() {
    List<String> elements = Arrays.asList("a", null, "null", "", "x y", "q\"\\", "{,}");
    String text = ArrayText.of(elements);
    assertThat(text).isEqualTo("{a,NULL,\"null\",\"\",\"x y\",\"q\\\"\\\\\",\"{,}\"}");
    assertThat(ArrayText.elements(text)).isEqualTo(elements);
    assertThat(ArrayText.elements(" { a b , \"c\" } ")).containsExactly("a b", "c");
    assertThat(ArrayText.elements("{ }")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "1,2", "{1,}", "{1", "{1}x", "{\"a}", "{a\"b\"}"})
  void otherTextIsNoArray(String text) {
    assertThatThrownBy(() -> ArrayText.elements(text)).hasMessageContaining("not a valid array");
  }

  @Test
  void structuredValuesCompareByMeaning() {
    Vector intervals = vector(DataType.INTERVAL, "1 day", "24:00:00", "100:00:00");
    assertThat(intervals.compare(0, intervals, 1)).isZero();
    assertThat(intervals.hash(0)).isEqualTo(intervals.hash(1));
    assertThat(intervals.compare(1, intervals, 2)).isNegative();
    Vector arrays = vector(DataType.arrayOf(DataType.INTEGER), "{9}", "{9,1}", "{10}", "{NULL}");
    for (int row = 0; row < 3; row++) {
      assertThat(arrays.compare(row, arrays, row + 1)).isNegative();
    }
  }

  @Test
  void zonesAreNamedAsInPostgres() {
    assertThat(Setting.TIME_ZONE.normalize("europe/berlin")).isEqualTo("Europe/Berlin");
    assertThat(Setting.TIME_ZONE.normalize("5.5")).isEqualTo("<+05:30>-05:30");
    assertThat(ZoneNames.zone("<+05:30>-05:30")).isEqualTo(ZoneOffset.ofHoursMinutes(5, 30));
    assertThat(ZoneNames.zone("GMT-02:00")).isEqualTo(ZoneOffset.ofHours(2));
    assertThatThrownBy(() -> Setting.TIME_ZONE.normalize("Mars/Olympus"))
        .hasMessageContaining("not a time zone");
  }

  private static Vector vector(DataType type, String... values) {
    Vector vector = Vector.of(type, values.length);
    for (int row = 0; row < values.length; row++) {
      vector.set(row, values[row]);
    }
    return vector;
  }
}
