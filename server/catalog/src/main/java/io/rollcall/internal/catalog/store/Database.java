package io.rollcall.internal.catalog.store;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.RollcallException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * The connections under a store. A commit on any of them is on disk when it returns.
 *
 * @param place where the store is, for messages; it holds no password
 */
record Database(DataSource pool, String place, Runnable closer) {
  static final int CONNECTIONS = 4;

  private static final int WAIT_SECONDS = 10;
  private static final Pattern POSTGRES_URL =
      Pattern.compile("jdbc:postgresql://([^/?@;=]+/[^/?@;=]*)(\\?.*)?");

  static Database sqlite(Path folder, Format format) {
    FolderLock lock = lock(folder);
    Path file = folder.toAbsolutePath().normalize().resolve("catalog.db");
    String place = "in " + file;
    String url = "jdbc:sqlite:" + file.toUri();
    try {
      // A newer store stays untouched: a connection that may write would fold its log into it.
      boolean logged = Files.exists(file) && Files.exists(file.resolveSibling("catalog.db-wal"));
      try (Connection probe = DriverManager.getConnection(logged ? url + "?mode=ro" : url)) {
        format.check(probe, place);
      }
      // SQLite gives its log the permissions of this file.
      DataFolder.restrict(file);
      HikariConfig config = config(url);
      config.addDataSourceProperty("journal_mode", "WAL");
      config.addDataSourceProperty("synchronous", "FULL");
      config.addDataSourceProperty("foreign_keys", "true");
      config.addDataSourceProperty("busy_timeout", Integer.toString(WAIT_SECONDS * 1000));
      HikariDataSource pool = new HikariDataSource(config);
      return new Database(
          pool,
          place,
          () -> {
            pool.close();
            lock.release();
          });
    } catch (SQLException | RuntimeException e) {
      lock.release();
      throw failure(place, e);
    }
  }

  static Database postgres(String url, @Nullable String user, @Nullable String password) {
    Matcher parts = POSTGRES_URL.matcher(url);
    // Checked here, because the driver would log a malformed URL with its password.
    if (!parts.matches() || Pattern.compile("%(?!\\p{XDigit}{2})").matcher(url).find()) {
      throw ErrorCode.INVALID_ARGUMENT.error(
          "The store's url must have the form jdbc:postgresql://HOST[:PORT]/DATABASE.");
    }
    String place = "at " + parts.group(1);
    HikariConfig config = config(url);
    config.setUsername(user);
    config.setPassword(password);
    config.setTransactionIsolation("TRANSACTION_READ_COMMITTED");
    config.addDataSourceProperty("ApplicationName", "Rollcall");
    config.addDataSourceProperty("socketTimeout", Integer.toString(WAIT_SECONDS * 3));
    config.setConnectionInitSql(
        "SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'");
    try {
      HikariDataSource pool = new HikariDataSource(config);
      return new Database(pool, place, pool::close);
    } catch (RuntimeException e) {
      String cause = causeOf(e).replace(url, parts.group(1));
      throw ErrorCode.STORE_FAILURE.error("The store %s cannot be reached: %s.", place, cause);
    }
  }

  static RollcallException failure(String place, Exception failure) {
    if (failure instanceof RollcallException ours) {
      return ours;
    }
    return ErrorCode.STORE_FAILURE
        .error(
            "The store %s %s: %s.",
            place, isAway(failure) ? "cannot be reached" : "failed", causeOf(failure))
        .causedBy(failure);
  }

  /** Whether the database is well, and refuses what one statement gave it. */
  static boolean isAboutValues(SQLException failure) {
    return String.valueOf(failure.getSQLState()).matches("(22|23|54)...");
  }

  static boolean isAway(Exception failure) {
    return failure instanceof SQLTransientConnectionException
        || (failure instanceof SQLException sql
            && String.valueOf(sql.getSQLState()).matches("08...|57P.."));
  }

  /** The pool wraps the driver's exception, which says more. */
  private static String causeOf(Exception failure) {
    Throwable cause = failure.getCause() instanceof SQLException inner ? inner : failure;
    return String.valueOf(cause.getMessage())
        .lines()
        .findFirst()
        .orElse("")
        .split("\\.( |$)", 2)[0];
  }

  private static FolderLock lock(Path folder) {
    DataFolder.prepare(folder);
    try {
      return FolderLock.take(folder);
    } catch (IOException e) {
      throw DataFolder.unusable(folder, e);
    }
  }

  private static HikariConfig config(String url) {
    HikariConfig config = new HikariConfig();
    config.setPoolName("rollcall-store");
    config.setJdbcUrl(url);
    // One for each reading thread, one for the change in progress, and one for looks.
    config.setMaximumPoolSize(CONNECTIONS + 2);
    config.setMinimumIdle(1);
    config.setConnectionTimeout(WAIT_SECONDS * 1000L);
    return config;
  }
}
