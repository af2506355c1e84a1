package io.rollcall.tck.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rollcall.tck.harness.ChildJvm;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.awaitility.Awaitility;

/** Runs statements, and gives each row as text with blanks between its values. */
final class Sql {
  static final Duration PATIENCE = Duration.ofSeconds(60);

  private Sql() {}

  static List<String> rows(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      return rows(statement, sql);
    }
  }

  static List<String> rows(Statement statement, String sql) throws SQLException {
    List<String> rows = new ArrayList<>();
    if (statement.execute(sql)) {
      ResultSet result = statement.getResultSet();
      while (result.next()) {
        StringJoiner row = new StringJoiner(" ");
        for (int c = 1; c <= result.getMetaData().getColumnCount(); c++) {
          row.add(result.getString(c));
        }
        rows.add(row.toString());
      }
    }
    return rows;
  }

  /** Repeats a statement until it gives these rows. */
  static void await(Connection connection, String sql, String... expected) {
    Awaitility.await(sql)
        .atMost(PATIENCE)
        .pollInSameThread()
        .ignoreExceptionsInstanceOf(SQLException.class)
        .untilAsserted(() -> assertThat(rows(connection, sql)).containsExactly(expected));
  }

  /** A process's last words may be read after its exit is seen. */
  static void awaitOutput(ChildJvm jvm, String part) {
    Awaitility.await()
        .atMost(PATIENCE)
        .untilAsserted(() -> assertThat(jvm.output()).contains(part));
  }

  static void assertFails(Connection connection, String sql, String sqlState, String... parts) {
    assertThatThrownBy(() -> rows(connection, sql))
        .hasMessageContainingAll(parts)
        .isInstanceOfSatisfying(
            SQLException.class, e -> assertThat(e.getSQLState()).isEqualTo(sqlState));
  }
}
