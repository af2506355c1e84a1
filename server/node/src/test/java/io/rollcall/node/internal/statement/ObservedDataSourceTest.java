package io.rollcall.node.internal.statement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.pool.ProxyConnection;
import io.rollcall.node.internal.table.NodeTable;
import io.rollcall.node.internal.table.Scans;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import javax.sql.DataSource;
import org.h2.jdbc.JdbcConnection;
import org.h2.jdbcx.JdbcDataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class ObservedDataSourceTest {
  private final StatementFeed feed = new StatementFeed();
  private final NodeTable slow = feed.tables().get(0);
  private final NodeTable running = feed.tables().get(1);

  private DataSource observed(Duration threshold) {
    JdbcDataSource h2 = new JdbcDataSource();
    h2.setURL("jdbc:h2:mem:" + UUID.randomUUID() + ";LOCK_TIMEOUT=60000");
    h2.setUser("ADA");
    return ObservedDataSource.wrap(
        "orders", h2, feed, new ObservedDataSource.Policy(threshold, false, false));
  }

  @Test
  void recordsStatementsWithoutTheirValues() throws SQLException {
    try (Connection connection = observed(Duration.ZERO).getConnection();
        Statement plain = connection.createStatement()) {
      plain.execute("CREATE TABLE t (s VARCHAR PRIMARY KEY)");
      try (PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?)")) {
        insert.setString(1, "secret");
        assertThat(insert.executeUpdate()).isOne();
        insert.addBatch();
        assertThatThrownBy(insert::executeBatch).isInstanceOf(SQLException.class);
      }
      plain.addBatch("DELETE FROM t WHERE s = 'secret'");
      assertThat(plain.executeBatch()).containsExactly(1);
    }
    assertThat(Scans.rows(slow, "user", "db", "query", "row_count", "sql_state"))
        .containsExactly(
            Arrays.asList("ADA", "orders", "CREATE TABLE t (s VARCHAR PRIMARY KEY)", null, null),
            Arrays.asList("ADA", "orders", "INSERT INTO t VALUES (?)", 1L, null),
            Arrays.asList("ADA", "orders", "INSERT INTO t VALUES (?)", null, "23505"),
            Arrays.asList("ADA", "orders", "DELETE FROM t WHERE s = ?", 1L, null));
    assertThat(Scans.rows(running)).isEmpty();
  }

  @Test
  void preparedTextsThatShareASlotOfTheCacheKeepTheirDigests() throws SQLException {
    List<List<Object>> expected = new ArrayList<>();
    try (Connection connection = observed(Duration.ZERO).getConnection()) {
      for (int i = 0; i < 600; i++) {
        String sql = "SELECT 1 AS c" + i % 300;
        connection.prepareStatement(sql).execute();
        expected.add(
            List.of(
                RedactableSql.hex(RedactableSql.of(sql, RedactableSql.Dialect.STANDARD).digest())));
      }
    }
    assertThat(Scans.rows(slow, "digest")).isEqualTo(expected);
  }

  @Test
  void listsAStatementWhileItRuns() throws Exception {
    DataSource source = observed(Duration.ofDays(1));
    try (Connection holder = source.getConnection();
        Connection waiter = source.getConnection()) {
      holder.createStatement().execute("CREATE TABLE t AS SELECT 1 n");
      holder.setAutoCommit(false);
      holder.createStatement().execute("UPDATE t SET n = 2");
      java.util.concurrent.FutureTask<Integer> blocked =
          new java.util.concurrent.FutureTask<>(
              () -> waiter.createStatement().executeUpdate("UPDATE t SET n = 3"));
      new Thread(blocked, "waiter").start();
      while (Scans.rows(running).isEmpty()) {
        Thread.sleep(5);
      }
      assertThat(Scans.rows(running, "query", "thread"))
          .containsExactly(List.of("UPDATE t SET n = ?", "waiter"));
      holder.commit();
      assertThat(blocked.get()).isOne();
    }
    assertThat(Scans.rows(slow)).isEmpty();
  }

  @Test
  void proxiesBehaveAsJdbcObjects() throws SQLException {
    try (Connection connection = observed(Duration.ZERO).getConnection();
        Statement statement = connection.prepareCall("CALL 1")) {
      assertThat(statement.getConnection()).isEqualTo(connection);
      assertThat(connection.getMetaData().getConnection()).isEqualTo(connection);
      assertThat(((PreparedStatement) statement).executeQuery().getStatement())
          .isEqualTo(statement);
      assertThat(connection.unwrap(Connection.class)).isSameAs(connection);
      assertThat(connection.unwrap(JdbcConnection.class).isClosed()).isFalse();
    }
  }

  @Test
  void aPoolCanEvictTheConnectionThatUnwrapGives() throws SQLException {
    try (HikariDataSource pool = new HikariDataSource()) {
      pool.setJdbcUrl("jdbc:h2:mem:" + UUID.randomUUID());
      pool.setMinimumIdle(0);
      pool.setMaximumPoolSize(1);
      DataSource observed =
          ObservedDataSource.wrap(
              "orders", pool, feed, new ObservedDataSource.Policy(Duration.ZERO, false, false));
      Connection connection = observed.getConnection();
      assertThat(connection.isWrapperFor(ProxyConnection.class)).isTrue();
      pool.evictConnection(connection.unwrap(ProxyConnection.class));
      assertThat(pool.getHikariPoolMXBean().getTotalConnections()).isZero();
    }
  }

  @Test
  void aPoolsConnectionIsObservedAndStaysItsOwn() throws SQLException {
    try (HikariDataSource pool = new HikariDataSource()) {
      pool.setJdbcUrl("jdbc:h2:mem:" + UUID.randomUUID());
      pool.setUsername("ADA");
      pool.setMinimumIdle(0);
      pool.setMaximumPoolSize(1);
      DataSource observed =
          ObservedDataSource.wrap(
              "orders", pool, feed, new ObservedDataSource.Policy(Duration.ZERO, false, false));
      observed.getConnection().close();
      try (Connection unobserved = pool.getConnection()) {
        unobserved.createStatement().execute("SELECT 1 AS unseen");
      }
      Connection connection = observed.getConnection();
      Statement statement = connection.createStatement();
      assertThat(statement.executeQuery("SELECT 1 AS \"n\"").getStatement()).isSameAs(statement);
      assertThat(statement.getConnection()).isSameAs(connection);
      assertThat(connection.getMetaData().getConnection()).isSameAs(connection);
      pool.evictConnection(connection);
      assertThat(pool.getHikariPoolMXBean().getTotalConnections()).isZero();
    }
    assertThat(Scans.rows(slow, "user", "query"))
        .containsExactly(List.of("ADA", "SELECT ? AS \"n\""));
  }

  @Test
  void makesNoCallThatTheApplicationDidNotMake() throws SQLException {
    JdbcDataSource h2 = new JdbcDataSource();
    h2.setURL("jdbc:h2:mem:" + UUID.randomUUID());
    List<String> calls = new ArrayList<>();
    DataSource observed =
        ObservedDataSource.wrap(
            "orders",
            (DataSource) recording(DataSource.class, h2, calls),
            feed,
            new ObservedDataSource.Policy(Duration.ZERO, false, false));
    try (Connection connection = observed.getConnection();
        Statement statement = connection.createStatement()) {
      statement.execute("SELECT 1");
    }
    assertThat(calls)
        .containsExactly("getConnection", "createStatement", "execute", "close", "close");
    assertThat(Scans.rows(slow, "query")).containsExactly(List.of("SELECT ?"));
  }

  private static Object recording(Class<?> type, Object target, List<String> calls) {
    return Proxy.newProxyInstance(
        ObservedDataSourceTest.class.getClassLoader(),
        new Class<?>[] {type},
        (proxy, method, arguments) -> {
          calls.add(method.getName());
          Object result = method.invoke(target, arguments);
          return method.getReturnType().isInterface()
              ? recording(method.getReturnType(), result, calls)
              : result;
        });
  }
}
