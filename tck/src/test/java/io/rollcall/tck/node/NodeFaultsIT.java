package io.rollcall.tck.node;

import static io.rollcall.tck.node.Sql.PATIENCE;
import static io.rollcall.tck.node.Sql.assertFails;
import static io.rollcall.tck.node.Sql.await;
import static io.rollcall.tck.node.Sql.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.rollcall.tck.harness.ChildJvm;
import io.rollcall.tck.harness.ServerProcess;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Node a is healthy throughout, in a small heap. Each test that harms a node brings its own. */
@Timeout(180)
class NodeFaultsIT {
  private static final Jvms JVMS = new Jvms();

  private static ServerProcess server;
  private static ChildJvm a;

  private Connection connection;

  @BeforeAll
  static void start() throws SQLException {
    server = ServerProcess.start("-Xmx1g");
    a = join("a");
  }

  @AfterAll
  static void stop() {
    JVMS.close();
    server.close();
  }

  @BeforeEach
  void connect() throws SQLException {
    connection = server.connect();
  }

  @AfterEach
  void disconnect() throws SQLException {
    connection.close();
  }

  private static ChildJvm join(String id) throws SQLException {
    ChildJvm jvm =
        JVMS.host(
            FaultyHost.class,
            List.of("-Xmx64m", "-XX:+ExitOnOutOfMemoryError"),
            server.address(),
            id);
    try (Connection watching = server.connect()) {
      await(watching, "SELECT count(*) FROM app.numbers WHERE node_id = '" + id + "'", "2");
    }
    return jvm;
  }

  private static void tell(ChildJvm host, String line) {
    host.send(line);
    host.awaitLine("did " + line, PATIENCE);
  }

  private static String sumWithA(String id) {
    return "SELECT sum(n) FROM app.numbers WHERE node_id IN ('a', '" + id + "')";
  }

  private void awaitState(String id, String state) {
    await(connection, "SELECT state FROM cluster.nodes WHERE node_id = '" + id + "'", state);
  }

  private void assertPartialAnswerLacks(String id) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute("SET partial_results = true");
      assertThat(rows(statement, sumWithA(id))).containsExactly("3");
      assertThat(statement.getWarnings().getMessage()).contains("node " + id);
      assertThat((Object) statement.getWarnings().getNextWarning()).isNull();
      statement.execute("SET partial_results = false");
    }
  }

  @Test
  void aNodeKilledDuringAStatementIsNamedUntilItIsBack() throws Exception {
    ChildJvm doomed = join("doomed");
    tell(doomed, "hang");
    rows(connection, "SET node_timeout_ms = 600000");
    FutureTask<String> killer =
        new FutureTask<>(
            () -> {
              String line = doomed.awaitLine("hanging", PATIENCE);
              doomed.kill();
              return line;
            });
    new Thread(killer).start();
    assertFails(connection, sumWithA("doomed"), "58000", "Node doomed", "partial_results");
    killer.get();

    awaitState("doomed", "lost");
    assertFails(connection, sumWithA("doomed"), "58000", "Node doomed", "it is lost");
    assertPartialAnswerLacks("doomed");

    ChildJvm restarted = join("doomed");
    assertThat(rows(connection, sumWithA("doomed"))).containsExactly("6");
    restarted.close();
    awaitState("doomed", "left");
    assertThat(rows(connection, sumWithA("doomed"))).containsExactly("3");
  }

  @Test
  void aFrozenNodeTimesOutByNameAndAnswersOnceThawed() throws Exception {
    ChildJvm frozen = join("frozen");
    rows(connection, "SET node_timeout_ms = 2000");
    Jvms.signal(frozen, "STOP");
    try {
      assertFails(connection, sumWithA("frozen"), "58000", "Node frozen");
      assertPartialAnswerLacks("frozen");
    } finally {
      Jvms.signal(frozen, "CONT");
    }
    await(connection, sumWithA("frozen"), "6");
    assertThat(
            rows(
                connection, "SELECT outcome FROM cluster.statement_nodes WHERE node_id = 'frozen'"))
        .contains("missing", "answered");
    frozen.close();
  }

  @Test
  void aSupplierThatThrowsIsNamedAndCloseLeavesNoThread() throws SQLException {
    ChildJvm thrower = join("thrower");
    tell(thrower, "throw");
    assertFails(
        connection,
        sumWithA("thrower"),
        "58000",
        "Node thrower",
        "app.numbers",
        "the cache is cold");
    assertPartialAnswerLacks("thrower");
    tell(thrower, "work");
    assertThat(rows(connection, sumWithA("thrower"))).containsExactly("6");

    thrower.send("close");
    assertThat(thrower.awaitLine("threads left", PATIENCE)).isEqualTo("threads left: []");
    awaitState("thrower", "left");
  }

  @Test
  void nodesRejoinARestartedServer() throws SQLException {
    server.jvm().kill();
    server.close();
    server = ServerProcess.startOnPort(server.port(), "-Xmx1g");
    try (Connection fresh = server.connect()) {
      await(fresh, "SELECT sum(n) FROM app.numbers WHERE node_id = 'a'", "3");
    }
  }

  @Test
  void twentyStalledReadersHoldUpNeitherOthersNorTheHost() throws SQLException {
    tell(a, "append");
    List<Connection> readers = new ArrayList<>();
    try {
      for (int i = 0; i < 20; i++) {
        readers.add(server.connect());
        String table = i % 4 == 0 ? "log" : "endless";
        assertThat(
                readers
                    .get(i)
                    .createStatement()
                    .executeQuery("SELECT n FROM app." + table + " WHERE node_id = 'a'")
                    .next())
            .isTrue();
      }
      assertThat(rows(connection, "SELECT count(*) FROM app.log WHERE node_id = 'a'"))
          .containsExactly("300000");
      tell(a, "append");
      await(connection, "SELECT count(DISTINCT n) FROM app.log WHERE node_id = 'a'", "300000");
    } finally {
      for (Connection reader : readers) {
        reader.close();
      }
    }
    await(connection, "SELECT count(*) FROM cluster.processlist", "1");
  }

  @Test
  void aSmallHostGroupsMillionsOfKeysAndRefusesWhatCannotFit() throws SQLException {
    assertThat(
            rows(
                connection,
                "SELECT count(*), max(c) FROM (SELECT n, count(*) c FROM app.keys WHERE node_id = 'a' GROUP BY n)"))
        .containsExactly(FaultyHost.KEYS + " 1");
    assertFails(
        connection,
        "SELECT text FROM app.essays WHERE node_id = 'a'",
        "53200",
        "Node a",
        "memoryBudget");
    assertThat(rows(connection, "SELECT sum(n) FROM app.numbers WHERE node_id = 'a'"))
        .containsExactly("3");
  }
}
