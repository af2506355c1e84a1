package io.rollcall.tck.history;

import static org.assertj.core.api.Assertions.assertThat;

import io.rollcall.tck.engines.Console;
import io.rollcall.tck.engines.MixedWrites;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What happens to tables that grow by many small writes, and by columns. */
@Timeout(240)
class CompactionIT {
  @TempDir static Path folder;
  private static Lab lab;
  private static Console sql;

  @BeforeAll
  static void start() throws Exception {
    lab = new Lab(folder, Lab.NO_HISTORY);
    sql = lab.sql;
  }

  @AfterAll
  static void stop() throws SQLException {
    lab.close();
  }

  @AfterEach
  void tidy() throws SQLException {
    sql.update("DROP TABLE IF EXISTS t");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
      USING parquet # 1
      USING csv PARTITIONED BY (p) # 2
      CLUSTERED BY (p) SORTED BY (n) INTO 1 BUCKETS # 1
      USING memory # 1
      """)
  void smallPartsAreMergedAndNothingChanges(String clauses, long parts) throws Exception {
    sql.update(
        "CREATE TABLE t (n INT, s VARCHAR, p INT) TBLPROPERTIES ('missing_nodes' = 'w4') "
            + clauses);
    for (int n = 0; n < 9; n++) {
      sql.update("INSERT INTO t VALUES (%d, '', 0), (-%1$d, NULL, 1)".formatted(n));
    }
    List<String> before = sql.rows("SELECT * FROM t");
    lab.pass(15);

    assertThat(sql.rows("SELECT * FROM t")).containsExactlyInAnyOrderElementsOf(before);
    assertThat(sql.warnings).singleElement().asString().contains("node w4");
    long chunks = Long.parseLong(sql.value("SELECT count(*) FROM cluster.memory_chunks"));
    assertThat(clauses.contains("memory") ? chunks : lab.filesOnDisk()).isEqualTo(parts);
  }

  @Test
  void aReaderHalfwayThroughKeepsItsParts() throws Exception {
    sql.update("CREATE TABLE t (n BIGINT)");
    for (int write = 0; write < 8; write++) {
      sql.update("INSERT INTO t SELECT n FROM " + Console.numbers(10_000) + " s");
    }
    long count = 0;
    try (Console reader = new Console(lab.url());
        Statement statement = reader.connection.createStatement()) {
      statement.setFetchSize(10);
      ResultSet rows = statement.executeQuery("SELECT * FROM t");
      lab.pass(15);
      assertThat(lab.filesRead("SELECT * FROM t")).isEqualTo("1 of 1");
      assertThat(lab.filesOnDisk()).isEqualTo(9);
      while (rows.next()) {
        count++;
      }
    }
    lab.pass(2);
    assertThat(count).isEqualTo(80_000);
    assertThat(lab.filesOnDisk()).isEqualTo(1);
  }

  @Test
  void itLosesNothingBesideWritersAndReplacements() throws Exception {
    AtomicBoolean done = new AtomicBoolean();
    CompletableFuture<Void> upkeep =
        CompletableFuture.runAsync(
            () -> {
              while (!done.get()) {
                lab.pass(10);
              }
            });
    try {
      new MixedWrites("mixed", "parquet").check(List.of(lab.url()), 30);
    } finally {
      done.set(true);
      upkeep.join();
    }
    lab.pass(2);
  }

  @Test
  void aConditionOnTheTimeReadsOnlyThePartsThatCanMatch() throws SQLException {
    for (int hour = 0; hour < 4; hour++) {
      sql.update(
          "CREATE OR APPEND TABLE t AS SELECT %s AS snapshot_at, %d AS n"
              .formatted(Lab.at(hour * 3600L), hour));
    }
    String one = Lab.at(3600);
    Map<String, String> wanted =
        Map.of(
            "snapshot_at > " + one, "2,3",
            "snapshot_at >= " + one, "1,2,3",
            one + " > snapshot_at", "0",
            "snapshot_at = " + one, "1",
            "snapshot_at BETWEEN " + one + " AND " + Lab.at(7200), "1,2",
            "snapshot_at < " + one + " OR snapshot_at > " + Lab.at(7200), "0,3",
            "snapshot_at IN (" + one + ", " + Lab.at(0) + ")", "0,1");
    for (Map.Entry<String, String> each : wanted.entrySet()) {
      String query = "SELECT n FROM t WHERE " + each.getKey() + " ORDER BY n";
      List<String> rows = sql.rows(query);
      assertThat(String.join(",", rows)).as(query).isEqualTo(each.getValue());
      assertThat(lab.filesRead(query)).as(query).isEqualTo(rows.size() + " of 4");
    }
    assertThat(sql.rows("SELECT n FROM t WHERE snapshot_at > " + one + " OR n = 0")).hasSize(3);
    assertThat(sql.rows("SELECT n FROM t WHERE snapshot_at <> " + one)).hasSize(3);
  }

  @Test
  void oldRowsAreCutOutOfAPartThatSpansThemAll() throws SQLException {
    sql.update(
        "CREATE TABLE t KEEP '1 hour' AS SELECT now() - INTERVAL '1' MINUTE * n AS snapshot_at, n FROM (VALUES 0, 30, 59, 61, 500) v (n)");
    lab.pass(15);
    assertThat(sql.rows("SELECT n FROM t ORDER BY n")).containsExactly("0", "30", "59");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "USING parquet",
        "USING csv",
        "USING memory",
        "PARTITIONED BY (a)",
        "LOCATION 'wider'"
      })
  void aStarBringsNewColumnsThatAreNullInOldRows(String clauses) throws SQLException {
    String append = "CREATE OR APPEND TABLE t " + clauses + " AS SELECT 0 AS at, * FROM ";
    sql.update(append + "(VALUES 1) v (a)");
    sql.update(append + "(VALUES ('x', 2)) v (b, a)");
    assertThat(sql.warnings).singleElement().asString().contains("gains the columns b");
    sql.update(append + "(VALUES (3, 'y', 1.5)) v (a, b, c)");
    sql.update(append + "(VALUES 4) v (a)");
    for (int round = 0; round < 2; round++) {
      assertThat(sql.rows("SELECT * FROM t WHERE a < 5 ORDER BY a"))
          .containsExactly("0|1|<null>|<null>", "0|2|x|<null>", "0|3|y|1.5", "0|4|<null>|<null>");
      assertThat(sql.value("SELECT count(*), count(b), max(c) FROM t WHERE a < 5"))
          .isEqualTo("4|2|1.5");
      assertThat(sql.value("SELECT count(b) FROM t")).isEqualTo("2");
      assertThat(sql.rows("SELECT a FROM t WHERE b IS NULL ORDER BY a LIMIT 2"))
          .containsExactly("1", "4");
      for (int n = 0; n < 2; n++) {
        sql.update("INSERT INTO t (a) VALUES (9)");
        sql.update("INSERT INTO t (a) VALUES (9)");
      }
      lab.pass(15);
    }
  }

  @Test
  void aColumnThatIsSpelledOutOrAnAppendThatFailsAddsNone() throws SQLException {
    sql.update("CREATE TABLE t AS SELECT 1 AS a");
    String append = "CREATE OR APPEND TABLE t AS SELECT ";
    assertThat(sql.failure(append + "1 AS slip, * FROM (VALUES 1) v (a)")).startsWith("42703");
    assertThat(sql.failure(append + "* FROM (VALUES 1) v (unrelated)")).startsWith("42703");
    assertThat(sql.failure(append + "* FROM (VALUES ('no number', 1)) v (a, b)")).startsWith("22");
    assertThat(sql.rows("SELECT * FROM t")).containsExactly("1");
  }
}
