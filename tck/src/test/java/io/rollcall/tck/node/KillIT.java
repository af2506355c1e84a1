package io.rollcall.tck.node;

import static io.rollcall.tck.node.Sql.assertFails;
import static io.rollcall.tck.node.Sql.await;
import static io.rollcall.tck.node.Sql.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import io.rollcall.node.Node;
import io.rollcall.tck.harness.ChildJvm;
import io.rollcall.tck.harness.DatabaseProduct;
import io.rollcall.tck.harness.DatabaseServer;
import io.rollcall.tck.harness.Databases;
import io.rollcall.tck.harness.ServerProcess;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(180)
@ExtendWith(SharedServer.class)
class KillIT {
  private static final String ENDLESS = "SELECT count(*) FROM app.endless";

  private final ServerProcess server;
  private final Connection connection;

  record Tick(int n) {}

  KillIT(ServerProcess server) throws SQLException {
    this.server = server;
    connection = server.connect();
  }

  @AfterEach
  void disconnect() throws SQLException {
    connection.close();
  }

  private Node.Builder node(String id) {
    return Node.builder().server(server.address()).id(id);
  }

  private static FutureTask<List<String>> inBackground(Connection on, String sql) {
    FutureTask<List<String>> task = new FutureTask<>(() -> rows(on, sql));
    new Thread(task).start();
    return task;
  }

  private String idOf(String condition) throws SQLException {
    await(
        connection,
        "SELECT count(*) FROM cluster.processlist WHERE duration_ms > 200 AND " + condition,
        "1");
    return rows(connection, "SELECT id FROM cluster.processlist WHERE " + condition).get(0);
  }

  private static void assertEndsWith(FutureTask<?> statement, String sqlState) {
    assertThatThrownBy(() -> statement.get(60, TimeUnit.SECONDS))
        .cause()
        .isInstanceOfSatisfying(
            SQLException.class, e -> assertThat(e.getSQLState()).isEqualTo(sqlState));
  }

  private static HikariDataSource pool(DatabaseServer database) throws SQLException {
    HikariDataSource pool = new HikariDataSource();
    pool.setJdbcUrl(database.url(database.createDatabase()));
    pool.setUsername(DatabaseServer.USER);
    pool.setPassword(database.password());
    pool.setMaximumPoolSize(1);
    return pool;
  }

  private void publishEndless(Node node) {
    node.publish("endless", Tick.class, () -> Stream.generate(() -> new Tick(1))::iterator);
    await(connection, "SELECT n FROM app.endless LIMIT 1", "1");
  }

  @Test
  void killsAStatementOfTheServer() throws SQLException {
    try (Node node = node("ticker").start();
        Connection victim = server.connect()) {
      publishEndless(node);
      rows(victim, "SET slow_threshold_ms = 0");
      FutureTask<List<String>> statement = inBackground(victim, ENDLESS);
      String id = idOf("query = '" + ENDLESS + "'");
      rows(connection, "KILL '" + id + "'");
      assertEndsWith(statement, "57014");
      await(
          connection,
          "SELECT sql_state, feed FROM cluster.slow_query WHERE id = '" + id + "'",
          "57014 server");
      assertFails(connection, "kill '" + id + "';", "42704", id, "cluster.processlist");
      assertThat(rows(victim, "SELECT 1 AS kill")).containsExactly("1");
    }
  }

  @ParameterizedTest
  @CsvSource({"POSTGRESQL, SELECT pg_sleep(100), 57014", "MARIADB, SELECT sleep(100), 70100"})
  void killsAStatementOfAnApplicationThatAllowsIt(
      DatabaseProduct product, String sleep, String sqlState) throws SQLException {
    try (HikariDataSource pool = pool(Databases.of(product));
        Node node = node("willing").allowKill(true).start();
        Connection victim = node.observe("orders-db", pool).getConnection()) {
      FutureTask<List<String>> statement = inBackground(victim, sleep);
      rows(
          connection,
          "KILL '" + idOf("node_id = 'willing' AND killable AND query LIKE '%sleep(?)'") + "'");
      assertEndsWith(statement, sqlState);
      assertThat(rows(victim, "SELECT 2")).containsExactly("2");
      assertThat(
              rows(
                  connection,
                  "SELECT sum(executions), sum(failures) FROM cluster.statement_summary WHERE node_id = 'willing'"))
          .containsExactly("2 1");
    }
  }

  @Test
  void anApplicationThatHasNotAllowedItKeepsItsStatement() throws Exception {
    try (HikariDataSource pool = pool(Databases.postgres());
        Node node = node("unwilling").keepLiterals(true).start();
        Connection spared = node.observe("orders-db", pool).getConnection();
        Connection holder = Databases.postgres().connect(spared.getCatalog())) {
      rows(holder, "SELECT pg_advisory_lock(6)");
      FutureTask<List<String>> statement =
          inBackground(spared, "SELECT 'done' FROM pg_advisory_lock(6)");
      String id = idOf("node_id = 'unwilling' AND NOT killable AND query LIKE '%lock(6)'");
      assertFails(connection, "KILL '" + id + "'", "42501", "unwilling", "allowKill");
      rows(holder, "SELECT pg_advisory_unlock(6)");
      assertThat(statement.get()).containsExactly("done");
    }
  }

  @Test
  @Tag("long")
  void aFrozenNodeDelaysNoKillAndIsNamedWhenNobodyHasTheStatement() throws Exception {
    try (Jvms jvms = new Jvms();
        Node node = node("ticker").start();
        Connection victim = server.connect();
        Statement unread = victim.createStatement()) {
      publishEndless(node);
      ChildJvm frozen =
          jvms.host(
              TroubledShop.class,
              List.of("-cp", Jvms.withPools(Jvms.NODE_JAR.toString())),
              server.address(),
              "3");
      idOf("node_id = 'shop-3'");
      unread.executeQuery("SELECT n + 1 FROM app.endless");
      String id = idOf("query = 'SELECT n + 1 FROM app.endless'");
      Jvms.signal(frozen, "STOP");
      try {
        rows(connection, "SET node_timeout_ms = 600000");
        rows(connection, "KILL '" + id + "'");
        rows(connection, "SET node_timeout_ms = 2000");
        assertFails(connection, "KILL 'nothing'", "58000", "shop-3 did not answer");
      } finally {
        Jvms.signal(frozen, "CONT");
      }
    }
  }
}
