package io.rollcall.internal.engines.jdbc;

import static java.util.Objects.requireNonNullElse;

import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Properties;
import java.util.logging.Logger;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Opens a source's connections. Its failures hold no password, since the pool logs them. */
final class Connector implements DataSource {
  private final SourceConfig config;
  private final Product product;
  private volatile @Nullable SQLException lastFailure;

  Connector(SourceConfig config, Product product) {
    this.config = config;
    this.product = product;
  }

  /** A new object for each failure, and null after a success. */
  @Nullable SQLException lastFailure() {
    return lastFailure;
  }

  @Override
  public Connection getConnection() throws SQLException {
    return open(false);
  }

  Connection open(boolean toWrite) throws SQLException {
    try {
      Connection connection = connect(toWrite);
      lastFailure = null;
      return connection;
    } catch (SQLException | RuntimeException | LinkageError e) {
      SQLException scrubbed =
          new SQLException(
              config.login().scrub(requireNonNullElse(e.getMessage(), e.toString())),
              e instanceof SQLException sql ? sql.getSQLState() : null);
      lastFailure = scrubbed;
      throw scrubbed;
    }
  }

  @Override
  public Connection getConnection(String user, String password) throws SQLException {
    throw new SQLFeatureNotSupportedException();
  }

  private Connection connect(boolean toWrite) throws SQLException {
    DatabaseLogin login = config.login();
    Properties properties = product.driverProperties(config.timeout());
    if (toWrite) {
      properties.putAll(product.writingProperties());
    }
    if (login.user() != null) {
      properties.setProperty("user", login.user());
    }
    if (login.password() != null) {
      properties.setProperty("password", login.password());
    }
    Connection connection = connect(Drivers.urlFor(config.driver(), login.url()), properties);
    if (connection == null) {
      throw new SQLException("its driver does not take the URL");
    }
    try {
      product.prepare(connection);
      if (toWrite) {
        product.prepareToWrite(connection);
      }
    } catch (SQLException | RuntimeException e) {
      connection.close();
      throw e;
    }
    return connection;
  }

  /**
   * A stock MySQL account sends its password only over TLS. MySQL's own client then uses it without
   * checking the certificate, and so do we, unless the URL says otherwise.
   */
  private @Nullable Connection connect(String url, Properties properties) throws SQLException {
    try {
      return config.driver().connect(url, properties);
    } catch (SQLException e) {
      if (!String.valueOf(e.getMessage()).contains("RSA public key is not available")) {
        throw e;
      }
    }
    try {
      properties.setProperty("sslMode", "trust");
      return config.driver().connect(url, properties);
    } catch (SQLException e) {
      throw "28000".equals(e.getSQLState())
          ? e
          : new SQLException(
              "its account sends a password only over TLS, which failed; turn TLS on, or add"
                  + " serverRsaPublicKeyFile=FILE to the url ("
                  + e.getMessage()
                  + ")",
              "28000");
    }
  }

  @Override
  public @Nullable PrintWriter getLogWriter() {
    return null;
  }

  @Override
  public void setLogWriter(PrintWriter out) {}

  @Override
  public void setLoginTimeout(int seconds) {}

  @Override
  public int getLoginTimeout() {
    return 0;
  }

  @Override
  public Logger getParentLogger() throws SQLFeatureNotSupportedException {
    throw new SQLFeatureNotSupportedException();
  }

  @Override
  public <T> T unwrap(Class<T> type) throws SQLException {
    throw new SQLFeatureNotSupportedException();
  }

  @Override
  public boolean isWrapperFor(Class<?> type) {
    return false;
  }
}
