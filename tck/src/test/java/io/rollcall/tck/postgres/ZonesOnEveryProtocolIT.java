package io.rollcall.tck.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import io.rollcall.tck.engines.Console;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The session's zone is neither UTC nor, unless one is unlucky, this JVM's. */
@Timeout(180)
class ZonesOnEveryProtocolIT {
  private static final String ZONE = "SET TIME ZONE 'Asia/Kathmandu'";

  @ParameterizedTest
  @ValueSource(strings = {"rollcall", "postgres", "json", "protobuf"})
  void aTimestampThatIsReadAndBoundAgainSelectsItsRow(String protocol) throws SQLException {
    try (Console sql = new Console(connect(protocol))) {
      sql.update(ZONE);
      for (String time : List.of("placed_at", "placed_at::timestamp")) {
        ResultSet read =
            sql.connection
                .createStatement()
                .executeQuery("SELECT " + time + " FROM app.orders WHERE id = 2");
        read.next();
        PreparedStatement again =
            sql.connection.prepareStatement("SELECT id FROM app.orders WHERE " + time + " = ?");
        again.setTimestamp(1, read.getTimestamp(1));
        ResultSet found = again.executeQuery();
        assertThat(found.next() && found.getLong(1) == 2).as(time).isTrue();
      }
      assertThat(sql.value("SELECT placed_at FROM app.orders WHERE id = 2"))
          .startsWith("2026-03-01 17:46:00.25");
      assertThat(sql.value("SELECT ARRAY[1, NULL], INTERVAL '1 day', '[1]'::jsonb"))
          .isEqualTo("{1,NULL}|1 day|[1]");
    }
  }

  private static Connection connect(String protocol) throws SQLException {
    return switch (protocol) {
      case "rollcall" -> Served.server().connect();
      case "postgres" -> Served.connect("");
      default -> DriverManager.getConnection(Served.server().avaticaUrl(protocol));
    };
  }
}
