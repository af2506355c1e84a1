package io.rollcall.tck.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.rollcall.tck.harness.ChildJvm;
import io.rollcall.tck.harness.ServerProcess;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.TimeZone;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The server, a node, the client and its session are each in a zone of their own. */
@JdbcSuite
class FourZonesIT {
  private static final String STARTED =
      "SELECT started_at FROM jvm.runtime WHERE node_id = 'kathmandu'";

  private final TimeZone originalZone = TimeZone.getDefault();
  private Connection connection;

  @BeforeEach
  void connect(Fixture fixture) throws SQLException {
    TimeZone.setDefault(TimeZone.getTimeZone("America/New_York"));
    connection = DriverManager.getConnection(fixture.server().url() + "?time_zone=Europe/Berlin");
  }

  @AfterEach
  void disconnect() throws SQLException {
    TimeZone.setDefault(originalZone);
    connection.close();
  }

  private ResultSet row(String sql, Object... parameters) throws SQLException {
    PreparedStatement statement = connection.prepareStatement(sql);
    for (int i = 0; i < parameters.length; i++) {
      statement.setObject(i + 1, parameters[i]);
    }
    ResultSet rows = statement.executeQuery();
    assertThat(rows.next()).as("%s with %s", sql, List.of(parameters)).isTrue();
    return rows;
  }

  @Test
  void aMomentThatIsReadAndBoundAgainSelectsItsRow(Fixture fixture) throws Exception {
    Instant before = Instant.now().minusSeconds(5);
    ProcessBuilder command =
        ServerProcess.command("node", "--server", fixture.server().address(), "--id", "kathmandu");
    command.environment().merge("JAVA_OPTS", " -Duser.timezone=Asia/Kathmandu", String::concat);
    try (ChildJvm node = ChildJvm.start(command)) {
      await().atMost(Fixture.PATIENCE).ignoreExceptions().untilAsserted(() -> row(STARTED));
      ResultSet started = row(STARTED);
      assertThat(started.getTimestamp(1).toInstant())
          .as(node.output())
          .isBetween(before, Instant.now());
      for (Class<?> form :
          List.of(
              Timestamp.class,
              Instant.class,
              OffsetDateTime.class,
              LocalDateTime.class,
              String.class)) {
        row(STARTED + " AND started_at = ?", started.getObject(1, form));
      }
    }
  }

  @Test
  void aMomentIsShownInTheSessionsZoneAndDigitsInNone() throws SQLException {
    // The second 01:30 of that night in New York.
    Timestamp repeated = Timestamp.from(Instant.parse("2024-11-03T06:30:00Z"));
    ResultSet both = row("SELECT CAST(? AS timestamptz), CAST(? AS timestamp)", repeated, repeated);
    assertThat(both.getString(1)).isEqualTo("2024-11-03 07:30:00+01");
    assertThat(both.getObject(1)).isEqualTo(repeated);
    assertThat(both.getString(2)).isEqualTo("2024-11-03 01:30:00");
    assertThat(both.getMetaData().getColumnTypeName(1)).isEqualTo("TIMESTAMP WITH TIME ZONE");
    assertThat(both.getMetaData().getColumnTypeName(2)).isEqualTo("TIMESTAMP");

    connection.createStatement().execute("SET time_zone = 'Asia/Kolkata'");
    assertThat(row("SELECT ?", repeated.toInstant()).getString(1))
        .isEqualTo("2024-11-03 12:00:00+05:30");
  }

  @Test
  void arraysAreReadAndBound() throws SQLException {
    Instant moment = Fixture.MOMENT;
    Object[] texts = {"a b", null, "NULL", "\"\\,{}", ""};
    ResultSet arrays =
        row(
            "SELECT ARRAY[1, NULL], ?, ?, ?, ?",
            connection.createArrayOf("text", texts),
            new Instant[] {moment},
            List.of(new BigDecimal("1.25"), BigDecimal.TEN),
            new double[] {0.5, Double.NaN});
    assertThat(arrays.getMetaData().getColumnType(1)).isEqualTo(Types.ARRAY);
    assertThat(arrays.getArray(1).getArray()).isEqualTo(new Integer[] {1, null});
    assertThat(arrays.getArray(2).getArray()).isEqualTo(texts);
    assertThat(arrays.getArray(3).getArray()).isEqualTo(new Timestamp[] {Timestamp.from(moment)});
    assertThat(arrays.getString(4)).isEqualTo("{1.25,10.00}");
    assertThat(arrays.getObject(5, double[].class)).containsExactly(0.5, Double.NaN);
    assertThat(
            row("SELECT count(*) FROM app.samples WHERE id = ANY(?)", arrays.getArray(1)).getInt(1))
        .isEqualTo(1);
  }
}
