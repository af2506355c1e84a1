package io.rollcall.tck.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.rollcall.tck.harness.ChildJvm;
import io.rollcall.tck.harness.ServerProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The packaged command, as a user at a shell meets it. */
@JdbcSuite
class CommandsIT {
  @TempDir private Path folder;

  private record Outcome(int exit, String out, String err) {}

  @Test
  void printsCellsWholeAndHarmless(Fixture fixture) throws Exception {
    String wide = "w".repeat(500);
    Outcome outcome =
        run(
            ServerProcess.command(
                "sql",
                fixture.server().url(),
                "-e",
                "SELECT '"
                    + wide
                    + "' AS wide, 'a\u001b[2J\nb' AS odd, note FROM app.samples ORDER BY id"));
    assertThat(outcome.err()).isEmpty();
    assertThat(outcome.out()).contains("| " + wide + " | a\\u001b[2J\\nb | €😀", "| NULL |");
    assertThat(outcome.exit()).isZero();
  }

  @Test
  void runsAFileAsCsvAndStopsAtTheFirstError(Fixture fixture) throws Exception {
    Path script =
        Files.writeString(
            folder.resolve("a script.sql"),
            """
        USE app; -- not; the end
        SELECT id, note, 'a,"b";' AS quoted, '' AS blank FROM samples ORDER BY id;
        SELECT nope FROM samples;
        SELECT 'never';
        """);
    Outcome outcome =
        run(
            ServerProcess.command(
                "sql", fixture.server().url(), "--format", "csv", "-f", script.toString()));
    assertThat(outcome.out().lines())
        .containsExactly(
            "id,note,quoted,blank", "1,€😀,\"a,\"\"b\"\";\",\"\"", "2,,\"a,\"\"b\"\";\",\"\"");
    assertThat(outcome.err()).hasLineCount(1).contains("nope", "42703");
    assertThat(outcome.exit()).isEqualTo(1);
  }

  @Test
  void csvKeepsAFormulaAsText(Fixture fixture) throws Exception {
    String sql =
        "SELECT '=1+1' AS \"@a\", ' +cmd' AS b, '-2+3' AS c, '-2.5' AS d, -2 AS e, 'x;=1' AS f, 'a=b' AS g";
    Outcome outcome =
        run(ServerProcess.command("sql", fixture.server().url(), "--format", "csv", "-e", sql));
    assertThat(outcome.out().lines())
        .containsExactly("'@a,b,c,d,e,f,g", "'=1+1,' +cmd,'-2+3,-2.5,-2,\"x;=1\",a=b");
  }

  @Test
  void readsStandardInputAndPrintsJson(Fixture fixture) throws Exception {
    Path script =
        Files.writeString(
            folder.resolve("in.sql"),
            "SELECT flag, big, note, seen_at, CAST('NaN' AS DOUBLE) AS nan FROM app.samples ORDER BY id");
    Outcome outcome =
        run(
            ServerProcess.command("sql", fixture.server().address(), "--format", "json")
                .redirectInput(script.toFile()));
    JsonNode expected =
        new ObjectMapper()
            .readTree(
                """
        [{"flag": true, "big": 9223372036854775807, "note": "€😀",
          "seen_at": "2024-01-02 03:04:05.678", "nan": "NaN"},
         {"flag": null, "big": null, "note": null, "seen_at": null, "nan": "NaN"}]
        """);
    assertThat(new ObjectMapper().readTree(outcome.out())).as(outcome.err()).isEqualTo(expected);
  }

  @Test
  void theListingsWork(Fixture fixture) throws Exception {
    Outcome outcome =
        run(
            ServerProcess.command(
                "sql",
                fixture.server().url(),
                "-e",
                "!tables",
                "-e",
                "!columns numbers",
                "-e",
                "!describe gc",
                "-e",
                "!dbinfo"));
    assertThat(outcome.err()).isEmpty();
    assertThat(outcome.out()).contains("slow_query", "seen_on", "total_ms", "Rollcall JDBC Driver");
    assertThat(outcome.exit()).isZero();
  }

  @Test
  @EnabledOnOs(
      value = OS.LINUX,
      disabledReason = "needs the terminal that util-linux's script makes")
  void thePromptAnswersExplainsErrorsAndObeysControlC(Fixture fixture) {
    ProcessBuilder terminal =
        new ProcessBuilder(
            // A build that runs in the background would pass on that it ignores SIGINT.
            "script",
            "-qec",
            "exec env --default-signal=INT \"$ROLLCALL\" sql " + fixture.server().url(),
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
                "dumb",
                "SHELL",
                "/bin/sh"));
    try (ChildJvm prompt = ChildJvm.start(terminal)) {
      prompt.awaitLine("End a statement", Fixture.PATIENCE);
      prompt.send("SELECT repeat('w', 300) AS wide, upper('last') AS tail;");
      awaitText(prompt, "w".repeat(300) + " | LAST |");
      prompt.send("SELECT nope;");
      awaitText(prompt, "42703");
      prompt.send(Fixture.ENDLESS_COUNT + ";");
      fixture.awaitEndlessWork();
      prompt.send("\3");
      awaitText(prompt, "57014");
      prompt.send("!quit");
      assertThat(prompt.awaitExit(Fixture.PATIENCE)).isZero();
      assertThat(prompt.output()).doesNotContain("\tat ", "REPEATABLE_READ");
    }
    fixture.awaitNoEndlessWork();
  }

  @ParameterizedTest
  @CsvSource({
    "server --port 70000, 70000",
    "server --bind 0.0.0.0 --port 0, --insecure",
    "server --port 0 --files no-such-folder, no-such-folder",
    "sql --format xml, xml",
    "sql -f no-such-file.sql, no-such-file.sql",
    "sql jdbc:h2:mem:, jdbc:rollcall://",
    "bench, checkout",
    "nope, nope"
  })
  void aMistakeGetsOneLineAndFails(String arguments, String word) throws Exception {
    Outcome outcome = run(ServerProcess.command(arguments.split(" ")));
    assertThat(outcome.err()).hasLineCount(1).startsWith("Error: ").contains(word);
    assertThat(outcome.out()).isEmpty();
    assertThat(outcome.exit()).isNotZero();
  }

  @Test
  void aPortInUseGetsOneLine(Fixture fixture) throws Exception {
    Outcome outcome =
        run(
            ServerProcess.command("server", "--port", "" + fixture.server().port())
                .directory(folder.toFile()));
    assertThat(outcome.err())
        .hasLineCount(1)
        .contains("Cannot listen on " + fixture.server().address());
    assertThat(outcome.exit()).isEqualTo(1);
  }

  @Test
  void classesComeFromTheirArchiveUnlessTheUserDecides() throws Exception {
    ServerProcess.archiveClasses();
    String archived = "cli.Main source: shared objects file";
    ProcessBuilder command = ServerProcess.command("--version");
    command.environment().put("JAVA_OPTS", "-Xlog:class+load");
    assertThat(run(command).out()).contains(archived);
    command.environment().put("JAVA_OPTS", "-Xlog:class+load -Xshare:auto");
    assertThat(run(command).out()).contains("cli.Main source: file:").doesNotContain(archived);
  }

  @Test
  void everyCommandHasHelp() throws Exception {
    List<String> commands =
        run(ServerProcess.command("--help"))
            .out()
            .lines()
            .dropWhile(line -> !line.equals("Commands:"))
            .filter(line -> line.matches("  \\w.*"))
            .map(line -> line.strip().split(" ")[0])
            .toList();
    assertThat(commands).contains("server", "sql");
    for (String command : commands) {
      Outcome outcome = run(ServerProcess.command(command, "--help"));
      assertThat(outcome.out()).startsWith("Usage: rollcall " + command);
      assertThat(outcome.exit()).isZero();
    }
  }

  @Test
  void theArchiveRunsFromAnyFolderThroughALink(Fixture fixture) throws Exception {
    Path place = Files.createDirectory(folder.resolve("with a space"));
    assertThat(
            run(new ProcessBuilder(
                    "tar", "-xzf", ServerProcess.home() + ".tar.gz", "-C", place.toString()))
                .exit())
        .isZero();
    Path link =
        Files.createSymbolicLink(
            folder.resolve("link"), Path.of("with a space/rollcall/bin/rollcall"));
    // The shell makes the euro sign, since this JVM may itself be in the C locale.
    ProcessBuilder command =
        new ProcessBuilder(
            "sh",
            "-c",
            "\"$0\" sql $1 --format csv -e \"$(printf \"SELECT '\\342\\202\\254' AS sign\")\"",
            link.toString(),
            fixture.server().url());
    command.environment().put("LC_ALL", "C");
    assertThat(run(command)).isEqualTo(new Outcome(0, "sign\n€\n", ""));
  }

  @Test
  void theLauncherBuildsOnlyWhenASourceIsNewer() throws Exception {
    Path checkout = folder.resolve("a checkout");
    for (String part : List.of("adapter", "driver/src/main/java", "examples", "server", "tools")) {
      Files.createDirectories(checkout.resolve(part));
    }
    Files.writeString(checkout.resolve("pom.xml"), "");
    Files.copy(
        Path.of(System.getProperty("rollcall.checkout"), "rollcall"),
        checkout.resolve("rollcall"),
        StandardCopyOption.COPY_ATTRIBUTES);
    Path maven =
        Files.writeString(
            checkout.resolve("tools/mvn"),
            """
        #!/bin/sh
        echo chatter
        mkdir -p server/gateway/target/rollcall/bin
        echo 'echo "ran $1"' > server/gateway/target/rollcall/bin/rollcall
        """);
    assertThat(maven.toFile().setExecutable(true)).isTrue();
    Path link = Files.createSymbolicLink(folder.resolve("link"), checkout.resolve("rollcall"));
    ProcessBuilder launcher = new ProcessBuilder(link.toString(), "a b");
    launcher.environment().put("PATH", maven.getParent() + ":" + System.getenv("PATH"));

    Outcome built =
        new Outcome(0, "ran a b\n", "Building Rollcall; the first time takes a minute or two.\n");
    assertThat(run(launcher)).isEqualTo(built);
    assertThat(run(launcher)).isEqualTo(new Outcome(0, "ran a b\n", ""));
    Path source = Files.writeString(checkout.resolve("driver/src/main/java/New.java"), "");
    assertThat(source.toFile().setLastModified(System.currentTimeMillis() + 5000)).isTrue();
    assertThat(run(launcher)).isEqualTo(built);
  }

  private static void awaitText(ChildJvm jvm, String text) {
    await().atMost(Fixture.PATIENCE).untilAsserted(() -> assertThat(jvm.output()).contains(text));
  }

  private Outcome run(ProcessBuilder command) throws IOException, InterruptedException {
    Path out = folder.resolve("out");
    Path err = folder.resolve("err");
    Process process =
        command
            .directory(folder.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile())
            .start();
    try {
      return new Outcome(process.waitFor(), Files.readString(out), Files.readString(err));
    } finally {
      process.destroyForcibly();
    }
  }
}
