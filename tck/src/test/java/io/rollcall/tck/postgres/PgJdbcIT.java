package io.rollcall.tck.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.rollcall.tck.engines.Console;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(180)
class PgJdbcIT {
  private static final String TEXT = "binaryTransfer=false";
  private static final String BINARY = "prepareThreshold=-1";

  @ParameterizedTest
  @ValueSource(strings = {TEXT, BINARY, "preferQueryMode=simple"})
  void valuesComeBackAsTheyWereBound(String mode) throws SQLException {
    List<Object> values =
        List.of(
            true,
            (short) -7,
            70_000,
            Long.MIN_VALUE,
            0.1,
            1e300,
            Double.NaN,
            new BigDecimal("-10000.0001"),
            new BigDecimal("0.00"),
            new BigDecimal("120000000"),
            "gr\u00FC\u00DF \uD83D\uDE00",
            LocalDate.of(1999, 12, 31),
            LocalTime.of(23, 59, 59, 999_000_000),
            LocalDateTime.of(1969, 7, 20, 20, 17),
            OffsetDateTime.parse("2026-03-29T01:30:00.125Z"));
    try (Connection connection = Served.connect(mode + "&options=-c%20TimeZone=Asia/Kolkata")) {
      for (Object value : values) {
        try (PreparedStatement statement = connection.prepareStatement("SELECT ?")) {
          statement.setObject(1, value);
          ResultSet rows = statement.executeQuery();
          assertThat(rows.next()).isTrue();
          assertThat((Object) rows.getObject(1, value.getClass())).isEqualTo(value);
        }
      }
      try (PreparedStatement statement = connection.prepareStatement("SELECT ?, ?::text[]")) {
        statement.setBytes(1, new byte[] {0, -1});
        statement.setArray(2, connection.createArrayOf("text", new String[] {"a b", null, "\"{"}));
        ResultSet rows = statement.executeQuery();
        rows.next();
        assertThat(rows.getBytes(1)).containsExactly(0, -1);
        assertThat((Object[]) rows.getArray(2).getArray()).containsExactly("a b", null, "\"{");
      }
    }
  }

  @Test
  void itsMetadataAgreesWithOurDrivers() throws SQLException {
    try (Connection theirs = Served.connect("");
        Connection ours = Served.server().connect()) {
      for (String schema : List.of("app", "jvm", "cluster", "public")) {
        List<List<List<String>>> both = new ArrayList<>();
        for (Connection connection : List.of(theirs, ours)) {
          DatabaseMetaData catalog = connection.getMetaData();
          both.add(
              List.of(
                  rows(catalog.getSchemas(null, schema), "TABLE_SCHEM"),
                  rows(
                      catalog.getTables(null, schema, "%", null),
                      "TABLE_NAME",
                      "TABLE_TYPE",
                      "REMARKS"),
                  rows(
                      catalog.getColumns(null, schema, "%", "%"),
                      "TABLE_NAME",
                      "COLUMN_NAME",
                      "ORDINAL_POSITION",
                      "DATA_TYPE",
                      "NULLABLE",
                      "REMARKS"),
                  rows(catalog.getCatalogs(), "TABLE_CAT")));
        }
        assertThat(both.get(0))
            .isEqualTo(both.get(1))
            .allSatisfy(listing -> assertThat(listing).isNotEmpty());
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "getPrimaryKeys",
        "getImportedKeys",
        "getExportedKeys",
        "getIndexInfo",
        "getProcedures",
        "getFunctions",
        "getUDTs"
      })
  void whatRollcallHasNoneOfIsListedAsEmpty(String method) throws Exception {
    try (Connection connection = Served.connect("")) {
      DatabaseMetaData catalog = connection.getMetaData();
      ResultSet listed =
          switch (method) {
            case "getIndexInfo" -> catalog.getIndexInfo(null, "public", "prices", false, true);
            case "getUDTs" -> catalog.getUDTs(null, "public", "%", null);
            default ->
                (ResultSet)
                    DatabaseMetaData.class
                        .getMethod(method, String.class, String.class, String.class)
                        .invoke(catalog, null, "public", "prices");
          };
      assertThat(listed.next()).isFalse();
    }
  }

  @Test
  void typesAndKeywordsAreListed() throws SQLException {
    try (Connection connection = Served.connect("")) {
      assertThat(rows(connection.getMetaData().getTypeInfo(), "TYPE_NAME"))
          .contains("int8", "timestamptz");
      assertThat(connection.getMetaData().getSQLKeywords()).contains("ilike");
    }
  }

  @Test
  void aRollbackAfterAWriteSaysThatTheWriteStands() throws SQLException {
    try (Console sql = new Console(Served.connect(""))) {
      sql.update("CREATE SCHEMA IF NOT EXISTS scratch");
      assertThat(sql.update("CREATE TABLE scratch.kept USING memory AS SELECT 1 AS n"))
          .isEqualTo(1);
      sql.connection.setAutoCommit(false);
      sql.update("SET partial_results = true");
      sql.connection.rollback();
      assertThat(sql.value("SHOW partial_results")).isEqualTo("false");

      assertThat(sql.update("INSERT INTO scratch.kept VALUES (2)")).isEqualTo(1);
      Savepoint after = sql.connection.setSavepoint();
      assertThat(sql.failure("SELECT 1 / 0")).startsWith("22012");
      assertThat(sql.failure("SELECT 1")).startsWith("25P02");
      sql.connection.rollback(after);
      assertThatThrownBy(sql.connection::rollback)
          .hasMessageContaining("what was written before stands");
      assertThat(sql.value("SELECT sum(n) FROM scratch.kept")).isEqualTo("3");
      sql.connection.commit();

      sql.connection.setReadOnly(true);
      assertThat(sql.failure("INSERT INTO scratch.kept VALUES (3)")).startsWith("25006");
      sql.connection.rollback();
      sql.connection.setReadOnly(false);
      sql.connection.setAutoCommit(true);
      assertThat(sql.failure("INSERT INTO scratch.kept VALUES (4); SELECT nope"))
          .contains("stands");
    }
  }

  @Test
  void aPreparedStatementFollowsATableThatChanges() throws SQLException {
    try (Console sql = new Console(Served.connect("prepareThreshold=1"));
        PreparedStatement statement =
            sql.connection.prepareStatement("SELECT * FROM scratch.changing")) {
      sql.update("CREATE SCHEMA IF NOT EXISTS scratch");
      for (String value : List.of("1", "2", "3", "'four'")) {
        sql.update(
            "CREATE OR REPLACE TABLE scratch.changing USING memory AS SELECT " + value + " AS v");
        assertThat(rows(statement.executeQuery(), "v")).containsExactly(value.replace("'", ""));
      }
    }
  }

  @Test
  void anEndlessResultIsReadInPiecesAndStopsWithItsClient() throws SQLException {
    String running = "SELECT id FROM cluster.processlist WHERE query LIKE 'SELECT n AS endless%'";
    try (Console watcher = new Console(Served.server())) {
      try (Connection connection = Served.connect("")) {
        connection.setAutoCommit(false);
        Statement statement = connection.createStatement();
        statement.setFetchSize(1000);
        ResultSet rows =
            statement.executeQuery("SELECT n AS endless FROM generate_series(1, 1000000000000) n");
        for (long n = 1; n <= 2500; n++) {
          assertThat(rows.next() && rows.getLong(1) == n).isTrue();
        }
        assertThat(watcher.rows(running)).hasSize(1);
      }
      await().atMost(Served.PATIENCE).until(() -> watcher.rows(running).isEmpty());
    }
  }

  @Test
  void aTimeoutOnEitherSideStopsTheStatementAndNotTheConnection() throws SQLException {
    String endless = "SELECT max(n) FROM generate_series(1, 1000000000000) n";
    try (Console sql = new Console(Served.connect(""));
        Statement statement = sql.connection.createStatement()) {
      statement.setQueryTimeout(1);
      assertThatThrownBy(() -> statement.executeQuery(endless)).hasMessageContaining("cancelled");
      sql.update("SET statement_timeout = '200ms'");
      assertThat(sql.failure(endless)).startsWith("57014");
      sql.update("RESET statement_timeout");
      sql.connection.setSchema("app");
      assertThat(sql.value("SELECT count(*) FROM orders") + sql.connection.getSchema())
          .isEqualTo("2app");
      assertThat(sql.connection.isValid(60)).isTrue();
    }
  }

  private static List<String> rows(ResultSet listed, String... columns) throws SQLException {
    List<String> rows = new ArrayList<>();
    while (listed.next()) {
      List<String> cells = new ArrayList<>();
      for (String column : columns) {
        String cell = listed.getString(column);
        // pgjdbc calls its booleans BIT, and its decimals NUMERIC.
        cells.add(
            column.equals("DATA_TYPE")
                ? Map.of("-7", "16", "2", "3", "-2", "-3").getOrDefault(cell, cell)
                : cell);
      }
      rows.add(String.join("|", cells));
    }
    return rows.stream().sorted().toList();
  }
}
