package io.rollcall.tck.jdbc;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.rollcall.tck.harness.ChildJvm;
import io.rollcall.tck.harness.ServerProcess;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** What a person at a terminal sees, and scripts as editors save them. */
@JdbcSuite
@EnabledOnOs(value = OS.LINUX, disabledReason = "needs the terminal that util-linux's script makes")
class PromptIT {
  @TempDir private Path folder;

  private ChildJvm inTerminal(Fixture fixture) {
    ProcessBuilder terminal =
        new ProcessBuilder(
            "script",
            "-qec",
            "stty cols 200 rows 50; exec \"$ROLLCALL\" sql " + fixture.server().url(),
            "/dev/null");
    terminal
        .environment()
        .putAll(
            Map.of(
                "ROLLCALL",
                ServerProcess.home() + "/bin/rollcall",
                "JAVA_OPTS",
                "-Duser.home=" + folder,
                "TERM",
                "xterm",
                "SHELL",
                "/bin/sh"));
    return ChildJvm.start(terminal);
  }

  /** Types a line, and gives what follows up to the count of its rows or its error. */
  private static String type(ChildJvm prompt, String line) {
    int before = prompt.output().length();
    prompt.send(line);
    await()
        .atMost(Fixture.PATIENCE)
        .untilAsserted(
            () ->
                assertThat(prompt.output().substring(before))
                    .containsPattern("\\d rows?\\.|SQLSTATE"));
    return prompt.output().substring(before);
  }

  @Test
  void thePromptCompletesLaysOutAndKeepsTextHarmless(Fixture fixture) throws Exception {
    try (ChildJvm prompt = inTerminal(fixture)) {
      prompt.awaitLine("End a statement", Fixture.PATIENCE);
      assertThat(type(prompt, "SHOW partial_results;")).contains("| true");

      assertThat(
              type(
                  prompt, "SELECT count(*) AS unseen\nFROM app.samp\t s WHERE s.seen_a\t IS NULL;"))
          .contains("|      1 |");
      assertThat(type(prompt, "SELECT id FROM sampl\t ORDER BY seen_a\t;")).contains("2 rows.");

      assertThat(type(prompt, "SELECT 7 AS id, E'at a\\nat b' AS stack;"))
          .contains("id    | 7\nstack | at a\n      | at b\n");

      String title = "E'\\x1b]0;owned\\x07\\u009b'";
      for (String format : List.of("table", "vertical", "csv", "json")) {
        assertThat(type(prompt, "!outputformat " + format + "\nSELECT " + title + " AS t;"))
            .containsIgnoringCase("\\u001b]0;owned\\u0007\\u009b");
      }
      assertThat(type(prompt, "SELECT CAST(" + title + " AS INTEGER);"))
          .contains("\\u001b]0;owned");
      assertThat(prompt.output()).doesNotContain("\u001b]0;", "\u009b");

      assertThat(type(prompt, "!outputformat csv\nSELECT '=' || 'HYPERLINK(1)' AS f;"))
          .contains("'=HYPERLINK(1)");
      prompt.send("!quit");
      assertThat(prompt.awaitExit(Fixture.PATIENCE)).isZero();
    }
    assertThat(folder.resolve(".rollcall_history")).content().contains("SHOW partial_results");
  }

  private String script(Fixture fixture, byte[] content) throws Exception {
    Path file = Files.write(folder.resolve("s.sql"), content);
    Process process =
        ServerProcess.command(
                "sql", fixture.server().url(), "--format", "csv", "-f", file.toString())
            .redirectErrorStream(true)
            .start();
    return new String(process.getInputStream().readAllBytes(), UTF_8) + process.waitFor();
  }

  @Test
  void aScriptRunsHoweverItWasSavedOrSaysWhyNot(Fixture fixture) throws Exception {
    String text = "-- Café\nSELECT 'Zoë' AS name;\nSHOW partial_results;\n";
    String clean = "name\nZoë\npartial_results\nfalse\n0";
    assertThat(script(fixture, text.replace('\n', '\r').getBytes(UTF_8))).isEqualTo(clean);
    assertThat(script(fixture, ("\uFEFF" + text.replace("\n", "\r\n")).getBytes(UTF_16LE)))
        .isEqualTo(clean);
    assertThat(script(fixture, text.getBytes(ISO_8859_1)))
        .endsWith("s.sql, line 1: this is not UTF-8 text; save the file as UTF-8.\n1");
    assertThat(script(fixture, "USE app;\n\nSELECT\u00A01;".getBytes(UTF_8)))
        .contains("s.sql, line 3", "NO-BREAK SPACE", "column 7");
  }
}
