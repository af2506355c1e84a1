package io.rollcall.tck.sources;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rollcall.internal.catalog.Engine;
import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.ScanRequest;
import io.rollcall.internal.catalog.Settings;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.TableName;
import io.rollcall.internal.catalog.time.ManualScheduler;
import io.rollcall.internal.engines.jdbc.Drivers;
import io.rollcall.internal.engines.jdbc.JdbcEngine;
import io.rollcall.internal.gateway.config.Configuration;
import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.internal.protocol.wire.Fragment;
import io.rollcall.tck.sources.TestDatabase.Vendor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A source answers us as it answers its own client, and is not held for longer than a node is. */
class OwnClientIT {
  @TempDir Path folder;

  @Test
  void postgresNumbersAreNumbers() throws Exception {
    TestDatabase db = TestDatabase.create(Vendor.POSTGRESQL, folder);
    db.execute(
        "CREATE TABLE t (k numeric(5, -3), tiny numeric(2, 5), m money, o oid)",
        "INSERT INTO t VALUES (12345000, 0.00012, 1234.5, 10), (9000, 0.00009, 900, 9)");
    try (Gateway gateway = new Gateway(folder, db.toml("writable = true"))) {
      gateway.execute("INSERT INTO src.public.t (m) VALUES (0.25)");
      assertThat(
              gateway.bothWays(
                  "SELECT max(k), max(tiny), max(m), sum(m), max(o) FROM src.public.t"))
          .containsExactly("12345000|0.00012|1234.50|2134.75|10");
      assertThat(gateway.warnings()).isEmpty();
    }
  }

  @Test
  void textThatStandsInForATypeWarnsWhereThatMatters() throws Exception {
    TestDatabase db = TestDatabase.create(Vendor.POSTGRESQL, folder);
    db.execute(
        "CREATE TYPE mood AS ENUM ('sad', 'ok')",
        "CREATE TABLE t (wide numeric(50), m mood, u uuid, s text)");
    try (Gateway gateway = new Gateway(folder, db.toml())) {
      gateway.execute("USE src.public");
      for (String sql :
          List.of(
              "SELECT * FROM t ORDER BY wide",
              "SELECT max(w) FROM (SELECT wide AS w FROM t)",
              "SELECT 1 FROM t WHERE wide IN ('1', '2')",
              "SELECT 1 FROM t a JOIN t b ON a.s = b.wide",
              "SELECT rank() OVER (ORDER BY wide) FROM t",
              "SELECT m < 'sad' FROM t")) {
        gateway.bothWays(sql);
        assertThat(gateway.warnings())
            .as(sql)
            .singleElement()
            .asString()
            .contains("compared as text");
      }
      gateway.bothWays(
          "SELECT wide FROM t WHERE m = 'ok' AND CAST(wide AS DOUBLE) > 1 ORDER BY u, s");
      assertThat(gateway.warnings()).isEmpty();
    }
  }

  @Test
  void anAggregateKeepsItsParallelPlan() throws Exception {
    TestDatabase db = TestDatabase.create(Vendor.POSTGRESQL, folder);
    String set = "ALTER DATABASE " + db.url().replaceFirst(".*/", "") + " SET ";
    db.execute(
        set + "parallel_leader_participation = off",
        set + "parallel_setup_cost = 0",
        set + "min_parallel_table_scan_size = 0",
        "CREATE TABLE t AS SELECT n, n % 100 AS \"g?\", 'it''s \\' AS s FROM generate_series(1, 20000) n",
        "ANALYZE t",
        "CREATE FUNCTION pid() RETURNS int PARALLEL SAFE STABLE LANGUAGE plpgsql AS 'BEGIN RETURN pg_backend_pid(); END'",
        "CREATE VIEW v AS SELECT *, pid() <> (SELECT pg_backend_pid()) AS in_worker FROM t");
    try (Gateway gateway = new Gateway(folder, db.toml("max_connections = 1"))) {
      String count = "SELECT count(*) FILTER (WHERE in_worker) FROM src.public.v WHERE s = ?";
      assertThat(gateway.rows(count, "it's \\")).containsExactly("20000");
      assertThat(gateway.rows(count + " GROUP BY \"g?\"", "it's \\"))
          .hasSize(100)
          .containsOnly("200");
      db.execute("CREATE VIEW kept AS SELECT name FROM pg_prepared_statements");
      assertThat(gateway.rows("SELECT name FROM src.public.kept")).isEmpty();
    }
  }

  @Test
  void postgresKeepsItsZone() throws Exception {
    TestDatabase db = TestDatabase.create(Vendor.POSTGRESQL, folder);
    db.execute(
        "ALTER DATABASE " + db.url().replaceFirst(".*/", "") + " SET timezone = 'Europe/Berlin'",
        "CREATE TABLE t (seen timestamptz, zone text DEFAULT current_setting('TimeZone'))",
        "CREATE VIEW days AS SELECT seen::date AS d FROM t");
    try (Gateway gateway = new Gateway(folder, db.toml("writable = true"))) {
      gateway.execute("INSERT INTO src.public.t (seen) VALUES (TIMESTAMP '2024-01-01 23:30:00')");
      assertThat(gateway.bothWays("SELECT d FROM src.public.days")).containsExactly("2024-01-02");
      assertThat(
              gateway.bothWays("SELECT zone FROM src.public.t WHERE seen = '2024-01-01 23:30:00'"))
          .containsExactly("Europe/Berlin");
    }
  }

  /** The tests' MariaDB is at +09:00. */
  @Test
  void mariadbKeepsItsZone() throws Exception {
    TestDatabase db = TestDatabase.create(Vendor.MARIADB, folder);
    db.execute(
        "CREATE TABLE t (seen timestamp(3) NULL, made datetime DEFAULT CURRENT_TIMESTAMP)",
        "CREATE VIEW v AS SELECT date(seen) AS d, timestampdiff(HOUR, utc_timestamp(), made + INTERVAL 30 MINUTE) AS ahead FROM t");
    try (Gateway gateway = new Gateway(folder, db.toml("writable = true"))) {
      gateway.execute(
          "INSERT INTO "
              + db.table("t")
              + " (seen) VALUES (TIMESTAMP '2024-01-01 23:30:00.125'), (NULL)");
      assertThat(gateway.bothWays("SELECT * FROM " + db.table("v")))
          .containsExactlyInAnyOrder("2024-01-02|9", "null|9");
      assertThat(
              gateway.bothWays(
                  "SELECT count(*) FROM "
                      + db.table("t")
                      + " WHERE seen = '2024-01-01 23:30:00.125'"))
          .containsExactly("1");
      assertThatThrownBy(
              () ->
                  gateway.execute(
                      "INSERT INTO "
                          + db.table("t")
                          + " (seen) VALUES (TIMESTAMP '1900-01-01 00:00:00')"))
          .hasMessageContaining("cannot be written");
    }
  }

  @ParameterizedTest
  @EnumSource
  void momentsAndDigitsStayApartInAnySessionZone(Vendor vendor) throws Exception {
    TestDatabase db = TestDatabase.create(vendor, folder);
    db.execute("CREATE TABLE first (n INT)");
    try (Gateway gateway = new Gateway(folder, db.toml("writable = true"))) {
      gateway.execute("SET time_zone = 'Asia/Kolkata'");
      String table = db.table("t");
      gateway.execute(
          "CREATE TABLE "
              + table
              + " AS SELECT TIMESTAMPTZ '2024-01-01 23:00:00.125Z' AS m, TIMESTAMP '2024-01-01 23:00:00' AS d");
      assertThat(gateway.bothWays("SELECT * FROM " + table))
          .containsExactly("2024-01-02 04:30:00.125+05:30|2024-01-01 23:00:00");
      assertThat(
              gateway.bothWays(
                  "SELECT date_trunc('hour', m), date_trunc('day', d), count(*) FROM "
                      + table
                      + " WHERE m > '2024-01-02 04:30:00' AND CAST(m AS DATE) = '2024-01-02' AND m > d GROUP BY 1, 2"))
          .containsExactly("2024-01-02 04:00:00+05:30|2024-01-01 00:00:00|1");
    }
  }

  @Test
  void postgresArraysJsonAndIntervalsKeepTheirMeaning() throws Exception {
    TestDatabase db = TestDatabase.create(Vendor.POSTGRESQL, folder);
    db.execute(
        "CREATE TABLE t (a int[], s varchar(9)[], z timestamptz[], j jsonb, i interval)",
        "INSERT INTO t VALUES ('{10,NULL}', '{\"a b\"}', '{2024-01-01 09:00:00.000001+09}', '{\"k\":1}', '1 day'), ('{9}', '{}', NULL, '[]', '9:00:00.123456')");
    try (Gateway gateway = new Gateway(folder, db.toml("writable = true"))) {
      gateway.execute("CREATE TABLE src.public.copy AS SELECT * FROM src.public.t");
      assertThat(
              gateway.bothWays(
                  "SELECT a, s[1], z[1], j ->> 'k', i FROM src.public.copy ORDER BY a DESC, i DESC LIMIT 1"))
          .containsExactly("{10,NULL}|a b|2024-01-01 00:00:00|1|1 day");
      assertThat(
              gateway.bothWays(
                  "SELECT max(i) FROM src.public.t WHERE i = INTERVAL '24 hours' OR 9 = ANY(a)"))
          .containsExactly("1 day");
    }
  }

  @Test
  void aReplacedSqliteFileIsReadAtOnce() throws Exception {
    TestDatabase db = TestDatabase.create(Vendor.SQLITE, folder);
    TestDatabase next = TestDatabase.create(Vendor.SQLITE, folder);
    db.execute("CREATE TABLE t (n INT)", "INSERT INTO t VALUES (1)");
    next.execute("CREATE TABLE t (n INT, s TEXT)", "INSERT INTO t VALUES (2, 'new')");
    try (Gateway gateway = new Gateway(folder, db.toml())) {
      assertThat(gateway.rows("SELECT * FROM src.main.t")).containsExactly("1");
      int name = "jdbc:sqlite:".length();
      Files.move(
          Path.of(next.url().substring(name)),
          Path.of(db.url().substring(name)),
          StandardCopyOption.REPLACE_EXISTING);
      assertThat(gateway.rows("SELECT * FROM src.main.t")).containsExactly("2|new");
    }
  }

  @Test
  void aResultThatLiesUnreadLetsGoOfItsSource() throws Exception {
    TestDatabase db = TestDatabase.create(Vendor.POSTGRESQL, folder);
    db.execute("CREATE TABLE t AS SELECT n FROM generate_series(1, 500000) n");
    ManualScheduler time = new ManualScheduler();
    Path file = Files.writeString(folder.resolve("rollcall.toml"), db.toml());
    TableName name = new TableName("src", "public", "t");
    try (JdbcEngine engine =
        new JdbcEngine(
            Configuration.read(file, Map.of(), new Drivers(List.of())).sources(), time)) {
      TableDescriptor table =
          (TableDescriptor) engine.providers().get(0).describe(Set.of(name)).join().get(0);
      Engine.Reader rows =
          engine.open(
              new ScanRequest(table, Fragment.getDefaultInstance(), List.of(), false),
              new Execution("test", Settings.DEFAULTS, new MemoryBudget(1 << 24, "")));
      for (int batch = 0; batch < 3; batch++) {
        assertThat(rows.next()).isNotNull();
        time.advance(Duration.ofSeconds(100));
      }
      assertThatThrownBy(() -> db.execute("BEGIN; LOCK t NOWAIT")).hasMessageContaining("lock");
      time.advance(Duration.ofSeconds(30));
      db.execute("BEGIN; SET lock_timeout = '60s'; LOCK t");
      assertThatThrownBy(rows::next).hasMessageContaining("lay unread");
    }
  }
}
