package io.rollcall.tck.node;

import static io.rollcall.tck.node.Sql.await;
import static io.rollcall.tck.node.Sql.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.rollcall.node.Node;
import io.rollcall.tck.harness.ChildJvm;
import io.rollcall.tck.harness.DatabaseServer;
import io.rollcall.tck.harness.Databases;
import io.rollcall.tck.harness.ServerProcess;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.mariadb.jdbc.MariaDbDataSource;

/** {@code rollcall node --slow-log}. */
@Timeout(180)
@ExtendWith(SharedServer.class)
class SlowLogIT {
  private static final Instant START = Instant.parse("2026-03-01T00:00:00Z");

  private final ServerProcess server;
  private final Connection connection;
  private final Jvms jvms = new Jvms();
  @TempDir Path folder;

  SlowLogIT(ServerProcess server) throws SQLException {
    this.server = server;
    connection = server.connect();
  }

  @AfterEach
  void stop() throws SQLException {
    jvms.close();
    connection.close();
  }

  private static String entry(int second, String seconds, String sql) {
    return "# Time: "
        + START.plusSeconds(second)
        + "\n# User@Host: shop[shop] @  [10.0.0.7]  Id:    12\n# Query_time: "
        + seconds
        + "  Lock_time: 0.000100 Rows_sent: 1  Rows_examined: 9\nSET timestamp="
        + (START.getEpochSecond() + second)
        + ";\n"
        + sql
        + ";\n";
  }

  @Test
  void readsWhatMariadbWritesAndGivesItTheDigestsOfTheApplication() throws Exception {
    DatabaseServer mariadb = Databases.mariadb();
    String db = mariadb.createDatabase();
    Path log = folder.resolve("slow.log");
    // MariaDB runs as another user if the tests run as root.
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxrwxrwx"));
    jvms.sidecar(server, "maria", log);
    MariaDbDataSource source = new MariaDbDataSource(mariadb.url(db));
    source.setUser(DatabaseServer.USER);
    source.setPassword(mariadb.password());
    try (Node node =
            Node.builder()
                .server(server.address())
                .id("client")
                .slowThreshold(Duration.ZERO)
                .start();
        Connection admin = mariadb.connect(db);
        Connection shop = node.observe("shop-db", source).getConnection()) {
      rows(admin, "SET GLOBAL slow_query_log_file = '" + log + "', GLOBAL slow_query_log = ON");
      try {
        Connection unobserved = shop.unwrap(org.mariadb.jdbc.Connection.class);
        rows(
            unobserved,
            "SET slow_query_log = ON, log_slow_verbosity = 'query_plan,explain', long_query_time = 0");
        rows(shop, "CREATE TABLE carts (owner TEXT, n INT)");
        rows(
            shop,
            "INSERT INTO carts VALUES ('secret é', 1), ('it\\'s\n# Time: 260301 1:02:03\nsecret', 2)");
        rows(shop, "SELECT * FROM carts WHERE n IN (1, 2, 3)");
        Files.move(log, folder.resolve("slow.log.1"));
        rows(admin, "FLUSH SLOW LOGS");
        rows(shop, "select *\nfrom carts where n in (7)");
        rows(shop, "SELECT sleep(0.2) FROM carts WHERE n = 1");
        String logged =
            " FROM cluster.slow_query WHERE node_id = 'maria' AND query LIKE '%carts%' AND db = '"
                + db
                + "'";
        await(
            connection,
            "SELECT user, row_count, query" + logged + " ORDER BY query",
            "tester 0 CREATE TABLE carts (owner TEXT, n INT)",
            "tester 2 INSERT INTO carts VALUES (?, ?), (?, ?)",
            "tester 2 SELECT * FROM carts WHERE n IN (?, ?, ?)",
            "tester 1 SELECT sleep(?) FROM carts WHERE n = ?",
            "tester 0 select * from carts where n in (?)");
        assertThat(
                rows(
                    connection,
                    "SELECT count(*), max(duration_ms) >= 200"
                        + logged
                        + " AND time BETWEEN now() - INTERVAL '5 minutes' AND now()"))
            .containsExactly("5 true");
        await(
            connection,
            "SELECT sum(executions) FILTER (WHERE feed = 'log'), sum(executions) FILTER (WHERE feed = 'application') FROM cluster.statement_summary WHERE feed <> 'server' AND query LIKE '%carts%' GROUP BY digest ORDER BY 1",
            "1 1",
            "1 1",
            "1 1",
            "2 2");
      } finally {
        rows(admin, "SET GLOBAL slow_query_log = OFF");
      }
    }
  }

  @Test
  void pushedTimeFiltersAgreeWithBareScansAndDamageIsAWarning() throws Exception {
    Path log = folder.resolve("slow.log");
    try (Writer out = Files.newBufferedWriter(log)) {
      for (int i = 0; i < 1000; i++) {
        out.write(entry(20 * i, i == 1 ? "soon" : "0.5", "SELECT " + i));
      }
    }
    jvms.sidecar(server, "filtered", log, "--keep-literals");
    String here = " WHERE node_id = 'filtered' AND ";
    await(
        connection,
        "SELECT query FROM cluster.slow_query" + here + "time = '2026-03-01 00:02:20'",
        "SELECT 7");
    try (Statement statement = connection.createStatement();
        Connection bare = server.connect()) {
      assertThat(rows(statement, "SELECT count(*) FROM cluster.slow_query" + here + "true"))
          .containsExactly("999");
      assertThat(statement.getWarnings().getMessage())
          .contains("filtered", "line 6 of " + log, "Query_time");
      rows(bare, "SET push_down = false");
      for (String condition :
          List.of(
              "t > '2026-03-01 05:00:00'",
              "'2026-03-01 00:12:00' >= t",
              "t BETWEEN '2026-03-01 02:01:00' AND '2026-03-01 02:10:00'",
              "(t < '2026-03-01 00:05:00' OR t = '2026-03-01 05:00:00')",
              "NOT (t < '2026-03-01 05:20:00')")) {
        for (String sql :
            List.of(
                "SELECT count(*) FROM cluster.slow_query"
                    + here
                    + condition.replaceAll("\\bt\\b", "time"),
                "SELECT sum(executions) FROM cluster.statement_summary"
                    + here
                    + condition.replaceAll("\\bt\\b", "window_start"))) {
          assertThat(rows(connection, sql))
              .as(sql)
              .isEqualTo(rows(bare, sql))
              .doesNotContain("0", "null");
        }
      }
    }
  }

  @Test
  void aFolderIsRefusedInASentence() {
    ChildJvm node = jvms.sidecar(server, "refused", folder);
    assertThat(node.awaitExit(Sql.PATIENCE)).isNotZero();
    Sql.awaitOutput(node, "The slow log must be a file");
  }

  @Test
  @Tag("long")
  @Timeout(900)
  void aNodeWithA64MbHeapAggregatesAGigabyte() throws IOException, SQLException {
    Path log = folder.resolve("slow.log");
    int entries = 0;
    try (Writer out = Files.newBufferedWriter(log)) {
      for (long bytes = 0; bytes < 1 << 30 || entries % 1000 != 0; entries++) {
        String entry =
            entry(
                entries / 10,
                "0.5",
                "SELECT o.id, o.total FROM orders_"
                    + entries % 1000
                    + " o WHERE o.customer = 'c"
                    + entries
                    + "' AND o.state IN (1, 2, 3) ORDER BY o.id");
        out.write(entry);
        bytes += entry.length();
      }
    }
    ChildJvm node = jvms.sidecar(server, "big", log);
    await(
        connection,
        "SELECT heap_max_bytes <= 64 * 1024 * 1024 FROM jvm.runtime WHERE node_id = 'big'",
        "true");
    String each = entries / 1000 + " " + entries / 1000 * 500.0;
    String here = " WHERE node_id = 'big'";
    assertThat(
            timed(
                "SELECT count(*), sum(duration_ms) FROM cluster.slow_query"
                    + here
                    + " GROUP BY digest"))
        .hasSize(1000)
        .containsOnly(each);
    assertThat(
            timed(
                "SELECT sum(executions), sum(total_ms) FROM cluster.statement_summary"
                    + here
                    + " GROUP BY digest"))
        .hasSize(1000)
        .containsOnly(each);
    assertThat(
            timed(
                "SELECT count(*) FROM cluster.slow_query"
                    + here
                    + " AND time >= '2026-03-02' AND time < '2026-03-02 00:15:00'"))
        .containsExactly("9000");
    assertThat(node.output()).isEmpty();
  }

  private List<String> timed(String sql) throws SQLException {
    long start = System.nanoTime();
    List<String> rows = rows(connection, sql);
    System.out.println((System.nanoTime() - start) / 1_000_000 + " ms: " + sql);
    return rows;
  }
}
