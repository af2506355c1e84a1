package io.rollcall.tck.engines;

import static org.assertj.core.api.Assertions.assertThat;

import io.rollcall.internal.gateway.Server;
import io.rollcall.internal.gateway.config.Configuration;
import io.rollcall.internal.gateway.connections.Leases;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The fixture was written by the first release that stored tables. Never write it again. */
@Timeout(120)
class OldDataFolderIT {
  private static final List<String> ROWS =
      List.of(
          "1|true|9223372036854775807|NaN|12345678901234567890.50|K\u00e4se/a=b|x00ff|2026-01-02|03:04:05.678|2026-01-02 03:04:05.678",
          "2|false|-1|0.5|-0.01||x|1969-12-31|00:00:00|1969-12-31 23:59:59",
          "3|<null>|<null>|<null>|<null>|<null>|<null>|<null>|<null>|<null>");

  @Test
  void aDataFolderOfFormat2OpensWhole(@TempDir Path data) throws Exception {
    try (ZipInputStream fixture =
        new ZipInputStream(getClass().getResourceAsStream("/data-folders/format-2.zip"))) {
      for (ZipEntry entry = fixture.getNextEntry(); entry != null; entry = fixture.getNextEntry()) {
        Path file = data.resolve(entry.getName());
        Files.createDirectories(file.getParent());
        Files.copy(fixture, file);
      }
    }
    InetSocketAddress loopback = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    try (Server server =
            Server.start(loopback, "server", Leases.DEFAULTS, data, Configuration.EMPTY);
        Console sql = new Console(server.url() + "/rollcall/kept")) {
      for (String table : List.of("plain", "laid_out", "as_text", "renamed", "viewed")) {
        assertThat(sql.rows("SELECT * FROM " + table + " ORDER BY id")).as(table).isEqualTo(ROWS);
      }
      assertThat(sql.rows("SELECT id FROM laid_out WHERE id = 2 AND s = ''")).containsExactly("2");
      assertThat(sql.value("SHOW CREATE TABLE laid_out"))
          .contains("PARTITIONED BY", "INTO 4 BUCKETS", "'why'", "'owner' = 'ada'");
      assertThat(sql.update("INSERT INTO laid_out SELECT * FROM as_text")).isEqualTo(3);
      assertThat(sql.value("SELECT count(*) FROM laid_out WHERE id = 1")).isEqualTo("2");
      assertThat(sql.failure("SELECT * FROM in_memory")).startsWith("58000");
    }
  }
}
