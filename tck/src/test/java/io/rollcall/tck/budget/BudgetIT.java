package io.rollcall.tck.budget;

import static io.rollcall.tck.budget.GreedyStatements.list;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.rollcall.tck.budget.GreedyStatements.Greedy;
import io.rollcall.tck.harness.ChildJvm;
import io.rollcall.tck.harness.ServerProcess;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No statement, and no number of them, takes the heap of a 64 MB host or of a 256 MB server. */
class BudgetIT {
  private static final long SEED = Long.getLong("seed", 1);
  private static final int CLIENTS = 3;
  private static final String EXIT = "-XX:+ExitOnOutOfMemoryError";

  /** The budgets of memory and of time, and the limits on a statement's size. */
  private static final Set<String> REFUSALS = Set.of("53200", "53400", "54000", "54001");

  private static ServerProcess server;
  private static ChildJvm host;

  @BeforeAll
  static void start() {
    server = ServerProcess.start("-Xmx256m", EXIT);
    host =
        ChildJvm.start(
            CrowdedHost.class, List.of("-Xmx64m", "-XX:+UseG1GC", EXIT), server.address());
    await()
        .atMost(Duration.ofMinutes(1))
        .ignoreExceptions()
        .until(() -> answer("SELECT count(*) FROM app.pages", true) == 1);
  }

  @AfterEach
  void bothLiveAndTheNextStatementWorks() {
    assertThat(host.isAlive()).as(host::output).isTrue();
    assertThat(server.jvm().isAlive()).as(server.jvm()::output).isTrue();
    await()
        .atMost(Duration.ofSeconds(30))
        .ignoreExceptions()
        .untilAsserted(
            () ->
                assertThat(answer("SELECT count(DISTINCT name) FROM app.items", true))
                    .isEqualTo(50));
  }

  @AfterAll
  static void stop() {
    host.close();
    server.close();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void whatFitsAFewRowsAtATimeIsAnswered(boolean pushDown) throws SQLException {
    String repeats = list(100, i -> "repeat(name, " + (500 + i) + ")", ", ");
    assertThat(answer("SELECT " + repeats + " FROM app.items LIMIT 20", pushDown)).isEqualTo(3000);
    String parts = list(19, i -> "body", " || ',' || ");
    assertThat(answer("SELECT max(" + parts + ") FROM app.items", pushDown))
        .isEqualTo(19 * CrowdedHost.BODY + 18);
    assertThat(answer("SELECT left(body, 5) FROM app.pages", pushDown)).isEqualTo(5);
  }

  @Test
  void unnestingAndRankingOnTheHostStayWithinItsBudget() throws SQLException {
    long rows = answer("SELECT count(*) FROM app.items", true);
    assertThat(
            answer(
                "SELECT count(*) FROM app.items, unnest(string_to_array(left(body, 100), NULL)) c WHERE c <> ''",
                true))
        .isEqualTo(100 * rows);
    assertThat(
            answer(
                "SELECT count(b) FROM (SELECT repeat(name, 500) AS b FROM app.items QUALIFY rank() OVER (PARTITION BY name ORDER BY length(repeat(name, 500)), repeat(name, 500)) = 1) t",
                true))
        .isEqualTo(rows);
  }

  @Test
  void whatDoesNotFitIsRefusedWithTheRemedy() {
    String patterns = list(500, i -> "regexp_like(name, '(a|b){400}" + i + "')", " OR ");
    for (String sql :
        List.of(
            "SELECT count(*) FROM app.items WHERE " + patterns,
            "SELECT repeat(body, 100) FROM app.pages")) {
      assertThatThrownBy(() -> answer(sql, true))
          .hasMessageContaining("option memory")
          .isInstanceOfSatisfying(
              SQLException.class, e -> assertThat(e.getSQLState()).isEqualTo("53200"));
    }
  }

  @Test
  @Timeout(600)
  void greedyStatementsGiveTheirAnswerOrABudgetsError() throws Exception {
    List<Greedy> statements = new GreedyStatements(SEED).round();
    run(
        client ->
            IntStream.range(0, statements.size())
                .filter(i -> i % CLIENTS == client)
                .mapToObj(statements::get)
                .toList(),
        true);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  @Tag("long")
  @Timeout(1800)
  void soDoManyMoreOnTheHostAndOnTheServer(boolean pushDown) throws Exception {
    run(
        client -> new GreedyStatements(SEED * 100 + client + (pushDown ? 0 : CLIENTS)).round(),
        pushDown);
  }

  private static void run(IntFunction<List<Greedy>> ofClient, boolean pushDown) throws Exception {
    List<String> outcomes = Collections.synchronizedList(new ArrayList<>());
    List<Callable<Boolean>> clients =
        IntStream.range(0, CLIENTS)
            .<Callable<Boolean>>mapToObj(
                client ->
                    () ->
                        outcomes.addAll(
                            ofClient.apply(client).stream()
                                .map(each -> outcome(each, pushDown))
                                .toList()))
            .toList();
    ExecutorService threads = Executors.newFixedThreadPool(CLIENTS);
    try {
      for (Future<Boolean> client : threads.invokeAll(clients)) {
        client.get();
      }
    } finally {
      threads.shutdownNow();
    }
    System.out.println(
        outcomes.stream().collect(Collectors.groupingBy(each -> each, Collectors.counting())));
    assertThat(Set.copyOf(outcomes))
        .as("seed %d", SEED)
        .contains("answered")
        .allMatch(outcome -> outcome.equals("answered") || REFUSALS.contains(outcome));
  }

  private static String outcome(Greedy statement, boolean pushDown) {
    String sql = "%.120s (%,d characters)".formatted(statement.sql(), statement.sql().length());
    if (!host.isAlive() || !server.jvm().isAlive()) {
      return "a process had died";
    }
    try {
      long answer = answer(statement.sql(), pushDown);
      return answer == statement.answer()
          ? "answered"
          : answer + " for " + statement.answer() + ": " + sql;
    } catch (SQLException e) {
      boolean refused =
          REFUSALS.contains(e.getSQLState()) && !e.getMessage().contains("ran out of memory");
      return refused ? e.getSQLState() : e.getSQLState() + " " + e.getMessage() + ": " + sql;
    }
  }

  private static long answer(String sql, boolean pushDown) throws SQLException {
    try (Connection connection = server.connect();
        Statement statement = connection.createStatement()) {
      statement.execute("SET push_down = " + pushDown);
      statement.execute("SET node_timeout_ms = 120000");
      ResultSet rows = statement.executeQuery(sql);
      assertThat(rows.next()).isTrue();
      return rows.getObject(1) instanceof String text ? text.length() : rows.getLong(1);
    }
  }
}
