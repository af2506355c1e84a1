package io.rollcall.internal.engines.jdbc;

import static java.util.Objects.requireNonNullElse;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives a session the time zone that psql would get, on which views and defaults depend. The driver
 * always asks for this JVM's zone, and that hides the database's own even from RESET.
 */
final class PostgresZone {
  private static final String OF_ROLE_OR_DATABASE =
      """
      SELECT substr(setting, 10) FROM pg_catalog.pg_db_role_setting, unnest(setconfig) setting
      WHERE setting ILIKE 'timezone=%'
        AND setdatabase IN (0, (SELECT oid FROM pg_catalog.pg_database WHERE datname = current_database()))
        AND setrole IN (0, (SELECT oid FROM pg_catalog.pg_roles WHERE rolname = session_user))
      ORDER BY setrole DESC, setdatabase DESC LIMIT 1""";
  private static final String OF_COMMAND_LINE =
      """
      SELECT substring(pg_read_file('postmaster.opts') FROM '(?i)"(?:-[-c])?timezone=([^"]+)')""";
  private static final String OF_FILES =
      """
      SELECT setting FROM pg_catalog.pg_file_settings WHERE name ILIKE 'timezone'
      ORDER BY seqno DESC LIMIT 1""";

  /** initdb sets both alike, and any user may read this one. */
  private static final String OF_LOG = "SELECT current_setting('log_timezone')";

  private PostgresZone() {}

  static void restore(Connection connection) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      // Asking without the right would put an error into the database's log.
      boolean superuser = "on".equals(answer(statement, "SHOW is_superuser"));
      List<String> places =
          superuser
              ? List.of(OF_ROLE_OR_DATABASE, OF_COMMAND_LINE, OF_FILES, OF_LOG)
              : List.of(OF_ROLE_OR_DATABASE, OF_LOG);
      String zone = null;
      for (int i = 0; zone == null && i < places.size(); i++) {
        zone = answer(statement, places.get(i));
      }
      statement.execute("SET IntervalStyle = postgres");
      statement.execute(
          "SET TIME ZONE " + statement.enquoteLiteral(requireNonNullElse(zone, "UTC")));
    }
  }

  /** Null also from a database that speaks PostgreSQL's protocol and lacks its catalog. */
  private static @Nullable String answer(Statement statement, String query) throws SQLException {
    try (ResultSet rows = statement.executeQuery(query)) {
      return rows.next() ? rows.getString(1) : null;
    } catch (SQLException e) {
      if (Source.isDisconnection(e)) {
        throw e;
      }
      return null;
    }
  }
}
