package io.rollcall.internal.engines.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Map;
import java.util.Properties;

/** The kinds of database whose ways we know. */
enum Product {
  POSTGRESQL,
  MYSQL,
  SQLITE,
  OTHER;

  static Product of(String url) {
    if (url.startsWith("jdbc:postgresql:")) {
      return POSTGRESQL;
    }
    if (url.startsWith("jdbc:mariadb:") || url.startsWith("jdbc:mysql:")) {
      return MYSQL;
    }
    return url.startsWith("jdbc:sqlite:") ? SQLITE : OTHER;
  }

  Dialect dialect() {
    return switch (this) {
      case POSTGRESQL -> new PostgresDialect();
      case MYSQL -> new MySqlDialect();
      case SQLITE -> new SqliteDialect();
      case OTHER -> new GenericDialect();
    };
  }

  Dictionary dictionary() {
    return switch (this) {
      case POSTGRESQL -> new PostgresDictionary();
      case MYSQL -> new MySqlDictionary();
      case SQLITE -> new SqliteDictionary();
      case OTHER -> new GenericDictionary();
    };
  }

  Properties driverProperties(Duration timeout) {
    String millis = Long.toString(timeout.toMillis());
    String seconds = Long.toString(timeout.plusMillis(999).toSeconds());
    Properties properties = new Properties();
    properties.putAll(
        switch (this) {
          case POSTGRESQL ->
              Map.of(
                  "ApplicationName", "Rollcall",
                  "connectTimeout", seconds,
                  "socketTimeout", seconds,
                  "cancelSignalTimeout", seconds,
                  // A plan that the server keeps fails once its table is altered.
                  "prepareThreshold", "0");
          case MYSQL ->
              Map.of(
                  "connectTimeout", millis,
                  "socketTimeout", millis,
                  "tinyInt1isBit", "false",
                  "allowLocalInfile", "false",
                  "forceConnectionTimeZoneToSession", "false",
                  // Without it, MySQL's own driver ignores the fetch size.
                  "useCursorFetch", "true");
          // Read-only, so that a mistyped path is an error and not a new, empty database.
          case SQLITE -> Map.of("open_mode", "1", "busy_timeout", millis);
          case OTHER -> Map.<String, String>of();
        });
    return properties;
  }

  /** Puts a new connection into the state that the dialect's SQL assumes. */
  void prepare(Connection connection) throws SQLException {
    switch (this) {
      case POSTGRESQL -> PostgresZone.restore(connection);
      case MYSQL ->
          execute(
              connection,
              "SET sql_mode = '', sql_auto_is_null = 0,"
                  + " sql_select_limit = 18446744073709551615, net_write_timeout = 3600,"
                  + " max_sort_length = "
                  + MySqlDialect.MAX_SORT_LENGTH);
      case SQLITE -> SqliteFailure.install(connection);
      case OTHER -> {}
    }
    if (this == POSTGRESQL || this == MYSQL) {
      connection.setNetworkTimeout(Runnable::run, 0);
    }
  }

  Map<String, String> writingProperties() {
    return switch (this) {
      case POSTGRESQL -> Map.of("reWriteBatchedInserts", "true", "logServerErrorDetail", "false");
      // Still no new database. Taking the lock at the start lets writers queue and not deadlock.
      case SQLITE -> Map.of("open_mode", "2", "transaction_mode", "IMMEDIATE");
      case MYSQL, OTHER -> Map.of();
    };
  }

  void prepareToWrite(Connection connection) throws SQLException {
    switch (this) {
      // Otherwise it cuts values to fit.
      case MYSQL ->
          execute(connection, "SET sql_mode = 'STRICT_ALL_TABLES,NO_ENGINE_SUBSTITUTION'");
      // Spilling pages would wait for readers, of which the statement itself may be one.
      case SQLITE -> execute(connection, "PRAGMA cache_spill = 65536");
      case POSTGRESQL, OTHER -> {}
    }
  }

  /** Stops a statement, also while its rows are being fetched, when {@code cancel()} does not. */
  void cancel(Connection connection, Statement statement) throws SQLException {
    if (this == POSTGRESQL && connection.isWrapperFor(org.postgresql.PGConnection.class)) {
      connection.unwrap(org.postgresql.PGConnection.class).cancelQuery();
    } else if (this == MYSQL && connection.isWrapperFor(org.mariadb.jdbc.Connection.class)) {
      connection.unwrap(org.mariadb.jdbc.Connection.class).cancelCurrentQuery();
    } else {
      statement.cancel();
    }
  }

  private static void execute(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }
}
