package io.rollcall.internal.gateway.slowlog;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WindowsLogsTest {
  @ParameterizedTest
  @CsvSource({"SELECT größe FROM t, 1", "SELECT 'größe' FROM t, 0"})
  void aCodePageIsNamedWhereItShows(String sql, int warnings, @TempDir Path folder)
      throws IOException {
    Path saved =
        Files.writeString(
            folder.resolve("saved.log"), Logs.entry(0, sql), Charset.forName("windows-1252"));
    assertThat(Logs.read(saved, "query").warnings())
        .hasSize(warnings)
        .allMatch(warning -> warning.contains("save the file as UTF-8"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void aLogWithAMarkAndCarriageReturnsReadsAsTheCleanOne(String encoding, @TempDir Path folder)
      throws IOException {
    String log = Logs.BANNER + Logs.entry(0, "SELECT größe FROM t") + Logs.entries(1, 8000);
    Path saved =
        Files.writeString(
            folder.resolve("saved.log"),
            "\uFEFF" + log.replace("\n", "\r\n"),
            Charset.forName(encoding));
    SlowLogs logs = Logs.open(saved);
    logs.catchUp();
    Logs.Read clean =
        Logs.read(Files.writeString(folder.resolve("clean.log"), log), "time", "query");
    assertThat(clean.rows()).hasSize(8000);
    assertThat(Logs.read(logs, 0, Logs.context(), "time", "query")).isEqualTo(clean);
  }
}
