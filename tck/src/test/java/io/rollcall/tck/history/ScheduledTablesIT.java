package io.rollcall.tck.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(240)
class ScheduledTablesIT {
  private static final String CREATE =
      "CREATE TABLE h APPEND EVERY '15 seconds' KEEP '7 days' AS SELECT * FROM app.gauge";
  private static final String SNAPSHOTS = "SELECT count(DISTINCT snapshot_at), count(*) FROM ";

  @TempDir static Path folder;
  private static Lab lab;
  private static Lab.Gauge first;
  private static Lab.Gauge second;

  @BeforeAll
  static void start() throws Exception {
    lab = new Lab(folder, Lab.NO_HISTORY);
    first = lab.gauge("w1");
    second = lab.gauge("w2");
  }

  @AfterAll
  static void stop() throws SQLException {
    lab.close();
  }

  @AfterEach
  void tidy() throws SQLException {
    second.broken = false;
    lab.sql.update("DROP TABLE IF EXISTS h");
    lab.sql.update("DROP TABLE IF EXISTS g");
    lab.pass(60 - lab.clock.instant().getEpochSecond() % 60);
  }

  @Test
  void itAppendsAtOnceAndThenEachInterval() throws SQLException {
    first.show(1);
    assertThat(lab.sql.update(CREATE)).isEqualTo(2);
    first.show(2);
    lab.pass(14);
    assertThat(lab.sql.value(SNAPSHOTS + "h")).isEqualTo("1|2");
    lab.pass(16);

    assertThat(lab.sql.rows("SELECT level FROM h WHERE node_id = 'w1' ORDER BY snapshot_at"))
        .containsExactly("1", "2", "2");
    assertThat(lab.sql.warnings).isEmpty();
    assertThat(lab.sql.rows("DESCRIBE h").get(0)).startsWith("snapshot_at|");
    assertThat(
            lab.sql.value(
                "SELECT state, last_run_at = now(), failure, run_every, keep_for FROM cluster.schedules WHERE name = 'h'"))
        .isEqualTo("ok|true|<null>|15 seconds|7 days");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "USING csv PARTITIONED BY (node_id)",
        "USING memory CLUSTERED BY (name) INTO 2 BUCKETS",
        "LOCATION 'h' COMMENT 'c'"
      })
  void itTakesTheClausesOfAnyTable(String clauses) throws SQLException {
    lab.sql.update(CREATE.replace(" KEEP", " " + clauses + " KEEP"));
    lab.pass(150);
    assertThat(lab.sql.value(SNAPSHOTS + "h")).isEqualTo("11|22");
  }

  @Test
  void showCreateRenameReplaceAndDropWorkOnIt() throws SQLException {
    lab.sql.update(CREATE);
    String text = lab.sql.value("SHOW CREATE TABLE h");
    assertThat(text).endsWith("APPEND EVERY '15 seconds' KEEP '7 days' AS SELECT * FROM app.gauge");
    lab.sql.update("ALTER TABLE h RENAME TO g");
    lab.sql.update(text);
    lab.pass(15);
    assertThat(lab.sql.value(SNAPSHOTS + "g")).isEqualTo("2|4");
    assertThat(lab.sql.value(SNAPSHOTS + "h")).isEqualTo("2|4");

    lab.sql.update("CREATE OR REPLACE TABLE g APPEND EVERY '5 seconds' AS SELECT 1 AS n");
    lab.sql.update("CREATE OR REPLACE TABLE h AS SELECT * FROM h");
    lab.pass(15);
    assertThat(lab.sql.value(SNAPSHOTS + "g")).isEqualTo("4|4");
    assertThat(lab.sql.value(SNAPSHOTS + "h")).isEqualTo("2|4");
    lab.sql.update("DROP TABLE g");
    assertThat(lab.sql.rows("SELECT name, state FROM cluster.schedules"))
        .containsExactly("jvm.history|off");
  }

  @Test
  void anAppendChangesTheScheduleAndKeepsTheRows() throws SQLException {
    lab.sql.update(CREATE);
    lab.pass(15);
    lab.sql.update(
        "CREATE OR APPEND TABLE h APPEND EVERY '5 seconds' AS SELECT *  FROM app.gauge WHERE node_id = 'w1'");
    lab.pass(10);
    assertThat(lab.sql.value("SELECT count(*) FROM h")).isEqualTo("7");
  }

  @Test
  void aPauseAndAnAbsentServerLeaveAGapAndNoBurst() throws Exception {
    lab.sql.update(CREATE);
    lab.sql.update("ALTER TABLE public.h PAUSE");
    lab.pass(300);
    assertThat(lab.sql.value("SELECT state FROM cluster.schedules WHERE name = 'h'"))
        .isEqualTo("paused");
    lab.sql.update("ALTER TABLE h RESUME");
    lab.pass(15);
    assertThat(lab.sql.value(SNAPSHOTS + "h")).isEqualTo("3|6");

    lab.restart(Duration.ofHours(1), Lab.NO_HISTORY);
    lab.awaitRow("SELECT 1 FROM app.gauge HAVING count(*) = 2");
    lab.pass(15);
    assertThat(lab.sql.value(SNAPSHOTS + "h")).isEqualTo("5|10");
    assertThat(lab.sql.warnings).singleElement().asString().contains("has no snapshots");
    assertThat(lab.sql.value(SNAPSHOTS + "h WHERE snapshot_at > now() - INTERVAL '10' SECOND"))
        .isEqualTo("1|2");
    assertThat(lab.sql.warnings).isEmpty();
  }

  @Test
  void readingTheStretchWhereANodeWasMissingWarns() throws SQLException {
    lab.sql.update(CREATE);
    second.broken = true;
    lab.pass(30);
    second.broken = false;
    lab.pass(30);

    assertThat(lab.sql.value(SNAPSHOTS + "h")).isEqualTo("5|8");
    assertThat(lab.sql.warnings).singleElement().asString().contains("node w2", ":15Z to ", ":30Z");
    for (String elsewhere :
        List.of(
            "snapshot_at >= now() - INTERVAL '20' SECOND",
            "snapshot_at < now() - INTERVAL '50' SECOND",
            "node_id = 'w1'")) {
      assertThat(lab.sql.rows("SELECT * FROM h WHERE " + elsewhere)).isNotEmpty();
      assertThat(lab.sql.warnings).as(elsewhere).isEmpty();
    }
    lab.sql.update("CREATE TABLE g AS SELECT * FROM h");
    assertThat(lab.sql.value("SHOW CREATE TABLE g")).contains("'missing_nodes' = 'w2'");
    lab.sql.update("INSERT OVERWRITE h SELECT * FROM h");
    assertThat(lab.sql.value("SHOW CREATE TABLE h")).doesNotContain("missing_nodes");
    lab.sql.rows("SELECT * FROM h");
    assertThat(lab.sql.warnings).singleElement().asString().contains("node w2");
  }

  @Test
  void aRunThatFailsSaysWhyAndTheNextMayWork() throws SQLException {
    first.show(1);
    lab.sql.update(
        "CREATE TABLE h APPEND EVERY '15 seconds' AS SELECT 1 / level AS n FROM app.gauge WHERE node_id = 'w1'");
    first.show(0);
    lab.pass(15);
    String standing = "SELECT state, failure FROM cluster.schedules WHERE name = 'h'";
    assertThat(lab.sql.value(standing))
        .startsWith("failing|")
        .containsIgnoringCase("division by zero");
    first.show(1);
    lab.pass(15);
    assertThat(lab.sql.value(standing)).isEqualTo("ok|<null>");
    assertThat(lab.sql.value(SNAPSHOTS + "h")).isEqualTo("2|2");
    assertThat(lab.sql.warnings).singleElement().asString().contains("has no snapshots");
  }

  @Test
  void itGainsTheColumnsThatItsQueryDoes() throws SQLException {
    lab.sql.update("CREATE TABLE g AS SELECT 1 AS a");
    lab.sql.update("CREATE TABLE h APPEND EVERY '15 seconds' AS SELECT * FROM g");
    lab.sql.update("CREATE OR REPLACE TABLE g AS SELECT 'x' AS b, 2 AS a");
    lab.pass(15);
    assertThat(lab.sql.rows("SELECT a, b FROM h ORDER BY snapshot_at"))
        .containsExactly("1|<null>", "2|x");
  }

  @Test
  void rowsStayForTheirTimeUnlessItIsPaused() throws Exception {
    lab.sql.update("CREATE TABLE h APPEND EVERY '15 seconds' KEEP '1 minute' AS SELECT 1 AS n");
    lab.pass(185);
    String oldest = "SELECT count(*), min(snapshot_at) = now() - INTERVAL '50' SECOND FROM h";
    assertThat(lab.sql.value(oldest)).isEqualTo("4|true");
    assertThat(lab.filesOnDisk()).isEqualTo(4);

    lab.sql.update("ALTER TABLE h PAUSE");
    lab.pass(700);
    assertThat(lab.sql.value("SELECT count(*) FROM h")).isEqualTo("4");
    lab.sql.update("ALTER TABLE h RESUME");
    lab.pass(14);
    assertThat(lab.sql.value("SELECT count(*) FROM h")).isEqualTo("1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '"',
      textBlock =
          """
      CREATE TABLE h APPEND EVERY '999 milliseconds' AS SELECT 1 n # 22023 # from 1 second
      CREATE TABLE h APPEND EVERY '-1 hour' AS SELECT 1 n # 22023 # from 1 second
      CREATE TABLE h APPEND EVERY 'often' AS SELECT 1 n # 22023 # such as '15 seconds'
      CREATE TABLE h APPEND EVERY '1 hour' KEEP '1 minute' AS SELECT 1 n # 42000 # at least as long
      CREATE TABLE h (n INT) APPEND EVERY '1 hour' # 42000 # needs a query
      CREATE TABLE h APPEND EVERY '1 hour' AS SELECT * FROM app.nothing # 42P01 # app.nothing
      CREATE TABLE h APPEND EVERY '1 hour' AS SELECT * FROM jvm.class_histogram # 42000 # name its nodes
      CREATE TABLE h APPEND EVERY '1 hour' AS SELECT 1 / 0 AS n # 22012 # zero
      CREATE TABLE h APPEND EVERY '1 hour' AS SELECT ? AS n # 42000 # parameters
      CREATE TABLE h APPEND EVERY '1 hour' AS SELECT now() AS snapshot_at # 42701 # another name
      CREATE TABLE h KEEP '1 hour' AS SELECT 1 AS n # 42000 # needs a column snapshot_at
      CREATE TABLE h KEEP '1 hour' AS SELECT nullif(now(), now()) AS snapshot_at # 23000 # needs a snapshot_at
      ALTER TABLE h PAUSE # 42P01 # public.h
      ALTER TABLE jvm.threads PAUSE # 42809 # no APPEND EVERY
      INSERT INTO jvm.history (node_id) VALUES ('x') # 42809 # cannot be written
      DROP TABLE jvm.history # 42809 # cannot be dropped
      """)
  void whatCannotWorkIsRefusedAtOnce(String statement, String state, String words)
      throws SQLException {
    assertThat(lab.sql.failure(statement)).startsWith(state).contains(words);
    assertThat(lab.sql.rows("SHOW TABLES FROM public")).isEmpty();
  }
}
