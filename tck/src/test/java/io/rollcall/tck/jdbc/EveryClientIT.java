package io.rollcall.tck.jdbc;

import static io.rollcall.tck.jdbc.Results.assertFails;
import static io.rollcall.tck.jdbc.Results.column;
import static io.rollcall.tck.jdbc.Results.firstRow;
import static io.rollcall.tck.jdbc.Results.upTo;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rollcall.tck.harness.Switchboard;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.Date;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.calcite.avatica.AvaticaSqlException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the server gets right for our driver and for the stock one alike. */
@JdbcSuite
@ParameterizedClass
@EnumSource(Client.class)
class EveryClientIT {
  private final Client client;
  private Fixture fixture;
  private Connection connection;

  EveryClientIT(Client client) {
    this.client = client;
  }

  @BeforeEach
  void connect(Fixture shared) throws SQLException {
    fixture = shared;
    connection = fixture.connect(client);
  }

  @AfterEach
  void disconnect() throws SQLException {
    connection.close();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 7, 100, 1000})
  void everyFetchSizeGivesAllRows(int size) throws SQLException {
    Statement statement = connection.createStatement();
    statement.setFetchSize(size);
    assertThat(column(statement.executeQuery(Fixture.NUMBERS))).isEqualTo(upTo(1000));

    PreparedStatement prepared =
        connection.prepareStatement("SELECT id FROM app.numbers WHERE id < ? ORDER BY id");
    prepared.setFetchSize(size);
    prepared.setInt(1, 900);
    assertThat(column(prepared.executeQuery())).isEqualTo(upTo(900));
    prepared.setInt(1, 0);
    assertThat(column(prepared.executeQuery())).isEmpty();
  }

  @Test
  void timeReadsTheSameInEveryFrameAndFindsItsRows() throws SQLException {
    PreparedStatement all = connection.prepareStatement("SELECT seen_at, seen_on FROM app.numbers");
    all.setFetchSize(100);
    ResultSet rows = all.executeQuery();
    List<Timestamp> read = new ArrayList<>();
    while (rows.next()) {
      assertThat(rows.getString(1)).isEqualTo("2024-01-02 03:04:05.678");
      assertThat(rows.getDate(2)).isEqualTo(Date.valueOf("2024-01-02"));
      read.add(rows.getTimestamp(1));
    }
    assertThat(read).hasSize(1000).containsOnly(Timestamp.valueOf("2024-01-02 03:04:05.678"));

    PreparedStatement find =
        connection.prepareStatement(
            "SELECT count(*) FROM app.numbers WHERE seen_at = ? AND seen_on = ?");
    find.setTimestamp(1, read.get(999));
    find.setDate(2, Date.valueOf("2024-01-02"));
    assertThat(column(find.executeQuery())).containsExactly("1000");
  }

  @Test
  void readsEveryType() throws SQLException {
    ResultSet row =
        firstRow(connection, "SELECT *, TIME '03:04:05.678' AS clock FROM app.samples ORDER BY id");
    assertThat(row.getObject("flag")).isEqualTo(true);
    assertThat(row.getByte("tiny")).isEqualTo((byte) -8);
    assertThat(row.getShort("small")).isEqualTo((short) 300);
    assertThat(row.getObject("medium")).isEqualTo(70_000);
    assertThat(row.getObject("big")).isEqualTo(Long.MAX_VALUE);
    assertThat(row.getFloat("single")).isEqualTo(1.1f);
    assertThat(row.getDouble("wide")).isEqualTo(2.5);
    assertThat(row.getBigDecimal("price")).isEqualTo("1.500000000");
    assertThat(row.getString("note")).isEqualTo("€😀");
    assertThat(row.getBytes("raw")).containsExactly(0, 15, -1);
    assertThat(row.getString("clock")).isEqualTo("03:04:05.678");

    assertThat(row.next()).isTrue();
    for (int column = row.findColumn("flag"); column <= row.findColumn("seen_at"); column++) {
      assertThat(row.getObject(column)).isNull();
      assertThat(row.wasNull()).isTrue();
    }
  }

  @Test
  void bindsEveryType() throws SQLException {
    PreparedStatement find =
        connection.prepareStatement(
            "SELECT id FROM app.samples WHERE flag = ? AND tiny = ? AND small = ? AND medium = ?"
                + " AND big = ? AND single = ? AND wide = ? AND price = ? AND note = ? AND raw = ?");
    find.setBoolean(1, true);
    find.setByte(2, (byte) -8);
    find.setShort(3, (short) 300);
    find.setInt(4, 70_000);
    find.setLong(5, Long.MAX_VALUE);
    find.setFloat(6, 1.1f);
    find.setDouble(7, 2.5);
    find.setBigDecimal(8, new BigDecimal("1.50"));
    find.setString(9, "€😀");
    find.setBytes(10, new byte[] {0, 15, -1});
    assertThat(column(find.executeQuery())).containsExactly("1");
    find.setNull(4, Types.INTEGER);
    assertThat(column(find.executeQuery())).isEmpty();
  }

  @Test
  void aWiderParameterIsNotCutToFit() throws SQLException {
    PreparedStatement find = connection.prepareStatement("SELECT id FROM app.numbers WHERE id = ?");
    find.setDouble(1, 1.5);
    assertThat(column(find.executeQuery())).isEmpty();
    find.setLong(1, 4_294_967_297L);
    assertThat(column(find.executeQuery())).isEmpty();
    find.setString(1, "7");
    assertThat(column(find.executeQuery())).containsExactly("7");
  }

  @Test
  void anUnboundParameterIsAnError() throws SQLException {
    PreparedStatement find = connection.prepareStatement("SELECT id FROM app.numbers WHERE id = ?");
    assertThatThrownBy(find::executeQuery)
        .isInstanceOf(SQLException.class)
        .hasMessageMatching("(?s).*(unbound|no value).*");
  }

  @Test
  void maxRowsEndsAnEndlessScan() throws SQLException {
    Statement statement = connection.createStatement();
    statement.setMaxRows(200);
    assertThat(column(statement.executeQuery(Fixture.ENDLESS_ROWS))).isEqualTo(upTo(200));
    fixture.awaitNoEndlessWork();
  }

  @Test
  void closingAStatementOrAConnectionStopsItsWork() throws SQLException {
    Statement statement = connection.createStatement();
    assertThat(statement.executeQuery(Fixture.ENDLESS_ROWS).next()).isTrue();
    assertThat(fixture.endlessStatements()).isEqualTo(1);
    statement.close();
    fixture.awaitNoEndlessWork();

    firstRow(connection, Fixture.ENDLESS_ROWS);
    connection.close();
    fixture.awaitNoEndlessWork();
  }

  @ParameterizedTest
  @CsvSource({
    "SELEC 1, 42601, line 1",
    "SELECT nope FROM app.numbers, 42703, nope",
    "SELECT * FROM app.nope, 42P01, nope",
    "SELECT 1 / id FROM app.numbers, 22012, zero"
  })
  void anErrorHasItsStateAndNoTraceAndTheConnectionLives(String sql, String state, String word)
      throws SQLException {
    SQLException failure = assertFails(state, () -> column(connection, sql));
    StringWriter trace = new StringWriter();
    failure.printStackTrace(new PrintWriter(trace));
    assertThat(failure.getMessage())
        .containsIgnoringCase(word)
        .doesNotContain("\n")
        .hasSizeLessThan(400);
    assertThat(trace.toString()).doesNotContain("io.rollcall.internal.gateway");
    assertThat(column(connection, "SELECT 1")).containsExactly("1");
  }

  @Test
  void aFailedPrepareSaysWhy() {
    SQLException failure =
        assertFails("42703", () -> connection.prepareStatement("SELECT nope FROM app.numbers"));
    // The stock driver words this message itself, and keeps the server's apart.
    String reason =
        failure instanceof AvaticaSqlException stock
            ? stock.getStackTraces().get(0)
            : failure.getMessage();
    assertThat(reason).contains("line 1, column 8");
  }

  @Test
  void schemaAndSettingsBelongToOneConnection() throws SQLException {
    assertThat(connection.getSchema()).isEqualTo("public");
    connection.setSchema("APP");
    assertThat(column(connection, "SELECT count(*) FROM numbers")).containsExactly("1000");
    assertThat(connection.getSchema()).isEqualTo("app");

    Statement statement = connection.createStatement();
    assertThat(statement.execute("USE jvm")).isFalse();
    assertThat(statement.getUpdateCount()).isZero();
    connection.setReadOnly(true);
    assertThat(column(connection, "SELECT count(*) FROM runtime")).containsExactly("2");
    assertFails("42P01", () -> fixture.ask("SELECT count(*) FROM runtime"));
  }

  @Test
  void transactionsAreHarmless() throws SQLException {
    assertThat(connection.getAutoCommit()).isTrue();
    connection.setAutoCommit(false);
    connection.setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE);
    connection.commit();
    connection.rollback();
    assertThat(connection.getAutoCommit()).isFalse();
    assertThat(connection.getTransactionIsolation()).isEqualTo(Connection.TRANSACTION_NONE);
  }

  @Test
  void runsABatch() throws SQLException {
    Statement statement = connection.createStatement();
    statement.addBatch("SET push_down = false");
    statement.addBatch("USE app");
    assertThat(statement.executeBatch()).containsExactly(0, 0);
    assertThat(column(connection, "SELECT count(*) FROM numbers")).containsExactly("1000");
  }

  @Test
  void onlyListedPropertiesAreTaken() throws SQLException {
    String url = client.url(fixture.server().address());
    Properties properties = new Properties();
    properties.putAll(
        Map.of("user", "ada-" + client, "password", "secret", "slow_threshold_ms", "0"));
    try (Connection named = DriverManager.getConnection(url, properties)) {
      column(named, "SELECT 42");
    }
    assertThat(fixture.ask("SELECT \"user\" FROM cluster.slow_query")).contains("ada-" + client);

    properties.put("model", "inline:{}");
    assertThatThrownBy(() -> DriverManager.getConnection(url, properties))
        .hasMessageContaining("'model'");
  }

  @Test
  void aLostFrameIsSentAgain() throws Exception {
    try (Switchboard relay = new Switchboard(fixture.server().port());
        Connection relayed = DriverManager.getConnection(client.url(relay.address()))) {
      PreparedStatement statement = relayed.prepareStatement(Fixture.NUMBERS);
      statement.setFetchSize(100);
      ResultSet rows = statement.executeQuery();
      relay.loseNextReply();
      assertThat(column(rows)).isEqualTo(upTo(1000));
      assertThat(relay.hasLostIt()).isTrue();
    }
  }

  @Test
  void listsKeywordsAndFunctions() throws SQLException {
    DatabaseMetaData metadata = connection.getMetaData();
    assertThat(metadata.getSQLKeywords().split(",")).contains("LIMIT");
    assertThat(metadata.getStringFunctions().split(",")).contains("UCASE");
  }

  @Test
  void listsCatalogsSchemasAndTablesInOrder() throws SQLException {
    DatabaseMetaData metadata = connection.getMetaData();
    assertThat(column(metadata.getCatalogs())).containsExactly("rollcall");
    assertThat(column(metadata.getSchemas()))
        .contains("app", "cluster", "jvm", "public")
        .isSorted();
    assertThat(column(metadata.getSchemas("rollcall", "j%"))).containsExactly("jvm");
    assertThat(column(metadata.getTables(null, "jvm", "%", null), "TABLE_NAME"))
        .contains("gc", "memory_pools", "runtime", "threads")
        .isSorted();
    assertThat(column(metadata.getTables(null, "jvm", "gc", null), "REMARKS").get(0))
        .contains("garbage");
    assertThat(column(metadata.getTableTypes()))
        .containsAll(column(metadata.getTables(null, null, null, null), "TABLE_TYPE"));
  }

  @Test
  void filtersListingsAsJdbcSpecifies() throws SQLException {
    DatabaseMetaData metadata = connection.getMetaData();
    assertThat(column(metadata.getTables(null, "app", "A_B", null), "TABLE_NAME"))
        .containsExactly("a_b", "axb");
    assertThat(column(metadata.getTables(null, "app", "a\\_b", null), "TABLE_NAME"))
        .containsExactly("a_b");
    assertThat(column(metadata.getTables("nope", null, "%", null))).isEmpty();
    assertThat(column(metadata.getTables(null, null, "%", new String[] {"VIEW"}))).isEmpty();
    assertThat(column(metadata.getColumns(null, "app", "numbers", "seen%"), "COLUMN_NAME"))
        .containsExactly("seen_at", "seen_on");
  }

  @Test
  void listedColumnsAgreeWithResultsAndWithTheListedTypes() throws SQLException {
    DatabaseMetaData metadata = connection.getMetaData();
    List<String> types = column(metadata.getTypeInfo());
    assertThat(types).hasSize(17);
    ResultSetMetaData result = firstRow(connection, "SELECT * FROM app.samples").getMetaData();
    ResultSet listed = metadata.getColumns("rollcall", "app", "samples", "%");
    for (int column = 1; column <= result.getColumnCount(); column++) {
      assertThat(listed.next()).isTrue();
      assertThat(listed.getInt("ORDINAL_POSITION")).isEqualTo(column);
      assertThat(listed.getString("COLUMN_NAME")).isEqualTo(result.getColumnLabel(column));
      assertThat(listed.getInt("DATA_TYPE")).isEqualTo(result.getColumnType(column));
      assertThat(listed.getString("TYPE_NAME"))
          .isEqualTo(result.getColumnTypeName(column))
          .isIn(types);
      assertThat(listed.getInt("COLUMN_SIZE")).isPositive();
      assertThat(result.getTableName(column)).isEqualTo("samples");
    }
    assertThat(listed.next()).isFalse();
    assertThat(result.getColumnDisplaySize(result.getColumnCount())).isEqualTo(23);
  }
}
