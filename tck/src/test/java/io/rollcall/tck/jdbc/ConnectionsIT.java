package io.rollcall.tck.jdbc;

import static io.rollcall.tck.jdbc.Results.assertFails;
import static io.rollcall.tck.jdbc.Results.column;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import io.rollcall.tck.harness.ServerProcess;
import io.rollcall.tck.harness.Switchboard;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Making connections, and losing them. */
@JdbcSuite
class ConnectionsIT {
  private static final String THOUSAND_ROWS =
      "WITH d(n) AS (VALUES 0, 1, 2, 3, 4, 5, 6, 7, 8, 9) SELECT a.n FROM d a, d b, d c";

  @Test
  void theUrlChoosesSchemaAndSettings(Fixture fixture) throws SQLException {
    String url = fixture.server().url();
    try (Connection connection =
        DriverManager.getConnection(url + "/rollcall/APP?password=hush&user=a%26b")) {
      assertThat(connection.getSchema()).isEqualTo("app");
      assertThat(column(connection, "SELECT count(*) FROM numbers")).containsExactly("1000");
      assertThat(connection.getMetaData().getURL()).isEqualTo(url + "/rollcall/APP?user=a%26b");
      assertThat(connection.getMetaData().getUserName()).isEqualTo("a&b");
      assertFails("42704", () -> connection.setSchema("nope"));
      assertFails("42704", () -> connection.setCatalog("nope"));
      assertThat(connection.getSchema()).isEqualTo("app");
    }
    assertFails("42704", () -> DriverManager.getConnection(url + "/rollcall/nope"));
    assertFails("42704", () -> DriverManager.getConnection(url + "/nope"));
  }

  @Test
  void theFirstHostThatAnswersIsUsed(Fixture fixture) throws Exception {
    try (Switchboard broken = new Switchboard(fixture.server().port())) {
      broken.loseNextReply();
      try (Connection connection =
          DriverManager.getConnection(
              Client.ROLLCALL.url(broken.address() + "," + fixture.server().address()))) {
        assertThat(connection.isValid(10_000)).isTrue();
      }
      broken.loseNextReply();
      assertThat(
              (Throwable)
                  assertFails(
                      "08001",
                      () -> DriverManager.getConnection(Client.ROLLCALL.url(broken.address()))))
          .hasMessageContaining(broken.address());
      assertThat(broken.timesSent("POST ")).isEqualTo(2);
    }
  }

  @Test
  void aStatementWhoseReplyIsLostIsNotSentAgain(Fixture fixture) throws Exception {
    try (Switchboard relay = new Switchboard(fixture.server().port());
        Connection connection = DriverManager.getConnection(Client.ROLLCALL.url(relay.address()))) {
      relay.loseNextReply();
      assertThat((Throwable) assertFails("08006", () -> column(connection, "SELECT 'once'")))
          .isInstanceOf(SQLNonTransientConnectionException.class);
      assertThat(relay.timesSent("SELECT 'once'")).isEqualTo(1);
      assertThat(connection.isClosed()).isTrue();
    }
  }

  @Test
  void aConnectionOutlivesItsIdleSocket(Fixture fixture) throws Exception {
    try (Switchboard relay = new Switchboard(fixture.server().port());
        Connection connection = DriverManager.getConnection(Client.ROLLCALL.url(relay.address()))) {
      relay.closeSockets();
      assertThat(connection.isValid(30)).isTrue();
      relay.closeSockets();
      Thread.sleep(1100); // A socket that was used within the last second is trusted.
      assertThat(column(connection, "SELECT 1")).containsExactly("1");
    }
  }

  @Test
  @Tag("long")
  void aRestartFailsOpenResultsAndAPoolRecovers() throws Exception {
    try (ServerProcess first = ServerProcess.start();
        HikariDataSource pool = pool(first.url())) {
      Connection idle = first.connect();
      Connection stockIdle = DriverManager.getConnection(first.avaticaUrl("protobuf"));
      ResultSet ours = halfRead(first.connect());
      ResultSet stock =
          halfRead(
              DriverManager.getConnection(
                  first.avaticaUrl("protobuf") + ";transparent_reconnection=true"));
      assertThat(idle.isValid(30)).isTrue();

      first.jvm().kill();
      assertThat(idle.isValid(30)).isFalse();

      try (ServerProcess second = ServerProcess.startOnPort(first.port())) {
        // The results that the new server holds must not be taken for the old ones.
        halfRead(second.connect());
        halfRead(DriverManager.getConnection(second.avaticaUrl("protobuf")));
        assertFails("08", () -> column(ours));
        assertThatThrownBy(() -> column(stock)).hasMessageContaining("run the statement again");
        assertThatThrownBy(stockIdle::createStatement).hasMessageContaining("connect again");
        assertThat(idle.isValid(30)).isFalse();
        assertFails("08003", idle::createStatement);
        try (Connection pooled = pool.getConnection()) {
          assertThat(column(pooled, "SELECT 1")).containsExactly("1");
        }
      }
    }
  }

  private static ResultSet halfRead(Connection connection) throws SQLException {
    PreparedStatement statement = connection.prepareStatement(THOUSAND_ROWS);
    statement.setFetchSize(100);
    ResultSet rows = statement.executeQuery();
    assertThat(rows.next()).isTrue();
    return rows;
  }

  private static HikariDataSource pool(String url) {
    HikariConfig config = new HikariConfig();
    config.setJdbcUrl(url);
    config.setMaximumPoolSize(4);
    config.setAutoCommit(false);
    return new HikariDataSource(config);
  }
}
