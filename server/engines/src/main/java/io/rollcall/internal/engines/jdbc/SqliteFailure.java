package io.rollcall.internal.engines.jdbc;

import io.rollcall.internal.protocol.DataType;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lets SQL fail with a sentence of ours, for which SQLite has no function of its own. */
final class SqliteFailure extends org.sqlite.Function {
  private static final String NAME = "rollcall_fail";
  private static final Pattern RAISED =
      Pattern.compile(NAME + ":(\\w{5}):(.*)\\)$", Pattern.DOTALL);

  private SqliteFailure() {}

  static void install(Connection connection) throws SQLException {
    create(connection.unwrap(org.sqlite.SQLiteConnection.class), NAME, new SqliteFailure());
  }

  static Sql misfit(String column, Sql value, DataType type) {
    return Sql.of(
        NAME
            + "('22018:column ' || {} || ' holds ' || substr(quote({}), 1, 60) || ', which is no "
            + type
            + "')",
        Sql.parameter(column),
        value);
  }

  static Sql nulInText() {
    return Sql.text(
        NAME + "('22000:SQLite cannot match text that holds a NUL; SET push_down = false')");
  }

  static Sql overflow() {
    return Sql.text(NAME + "('22003:a sum is out of range for DOUBLE')");
  }

  /** What the function said, without SQLite's words around it; any other failure as it is. */
  static SQLException unwrap(SQLException failure) {
    Matcher raised = RAISED.matcher(String.valueOf(failure.getMessage()));
    return raised.find() ? new SQLException(raised.group(2), raised.group(1)) : failure;
  }

  @Override
  protected void xFunc() throws SQLException {
    error(NAME + ":" + value_text(0));
  }
}
