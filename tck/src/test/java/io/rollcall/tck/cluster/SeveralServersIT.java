package io.rollcall.tck.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.rollcall.tck.engines.Console;
import io.rollcall.tck.harness.ChildJvm;
import io.rollcall.tck.harness.ServerProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(240)
@Tag("long")
class SeveralServersIT {
  private static final String TOTAL = "SELECT count(*), sum(n) FROM app.numbers";
  private static Pair pair;
  private static ChildJvm node;
  private Console first;
  private Console second;

  @BeforeAll
  static void start() throws Exception {
    pair = new Pair();
    node = NumberNodes.start(pair.doors.get(0).address(), List.of("told-of-one"));
  }

  @AfterAll
  static void stop() throws IOException {
    if (pair != null) {
      node.close();
      pair.close();
    }
  }

  @BeforeEach
  void connect() throws SQLException {
    pair.awaitUp(3);
    first = new Console(pair.servers[0]);
    second = new Console(pair.servers[1]);
  }

  @AfterEach
  void disconnect() throws SQLException {
    first.close();
    second.close();
  }

  @Test
  void aNodeThatKnowsOneServerAnswersBothAndOneThatReachesOnlyOneIsLostOnTheOther()
      throws Exception {
    assertThat(second.value(TOTAL)).isEqualTo(NumberNodes.COUNT_AND_SUM);
    pair.doors.get(1).cutOff("never-arrives");
    try (ChildJvm other =
        NumberNodes.start(pair.doors.get(0).address(), List.of("never-arrives"))) {
      await()
          .atMost(Pair.PATIENCE)
          .until(
              () -> second.rows("SELECT state FROM cluster.nodes WHERE node_id = 'never-arrives'"),
              List.of("lost")::equals);
      await()
          .atMost(Pair.PATIENCE)
          .untilAsserted(
              () ->
                  assertThat(second.failure(TOTAL))
                      .startsWith("58000 Node never-arrives")
                      .contains("another still lists it"));
      assertThat(first.value(TOTAL)).as(other::output).isEqualTo("2000|999000");
    } finally {
      pair.doors.get(1).mend();
    }
    pair.awaitUp(3);
    assertThat(second.value(TOTAL)).isEqualTo(NumberNodes.COUNT_AND_SUM);
  }

  @Test
  void oneServerSeesAndKillsTheOthersStatement() throws Exception {
    CompletableFuture<String> endless =
        CompletableFuture.supplyAsync(
            () ->
                first.failure(
                    "SELECT max(n) AS endless FROM " + Console.numbers(1_000_000_000) + " q"));
    String id =
        await()
            .atMost(Pair.PATIENCE)
            .until(
                () ->
                    second.rows(
                        "SELECT id FROM cluster.processlist WHERE node_id = 's0' AND query LIKE '%endless%'"),
                ids -> ids.size() == 1)
            .get(0);
    second.update("KILL '" + id + "'");
    assertThat(endless.get()).startsWith("57014");
  }

  @Test
  void aTableMadeOnOneIsThereOnTheOtherAndOutlivesItsReadersThere() throws Exception {
    first.update("CREATE TABLE t USING memory AS " + Console.numbers(200_000));
    String chunks = "SELECT count(*) FROM cluster.memory_chunks";
    try (Statement statement = second.connection.createStatement();
        ResultSet rows = statement.executeQuery("SELECT n FROM t UNION ALL SELECT n + 1 FROM t")) {
      assertThat(rows.next()).isTrue();
      String held = first.value(chunks);
      first.update("DROP TABLE t");
      assertThat(second.failure("SELECT * FROM t")).startsWith("42P01");
      await()
          .during(Duration.ofSeconds(3))
          .atMost(Pair.PATIENCE)
          .until(() -> first.value(chunks), held::equals);
      int count = 1;
      while (rows.next()) {
        count++;
      }
      assertThat(count).isEqualTo(400_000);
    }
    await().atMost(Pair.PATIENCE).until(() -> first.value(chunks), "0"::equals);
  }

  @Test
  void liveTablesAnswerWhileTheStoreIsDown() throws Exception {
    first.update("CREATE VIEW total AS " + TOTAL);
    pair.store.hangUp();
    try (Console fresh = new Console(pair.servers[1])) {
      assertThat(fresh.failure("SELECT * FROM total")).startsWith("58010");
      assertThat(fresh.value(TOTAL)).isEqualTo(NumberNodes.COUNT_AND_SUM);
    } finally {
      pair.restoreStore();
    }
    await()
        .atMost(Pair.PATIENCE)
        .ignoreExceptions()
        .until(() -> second.value("SELECT * FROM total"), NumberNodes.COUNT_AND_SUM::equals);
  }

  @Test
  void theWriteOfAKilledServerIsSweptByTheOther() throws Exception {
    String chunks = "SELECT count(*) FROM cluster.memory_chunks WHERE node_id = 's1'";
    CompletableFuture<String> write =
        CompletableFuture.supplyAsync(
            () ->
                first.failure(
                    "CREATE TABLE doomed USING memory AS SELECT n FROM "
                        + Console.numbers(1_000_000_000)
                        + " q WHERE n % 200 = 0"));
    await().atMost(Pair.PATIENCE).until(() -> !second.value(chunks).equals("0"));
    pair.servers[0].jvm().kill();
    assertThat(write.get()).startsWith("08");
    await().atMost(Pair.PATIENCE).until(() -> second.value(chunks), "0"::equals);
    assertThat(second.failure("SELECT * FROM doomed")).startsWith("42P01");
    pair.start(0);
  }

  @Test
  void aServerWithAnotherDataFolderDoesNotStart(@TempDir Path elsewhere) {
    try (ChildJvm stranger =
        ChildJvm.start(
            ServerProcess.command(
                "server",
                "--port",
                "0",
                "--data",
                elsewhere.toString(),
                "--config",
                pair.configuration.toString()))) {
      assertThat(stranger.awaitExit(Pair.PATIENCE)).isOne();
      assertThat(stranger.output()).contains("the same store, but another data folder");
    }
  }
}
