package io.rollcall.tck.history;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(240)
class AlertsIT {
  private static final String CREATE =
      "CREATE ALERT dry EVERY '15 seconds' WHEN (SELECT node_id, name, level FROM app.gauge WHERE level > 0) ";
  private static final String CAPTURE = "CAPTURE (SELECT * FROM app.gauge) INTO evidence ";

  @TempDir static Path folder;
  private static Listener listener;
  private static String configuration;
  private static Lab lab;
  private static Lab.Gauge first;
  private static Lab.Gauge second;

  @BeforeAll
  static void start() throws Exception {
    listener = new Listener();
    configuration =
        Lab.NO_HISTORY
            + listener.target("json", "/hook?key=tulip")
            + listener.target("slack", "/slack")
            + listener.target("alertmanager", "");
    lab = new Lab(folder, configuration);
    first = lab.gauge("w1");
    second = lab.gauge("w2");
  }

  @AfterAll
  static void stop() throws SQLException {
    lab.close();
    listener.close();
  }

  @AfterEach
  void tidy() throws SQLException {
    lab.sql.update("DROP ALERT IF EXISTS dry");
    lab.sql.update("DROP TABLE IF EXISTS evidence");
    for (Lab.Gauge gauge : List.of(first, second)) {
      gauge.broken = false;
      gauge.show(0);
    }
    listener.reset();
    lab.pass(60 - lab.clock.instant().getEpochSecond() % 60);
  }

  @Test
  void itFiresOnceItsConditionHasHeldAndSaysWhenItEnds() throws SQLException {
    lab.sql.update(CREATE + "FOR '1 minute' NOTIFY json");
    assertThat(state()).isEqualTo("ok");
    first.show(3);
    assertThat(after(30)).isEqualTo("pending");
    first.show(0);
    assertThat(after(15)).isEqualTo("ok");
    first.show(4);
    assertThat(after(60)).isEqualTo("pending");
    assertThat(told()).isEmpty();
    assertThat(after(15)).isEqualTo("firing");
    assertThat(lab.sql.value("SELECT since = now(), failure FROM cluster.alerts"))
        .isEqualTo("true|<null>");
    assertThat(after(300)).isEqualTo("firing");
    first.show(0);
    assertThat(after(15)).isEqualTo("ok");

    assertThat(told()).containsExactly("firing", "resolved");
    assertThat(listener.at("/hook").get(0).get("rows"))
        .hasToString("[{\"node_id\":\"w1\",\"name\":\"pool\",\"level\":\"4\"}]");
  }

  @Test
  void aMissingNodeIsNeverAnAllClearAndHidesNoOther() throws SQLException {
    lab.sql.update(CREATE + "NOTIFY json");
    second.broken = true;
    assertThat(after(15)).isEqualTo("unknown");
    assertThat(lab.sql.value("SELECT failure FROM cluster.alerts")).contains("w2");
    first.show(1);
    assertThat(after(15)).isEqualTo("firing");
    first.show(0);
    assertThat(after(15)).isEqualTo("unknown");
    assertThat(told()).as("its own node has answered").containsExactly("firing", "resolved");
  }

  @Test
  void oneThatFiredIsStillSentWhileUnknownAndThroughARestart() throws Exception {
    lab.sql.update(CREATE + "NOTIFY alertmanager");
    second.show(1);
    assertThat(after(15)).isEqualTo("firing");
    second.broken = true;
    assertThat(after(60)).isEqualTo("unknown");
    lab.restart(Duration.ZERO, configuration);
    assertThat(after(120)).isEqualTo("unknown");

    List<JsonNode> sent = listener.at("/api/v2/alerts");
    assertThat(sent).hasSize(4);
    assertThat(sent)
        .extracting(each -> each.get(0).get("startsAt"))
        .containsOnly(sent.get(0).get(0).get("startsAt"));
    assertThat(Instant.parse(sent.get(3).get(0).get("endsAt").asText()))
        .isAfter(lab.clock.instant());

    second.broken = false;
    second.show(0);
    assertThat(after(15)).isEqualTo("ok");
    assertThat(Instant.parse(sent.get(4).get(0).get("endsAt").asText()))
        .isEqualTo(lab.clock.instant());
  }

  @Test
  void itEndsWhenItsNodeLeaves() throws SQLException {
    Lab.Gauge third = lab.gauge("w3");
    third.show(1);
    lab.sql.update(CREATE + "NOTIFY json");
    assertThat(after(15)).isEqualTo("firing");
    third.node.close();
    lab.awaitRow("SELECT 1 FROM cluster.nodes WHERE node_id = 'w3' AND state = 'left'");
    assertThat(after(15)).isEqualTo("ok");
    assertThat(told()).containsExactly("firing", "resolved");
  }

  @Test
  void aQueryThatFailsIsUnknownAndEndsNothing() throws SQLException {
    lab.sql.update("CREATE TABLE evidence AS SELECT 1 AS n");
    lab.sql.update("CREATE ALERT dry EVERY '15 seconds' WHEN (SELECT * FROM evidence) NOTIFY json");
    lab.sql.update("DROP TABLE evidence");
    assertThat(after(15)).isEqualTo("unknown");
    assertThat(lab.sql.value("SELECT failure FROM cluster.alerts"))
        .contains("no table public.evidence");
    assertThat(told()).containsExactly("firing");
    lab.sql.update("DROP ALERT dry");
    assertThat(told()).containsExactly("firing", "resolved");
  }

  @Test
  void aCaptureAsksOnlyTheSickNodesOnceForEachFiring() throws SQLException {
    lab.sql.update(
        CREATE
            + "CAPTURE (SELECT count(*) AS asked, max(level) AS level FROM app.gauge) INTO evidence");
    assertThat(lab.sql.rows("SELECT * FROM evidence")).isEmpty();
    assertThat(lab.sql.value("SELECT capture_table FROM cluster.alerts"))
        .isEqualTo("public.evidence");
    lab.pass(15);
    second.scans.set(0);
    first.show(1);
    lab.pass(45);
    assertThat(second.scans).as("the three evaluations").hasValue(3);
    second.show(2);
    lab.pass(45);
    first.show(0);
    second.show(0);
    lab.pass(15);
    first.show(3);
    second.show(3);
    lab.pass(30);

    assertThat(lab.sql.rows("SELECT asked, level FROM evidence ORDER BY snapshot_at"))
        .containsExactly("1|1", "1|2", "2|3");
  }

  @Test
  void aCaptureTakesOverNoTableAndShortensNoKeep() throws SQLException {
    lab.sql.update("CREATE TABLE evidence AS SELECT now() AS snapshot_at");
    assertThat(lab.sql.failure(CREATE + CAPTURE)).startsWith("42710");
    lab.sql.update(
        "CREATE OR REPLACE TABLE evidence (snapshot_at TIMESTAMPTZ) USING csv KEEP '365 days'");
    first.show(1);
    lab.sql.update(CREATE + CAPTURE);
    lab.pass(1);
    assertThat(lab.sql.rows("SELECT node_id, level FROM evidence")).containsExactly("w1|1");
    assertThat(lab.sql.value("SHOW CREATE TABLE evidence")).endsWith("KEEP '365 days'");
  }

  @Test
  void aCaptureMayReadATableThatPausesItsHost() throws SQLException {
    String histogram = " CAPTURE (SELECT * FROM jvm.class_histogram LIMIT 3) INTO evidence";
    assertThat(lab.sql.failure("CREATE ALERT dry EVERY '1 hour' WHEN (SELECT 1)" + histogram))
        .contains("name its nodes");
    first.show(1);
    lab.sql.update(CREATE + histogram);
    lab.pass(15);
    assertThat(lab.sql.rows("SELECT node_id FROM evidence")).containsExactly("w1", "w1", "w1");
  }

  @Test
  void flappingCapturesTenTimesAnHour() throws SQLException {
    lab.sql.update(CREATE + CAPTURE + "KEEP '2 hours'");
    for (int flap = 0; flap < 12; flap++) {
      first.show(1);
      lab.pass(15);
      first.show(0);
      lab.pass(15);
    }
    assertThat(lab.sql.value("SELECT count(*) FROM evidence")).isEqualTo("10");
    assertThat(lab.sql.value("SELECT failure FROM cluster.alerts")).contains("10 an hour");
    lab.clock.skip(Duration.ofHours(3));
    first.show(1);
    lab.pass(30);
    assertThat(lab.sql.value("SELECT count(*) FROM evidence")).isEqualTo("1");
    assertThat(lab.sql.value("SELECT failure FROM cluster.alerts")).isEqualTo("<null>");
  }

  @Test
  void aNoticeIsRetriedInOrderAndThenGivenUp() throws SQLException {
    listener.status = 503;
    first.show(1);
    lab.sql.update(CREATE.replace("15 seconds", "1 minute") + "NOTIFY json");
    lab.pass(5);
    assertThat(listener.refused()).isEqualTo(3);
    assertThat(lab.sql.value("SELECT state, failure FROM cluster.alerts"))
        .startsWith("firing|")
        .contains("json", "503")
        .doesNotContain("tulip");
    first.show(0);
    lab.pass(55);
    listener.status = 200;
    lab.pass(60);
    assertThat(told()).containsExactly("firing", "resolved");
    assertThat(lab.sql.value("SELECT failure FROM cluster.alerts")).isEqualTo("<null>");

    listener.reset();
    listener.status = 302;
    first.show(1);
    lab.pass(2000);
    assertThat(listener.refused()).isEqualTo(12);
    assertThat(lab.sql.value("SELECT failure FROM cluster.alerts")).contains("given up");
  }

  @Test
  void aRowsTextStaysText() throws SQLException {
    String text = "<!channel> \"}, <https://example.org|x> &\nfake line";
    first.readings = List.of(new Lab.Reading(text, 1));
    lab.sql.update(CREATE + "NOTIFY slack");
    lab.sql.update(CREATE.replace("dry", "plain") + "NOTIFY json");
    lab.pass(1);
    lab.sql.update("DROP ALERT plain");

    assertThat(listener.at("/hook").get(0).at("/rows/0/name").asText()).isEqualTo(text);
    JsonNode slack = listener.at("/slack").get(0);
    assertThat(slack.get("mrkdwn").asBoolean(true)).isFalse();
    assertThat(slack.get("text").asText())
        .contains("dry is firing on node w1", "&lt;!channel&gt; \"},")
        .doesNotContain("<")
        .hasLineCount(2);
  }

  @Test
  void itCanBePausedShownAndReplaced() throws SQLException {
    lab.sql.update(CREATE + CAPTURE + "NOTIFY json");
    lab.sql.update("ALTER ALERT Dry PAUSE");
    first.show(1);
    assertThat(after(60)).isEqualTo("paused");
    assertThat(told()).isEmpty();
    lab.sql.update("ALTER ALERT dry RESUME");
    assertThat(after(15)).isEqualTo("firing");

    String text = lab.sql.value("SHOW CREATE ALERT dry");
    assertThat(lab.sql.failure(text)).startsWith("42710");
    lab.sql.update(text.replace("CREATE", "CREATE OR REPLACE"));
    assertThat(lab.sql.value("SHOW CREATE ALERT dry")).isEqualTo(text);
    assertThat(after(30)).isEqualTo("firing");
    assertThat(told()).containsExactly("firing");
    assertThat(lab.sql.value("SELECT count(*) FROM evidence")).isEqualTo("1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '"',
      textBlock =
          """
      CREATE ALERT dry EVERY '0.5 seconds' WHEN (SELECT 1) # 22023 # from 1 second
      CREATE ALERT dry WHEN (SELECT 1) # 42601 # expected EVERY
      CREATE ALERT dry EVERY '1 hour' # 42601 # expected WHEN
      CREATE ALERT dry EVERY '1 hour' WHEN (DROP TABLE t) # 42601 # expected a query
      CREATE ALERT dry EVERY '1 hour' WHEN (SELECT nope FROM app.gauge) # 42703 # nope
      CREATE ALERT dry EVERY '1 hour' WHEN (SELECT 1 / 0) # 22012 # zero
      CREATE ALERT dry EVERY '1 hour' WHEN (SELECT 1) NOTIFY nobody # 42704 # it has alertmanager, json, slack
      CREATE ALERT dry EVERY '1 hour' WHEN (SELECT 1) NOTIFY 'http://127.0.0.1/' # 42601 # no address
      CREATE ALERT dry EVERY '1 hour' WHEN (SELECT 1) CAPTURE (SELECT * FROM nope) INTO t # 42P01 # nope
      CREATE ALERT dry EVERY '1 hour' WHEN (SELECT 1) CAPTURE (SELECT 1 a, 2 a) INTO t # 42701 # two columns
      CREATE ALERT dry EVERY '1 hour' WHEN (SELECT 1) CAPTURE (SELECT 1 a) INTO jvm.history # 42501 # jvm
      CREATE ALERT dry EVERY '1 hour' WHEN (SELECT 1) CAPTURE (SELECT 1 a) INTO nope.t # 42704 # nope
      ALTER ALERT dry PAUSE # 42704 # no alert
      DROP ALERT dry # 42704 # no alert
      """)
  void whatCannotWorkIsRefusedAtOnce(String statement, String state, String words)
      throws SQLException {
    assertThat(lab.sql.failure(statement)).startsWith(state).contains(words);
    assertThat(lab.sql.rows("SELECT * FROM cluster.alerts")).isEmpty();
    assertThat(lab.sql.rows("SHOW TABLES FROM public")).isEmpty();
  }

  private static String state() throws SQLException {
    return lab.sql.value("SELECT state FROM cluster.alerts WHERE name = 'dry'");
  }

  private static String after(long seconds) throws SQLException {
    lab.pass(seconds);
    return state();
  }

  private static List<String> told() {
    return listener.at("/hook").stream().map(notice -> notice.get("state").asText()).toList();
  }
}
