package io.rollcall.tck.history;

import static org.assertj.core.api.Assertions.assertThat;

import io.rollcall.tck.engines.Console;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Moments, digits, intervals, JSON and arrays in each stored engine. */
@Timeout(240)
class StoredTypesIT {
  private static final String COLUMNS =
      "(n INT, m TIMESTAMPTZ, d TIMESTAMP, i INTERVAL, j JSONB, a BIGINT[])";

  @TempDir static Path folder;
  private static Lab lab;
  private static Console berlin;

  @BeforeAll
  static void start() throws Exception {
    lab = new Lab(folder, Lab.NO_HISTORY);
    berlin = new Console(lab.url() + "?time_zone=Europe/Berlin");
  }

  @AfterAll
  static void stop() throws SQLException {
    berlin.close();
    lab.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "USING parquet",
        "USING csv",
        "USING memory",
        "PARTITIONED BY (m, d, i, j, a)",
        "CLUSTERED BY (i) INTO 64 BUCKETS"
      })
  void valuesAreAssignedInTheSessionsZoneAndKeepTheirMeaning(String clauses) throws SQLException {
    berlin.update("CREATE OR REPLACE TABLE t " + COLUMNS + " " + clauses);
    berlin.update(berlin.value("SHOW CREATE TABLE t").replace("CREATE", "CREATE OR REPLACE"));
    berlin.update(
        "INSERT INTO t VALUES (1, '2026-07-01 12:00', '2026-07-01 12:00', '24 hours', '{\"b\":1, \"a\":2}', '{9}')");
    berlin.update(
        "INSERT INTO t VALUES (2, TIMESTAMP '2026-07-01 12:00:00', CAST('2026-07-01 10:00Z' AS TIMESTAMPTZ), INTERVAL '10 days', NULL, CAST('{10}' AS INT[]))");
    berlin.update("INSERT INTO t (n, m, d) SELECT 3, d, m FROM t WHERE n = 1");
    assertThat(berlin.warnings).isEmpty();

    assertThat(lab.sql.rows("SELECT CAST(m AS TEXT), CAST(d AS TEXT) FROM t"))
        .hasSize(3)
        .containsOnly("2026-07-01 10:00:00+00|2026-07-01 12:00:00");
    assertThat(lab.sql.rows("SELECT j FROM t WHERE i = INTERVAL '1 day'"))
        .containsExactly("{\"a\": 2, \"b\": 1}");
    assertThat(lab.sql.value("SELECT max(i), max(a) FROM t")).isEqualTo("10 days|{10}");
    assertThat(berlin.failure("INSERT INTO t (i) VALUES ('soon')")).startsWith("22");
    assertThat(berlin.failure("INSERT INTO t (n) SELECT i FROM t")).startsWith("42804");
  }

  @Test
  void aMomentGoesIntoTheDateAndTimeOfTheSessionsZone() throws SQLException {
    berlin.update("CREATE TABLE dated (d DATE, t TIME) USING memory");
    berlin.update(
        "INSERT INTO dated SELECT m, m FROM (SELECT CAST('2026-07-01 23:30Z' AS TIMESTAMPTZ) AS m) v");
    assertThat(berlin.warnings).singleElement().asString().startsWith("Values were rounded");
    assertThat(lab.sql.value("SELECT * FROM dated")).isEqualTo("2026-07-02|01:30:00");
  }

  @Test
  void aScheduleKeepsTheZoneOfItsCreation() throws SQLException {
    berlin.update(
        "CREATE TABLE h APPEND EVERY '15 seconds' AS SELECT CAST(EXTRACT(HOUR FROM now()) AS INT) AS h");
    lab.pass(15);
    assertThat(lab.sql.rows("SELECT h FROM h")).containsExactly("11", "11");
  }
}
