package io.rollcall.tck.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.rollcall.tck.engines.Console;
import io.rollcall.tck.harness.ChildJvm;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(180)
class PsqlIT {
  @BeforeAll
  static void needPsql() throws InterruptedException {
    Served.needs(new ProcessBuilder("psql", "--version"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          \\l => rollcall|ada|UTF8
          \\l+ => rollcall|ada|UTF8
          \\dn+ => jvm|ada
          \\dt jvm.* => jvm|threads|table|ada
          \\dt+ => public|prices|table|ada
          \\d+ jvm.threads => node_id|text||not null||plain|||The node that holds the row
          \\d prices => price|numeric(6,2)
          \\dv => public|paid|view|ada
          \\d+ paid => customer|text
          \\du => ada|Superuser
          \\dp => public|prices|table
          \\copy (SELECT id, 'a,"b' AS t, '' AS e, NULL AS n FROM app.orders WHERE paid) TO STDOUT CSV HEADER => 1,"a,""b","",
          \\copy (SELECT '=1+1', -1, '-2', INTERVAL '-1 day') TO STDOUT CSV => '=1+1,-1,-2,-1 days
          \\copy (SELECT '@a' AS "+b") TO STDOUT CSV HEADER => a spreadsheet would run (2 in all)
          \\copy (SELECT 1, '=1+1') TO STDOUT (FORMAT csv, ESCAPE_FORMULAS false) => 1,=1+1
          \\copy app.orders (id, paid) TO STDOUT => 2\tf
          """)
  void answers(String command, String line) throws Exception {
    assertThat(psql("-At", "-c", command)).contains(line);
  }

  @Test
  void anErrorIsPointedAtAndAWarningIsShown() throws Exception {
    assertThat(
            psql(
                "-c",
                "SELECT 'é'::pg_catalog.text; SELECT 'pg_class'::regclass, nope FROM pg_class",
                "-c",
                "SELECT count(*) FROM app.orders WHERE node_id = 'w9'"))
        .containsPattern("LINE 1: (.*)nope.*\\n +\\^")
        .contains("WARNING:  The answer has no rows of node w9", " count ");
  }

  @Test
  @Tag("long")
  void watchRepeatsUntilCtrlC() throws Exception {
    try (ChildJvm psql = ChildJvm.start(Served.client("psql", "-XAt"))) {
      psql.send("SELECT 'tick' \\watch 0.1");
      psql.awaitLine("tick", Served.PATIENCE);
      psql.awaitLine("tick", Served.PATIENCE);
      psql.signal("INT");
    }
  }

  @Test
  void ctrlCStopsAWatchingFunction() throws Exception {
    String running =
        "SELECT id FROM cluster.processlist WHERE query LIKE 'SELECT count(*) FROM jvm.cpu%'";
    try (Console sql = new Console(Served.server());
        ChildJvm psql =
            ChildJvm.start(
                Served.client(
                    "psql",
                    "-X",
                    "-c",
                    "SELECT count(*) FROM jvm.cpu_samples('4 minutes') WHERE node_id = 'server'"))) {
      await().atMost(Served.PATIENCE).until(() -> !sql.rows(running).isEmpty() || !psql.isAlive());
      assertThat(psql.isAlive()).as(psql::output).isTrue();
      psql.signal("INT");
      psql.awaitExit(Served.PATIENCE);
      assertThat(psql.output()).contains("The statement was cancelled.");
      await().atMost(Served.PATIENCE).until(() -> sql.rows(running).isEmpty());
    }
  }

  @Test
  void tabCompletesSchemasTablesAndColumns() throws Exception {
    Served.needs(new ProcessBuilder("script", "--version"));
    ProcessBuilder terminal =
        Served.client("script", "-qc", "psql -XAt -P pager=off -v HISTFILE=/dev/null", "/dev/null");
    terminal.environment().put("TERM", "dumb");
    try (ChildJvm psql = ChildJvm.start(terminal)) {
      await().atMost(Served.PATIENCE).until(() -> psql.output().contains("help"));
      psql.send("SELECT 'found ' || count(*) FROM app.ord\t WHERE cust\t = 'ada';");
      psql.send("SELECT 'priced ' || item FROM pri\t;");
      await()
          .atMost(Served.PATIENCE)
          .until(() -> psql.output().matches("(?s).*(priced 7|ERROR).*"));
      assertThat(psql.output()).contains("found 1", "priced 7");
    }
  }

  private static String psql(String... arguments) throws Exception {
    ProcessBuilder command = Served.client("psql", "-X");
    command.command().addAll(List.of(arguments));
    return Served.run(command);
  }
}
