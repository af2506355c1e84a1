package io.rollcall.tck.jdbc;

import static io.rollcall.tck.jdbc.Results.assertFails;
import static io.rollcall.tck.jdbc.Results.column;
import static io.rollcall.tck.jdbc.Results.firstRow;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.StringReader;
import java.math.BigInteger;
import java.sql.Connection;
import java.sql.Date;
import java.sql.JDBCType;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Calendar;
import java.util.List;
import java.util.TimeZone;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Our driver's getters and setters, in a JVM whose zone is neither the server's nor UTC. */
@JdbcSuite
class DriverValuesIT {
  private static final String SAMPLE = "SELECT * FROM app.samples WHERE id = 1";
  private static final LocalDateTime DIGITS = LocalDateTime.parse("2024-01-02T03:04:05.678");

  private final TimeZone originalZone = TimeZone.getDefault();
  private Connection connection;

  @BeforeEach
  void connect(Fixture fixture) throws SQLException {
    TimeZone.setDefault(TimeZone.getTimeZone("America/New_York"));
    connection = fixture.connect();
  }

  @AfterEach
  void disconnect() throws SQLException {
    TimeZone.setDefault(originalZone);
    connection.close();
  }

  @Test
  void aMomentIsThatMomentInEveryClass() throws SQLException {
    ResultSet row = firstRow(connection, "SELECT * FROM app.numbers WHERE id = 1");
    assertThat(row.getObject("seen_at", Instant.class)).isEqualTo(Fixture.MOMENT);
    assertThat(row.getObject("seen_at", OffsetDateTime.class))
        .isEqualTo(DIGITS.atOffset(ZoneOffset.UTC));
    assertThat(row.getObject("seen_at", LocalDateTime.class)).isEqualTo(DIGITS);
    assertThat(row.getObject("seen_on", LocalDate.class)).isEqualTo(DIGITS.toLocalDate());
    assertThat(row.getObject("seen_at")).isEqualTo(Timestamp.from(Fixture.MOMENT));
    assertThat(row.getTimestamp("seen_at", calendar("UTC")).toInstant()).isEqualTo(Fixture.MOMENT);
    assertThat(row.getTimestamp("seen_at", calendar("Asia/Tokyo")).toInstant())
        .isEqualTo(Fixture.MOMENT);
  }

  @Test
  void aTimestampShowsDigitsInTheJvmsZoneOrTheCalendars() throws SQLException {
    ResultSet row = firstRow(connection, SAMPLE);
    assertThat(row.getObject("seen_at")).isEqualTo(Timestamp.valueOf(DIGITS));
    assertThat(row.getTimestamp("seen_at", calendar("Asia/Tokyo")).toInstant())
        .isEqualTo(Fixture.MOMENT.minusSeconds(9 * 3600));
    PreparedStatement find =
        connection.prepareStatement("SELECT id FROM app.samples WHERE seen_at = ?");
    find.setTimestamp(1, row.getTimestamp("seen_at"));
    assertThat(column(find.executeQuery())).containsExactly("1");
  }

  @Test
  void everyWayToBindATimestampFindsItsRow() throws SQLException {
    PreparedStatement find =
        connection.prepareStatement("SELECT id FROM app.numbers WHERE id = 1 AND seen_at = ?");
    for (Object value :
        List.of(
            Fixture.MOMENT,
            Fixture.MOMENT.plusNanos(999_999),
            Fixture.MOMENT.atOffset(ZoneOffset.ofHours(9)),
            Fixture.MOMENT.atZone(ZoneOffset.ofHours(-5)),
            DIGITS,
            Timestamp.from(Fixture.MOMENT),
            "2024-01-02 03:04:05.678")) {
      find.setObject(1, value);
      assertThat(column(find.executeQuery())).as("%s", value).containsExactly("1");
      find.setObject(1, value, JDBCType.TIMESTAMP);
      assertThat(column(find.executeQuery())).as("%s as TIMESTAMP", value).containsExactly("1");
    }
    find.setTimestamp(1, Timestamp.from(Fixture.MOMENT), calendar("UTC"));
    assertThat(column(find.executeQuery())).containsExactly("1");
    assertFails("22008", () -> find.setObject(1, Instant.MAX));
  }

  @ParameterizedTest
  @ValueSource(strings = {"2024-03-10T02:30:00", "1500-01-01T00:00:00", "1969-12-31T23:59:59.999"})
  void skippedAndAncientTimesSurvive(String text) throws SQLException {
    PreparedStatement echo = connection.prepareStatement("SELECT CAST(? AS TIMESTAMP)");
    echo.setObject(1, LocalDateTime.parse(text));
    ResultSet row = echo.executeQuery();
    assertThat(row.next()).isTrue();
    assertThat(row.getObject(1, LocalDateTime.class)).isEqualTo(LocalDateTime.parse(text));
    assertThat(row.getString(1)).isEqualTo(text.replace('T', ' '));
    assertThat(row.getDate(1)).hasToString(text.substring(0, 10));
  }

  @Test
  void droppedMicrosecondsGetAWarning() throws SQLException {
    PreparedStatement echo = connection.prepareStatement("SELECT ?");
    for (Object fine :
        List.of(
            Instant.parse("1969-12-31T23:59:59.999999Z"),
            Timestamp.from(Instant.parse("1969-12-31T23:59:59.999001Z")),
            LocalTime.parse("23:59:59.9999"))) {
      echo.setObject(1, fine);
      assertThat(column(echo.executeQuery()).get(0)).endsWith("23:59:59.999");
      assertThat((Throwable) echo.getWarnings()).hasMessageContaining("milliseconds");
    }
    echo.setObject(1, Fixture.MOMENT);
    column(echo.executeQuery());
    assertThat((Throwable) echo.getWarnings()).isNull();
  }

  @Test
  void datesAndTimestampsStandInForEachOther() throws SQLException {
    PreparedStatement find =
        connection.prepareStatement(
            "SELECT id FROM app.samples WHERE seen_at BETWEEN ? AND ? AND seen_at > ? AND seen_on < ?");
    find.setDate(1, Date.valueOf("2024-01-02"));
    find.setObject(2, LocalDate.parse("2024-01-03"));
    find.setObject(3, LocalDate.parse("2024-01-02"));
    find.setObject(4, DIGITS);
    assertThat(column(find.executeQuery())).containsExactly("1");
    find.setObject(2, LocalDate.parse("2024-01-02"));
    assertThat(column(find.executeQuery())).isEmpty();
  }

  @Test
  void aNumberThatDoesNotFitIsAnError() throws SQLException {
    ResultSet row = firstRow(connection, SAMPLE);
    assertThat((Throwable) assertFails("22003", () -> row.getInt("big")))
        .isInstanceOf(SQLDataException.class);
    assertFails("22003", () -> row.getByte("small"));
    assertFails("22003", () -> row.getObject("medium", Short.class));
    assertFails("22018", () -> row.getLong("note"));
    assertFails("22018", () -> row.getLong("seen_at"));
  }

  @Test
  void nanCrossesTheWireButIsNoDecimal() throws SQLException {
    PreparedStatement echo = connection.prepareStatement("SELECT CAST(? AS DOUBLE)");
    echo.setDouble(1, Double.NaN);
    ResultSet row = echo.executeQuery();
    assertThat(row.next()).isTrue();
    assertThat(row.getDouble(1)).isNaN();
    assertFails("22003", () -> row.getBigDecimal(1));
  }

  @Test
  void convertsWhereNothingIsLost() throws SQLException {
    ResultSet row = firstRow(connection, "SELECT *, '12' AS digits FROM app.samples WHERE id = 1");
    assertThat(row.getInt("digits")).isEqualTo(12);
    assertThat(row.getObject("medium", Long.class)).isEqualTo(70_000L);
    assertThat(row.getObject("medium", String.class)).isEqualTo("70000");
    assertThat(row.getString("single")).isEqualTo("1.1");
    assertThat(row.getString("RAW")).isEqualTo("000fff");
  }

  @Test
  void anObjectHasTheClassThatTheMetadataNames() throws SQLException {
    ResultSet row = firstRow(connection, "SELECT *, TIME '01:02:03' FROM app.samples WHERE id = 1");
    for (int column = 1; column <= row.getMetaData().getColumnCount(); column++) {
      assertThat(row.getObject(column).getClass().getName())
          .isEqualTo(row.getMetaData().getColumnClassName(column));
    }
  }

  @Test
  void bindsStreamsAndEverydayObjects() throws SQLException {
    PreparedStatement find =
        connection.prepareStatement(
            "SELECT id FROM app.samples WHERE note = ? AND raw = ? AND big = ? LIMIT ?");
    find.setCharacterStream(1, new StringReader("€😀 and more"), 3);
    find.setBinaryStream(2, new ByteArrayInputStream(new byte[] {0, 15, -1}));
    find.setObject(3, BigInteger.valueOf(Long.MAX_VALUE));
    find.setLong(4, 5);
    assertThat(column(find.executeQuery())).containsExactly("1");
    assertFails("0A000", () -> find.setObject(1, new Object()));
    assertFails("07009", () -> find.setInt(5, 1));

    UUID id = new UUID(1, 2);
    PreparedStatement echo = connection.prepareStatement("SELECT ?");
    echo.setObject(1, id);
    ResultSet row = echo.executeQuery();
    assertThat(row.next()).isTrue();
    assertThat(row.getObject(1, UUID.class)).isEqualTo(id);
  }

  private static Calendar calendar(String zone) {
    return Calendar.getInstance(TimeZone.getTimeZone(zone));
  }
}
