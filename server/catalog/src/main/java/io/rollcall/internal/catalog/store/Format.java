package io.rollcall.internal.catalog.store;

import io.rollcall.internal.protocol.ErrorCode;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/**
 * The store's tables, as the steps that make them. A store's version is the number of steps that it
 * has taken. Released steps never change, and each runs on SQLite and on PostgreSQL.
 */
record Format(List<List<String>> steps) {
  static final Format CURRENT =
      new Format(
          List.of(
              List.of(
                  "CREATE TABLE rollcall_format (version INTEGER NOT NULL)",
                  "INSERT INTO rollcall_format VALUES (0)",
                  """
                  CREATE TABLE rollcall_schemas (
                    name_key TEXT NOT NULL PRIMARY KEY,
                    name TEXT NOT NULL)""",
                  "INSERT INTO rollcall_schemas VALUES ('public', 'public')",
                  """
                  CREATE TABLE rollcall_tables (
                    id TEXT NOT NULL PRIMARY KEY,
                    schema_key TEXT NOT NULL REFERENCES rollcall_schemas (name_key),
                    name_key TEXT NOT NULL,
                    name TEXT NOT NULL,
                    kind TEXT NOT NULL,
                    remark TEXT NOT NULL,
                    definition BYTEA NOT NULL,
                    UNIQUE (schema_key, name_key))""",
                  "CREATE INDEX rollcall_tables_by_name ON rollcall_tables (name_key, schema_key)"),
              List.of(
                  "CREATE TABLE rollcall_identity (id TEXT NOT NULL)",
                  """
                  CREATE TABLE rollcall_debris (
                    id TEXT NOT NULL PRIMARY KEY,
                    kind TEXT NOT NULL,
                    server TEXT NOT NULL,
                    table_id TEXT NOT NULL,
                    schema_name TEXT NOT NULL,
                    table_name TEXT NOT NULL,
                    definition BYTEA NOT NULL)""",
                  """
                  CREATE TABLE rollcall_servers (
                    incarnation TEXT NOT NULL PRIMARY KEY,
                    id TEXT NOT NULL,
                    address TEXT NOT NULL,
                    beat BIGINT NOT NULL,
                    cleared TEXT NOT NULL)""",
                  """
                  CREATE TABLE rollcall_nodes (
                    id TEXT NOT NULL PRIMARY KEY,
                    incarnation TEXT NOT NULL,
                    witness TEXT NOT NULL,
                    revision TEXT NOT NULL,
                    hello BYTEA NOT NULL)"""),
              List.of(
                  """
                  CREATE TABLE rollcall_jobs (
                    id TEXT NOT NULL PRIMARY KEY,
                    kind TEXT NOT NULL,
                    every_ms BIGINT NOT NULL,
                    paused INTEGER NOT NULL,
                    due_at BIGINT NOT NULL,
                    runner TEXT NOT NULL,
                    last_run_at BIGINT NOT NULL,
                    failure TEXT NOT NULL,
                    memo BYTEA)""",
                  """
                  CREATE TABLE rollcall_alerts (
                    id TEXT NOT NULL PRIMARY KEY,
                    name_key TEXT NOT NULL UNIQUE,
                    name TEXT NOT NULL,
                    definition BYTEA NOT NULL)""",
                  """
                  CREATE TABLE rollcall_node_events (
                    number BIGINT NOT NULL PRIMARY KEY,
                    happened_at BIGINT NOT NULL,
                    node_id TEXT NOT NULL,
                    service TEXT NOT NULL,
                    incarnation TEXT NOT NULL,
                    event TEXT NOT NULL)""",
                  "CREATE INDEX rollcall_node_events_by_node ON rollcall_node_events (node_id, number)",
                  "CREATE TABLE rollcall_old_views (id TEXT NOT NULL PRIMARY KEY)",
                  "INSERT INTO rollcall_old_views SELECT id FROM rollcall_tables WHERE kind = 'view'")));

  /** "rollcall" in ASCII. */
  private static final long ADVISORY_LOCK = 0x726f6c6c63616c6cL;

  int version() {
    return steps.size();
  }

  /** The store's version, which is 0 for an empty database. Writes nothing. */
  int check(Connection connection, String place) throws SQLException {
    String presence =
        isPostgres(connection)
            ? "SELECT 1 FROM pg_tables WHERE schemaname = current_schema() AND tablename = 'rollcall_format'"
            : "SELECT 1 FROM sqlite_master WHERE name = 'rollcall_format'";
    if (Sql.query(connection, presence, List.of(), row -> true).isEmpty()) {
      return 0;
    }
    List<Integer> found =
        Sql.query(
            connection, "SELECT version FROM rollcall_format", List.of(), row -> row.getInt(1));
    if (found.size() != 1 || found.get(0) < 1) {
      throw ErrorCode.STORE_FAILURE.error("The store %s has lost its format version.", place);
    }
    if (found.get(0) > version()) {
      throw ErrorCode.STORE_FAILURE.error(
          "The store %s has format %d and this server knows only up to %d; use a newer Rollcall.",
          place, found.get(0), version());
    }
    return found.get(0);
  }

  /** Takes all the missing steps or none, while other servers that start wait. */
  void migrate(Connection connection, String place) throws SQLException {
    Sql.committed(
        connection,
        unused -> {
          if (isPostgres(connection)) {
            Sql.query(
                connection, "SELECT pg_advisory_xact_lock(?)", List.of(ADVISORY_LOCK), row -> true);
          }
          int found = check(connection, place);
          for (int step = found; step < version(); step++) {
            // First, so that it waits for the changes that servers of the old format have begun.
            if (step > 0) {
              Sql.update(connection, "UPDATE rollcall_format SET version = version");
            }
            for (String statement : steps.get(step)) {
              Sql.update(connection, statement);
            }
            Sql.update(connection, "UPDATE rollcall_format SET version = ?", step + 1);
          }
          return found;
        });
  }

  /** Makes every other writer wait until this transaction ends. */
  void lock(Connection connection, String place) throws SQLException {
    String sql = "UPDATE rollcall_format SET version = version WHERE version = ?";
    if (Sql.update(connection, sql, version()) == 0) {
      throw ErrorCode.STORE_FAILURE.error(
          "A newer Rollcall has migrated the store %s, so this server cannot change it.", place);
    }
  }

  private static boolean isPostgres(Connection connection) throws SQLException {
    return connection.getMetaData().getDatabaseProductName().equals("PostgreSQL");
  }
}
