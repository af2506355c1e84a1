package io.rollcall.tck.harness;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Properties;

/** The independent engine that answers and times are compared with. */
public final class DuckDb {
  private DuckDb() {}

  /** An empty database in this process, on two threads, that fetches nothing from the network. */
  public static Connection open() throws SQLException {
    Properties settings = new Properties();
    settings.setProperty("threads", "2");
    settings.setProperty("autoinstall_known_extensions", "false");
    return DriverManager.getConnection("jdbc:duckdb:", settings);
  }
}
