package io.rollcall.jdbc;

import io.rollcall.jdbc.internal.ConnectionOptions;
import io.rollcall.jdbc.internal.JdbcConnection;
import io.rollcall.jdbc.internal.SelfWrapper;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.logging.Logger;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** A bean for pools and containers. It opens a new connection each time. Thread-safe. */
public final class RollcallDataSource extends SelfWrapper implements DataSource {
  private volatile String url = "jdbc:rollcall://localhost:8765";
  private volatile @Nullable String user;
  private volatile @Nullable String password;
  private volatile int loginSeconds;
  private volatile @Nullable PrintWriter logWriter;

  public String getUrl() {
    return url;
  }

  public void setUrl(String url) {
    this.url = url;
  }

  public @Nullable String getUser() {
    return user;
  }

  public void setUser(@Nullable String user) {
    this.user = user;
  }

  public void setPassword(@Nullable String password) {
    this.password = password;
  }

  @Override
  public Connection getConnection() throws SQLException {
    return getConnection(user, password);
  }

  /** A user or a password that is not null replaces the URL's. */
  @Override
  public Connection getConnection(@Nullable String name, @Nullable String secret)
      throws SQLException {
    return JdbcConnection.open(ConnectionOptions.parse(url, name, secret), loginSeconds);
  }

  @Override
  public int getLoginTimeout() {
    return loginSeconds;
  }

  /** How long each host may take to answer. 0 means 10 seconds. */
  @Override
  public void setLoginTimeout(int seconds) {
    loginSeconds = seconds;
  }

  @Override
  public @Nullable PrintWriter getLogWriter() {
    return logWriter;
  }

  /** The driver writes nothing to it. */
  @Override
  public void setLogWriter(@Nullable PrintWriter writer) {
    logWriter = writer;
  }

  @Override
  public Logger getParentLogger() throws SQLFeatureNotSupportedException {
    return new RollcallDriver().getParentLogger();
  }
}
