package io.rollcall.tck.jdbc;

import static io.rollcall.tck.jdbc.Results.column;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The calls of Metabase's JDBC layer, in its order. Metabase itself does not run. */
@JdbcSuite
class MetabaseCallsIT {
  private static final String[] TABLE_TYPES = {
    "TABLE", "VIEW", "FOREIGN TABLE", "MATERIALIZED VIEW", "SYSTEM TABLE"
  };

  private Connection connection;

  @BeforeEach
  void connect(Fixture fixture) throws SQLException {
    connection = fixture.connect();
    assertThat(
            connection
                .getMetaData()
                .supportsTransactionIsolationLevel(Connection.TRANSACTION_READ_UNCOMMITTED))
        .isFalse();
    connection.setReadOnly(true);
    connection.setAutoCommit(true);
    connection.setNetworkTimeout(Runnable::run, 60_000);
    connection.setHoldability(ResultSet.CLOSE_CURSORS_AT_COMMIT);
  }

  @AfterEach
  void disconnect() throws SQLException {
    connection.close();
  }

  @Test
  void syncProbesEveryTable() throws SQLException {
    DatabaseMetaData metadata = connection.getMetaData();
    List<String> probed = new ArrayList<>();
    for (String schema : column(metadata.getSchemas())) {
      for (String table :
          column(metadata.getTables(null, schema, "%", TABLE_TYPES), "TABLE_NAME")) {
        try (PreparedStatement probe =
            prepare(
                "SELECT TRUE AS \"_\" FROM \"%s\".\"%s\" WHERE 1 <> 1 LIMIT 0"
                    .formatted(schema, table))) {
          probe.setQueryTimeout(15);
          assertThat(column(probe.executeQuery())).isEmpty();
          probed.add(table);
        }
      }
    }
    assertThat(probed).contains("endless", "threads", "nodes");
  }

  @Test
  void aQuestionBindsAndReadsJavaTime() throws SQLException {
    PreparedStatement question =
        prepare(
            """
            -- Metabase:: userID: 1 queryType: MBQL
            SELECT date_trunc('hour', "source"."seen_at") AS "seen_at", "source"."id" AS "id", COUNT(*) AS "count"
            FROM (SELECT "app"."numbers"."seen_at" AS "seen_at", "app"."numbers"."id" AS "id" FROM "app"."numbers"
              WHERE "app"."numbers"."seen_at" >= ? AND "app"."numbers"."seen_on" < ?) AS "source"
            GROUP BY date_trunc('hour', "source"."seen_at"), "source"."id"
            ORDER BY date_trunc('hour', "source"."seen_at") ASC, "source"."id" ASC LIMIT 1048575""");
    question.setFetchDirection(ResultSet.FETCH_FORWARD);
    question.setMaxRows(3);
    question.setObject(
        1, OffsetDateTime.parse("2024-01-02T12:00+09:00"), Types.TIMESTAMP_WITH_TIMEZONE);
    question.setObject(2, LocalDate.of(2024, 1, 3), Types.DATE);
    ResultSet rows = question.executeQuery();
    assertThat(rows.next()).isTrue();
    assertThat(rows.getObject(1, LocalDateTime.class)).isEqualTo("2024-01-02T03:00");
    assertThat(rows.getObject("count")).isEqualTo(1L);
    assertThat(column(rows, "id")).containsExactly("1", "2");
    // It cancels every statement once it has read enough.
    question.cancel();
    assertThat(column(question.executeQuery(), "id")).hasSize(3);
  }

  private PreparedStatement prepare(String sql) throws SQLException {
    return connection.prepareStatement(
        sql,
        ResultSet.TYPE_FORWARD_ONLY,
        ResultSet.CONCUR_READ_ONLY,
        ResultSet.CLOSE_CURSORS_AT_COMMIT);
  }
}
