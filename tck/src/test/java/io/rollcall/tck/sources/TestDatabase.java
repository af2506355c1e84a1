package io.rollcall.tck.sources;

import io.rollcall.tck.harness.DatabaseServer;
import io.rollcall.tck.harness.Databases;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.UUID;

/** An empty database of one product, and the lines that configure it as the catalog {@code src}. */
record TestDatabase(Vendor vendor, String url, String user, String password, String schema) {
  enum Vendor {
    POSTGRESQL,
    MARIADB,
    SQLITE,
    /** Stands for any other driver. */
    H2
  }

  static TestDatabase create(Vendor vendor, Path folder) throws SQLException {
    String file = folder.resolve("db" + UUID.randomUUID()).toString();
    if (vendor == Vendor.SQLITE) {
      return new TestDatabase(vendor, "jdbc:sqlite:" + file, "", "", "main");
    }
    if (vendor == Vendor.H2) {
      return new TestDatabase(vendor, "jdbc:h2:" + file, "sa", "pw-of-h2", "PUBLIC");
    }
    DatabaseServer server = vendor == Vendor.MARIADB ? Databases.mariadb() : Databases.postgres();
    String name = server.createDatabase();
    return new TestDatabase(
        vendor,
        server.url(name),
        DatabaseServer.USER,
        server.password(),
        vendor == Vendor.MARIADB ? name : "public");
  }

  TestDatabase at(String otherUrl) {
    return new TestDatabase(vendor, otherUrl, user, password, schema);
  }

  Connection connect() throws SQLException {
    return DriverManager.getConnection(url, user, password);
  }

  void execute(String... statements) throws SQLException {
    try (Connection connection = connect();
        Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    }
  }

  String quote(String name) {
    String mark = vendor == Vendor.MARIADB ? "`" : "\"";
    return mark + name.replace(mark, mark + mark) + mark;
  }

  /** A table's name in Rollcall. */
  String table(String name) {
    return "src." + schema + "." + name;
  }

  String toml(String... moreLines) {
    return "[catalogs.src]\nurl = '%s'\nuser = '%s'\npassword = '%s'\n%s\n"
        .formatted(url, user, password, String.join("\n", moreLines));
  }
}
