package io.rollcall.tck.sources;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.rollcall.tck.harness.Switchboard;
import io.rollcall.tck.sources.TestDatabase.Vendor;
import java.net.URI;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Sources that are down, hang, refuse us, or never stop sending. */
@Timeout(120)
@Tag("long")
class SourceFailureIT {
  private static final Duration PATIENCE = Duration.ofSeconds(40);
  private static final String UNREACHABLE = "58000 Catalog src cannot be reached: ";

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MARIADB"})
  void aSourceThatHangsOrIsDownCannotBeReached(Vendor vendor) throws Exception {
    TestDatabase direct = TestDatabase.create(vendor, folder);
    direct.execute("CREATE TABLE t (a INT)");
    String query = "SELECT * FROM " + direct.table("t");
    Switchboard relay = new Switchboard(portOf(direct));
    try (relay;
        Gateway gateway = new Gateway(folder, through(relay, direct).toml("timeout_ms = 1000"))) {
      relay.cutOff("");
      assertThat(gateway.failure(query)).startsWith(UNREACHABLE);
      relay.mend();
      await().atMost(PATIENCE).ignoreExceptions().until(() -> gateway.rows(query).isEmpty());

      // Now with its definition cached, and a connection open.
      relay.cutOff("");
      assertThat(gateway.failure(query)).startsWith(UNREACHABLE);
      relay.close();
      assertThat(gateway.failure(query)).startsWith(UNREACHABLE);
      assertThat(gateway.failure("SELECT * FROM " + direct.table("nothing")))
          .startsWith(UNREACHABLE);
    }
  }

  @Test
  void aSourceThatHangsHoldsUpNothingElse() throws Exception {
    TestDatabase hanging = TestDatabase.create(Vendor.POSTGRESQL, folder);
    TestDatabase healthy = TestDatabase.create(Vendor.SQLITE, folder);
    healthy.execute("CREATE TABLE t AS SELECT 'fine' AS a");
    try (Switchboard relay = new Switchboard(portOf(hanging))) {
      relay.cutOff("");
      String toml =
          through(relay, hanging).toml("timeout_ms = 600000")
              + healthy.toml().replace(".src]", ".other]");
      try (Gateway gateway = new Gateway(folder, toml);
          Connection second = DriverManager.getConnection(gateway.server.url());
          Statement stuck = second.createStatement()) {
        CompletableFuture<String> outcome = inBackground(stuck, "SELECT * FROM src.public.t");
        await()
            .atMost(PATIENCE)
            .until(
                () ->
                    gateway
                            .rows(
                                "SELECT 1 FROM cluster.processlist WHERE query LIKE 'SELECT * FROM src%'")
                            .size()
                        == 1);
        assertThat(gateway.rows("SELECT a FROM other.main.t")).containsExactly("fine");
        assertThat(gateway.rows("SHOW SCHEMAS")).isNotEmpty();
        assertThat(outcome).isNotDone();
        stuck.cancel();
        assertThat(outcome.get()).isEqualTo("57014");
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MARIADB", "SQLITE"})
  void rowsStreamAndStoppingReachesTheSource(Vendor vendor) throws Exception {
    TestDatabase db = TestDatabase.create(vendor, folder);
    String endless =
        switch (vendor) {
          case POSTGRESQL -> "SELECT generate_series(1, 100000000000) AS n";
          case MARIADB -> "SELECT seq AS n FROM seq_1_to_100000000000";
          default ->
              "WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r) SELECT n FROM r";
        };
    db.execute(
        "CREATE VIEW endless AS " + endless,
        "CREATE VIEW stalling AS SELECT n FROM endless WHERE n + 0 <= 1000",
        "CREATE TABLE t (a INT)");
    try (Gateway gateway =
            new Gateway(folder, db.toml("max_connections = 1", "timeout_ms = 30000"));
        Statement statement = gateway.connection.createStatement()) {
      try (ResultSet rows = statement.executeQuery("SELECT n FROM " + db.table("endless"))) {
        for (int n = 1; n <= 20_000; n++) {
          assertThat(rows.next()).isTrue();
          assertThat(rows.getLong(1)).isEqualTo(n);
        }
      }
      awaitIdle(gateway, db);

      // One is busy before its first row, the other after some.
      for (String busy :
          List.of("count(n) FROM " + db.table("endless"), "n FROM " + db.table("stalling"))) {
        gateway.boundary.reset();
        CompletableFuture<String> outcome = inBackground(statement, "SELECT " + busy);
        await()
            .atMost(PATIENCE)
            .until(
                () ->
                    gateway.boundary.statements.stream()
                            .anyMatch(sql -> sql.matches(".*(endless|stalling).*"))
                        && (vendor == Vendor.SQLITE || running(db) == 1));
        statement.cancel();
        assertThat(outcome.get()).isEqualTo("57014");
        awaitIdle(gateway, db);
      }
      assertThat(gateway.server.bytesInUse()).isZero();
    }
  }

  @Test
  void aSlowQueryIsNoHangAndAFullPoolSaysSo() throws Exception {
    TestDatabase db = TestDatabase.create(Vendor.POSTGRESQL, folder);
    db.execute(
        "CREATE VIEW slow AS SELECT 1 AS n FROM pg_sleep(5)",
        "CREATE VIEW endless AS SELECT generate_series(1, 100000000000) AS n");
    try (Gateway gateway =
            new Gateway(folder, db.toml("max_connections = 1", "timeout_ms = 2000"));
        Statement holder = gateway.connection.createStatement()) {
      assertThat(gateway.rows("SELECT n FROM src.public.slow")).containsExactly("1");
      holder.executeQuery("SELECT n FROM src.public.endless");
      assertThat(gateway.failure("SELECT n FROM src.public.slow"))
          .startsWith("53000")
          .contains("max_connections");
    }
  }

  @Test
  void aMissingSqliteFileIsNotMade() throws Exception {
    Path file = folder.resolve("mistyped.db");
    try (Gateway gateway =
        new Gateway(folder, "[catalogs.src]\nurl = 'jdbc:sqlite:" + file + "'")) {
      assertThat(gateway.failure("SELECT * FROM src.main.t")).startsWith(UNREACHABLE);
    }
    assertThat(file).doesNotExist();
  }

  /** The source runs nothing, and the pool's one connection can be had again. */
  private static void awaitIdle(Gateway gateway, TestDatabase db) throws SQLException {
    if (db.vendor() == Vendor.SQLITE) {
      // A reader that is still at work keeps this lock from being had.
      await()
          .atMost(PATIENCE)
          .ignoreExceptions()
          .untilAsserted(() -> db.execute("BEGIN EXCLUSIVE", "COMMIT"));
    } else {
      await().atMost(PATIENCE).until(() -> running(db) == 0);
    }
    assertThat(gateway.rows("SELECT * FROM " + db.table("t"))).isEmpty();
  }

  private static int running(TestDatabase db) throws SQLException {
    String sql =
        db.vendor() == Vendor.POSTGRESQL
            ? "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND state <> 'idle' AND pid <> pg_backend_pid()"
            : "SELECT count(*) FROM information_schema.processlist WHERE db = database() AND info IS NOT NULL AND id <> connection_id()";
    try (Connection connection = db.connect();
        ResultSet count = connection.createStatement().executeQuery(sql)) {
      count.next();
      return count.getInt(1);
    }
  }

  /** Completes with the SQLSTATE that ends the query. */
  private static CompletableFuture<String> inBackground(Statement statement, String sql) {
    return CompletableFuture.supplyAsync(
        () -> {
          try (ResultSet rows = statement.executeQuery(sql)) {
            int count = 0;
            while (rows.next()) {
              count++;
            }
            return count + " rows";
          } catch (SQLException e) {
            return e.getSQLState();
          }
        },
        task -> new Thread(task).start());
  }

  private static int portOf(TestDatabase db) {
    return URI.create(db.url().substring("jdbc:".length())).getPort();
  }

  private static TestDatabase through(Switchboard relay, TestDatabase db) {
    return db.at(db.url().replace(":" + portOf(db), ":" + relay.port()));
  }
}
