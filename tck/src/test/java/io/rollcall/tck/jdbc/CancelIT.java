package io.rollcall.tck.jdbc;

import static io.rollcall.tck.jdbc.Results.assertFails;
import static io.rollcall.tck.jdbc.Results.column;
import static io.rollcall.tck.jdbc.Results.firstRow;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rollcall.tck.harness.ChildJvm;
import io.rollcall.tck.harness.Switchboard;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each way to give up on a statement stops its work. The statements would never end otherwise. */
@JdbcSuite
class CancelIT {
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private Fixture fixture;
  private Connection connection;
  private Statement statement;

  /** Starts a statement and then waits to be killed. */
  static final class Doomed {
    private Doomed() {}

    public static void main(String[] arguments) throws Exception {
      DriverManager.getConnection(arguments[0]).createStatement().execute(arguments[1]);
      Thread.currentThread().join();
    }
  }

  @BeforeEach
  void connect(Fixture shared) throws SQLException {
    fixture = shared;
    connection = fixture.connect();
    statement = connection.createStatement();
  }

  @AfterEach
  void theWorkHasStopped() throws SQLException {
    try {
      fixture.awaitNoEndlessWork();
    } finally {
      threads.shutdownNow();
      connection.close();
    }
  }

  @Test
  void cancelFailsOneExecutionOnly() throws Exception {
    statement.cancel();
    Future<SQLException> failure = failing("57014", statement);
    statement.cancel();
    assertThat((Throwable) failure.get()).isNotInstanceOf(SQLTimeoutException.class);
    statement.cancel();
    assertThat(column(statement.executeQuery("SELECT 1"))).containsExactly("1");
  }

  @Test
  void cancelStopsAResultThatIsBeingRead() throws SQLException {
    ResultSet rows = statement.executeQuery(Fixture.ENDLESS_ROWS);
    assertThat(rows.next()).isTrue();
    statement.cancel();
    assertFails("57014", rows::next);
  }

  @Test
  void cancelThatRacesWithTheStartLeavesNothingRunning() throws Exception {
    for (int round = 0; round < 20; round++) {
      Future<SQLException> failure =
          threads.submit(
              () -> assertFails("57014", () -> statement.execute(Fixture.ENDLESS_COUNT)));
      while (!failure.isDone()) {
        statement.cancel();
        Thread.yield();
      }
      failure.get();
    }
  }

  @Test
  void cancelAndTimeoutNeedNoAnswerFromTheServer() throws Exception {
    try (Switchboard relay = new Switchboard(fixture.server().port());
        Connection relayed = DriverManager.getConnection(Client.ROLLCALL.url(relay.address()))) {
      Statement stuck = relayed.createStatement();
      relay.dropReplies();
      Future<SQLException> failure = failing("57014", stuck);
      stuck.cancel();
      failure.get();

      stuck.setQueryTimeout(1);
      assertThatThrownBy(() -> stuck.execute("SELECT 1")).isInstanceOf(SQLTimeoutException.class);
      assertThat(relayed.isValid(1)).isFalse();

      relayed.setNetworkTimeout(Runnable::run, 100);
      assertFails("08006", () -> relayed.prepareStatement("SELECT 1"));
      assertThat(relayed.isClosed()).isTrue();
    }
  }

  @Test
  void aTimeoutCountsTheServersTimeAndNotTheReaders() throws Exception {
    statement.setQueryTimeout(2);
    statement.setFetchSize(100);
    ResultSet paused = statement.executeQuery(Fixture.NUMBERS);

    Statement endless = connection.createStatement();
    endless.setQueryTimeout(2);
    assertThat((Throwable) assertFails("57014", () -> endless.execute(Fixture.ENDLESS_COUNT)))
        .isInstanceOf(SQLTimeoutException.class);
    assertThat(column(paused)).hasSize(1000);
  }

  @Test
  void aTimeoutStopsAJoinThatOnlyTheServerComputes() throws SQLException {
    statement.setQueryTimeout(1);
    String join =
        """
    SELECT count(*)
    FROM (SELECT id FROM app.endless LIMIT 1000) a, app.numbers b, app.numbers c, app.numbers d
    WHERE a.id + b.id < c.id * d.id""";
    assertThatThrownBy(() -> statement.execute(join)).isInstanceOf(SQLTimeoutException.class);
  }

  @Test
  void closingAResultStopsIt() throws SQLException {
    ResultSet rows = firstRow(connection, Fixture.ENDLESS_ROWS);
    assertThat(fixture.endlessStatements()).isEqualTo(1);
    rows.close();
  }

  @Test
  void closingAStatementFromAnotherThreadStopsIt() throws Exception {
    Future<SQLException> failure = failing("57014", statement);
    statement.close();
    failure.get();
  }

  @Test
  void abortStopsWhatIsRunning() throws Exception {
    Future<SQLException> failure = failing("08003", statement);
    connection.abort(threads);
    failure.get();
  }

  @ParameterizedTest
  @EnumSource(names = {"ROLLCALL", "AVATICA_PROTOBUF"})
  void aClientThatIsKilledStopsItsStatement(Client client) throws SQLException {
    try (ChildJvm doomed =
        ChildJvm.start(
            Doomed.class,
            List.of(),
            client.url(fixture.server().address()),
            Fixture.ENDLESS_COUNT)) {
      fixture.awaitEndlessWork();
      assertThat(fixture.endlessStatements()).isEqualTo(1);
      doomed.kill();
    }
  }

  private Future<SQLException> failing(String state, Statement running) {
    Future<SQLException> failure =
        threads.submit(() -> assertFails(state, () -> running.execute(Fixture.ENDLESS_COUNT)));
    fixture.awaitEndlessWork();
    return failure;
  }
}
