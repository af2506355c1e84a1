package io.rollcall.jdbc.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.rollcall.internal.protocol.Kind;
import java.math.BigDecimal;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.Calendar;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConversionsTest {
  @Test
  void halfASurrogatePairIsRefusedAndNotSentAsAQuestionMark() throws SQLException {
    assertThatThrownBy(() -> Bindings.encode("a\uD83D")).hasMessageContaining("surrogate");
    assertThatThrownBy(() -> SqlSpelling.statement("SELECT '\uDE00'"))
        .hasMessageContaining("surrogate");
    assertThat(Bindings.encode("😀").getTextValue()).isEqualTo("😀");
  }

  @Test
  void anIntegerIsExactOrRefused() throws SQLException {
    assertThat(Conversions.toInteger(0x1p62, Kind.BIGINT)).isEqualTo(1L << 62);
    assertThat(Conversions.toInteger(new BigDecimal("-1.9"), Kind.TINYINT)).isEqualTo(-1);
    assertThat(Conversions.toInteger(" -9223372036854775808 ", Kind.BIGINT))
        .isEqualTo(Long.MIN_VALUE);
    for (Object value : List.of(0x1p63, Double.NaN, "9223372036854775808", "1e999999999")) {
      assertThat(
              catchThrowableOfType(
                      SQLException.class, () -> Conversions.toInteger(value, Kind.BIGINT))
                  .getSQLState())
          .isEqualTo("22003");
    }
    assertThatThrownBy(() -> Conversions.toFloat(1e300)).isInstanceOf(SQLDataException.class);
  }

  @ParameterizedTest
  @CsvSource({
    "2024-01-02, 2024-01-02T00:00",
    "2024-01-02 03:04:05.6, 2024-01-02T03:04:05.600",
    "2024-01-02T03:04:05Z, 2024-01-02T03:04:05",
    "2024-01-02 03:04:05+09, 2024-01-01T18:04:05"
  })
  void readsATimestampFromText(String text, LocalDateTime utc) throws SQLException {
    assertThat(Conversions.toTimestamp(text)).isEqualTo(utc);
  }

  @Test
  void refusesADayThatDoesNotExist() {
    assertThatThrownBy(() -> Conversions.toDate("2023-02-30")).isInstanceOf(SQLDataException.class);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2024-11-03T01:30:00.001",
        "1969-12-31T23:59:59.999",
        "1500-03-01T12:00",
        "0000-06-01T00:00",
        "-0044-03-15T11:00",
        "9999-12-31T23:59:59.999"
      })
  void aTimestampThatWasReadCanBeBoundAgain(LocalDateTime digits) throws SQLException {
    for (String zone : List.of("UTC", "America/New_York", "Asia/Tokyo")) {
      Calendar calendar =
          Calendar.getInstance(TimeZone.getTimeZone(zone), Locale.forLanguageTag("th-TH"));
      assertThat(Bindings.wallClock(Conversions.toSqlTimestamp(digits, calendar), calendar))
          .hasFieldOrPropertyWithValue("digits", digits);
    }
  }
}
