package io.rollcall.tck.security;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.rollcall.node.Node;
import io.rollcall.tck.engines.Console;
import io.rollcall.tck.security.GuardedServer.Way;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Roles by statements by paths. */
@Timeout(180)
class RightsIT {
  @TempDir static Path folder;
  private static GuardedServer server;
  private static Node node;
  private static Console root;

  record Item(long n) {}

  @BeforeAll
  static void start() throws Exception {
    server = new GuardedServer(folder, "");
    node =
        Node.builder()
            .server(server.process.address())
            .id("web-1")
            .service("web")
            .token(GuardedServer.WEB_TOKEN)
            .start();
    node.publish("carts", Item.class, () -> List.of(new Item(1), new Item(2)));
    node.publish("orders", Item.class, () -> List.of(new Item(3)));
    node.eventLog("logins", Item.class, 10);
    node.eventLog("requests", Item.class, 10);
    root = server.login("root");
    await()
        .atMost(GuardedServer.PATIENCE)
        .until(() -> root.rows("SHOW TABLES FROM app").size() == 4);
    root.update("CREATE VIEW all_carts AS SELECT * FROM app.carts");
  }

  @AfterAll
  static void stop() throws SQLException {
    root.close();
    node.close();
    server.close();
  }

  @ParameterizedTest
  @EnumSource
  void eachRoleMayDoWhatItShouldAndNoMore(Way way) throws SQLException {
    List<String> writes =
        List.of(
            "CREATE TABLE t USING memory AS SELECT n FROM app.orders",
            "EXPLAIN CREATE TABLE e AS SELECT 1 AS a",
            "INSERT INTO t VALUES (4)",
            "INSERT OVERWRITE t VALUES (5)",
            "CREATE VIEW v AS SELECT * FROM t",
            "DROP VIEW v",
            "ALTER TABLE t RENAME TO u",
            "DROP TABLE u",
            "CREATE SCHEMA IF NOT EXISTS public");
    try (Console reader = server.login("bob", GuardedServer.PASSWORD, way);
        Console writer = server.login("wanda", GuardedServer.PASSWORD, way);
        Console admin = server.login("root", GuardedServer.PASSWORD, way)) {
      for (Console allowed : List.of(writer, admin)) {
        for (String sql : writes) {
          assertThat(reader.failure(sql)).as(sql).startsWith("42501").contains("bob is a reader");
          try (Statement statement = allowed.connection.createStatement()) {
            statement.execute(sql);
          }
        }
      }
      for (Console anyone : List.of(reader, writer, admin)) {
        assertThat(anyone.value("SELECT sum(n) FROM app.orders")).isEqualTo("3");
        anyone.update("SET push_down = false");
      }
      assertThat(reader.failure("REFRESH CATALOG rollcall")).startsWith("42501");
      assertThat(reader.failure("FORGET NODE 'web-1'")).startsWith("42501");
      assertThat(writer.failure("FORGET NODE 'web-1'")).startsWith("42501");
      assertThat(admin.failure("FORGET NODE 'web-1'")).contains("is up");
      assertThat(writer.failure("CREATE TABLE c AS SELECT * FROM app.carts")).startsWith("42P01");
      assertThat(writer.failure("CREATE SCHEMA elsewhere")).startsWith("42501");
    }
  }

  @ParameterizedTest
  @EnumSource
  void anExcludedTableIsRefusedAlikeEveryWayAndListedNowhere(Way way) throws SQLException {
    String count = "SELECT count(*) FROM app.carts";
    assertThat(root.value(count)).as("a plan is now cached").isEqualTo("2");
    assertThat(root.value("SELECT count(*) FROM all_carts")).isEqualTo("2");
    try (Console ada = server.login("ada", GuardedServer.PASSWORD, way)) {
      for (String pushDown : List.of("true", "false")) {
        ada.update("SET push_down = " + pushDown);
        for (String sql :
            List.of(
                count,
                "SELECT count(*) FROM all_carts",
                "EXPLAIN " + count,
                "EXPLAIN ANALYZE " + count,
                "DESCRIBE app.carts",
                "SHOW CREATE TABLE app.carts",
                "SELECT 1 WHERE EXISTS (SELECT 1 FROM APP.CARTS)")) {
          assertThat(ada.failure(sql)).as(sql).startsWith("42P01");
        }
      }
      assertThatThrownBy(() -> ada.connection.prepareStatement(count).getMetaData())
          .isInstanceOfSatisfying(
              SQLException.class, e -> assertThat(e.getSQLState()).isEqualTo("42P01"));
      assertThat(ada.failure("SELECT * FROM app.cart")).doesNotContain("carts");
      assertThat(ada.rows("SHOW TABLES FROM app")).containsExactly("app|orders", "app|requests");
      assertThat(
              ada.rows(
                  "SELECT DISTINCT table_name FROM information_schema.columns WHERE table_schema = 'app'"))
          .containsExactlyInAnyOrder("orders", "requests");
      assertThat(ada.connection.getMetaData().getColumns(null, "app", "carts", "%").next())
          .isFalse();
      if (way == Way.POSTGRES) {
        assertThat(
                ada.rows("SELECT relname FROM pg_class WHERE relnamespace = 'app'::regnamespace"))
            .containsExactly("orders", "requests");
        try (Console bob = server.login("bob", GuardedServer.PASSWORD, way)) {
          String columns =
              "SELECT attname FROM pg_attribute WHERE attrelid = "
                  + bob.value("SELECT 'app.carts'::regclass");
          assertThat(bob.rows(columns)).contains("n");
          assertThat(ada.rows(columns)).isEmpty();
        }
      }
      assertThat(ada.rows("SELECT table_name FROM cluster.event_logs"))
          .containsExactly("app.requests");
    }
  }

  @Test
  void aConnectionsOwnRulesNarrowAndNeverWiden() throws SQLException {
    String url = server.process.url() + "?tables=app.carts;app.orders";
    try (Console ada =
        new Console(DriverManager.getConnection(url, "ada", GuardedServer.PASSWORD))) {
      assertThat(ada.rows("SHOW TABLES FROM app")).containsExactly("app|orders");
      assertThat(ada.connection.getMetaData().isReadOnly()).isTrue();
    }
  }

  @Test
  void theAdapterHasItsUsersRights() throws SQLException {
    try (Console bob = throughAdapter("bob");
        Console ada = throughAdapter("ada")) {
      assertThat(bob.value("SELECT count(*) FROM app.carts")).isEqualTo("2");
      assertThat(ada.value("SELECT count(*) FROM app.orders")).isEqualTo("1");
      assertThat(ada.failure("SELECT count(*) FROM app.carts")).contains("'carts' not found");
    }
  }

  @Test
  void thePagesHaveTheirUsersRights() throws Exception {
    String tables = "SELECT table_schema || '.' || table_name FROM information_schema.tables";
    assertThat(server.console("bob", tables)).contains("app.carts");
    assertThat(server.console("bob", "SELECT * FROM cluster.nodes")).contains("web-1");
    assertThat(server.console(null, tables)).contains("28000").doesNotContain("app.carts");
    assertThat(server.console("ada", tables)).contains("app.orders").doesNotContain("app.carts");
    assertThat(server.console("wanda", "SELECT * FROM cluster.nodes"))
        .contains("42P01")
        .doesNotContain("web-1");
    assertThat(server.http("/metrics", "bob", null).body())
        .contains("rollcall_nodes{state=\"up\"} 2", "jvm_memory_used_bytes");
    assertThat(server.http("/metrics", "wanda", null).body()).isBlank();
  }

  @Test
  void othersStatementsAreInNeitherRowsNorAggregates() throws SQLException {
    try (Console ada = server.login("ada");
        Console bob = server.login("bob");
        Console wanda = server.login("wanda")) {
      for (Console user : List.of(ada, bob, wanda)) {
        user.update("SET slow_threshold_ms = 0");
        user.rows("SELECT n FROM app.orders");
      }
      for (String table : List.of("slow_query", "statement_summary", "processlist")) {
        String users = "SELECT user FROM cluster." + table + " GROUP BY user";
        assertThat(root.rows(users)).contains(table.equals("processlist") ? "root" : "bob");
        for (String pushDown : List.of("true", "false")) {
          ada.update("SET push_down = " + pushDown);
          assertThat(ada.rows(users)).as(table).containsExactly("ada");
        }
      }
      wanda.update(
          "CREATE TABLE kept USING memory AS SELECT DISTINCT user FROM cluster.slow_query");
      assertThat(root.rows("SELECT * FROM kept")).containsExactly("wanda");
      String bobs =
          root.value(
              "SELECT max(id) FROM cluster.slow_query WHERE user = 'bob' AND query LIKE '%orders'");
      String outcomes =
          "SELECT count(*) FROM cluster.statement_nodes WHERE statement_id = '" + bobs + "'";
      assertThat(List.of(root.value(outcomes), bob.value(outcomes), ada.value(outcomes)))
          .containsExactly("1", "1", "0");
      // An error must not tell of a hidden row either.
      assertThat(
              ada.rows(
                  "SELECT 1 FROM cluster.slow_query WHERE 1 / (CASE user WHEN 'bob' THEN 0 ELSE 1 END) = 7"))
          .isEmpty();
    }
  }

  @Test
  void onlyItsUserAndAnAdminSeeAndKillAStatement() throws Exception {
    String running =
        "SELECT id FROM cluster.processlist WHERE query LIKE 'SELECT max(n) AS endless%'";
    try (Console runner = server.login("bob");
        Console bob = server.login("bob");
        Console ada = server.login("ada");
        Console wanda = server.login("wanda")) {
      for (Console killer : List.of(bob, root)) {
        CompletableFuture<String> endless =
            CompletableFuture.supplyAsync(
                () ->
                    runner.failure(
                        "SELECT max(n) AS endless FROM " + Console.numbers(1_000_000_000) + " q"));
        String id =
            await()
                .atMost(GuardedServer.PATIENCE)
                .until(() -> killer.rows(running), ids -> ids.size() == 1)
                .get(0);
        assertThat(ada.value("SELECT count(*) FROM cluster.processlist")).isEqualTo("1");
        assertThat(server.console("ada", "SELECT * FROM cluster.processlist"))
            .contains("rows")
            .doesNotContain("endless");
        assertThat(ada.failure("KILL '" + id + "'")).startsWith("42501");
        assertThat(wanda.failure("KILL '" + id + "'")).startsWith("42501");
        killer.update("KILL '" + id + "'");
        assertThat(endless.get()).startsWith("57014");
      }
    }
  }

  private static Console throughAdapter(String user) throws SQLException {
    Properties options = new Properties();
    options.putAll(
        Map.of(
            "lex",
            "JAVA",
            "schema",
            "app",
            "schemaFactory",
            "io.rollcall.adapter.RollcallSchemaFactory",
            "schema.url",
            server.process.url(),
            "schema.user",
            user,
            "schema.password",
            GuardedServer.PASSWORD));
    return new Console(DriverManager.getConnection("jdbc:calcite:", options));
  }
}
