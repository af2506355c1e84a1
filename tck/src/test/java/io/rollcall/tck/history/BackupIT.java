package io.rollcall.tck.history;

import static org.assertj.core.api.Assertions.assertThat;

import io.rollcall.tck.engines.Console;
import io.rollcall.tck.harness.DatabaseServer;
import io.rollcall.tck.harness.Databases;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(240)
class BackupIT {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theCopyOpensByItselfWithAllPaused(boolean postgres) throws Exception {
    Path copy = folder.resolve("files/kept/nightly");
    try (Lab lab = new Lab(folder, Lab.NO_HISTORY + (postgres ? postgresStore() : ""))) {
      Console sql = lab.sql;
      sql.update("CREATE SCHEMA s");
      sql.update("CREATE TABLE s.t USING csv PARTITIONED BY (p) AS SELECT 1 AS n, 'a/b' AS p");
      sql.update("CREATE VIEW v AS SELECT * FROM s.t");
      sql.update("CREATE TABLE h APPEND EVERY '15 seconds' KEEP '1 minute' AS SELECT 1 AS n");
      sql.update("CREATE TABLE hot USING memory AS SELECT 1 AS n");
      sql.update("CREATE TABLE outside LOCATION 'outside' AS SELECT 1 AS n");
      sql.update("CREATE ALERT a EVERY '15 seconds' WHEN (SELECT 1)");
      lab.pass(30);
      sql.update("BACKUP TO 'kept/nightly'");
      assertThat(sql.warnings)
          .singleElement()
          .asString()
          .contains("server-token", "public.hot", "public.outside");
      sql.update("INSERT OVERWRITE s.t VALUES (2, 'later')");
      assertThat(sql.value("SELECT state FROM cluster.alerts")).isEqualTo("firing");
    }
    assertThat(copy.resolve("ROLLCALL-BACKUP.txt")).content().contains("public.hot", "RESUME");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(copy)))
        .isEqualTo("rwx------");

    try (Lab lab = new Lab(folder, copy, "", "")) {
      lab.pass(900);
      assertThat(lab.sql.rows("SELECT * FROM v")).containsExactly("1|a/b");
      assertThat(lab.sql.value("SELECT count(*) FROM h")).isEqualTo("3");
      assertThat(
              lab.sql.rows(
                  "SELECT state FROM cluster.schedules UNION ALL SELECT state FROM cluster.alerts"))
          .containsExactly("paused", "paused", "paused");
      assertThat(lab.sql.rows("SELECT event FROM cluster.node_events")).hasSize(2);
      assertThat(lab.sql.failure("SELECT * FROM hot")).startsWith("58000");

      lab.sql.update("ALTER TABLE h RESUME");
      lab.sql.update("ALTER ALERT a RESUME");
      lab.pass(14);
      assertThat(lab.sql.value("SELECT count(*) FROM h")).isEqualTo("1");
      assertThat(lab.sql.value("SELECT state FROM cluster.alerts")).isEqualTo("firing");
    }
  }

  @Test
  void noLocationLeadsIntoItAndItOverwritesNothing() throws Exception {
    try (Lab lab = new Lab(folder, Lab.NO_HISTORY)) {
      Console sql = lab.sql;
      sql.update("CREATE TABLE secret AS SELECT 1 AS n");
      sql.update("CREATE TABLE outside LOCATION 'outside' AS SELECT 1 AS n");
      sql.update("BACKUP TO 'kept/b'");
      Files.createSymbolicLink(lab.files.resolve("link"), lab.files.resolve("kept/b/tables"));

      for (String location :
          List.of(
              "kept/b",
              "kept/b/tables",
              "kept/b/catalog.db",
              "kept",
              "link",
              "outside/../kept/b/tables")) {
        assertThat(sql.failure("CREATE EXTERNAL TABLE t LOCATION '" + location + "'"))
            .as(location)
            .startsWith("42501")
            .contains("backup");
      }
      assertThat(sql.failure("CREATE TABLE t LOCATION 'kept/b/new' AS SELECT 1 AS n"))
          .startsWith("42501");
      for (String taken :
          List.of(
              "kept/b",
              "kept/b/inner",
              "kept",
              "outside",
              "outside/inner",
              ".",
              "../elsewhere",
              "")) {
        assertThat(sql.failure("BACKUP TO '" + taken + "'"))
            .as(taken)
            .contains("The backup's place");
      }
      assertThat(lab.files.resolve("kept").toFile().list()).containsExactly("b");
    }
  }

  private static String postgresStore() throws SQLException {
    DatabaseServer server = Databases.postgres();
    return "[store]\nurl = '%s'\nuser = '%s'\npassword = '%s'\n"
        .formatted(server.url(server.createDatabase()), DatabaseServer.USER, server.password());
  }
}
