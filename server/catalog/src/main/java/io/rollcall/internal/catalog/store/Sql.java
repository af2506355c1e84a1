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

  /**
   * Spells the transaction out. On a full disk SQLite rolls back by itself, unknown to its driver,
   * which after {@code setAutoCommit(false)} would go on to commit each statement alone.
   */
  static <T> T committed(Connection connection, Work<T> work) throws SQLException {
    try {
      update(connection, "BEGIN");
      T result = work.run(connection);
      commit(connection);
      return result;
    } catch (SQLException | RuntimeException | Error e) {
      try {
        update(connection, "ROLLBACK");
      } catch (SQLException endedAlready) {
        e.addSuppressed(endedAlready);
      }
      throw e;
    }
  }

  private static void commit(Connection connection) throws SQLException {
    try {
      update(connection, "COMMIT");
    } catch (SQLException e) {
      throw Database.isAway(e)
          ? new SQLException(
              "the link broke during the commit, so the outcome is unknown", e.getSQLState())
          : e;
    }
  }

  private static void bind(PreparedStatement statement, List<?> values) throws SQLException {
    for (int i = 0; i < values.size(); i++) {
      statement.setObject(i + 1, values.get(i));
    }
  }
}
