package io.rollcall.tck.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Short ways to read results and failures. */
final class Results {
  private Results() {}

  static List<String> column(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      return column(statement.executeQuery(sql));
    }
  }

  static List<String> column(ResultSet rows) throws SQLException {
    return column(rows, rows.getMetaData().getColumnLabel(1));
  }

  /** Reads to the end, and closes. */
  static List<String> column(ResultSet rows, String label) throws SQLException {
    try (rows) {
      List<String> values = new ArrayList<>();
      while (rows.next()) {
        values.add(rows.getString(label));
      }
      return values;
    }
  }

  /** A result that stands on its first row. */
  static ResultSet firstRow(Connection connection, String sql) throws SQLException {
    ResultSet rows = connection.createStatement().executeQuery(sql);
    assertThat(rows.next()).isTrue();
    return rows;
  }

  static List<String> upTo(int count) {
    return IntStream.range(0, count).mapToObj(Integer::toString).toList();
  }

  static SQLException assertFails(String sqlState, ThrowingCallable action) {
    SQLException failure = catchThrowableOfType(SQLException.class, action);
    assertThat((Throwable) failure).as("a failure with state " + sqlState).isNotNull();
    assertThat(failure.getSQLState()).as(failure.getMessage()).startsWith(sqlState);
    return failure;
  }
}
