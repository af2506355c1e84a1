package io.rollcall.jdbc;

import io.rollcall.jdbc.internal.ConnectionOptions;
import io.rollcall.jdbc.internal.JdbcConnection;
import io.rollcall.jdbc.internal.Version;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Properties;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Connects to {@code jdbc:rollcall://host[:8765][,host...][/catalog[/schema]][?name=value&...]}.
 */
public final class RollcallDriver implements Driver {
  static {
    try {
      DriverManager.registerDriver(new RollcallDriver());
    } catch (SQLException e) {
      throw new ExceptionInInitializerError(e);
    }
  }

  @Override
  public @Nullable Connection connect(@Nullable String url, @Nullable Properties properties)
      throws SQLException {
    return url != null && acceptsURL(url)
        ? JdbcConnection.open(
            ConnectionOptions.parse(url, properties), DriverManager.getLoginTimeout())
        : null;
  }

  @Override
  public boolean acceptsURL(@Nullable String url) {
    return url != null && url.startsWith(ConnectionOptions.PREFIX);
  }

  @Override
  public DriverPropertyInfo[] getPropertyInfo(@Nullable String url, @Nullable Properties properties)
      throws SQLException {
    return ConnectionOptions.describe(url, properties);
  }

  @Override
  public int getMajorVersion() {
    return Version.DRIVER.major();
  }

  @Override
  public int getMinorVersion() {
    return Version.DRIVER.minor();
  }

  @Override
  public boolean jdbcCompliant() {
    return false;
  }

  @Override
  public Logger getParentLogger() throws SQLFeatureNotSupportedException {
    throw new SQLFeatureNotSupportedException("The Rollcall driver does not log.", "0A000");
  }
}
