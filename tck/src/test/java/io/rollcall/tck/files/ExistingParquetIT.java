package io.rollcall.tck.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Parquet files that another tool wrote. */
class ExistingParquetIT {
  @TempDir static Path folder;
  private static FileServer db;

  @BeforeAll
  static void start() throws Exception {
    db = FileServer.start(folder);
  }

  @AfterAll
  static void stop() throws SQLException {
    db.close();
  }

  private static void write(String name, String query) throws Exception {
    Path file = db.files.resolve(name);
    Files.createDirectories(file.getParent());
    Session.duckDb("COPY (" + query + ") TO '" + file + "' (FORMAT parquet)");
  }

  @Test
  void typesThatWeLackBecomeTheNearestOfOurs() throws Exception {
    write(
        "odd.parquet",
        """
        SELECT 255::UTINYINT a, 18446744073709551615::UBIGINT b, '1969-12-31 23:59:59.9999999'::TIMESTAMP_NS c,
          '2024-01-01 02:00:00.0019+02'::TIMESTAMPTZ d, '12:00:00.0019'::TIME e, [1, NULL] f, {'k': 'v'} g,
          '00000000-0000-0000-0000-000000000001'::UUID h, 7 file_index
        """);
    db.run("CREATE EXTERNAL TABLE odd USING parquet LOCATION 'odd.parquet'");
    assertThat(db.columns("odd"))
        .isEqualTo(
            "a SMALLINT, b DECIMAL, c TIMESTAMP, d TIMESTAMP WITH TIME ZONE, e TIME, f INTEGER[], g VARCHAR, h VARCHAR, file_index INTEGER");
    db.gives(
        "SELECT * FROM odd WHERE c = TIMESTAMP '1969-12-31 23:59:59.999' AND d = TIMESTAMP '2024-01-01 00:00:00.001' AND e = TIME '12:00:00.001'",
        "255|18446744073709551615|1969-12-31 23:59:59.999|2024-01-01 00:00:00.001|12:00:00.001|{1,NULL}|{\"k\":\"v\"}|00000000-0000-0000-0000-000000000001|7");

    write("odd.parquet", "SELECT 'infinity'::TIMESTAMP c");
    db.fails("SELECT c FROM odd", "22018", "odd.parquet", "infinity");
  }

  @Test
  void filesThatDifferAreWidenedAndNeverRounded() throws Exception {
    write("mixed/a.parquet", "SELECT 1::INTEGER n, 'a' s");
    write("mixed/b.parquet", "SELECT true extra, 'b' S, 5000000000 n");
    db.run("CREATE EXTERNAL TABLE mixed LOCATION 'mixed'");
    assertThat(db.columns("mixed")).isEqualTo("n BIGINT, s VARCHAR, extra BOOLEAN");
    db.gives("SELECT * FROM mixed ORDER BY n", "1|a|∅", "5000000000|b|true");
    assertThat(db.warnings()).singleElement().asString().contains("a.parquet has no column extra");

    write("mixed/c.parquet", "SELECT 2.0::DOUBLE n");
    db.gives("SELECT sum(n) FROM mixed", "5000000003");
    write("mixed/d.parquet", "SELECT 2.5::DECIMAL(2, 1) n");
    db.fails("SELECT sum(n) FROM mixed", "22018", "d.parquet", "2.5", "BIGINT");
    write("mixed/d.parquet", "SELECT 'x' n");
    db.fails("SELECT sum(n) FROM mixed", "42804", "d.parquet", "VARCHAR");
    db.fails("CREATE TABLE typo (m INT) LOCATION 'mixed'", "42703", "column m");
  }

  @Test
  void hiveFoldersBecomeColumnsThatPrune() throws Exception {
    Session.duckDb(
        "COPY (SELECT i, i % 3 AS p, 'a/' || i % 2 AS q FROM range(60) r(i)) TO '"
            + db.files
            + "/hive' (FORMAT parquet, PARTITION_BY (p, q))");
    db.run("CREATE EXTERNAL TABLE hive LOCATION 'hive'");
    assertThat(db.columns("hive")).isEqualTo("i BIGINT, p BIGINT, q VARCHAR");
    db.gives(
        "SELECT p, q, i FROM hive WHERE (p = 1 AND i < 5) OR (p = 2 AND i > 57) ORDER BY i",
        "1|a/1|1",
        "1|a/0|4",
        "2|a/1|59");

    Path damaged = db.save("hive/p=9/q=x/cut.parquet", "PAR1 and no more than that");
    db.gives("SELECT count(*) FROM hive WHERE p < 9", "60");
    db.fails("SELECT count(*) FROM hive", "58020", damaged.toString());
    db.fails(
        "CREATE TABLE b CLUSTERED BY (i) INTO 2 BUCKETS LOCATION 'hive'", "0A000", "CLUSTERED BY");
  }
}
