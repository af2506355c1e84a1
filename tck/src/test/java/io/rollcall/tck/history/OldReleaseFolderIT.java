package io.rollcall.tck.history;

import static org.assertj.core.api.Assertions.assertThat;

import io.rollcall.internal.catalog.store.format.StoredTable;
import io.rollcall.tck.engines.Console;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The fixture is what the release 87a4cad wrote, with every engine, type and kind of view: its data
 * folder, its {@code --files} folder and a SQLite source. Never write it again.
 */
@Timeout(120)
class OldReleaseFolderIT {
  private static final String VALUES =
      """
      SELECT id, flag, tiny, small, big, single, twice, money, words, bytes, d, t, CAST(EXTRACT(EPOCH FROM ts) * 1000 AS BIGINT)
      FROM %s ORDER BY id""";
  private static final List<String> ROWS =
      List.of(
          "1|true|127|-32768|9223372036854775807|1.5|0.25|12345678901234567890.50|K\u00e4se/a=b, \"q\"|x00ff|2026-01-02|03:04:05.678|1774747805678",
          "2|false|-1|0|-1|-0.5|NaN|-0.01|=1+1|x|1969-12-31|00:00:00|-1000",
          "3" + "|<null>".repeat(12));

  @TempDir static Path folder;
  private static Lab lab;
  private static Console sql;

  @BeforeAll
  static void open() throws Exception {
    try (ZipInputStream zip =
        new ZipInputStream(
            OldReleaseFolderIT.class.getResourceAsStream("/data-folders/87a4cad.zip"))) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        Path path = folder.resolve(entry.getName());
        Files.createDirectories(entry.isDirectory() ? path : path.getParent());
        if (!entry.isDirectory()) {
          Files.copy(zip, path);
        }
      }
    }
    moveLocationsHere();
    String configuration =
        Lab.NO_HISTORY + "[catalogs.lite]\nurl = 'jdbc:sqlite:" + folder.resolve("lite.db") + "'\n";
    lab = new Lab(folder, configuration);
    // The second start must not migrate anything again.
    lab.restart(Duration.ZERO, configuration);
    sql = lab.sql;
    sql.update("USE kept");
  }

  /** A LOCATION is stored as an absolute path. Nothing else is changed, and the format stays 2. */
  private static void moveLocationsHere() throws Exception {
    try (Connection store =
            DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("data/catalog.db"));
        PreparedStatement read =
            store.prepareStatement("SELECT definition FROM rollcall_tables WHERE name = ?");
        PreparedStatement write =
            store.prepareStatement("UPDATE rollcall_tables SET definition = ? WHERE name = ?")) {
      for (String name : List.of("outside", "outside_text", "theirs")) {
        read.setString(1, name);
        try (ResultSet row = read.executeQuery()) {
          assertThat(row.next()).isTrue();
          StoredTable table = StoredTable.parseFrom(row.getBytes(1));
          Path here =
              folder
                  .toRealPath()
                  .resolve("files")
                  .resolve(Path.of(table.getLocation()).getFileName());
          write.setBytes(1, table.toBuilder().setLocation(here.toString()).build().toByteArray());
        }
        write.setString(2, name);
        write.executeUpdate();
      }
    }
  }

  @AfterAll
  static void stop() throws SQLException {
    lab.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "plain",
        "laid_out",
        "by_time",
        "as_text",
        "as_tabs",
        "outside",
        "outside_text",
        "starred"
      })
  void everyTableReadsAsItDid(String table) throws SQLException {
    assertThat(sql.rows(VALUES.formatted(table))).isEqualTo(ROWS);
    assertThat(
            sql.rows(
                "SELECT id FROM " + table + " WHERE ts = CAST('1969-12-31 23:59:59' AS TIMESTAMP)"))
        .containsExactly("2");
  }

  @Test
  void whatIsNotInFilesIsStillKnown() throws SQLException {
    assertThat(sql.value("SHOW CREATE TABLE laid_out"))
        .contains("'zstd'", "INTO 4 BUCKETS", "'owner' = 'ada'", "TIMESTAMP WITH TIME ZONE");
    assertThat(sql.value("SHOW CREATE TABLE plain"))
        .contains("'the key'", "'every type'", "DECIMAL(22, 2)");
    assertThat(sql.value("SELECT n, CAST(EXTRACT(EPOCH FROM seen) AS BIGINT) FROM theirs"))
        .isEqualTo("1|1774747800");
    assertThat(sql.rows("SELECT * FROM empty_one")).isEmpty();
    assertThat(sql.failure("SELECT * FROM in_memory")).startsWith("58000");
    assertThat(sql.rows("SELECT * FROM partly")).containsExactly("1");
    assertThat(sql.warnings).singleElement().asString().contains("node w4");
  }

  @Test
  void everyViewKeepsItsMeaning() throws SQLException {
    assertThat(sql.rows("SELECT * FROM old_meanings")).containsExactly("6|5|true|1");
    assertThat(sql.rows("SELECT k FROM listed_star WHERE w = '=1+1'")).containsExactly("2");
    assertThat(sql.rows("SELECT k FROM other.over_view ORDER BY k")).containsExactly("2", "3");
    assertThat(sql.rows("SELECT node_id FROM over_live WHERE n > 0")).containsExactly("server");
    assertThat(sql.rows("SELECT id FROM over_source ORDER BY id")).containsExactly("1", "2", "3");
    assertThat(sql.rows("SELECT id FROM with_union ORDER BY id")).containsExactly("1", "3");
    assertThat(sql.rows("SELECT * FROM by_moment")).containsExactly("1");
  }

  @Test
  void theManualsAppendGoesOnFromAnyZone() throws SQLException {
    try (Console berlin = new Console(lab.url() + "/rollcall/kept?time_zone=Europe/Berlin")) {
      berlin.update(
          "CREATE OR APPEND TABLE thread_history AS SELECT now() AS at, * FROM jvm.threads LIMIT 1");
      berlin.update(
          "CREATE OR APPEND TABLE pool_history AS SELECT now() AS at, * FROM jvm.hikari_pools");
    }
    assertThat(sql.rows("SELECT at = now(), virtual FROM thread_history ORDER BY 1"))
        .containsExactly("false|<null>", "true|false");
  }

  @Test
  void oldAndNewPartsAreMerged() throws SQLException {
    for (int write = 0; write < 7; write++) {
      sql.update("INSERT INTO renamed SELECT * FROM plain");
    }
    assertThat(sql.rows(VALUES.formatted("(SELECT DISTINCT * FROM renamed) r"))).isEqualTo(ROWS);
    lab.pass(15);
    assertThat(lab.filesRead("SELECT * FROM renamed")).isEqualTo("1 of 1");
    assertThat(sql.rows(VALUES.formatted("(SELECT DISTINCT * FROM renamed) r"))).isEqualTo(ROWS);
    assertThat(sql.value("SELECT count(*) FROM renamed")).isEqualTo("24");
  }
}
