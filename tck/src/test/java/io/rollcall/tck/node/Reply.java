package io.rollcall.tck.node;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** A statement's rows, as {@link Sql} gives them, and its warnings. */
record Reply(List<String> rows, List<String> warnings) {
  static Reply to(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      List<String> rows = Sql.rows(statement, sql);
      List<String> warnings = new ArrayList<>();
      for (SQLWarning each = statement.getWarnings(); each != null; each = each.getNextWarning()) {
        warnings.add(each.getMessage());
      }
      return new Reply(rows, warnings);
    }
  }

  /** The rows of a statement that must give no warning. */
  static List<String> whole(Connection connection, String sql) throws SQLException {
    Reply reply = to(connection, sql);
    assertThat(reply.warnings()).as(sql).isEmpty();
    return reply.rows();
  }
}
