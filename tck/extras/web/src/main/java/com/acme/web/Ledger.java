package com.acme.web;

import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import javax.sql.DataSource;
import org.apache.commons.dbcp2.BasicDataSource;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.datasource.LazyConnectionDataSourceProxy;

/** The same few statements through any pool and driver. */
final class Ledger {
  private static final List<Connection> forgotten = new ArrayList<>();

  private Ledger() {}

  static DataSource source(String pool, String url, String user, String password) throws Exception {
    DataSource plain = new DriverManagerDataSource(url, user, password);
    switch (pool) {
      case "hikari":
        HikariDataSource hikari = new HikariDataSource();
        hikari.setPoolName("ledger");
        hikari.setDataSource(plain);
        hikari.setMaximumPoolSize(3);
        return hikari;
      case "dbcp":
        BasicDataSource dbcp = new BasicDataSource();
        dbcp.setUrl(url);
        dbcp.setUsername(user);
        dbcp.setPassword(password);
        dbcp.setPoolPreparedStatements(true);
        return dbcp;
      case "tomcat":
        org.apache.tomcat.jdbc.pool.DataSource tomcat =
            new org.apache.tomcat.jdbc.pool.DataSource();
        tomcat.setDataSource(plain);
        tomcat.setInitialSize(2);
        return tomcat;
      case "lazy":
        return new LazyConnectionDataSourceProxy(source("hikari", url, user, password));
      case "observed_hikari":
        return observed(source("hikari", url, user, password));
      case "observed_dbcp":
        return observed(source("dbcp", url, user, password));
      default:
        return plain;
    }
  }

  /** Names the table after the run, so that each has digests of its own. */
  static void work(DataSource source, String table) throws SQLException {
    for (int i = 0; i < 3; i++) {
      try (Connection connection = source.getConnection();
          Statement plain = connection.createStatement()) {
        plain.execute("CREATE TABLE IF NOT EXISTS " + table + " (note VARCHAR(20))");
        try (PreparedStatement insert =
            connection.prepareStatement("INSERT INTO " + table + " VALUES (?)")) {
          insert.setString(1, "hunter2");
          insert.executeUpdate();
          insert.addBatch();
          insert.executeBatch();
        }
        plain.addBatch("DELETE FROM " + table + " WHERE note = 'hunter2'");
        plain.executeBatch();
        try {
          plain.executeQuery("SELECT missing FROM " + table);
        } catch (SQLException expected) {
          // As the summary should show.
        }
      }
    }
  }

  static void leak(DataSource source) throws SQLException {
    Connection connection = source.getConnection();
    connection.isValid(10);
    forgotten.add(connection);
  }

  static void closeLeaked() throws SQLException {
    for (Connection connection : forgotten) {
      connection.close();
    }
  }

  /** By name, as the library is there only as the agent's jar. */
  private static DataSource observed(DataSource source) throws ReflectiveOperationException {
    Object builder = Class.forName("io.rollcall.node.Node").getMethod("builder").invoke(null);
    builder
        .getClass()
        .getMethod("server", String.class)
        .invoke(builder, System.getProperty("server"));
    Object node = builder.getClass().getMethod("start").invoke(builder);
    return (DataSource)
        node.getClass()
            .getMethod("observe", String.class, DataSource.class)
            .invoke(node, "own", source);
  }
}
