package io.rollcall.internal.catalog.store;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs statements with bound values, which are all text, numbers or bytes. */
final class Sql {
  private Sql() {}

  /** Gives null for a row that is not wanted. */
  interface RowReader<T> {
    @Nullable T read(ResultSet row) throws SQLException;
  }

  interface Work<T> {
    T run(Connection connection) throws SQLException;
  }

  static <T> List<T> query(Connection connection, String sql, List<?> values, RowReader<T> reader)
      throws SQLException {
    List<T> wanted = new ArrayList<>();
    // PostgreSQL fails on a NUL in text. No stored name holds one, so nothing can match.
    if (values.stream().anyMatch(value -> value instanceof String text && text.contains("\0"))) {
      return wanted;
    }
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      bind(statement, values);
      try (ResultSet rows = statement.executeQuery()) {
        while (rows.next()) {
          T row = reader.read(rows);
          if (row != null) {
            wanted.add(row);
          }
        }
      }
    }
    return wanted;
  }

  static int update(Connection connection, String sql, Object... values) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      bind(statement, List.of(values));
      return statement.executeUpdate();
    }
  }

  /** The connection must be closed afterwards, which also rolls back work that failed. */
  static <T> T committed(Connection connection, Work<T> work) throws SQLException {
    connection.setAutoCommit(false);
    T result = work.run(connection);
    connection.commit();
    return result;
  }

  private static void bind(PreparedStatement statement, List<?> values) throws SQLException {
    for (int i = 0; i < values.size(); i++) {
      statement.setObject(i + 1, values.get(i));
    }
  }
}
