package io.rollcall.tck.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rollcall.internal.gateway.Server;
import io.rollcall.internal.gateway.connections.Leases;
import io.rollcall.tck.engines.Console;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * A URL with two servers. Each has a store of its own, so that a statement shows which one ran it.
 */
@Timeout(120)
class FailoverIT {
  private static final String WHERE_AM_I = "SELECT node_id FROM nodes";

  private Server first;
  private Server second;
  private Console sql;

  @BeforeEach
  void start() throws Exception {
    first = server("first");
    second = server("second");
    sql = new Console(first.url() + "," + second.address());
    sql.update("USE cluster");
    sql.update("SET node_timeout_ms = 1234");
    assertThat(sql.value(WHERE_AM_I)).isEqualTo("first");
  }

  @AfterEach
  void stop() throws SQLException {
    sql.close();
    Stream.of(first, second).filter(Objects::nonNull).forEach(Server::close);
  }

  @Test
  void theNextStatementRunsOnTheNextServerWithTheSameSettings() throws SQLException {
    try (PreparedStatement prepared =
        sql.connection.prepareStatement(WHERE_AM_I + " WHERE 1 = ?")) {
      stopFirst();
      prepared.setInt(1, 1);
      ResultSet rows = prepared.executeQuery();
      assertThat(rows.next()).isTrue();
      assertThat(rows.getString(1)).isEqualTo("second");
    }
    assertThat(sql.value("SHOW node_timeout_ms")).isEqualTo("1234");
    second.close();
    second = null;
    assertThat(sql.failure("SELECT 1")).startsWith("08001");
    assertThat(sql.connection.isClosed()).isTrue();
  }

  @Test
  void aResultNeverMovesAndAWriteAfterItLandsOnce() throws SQLException {
    try (Statement statement = sql.connection.createStatement()) {
      ResultSet rows = statement.executeQuery(Console.numbers(100_000_000));
      stopFirst();
      assertThatThrownBy(
              () -> {
                while (rows.next()) {
                  rows.getLong(1);
                }
              })
          .isInstanceOf(SQLException.class);
    }
    assertThat(sql.update("CREATE TABLE public.t USING memory AS SELECT 1 AS a")).isEqualTo(1);
    assertThat(sql.rows("SELECT a FROM public.t")).containsExactly("1");
  }

  @Test
  void aServerThatDrainsIsPassedOver() throws SQLException {
    first.drain(Duration.ZERO);
    assertThat(sql.update("CREATE TABLE public.t USING memory AS SELECT 1 AS a")).isEqualTo(1);
    assertThat(sql.value(WHERE_AM_I)).isEqualTo("second");
    try (Console fresh = new Console(first.url() + "," + second.address() + "/rollcall/cluster")) {
      assertThat(fresh.value(WHERE_AM_I)).isEqualTo("second");
    }
  }

  private void stopFirst() {
    first.close();
    first = null;
  }

  private static Server server(String id) throws IOException {
    return Server.start(
        new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), id, Leases.DEFAULTS);
  }
}
