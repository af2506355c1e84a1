package io.rollcall.tck.jdbc;

import static io.rollcall.tck.jdbc.Results.assertFails;
import static io.rollcall.tck.jdbc.Results.column;
import static io.rollcall.tck.jdbc.Results.firstRow;
import static io.rollcall.tck.jdbc.Results.upTo;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.awaitility.Awaitility.await;

import io.rollcall.tck.harness.Switchboard;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Our driver's statements, results and metadata. */
@JdbcSuite
class DriverStatementsIT {
  private Fixture fixture;
  private Connection connection;
  private Statement statement;

  @BeforeEach
  void connect(Fixture shared) throws SQLException {
    fixture = shared;
    connection = fixture.connect();
    statement = connection.createStatement();
  }

  @AfterEach
  void disconnect() throws SQLException {
    connection.close();
  }

  @Test
  void aShortStatementIsOneRequest() throws Exception {
    try (Switchboard relay = new Switchboard(fixture.server().port());
        Connection relayed = DriverManager.getConnection(Client.ROLLCALL.url(relay.address()))) {
      int before = relay.timesSent("POST ");
      assertThat(column(relayed, "SELECT 1")).containsExactly("1");
      assertThat(relay.timesSent("POST ")).isEqualTo(before + 1);
    }
  }

  @Test
  void aResultLargerThanTheServersHeapStreams() throws SQLException {
    statement.setMaxRows(1_500_000);
    ResultSet rows = statement.executeQuery(Fixture.ENDLESS_ROWS);
    long count = 0;
    long characters = 0;
    while (rows.next() && rows.getLong(1) == count) {
      characters += rows.getString(2).length();
      count++;
    }
    assertThat(count).isEqualTo(1_500_000);
    assertThat(characters).isGreaterThan(300_000_000);
  }

  @Test
  void aPreparedStatementHonoursMaxRowsAndDescribesItself() throws SQLException {
    PreparedStatement prepared =
        connection.prepareStatement(
            "SELECT id AS n FROM app.numbers WHERE seen_at > ? ORDER BY id");
    assertThat(prepared.getMetaData().getColumnLabel(1)).isEqualTo("n");
    assertThat(prepared.getParameterMetaData().getParameterType(1)).isEqualTo(Types.TIMESTAMP);
    prepared.setMaxRows(5);
    prepared.setObject(1, LocalDate.EPOCH);
    assertThat(column(prepared.executeQuery())).isEqualTo(upTo(5));
  }

  @Test
  void theWrongKindOfStatementIsRefusedBeforeItRuns() throws SQLException {
    assertFails("07005", () -> statement.executeQuery("USE app"));
    assertFails("42P01", () -> statement.executeQuery("SELECT * FROM numbers"));
    assertFails("07003", () -> statement.executeUpdate(Fixture.ENDLESS_COUNT));
  }

  @Test
  void aBatchStopsAtItsFirstBadItem() throws SQLException {
    statement.addBatch("USE app");
    statement.addBatch("SET nope = 1");
    statement.addBatch("USE jvm");
    BatchUpdateException failure =
        (BatchUpdateException) assertFails("42", statement::executeBatch);
    assertThat(failure.getUpdateCounts()).containsExactly(0);
    assertThat(connection.getSchema()).isEqualTo("app");
  }

  @Test
  void aFailureInALaterFrameNeverLooksLikeTheEnd() throws SQLException {
    ResultSet rows = statement.executeQuery("SELECT 1 / (id - 500000) FROM app.endless");
    assertThat(
            (Throwable)
                assertFails(
                    "22012",
                    () -> {
                      while (rows.next()) {
                        rows.getLong(1);
                      }
                    }))
        .isInstanceOf(SQLDataException.class);
    assertFails("22012", rows::next);
  }

  @Test
  void aWarningReachesTheStatementUntilItRunsAgain() throws SQLException {
    record Fine(BigDecimal amount) {}
    fixture
        .node()
        .publish("too_fine", Fine.class, () -> List.of(new Fine(new BigDecimal("0.12345678912"))));
    await()
        .atMost(Fixture.PATIENCE)
        .ignoreExceptions()
        .until(() -> statement.execute("SELECT amount FROM app.too_fine"));
    assertThat((Throwable) statement.getWarnings()).hasMessageContaining("amount");
    assertThat((Throwable) statement.getResultSet().getWarnings()).hasMessageContaining("amount");
    statement.execute("SELECT 1");
    assertThat((Throwable) statement.getWarnings()).isNull();
  }

  @Test
  void knowsWhereItStandsAcrossFrames() throws SQLException {
    statement.setFetchSize(250);
    ResultSet rows = statement.executeQuery(Fixture.NUMBERS);
    assertThat(rows.isBeforeFirst()).isTrue();
    assertFails("24000", () -> rows.getInt(1));
    while (rows.next()) {
      assertThat(rows.isLast()).isEqualTo(rows.getRow() == 1000);
      assertThat(rows.getInt(1)).isEqualTo(rows.getRow() - 1);
    }
    assertThat(rows.isAfterLast()).isTrue();
    assertThat(statement.getMoreResults()).isFalse();
    assertThat(statement.getUpdateCount()).isEqualTo(-1);
    assertThat(rows.isClosed()).isTrue();
  }

  @Test
  void aScrollableResultIsDowngradedWithAWarning() throws SQLException {
    ResultSet rows =
        connection
            .createStatement(ResultSet.TYPE_SCROLL_INSENSITIVE, ResultSet.CONCUR_READ_ONLY)
            .executeQuery(Fixture.NUMBERS);
    assertThat((Throwable) connection.getWarnings()).hasMessageContaining("forward-only");
    assertThat(rows.getType()).isEqualTo(ResultSet.TYPE_FORWARD_ONLY);
    assertFails("0A000", () -> rows.absolute(200));
    assertThat(column(rows)).hasSize(1000);
  }

  @Test
  void closingAConnectionClosesAllThatItMade() throws SQLException {
    ResultSet rows = statement.executeQuery(Fixture.NUMBERS);
    connection.close();
    assertThat(statement.isClosed()).isTrue();
    assertThat(rows.isClosed()).isTrue();
    assertThat(connection.isValid(1)).isFalse();
    assertFails("08003", rows::next);
    assertFails("08003", connection::createStatement);
  }

  @Test
  void threadsShareAConnection() throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(30);
    try {
      Callable<List<String>> read =
          () -> {
            try (Statement own = connection.createStatement()) {
              own.setFetchSize(100);
              return column(own.executeQuery(Fixture.NUMBERS));
            }
          };
      for (Future<List<String>> answer : threads.invokeAll(Collections.nCopies(30, read))) {
        assertThat(answer.get()).isEqualTo(upTo(1000));
      }
    } finally {
      threads.shutdownNow();
    }
  }

  @Test
  void metadataDescribesOurSql() throws SQLException {
    DatabaseMetaData metadata = connection.getMetaData();
    String quote = metadata.getIdentifierQuoteString();
    assertThat(metadata.storesMixedCaseIdentifiers()).isTrue();
    assertThat(metadata.supportsMixedCaseQuotedIdentifiers()).isFalse();
    assertThat(
            firstRow(
                    connection,
                    "SELECT " + quote + "ID" + quote + " AS MiXed FROM rollcall.app.numbers")
                .getMetaData()
                .getColumnLabel(1))
        .isEqualTo("MiXed");
    assertThat(metadata.nullsAreSortedHigh()).isTrue();
    assertThat(column(connection, "SELECT medium FROM app.samples ORDER BY 1 DESC"))
        .containsExactly(null, "70000");
    assertThat(metadata.getDatabaseProductName()).isEqualTo("Rollcall");
    assertThat(metadata.getDatabaseProductVersion())
        .isEqualTo(metadata.getDriverVersion())
        .startsWith(
            metadata.getDatabaseMajorVersion() + "." + metadata.getDatabaseMinorVersion() + ".");
  }

  @Test
  void listsFunctionsByPattern() throws SQLException {
    DatabaseMetaData metadata = connection.getMetaData();
    assertThat(column(metadata.getFunctions(null, null, null), "FUNCTION_NAME"))
        .contains("count", "node_label")
        .isSorted()
        .doesNotHaveDuplicates();
    assertThat(column(metadata.getFunctions("rollcall", "%", "VAR\\_%"), "FUNCTION_NAME"))
        .containsExactly("var_pop", "var_samp");
    assertThat(column(metadata.getFunctions("nope", null, "%"))).isEmpty();
  }

  @Test
  @Tag("long")
  void theExampleOfEveryListedFunctionRuns() throws SQLException {
    assertThat(column(connection.getMetaData().getFunctions(null, null, null), "REMARKS"))
        .isNotEmpty()
        .allSatisfy(
            remark ->
                assertThatCode(
                        () ->
                            column(
                                connection,
                                "SELECT "
                                    + remark.split("Example: ", 2)[1]
                                    + " FROM (VALUES 1) AS t (x)"))
                    .doesNotThrowAnyException());
  }

  @Test
  void aRequestThatIsTooLargeIsRefusedAndTheConnectionLives() throws SQLException {
    PreparedStatement length = connection.prepareStatement("SELECT length(?)");
    length.setString(1, "x".repeat(17 << 20));
    assertFails("54000", length::executeQuery);
    length.setString(1, "x");
    assertThat(column(length.executeQuery())).containsExactly("1");
  }

  @Test
  void everyMetadataMethodAnswers() throws Exception {
    DatabaseMetaData metadata = connection.getMetaData();
    for (Method method : DatabaseMetaData.class.getDeclaredMethods()) {
      Object answer = method.invoke(metadata, arguments(method, 0));
      assertThat(answer).as(method.getName()).isNotNull();
      if (answer instanceof ResultSet rows) {
        Statement owner = rows.getStatement();
        assertThat(rows.getMetaData().getColumnCount()).isPositive();
        column(rows);
        assertThat(owner.isClosed()).isTrue();
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {-1, 0, 1, 99})
  void nothingButAnExplainedSqlExceptionLeavesTheDriver(int number) throws Exception {
    Map<Class<?>, Object> subjects =
        Map.of(
            Connection.class,
            fixture.connect(),
            Statement.class,
            statement,
            PreparedStatement.class,
            connection.prepareStatement("SELECT ?"),
            ResultSet.class,
            firstRow(connection, "SELECT * FROM app.samples ORDER BY id"));
    for (Map.Entry<Class<?>, Object> subject : subjects.entrySet()) {
      for (Method method : subject.getKey().getDeclaredMethods()) {
        if (Modifier.isAbstract(method.getModifiers())
            && !List.of("close", "next").contains(method.getName())) {
          try {
            method.invoke(subject.getValue(), arguments(method, number));
          } catch (InvocationTargetException e) {
            assertThat(e.getCause())
                .as("%s", method)
                .isInstanceOf(SQLException.class)
                .hasMessageEndingWith(".");
            assertThat(((SQLException) e.getCause()).getSQLState()).hasSize(5);
          }
        }
      }
      ((AutoCloseable) subject.getValue()).close();
    }
  }

  /** The number for each int, and zero or null for the rest. */
  private static Object[] arguments(Method method, int number) {
    return Arrays.stream(method.getParameterTypes())
        .map(type -> type == int.class ? number : Array.get(Array.newInstance(type, 1), 0))
        .toArray();
  }
}
