package io.rollcall.tck.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Moments, digits, arrays, JSON and intervals, through files and as other tools read them. */
class TypedFilesIT {
  private static final String VALUES =
      """
      SELECT TIMESTAMPTZ '2024-10-27 02:30:00.125+01' AS moment, TIMESTAMP '2024-03-31 02:30:00' AS digits,
        ARRAY['a b', NULL, 'NULL', '', E'"\\\\,{\\n'] AS texts, '{1.5,NaN}'::float8[] AS numbers,
        ARRAY[true] AS flags, '{}'::int[] AS nothing, ARRAY[TIMESTAMPTZ '2024-01-01 00:00:00+00'] AS moments,
        '{"b": 1,  "a": 2}'::json AS doc, '{"b": 1, "a": 2}'::jsonb AS tree, INTERVAL '-1 month 2 hours' AS span
      UNION ALL SELECT NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL""";

  @TempDir static Path folder;
  private static FileServer db;

  @BeforeAll
  static void start() throws Exception {
    db = FileServer.start(folder);
    db.run("SET time_zone = 'Europe/Berlin'");
  }

  @AfterAll
  static void stop() throws SQLException {
    db.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "USING parquet",
        "USING csv",
        "USING parquet LOCATION 'p'",
        "USING csv LOCATION 'c'",
        "PARTITIONED BY (moment, digits, texts, span) LOCATION 'folders'"
      })
  void everyValueComesBackAndKeepsItsMeaning(String clauses) throws SQLException {
    db.run("CREATE OR REPLACE TABLE t " + clauses + " AS " + VALUES);
    assertThat(db.columns("t")).isEqualTo(db.columns("(" + VALUES + ")"));
    assertThat(db.rows("SELECT * FROM t ORDER BY moment")).isEqualTo(db.rows(VALUES));
    db.gives(
        "SELECT count(*) FROM t WHERE moment = '2024-10-27 01:30:00.125Z' AND digits = '2024-03-31 02:30:00'"
            + " AND date_trunc('day', moment) = '2024-10-27' AND span = INTERVAL '-30 days 120 minutes' AND 'a b' = ANY(texts)",
        "1");
  }

  @Test
  void otherToolsFindTheTypesInTheFiles() throws SQLException {
    db.run(
        "CREATE TABLE shared LOCATION 'shared' AS " + VALUES,
        "CREATE TABLE again LOCATION 'shared'");
    assertThat(
            Session.duckDb(
                "SELECT typeof(moment), typeof(digits), typeof(doc), texts[1], numbers[1] FROM '"
                    + db.files
                    + "/shared/*.parquet' WHERE moment IS NOT NULL"))
        .containsExactly("TIMESTAMP WITH TIME ZONE|TIMESTAMP|JSON|a b|1.5");
    String columns = "SELECT moment, digits, texts, numbers, flags, nothing, moments, doc FROM ";
    assertThat(db.rows(columns + "again")).isEqualTo(db.rows(columns + "shared"));

    db.run(
        "CREATE TABLE sheet USING csv LOCATION 'sheet' AS " + VALUES,
        "CREATE TABLE inferred USING csv LOCATION 'sheet'",
        "CREATE TABLE listed (texts text[], tree jsonb, span interval) USING csv LOCATION 'sheet'");
    assertThat(db.columns("inferred"))
        .startsWith("moment TIMESTAMP WITH TIME ZONE, digits TIMESTAMP,");
    assertThat(db.rows("SELECT moment, digits FROM inferred"))
        .isEqualTo(db.rows("SELECT moment, digits FROM sheet"));
    assertThat(db.rows("SELECT * FROM listed"))
        .isEqualTo(db.rows("SELECT texts, tree, span FROM sheet"));
  }

  @Test
  void aListIsJsonWhereTheTableSaysText() throws SQLException {
    Session.duckDb(
        "COPY (SELECT [1, NULL] l, TIMESTAMP '2024-01-01 12:00:00' t) TO '"
            + db.files
            + "/old.parquet'");
    db.run("CREATE TABLE older (l VARCHAR, t timestamptz) LOCATION 'old.parquet'");
    db.gives("SELECT * FROM older", "[1,null]|2024-01-01 13:00:00+01");
  }
}
