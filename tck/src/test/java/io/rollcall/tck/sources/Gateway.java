package io.rollcall.tck.sources;

import static org.assertj.core.api.Assertions.assertThat;

import io.rollcall.internal.gateway.Server;
import io.rollcall.internal.gateway.config.Configuration;
import io.rollcall.internal.gateway.connections.Leases;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A server in this JVM with a configuration, and a connection to it. */
final class Gateway implements AutoCloseable {
  final Boundary boundary = new Boundary();
  final Server server;
  final Connection connection;
  private final List<String> warnings = new ArrayList<>();

  Gateway(Path folder, String toml) throws IOException, SQLException {
    this(toml, Files.createTempDirectory(folder, "server"));
  }

  /** With that data folder. */
  Gateway(String toml, Path home) throws IOException, SQLException {
    Path file = Files.writeString(home.resolve("rollcall.toml"), toml);
    server =
        Server.start(
            new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
            Server.DEFAULT_ID,
            Leases.DEFAULTS,
            home,
            Configuration.read(file, Map.of(), boundary.drivers()));
    connection = DriverManager.getConnection(server.url());
  }

  /** Each row as its cells' text, with | between them. */
  List<String> rows(String sql, Object... parameters) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < parameters.length; i++) {
        statement.setObject(i + 1, parameters[i]);
      }
      List<String> rows = new ArrayList<>();
      try (ResultSet result = statement.executeQuery()) {
        while (result.next()) {
          List<String> cells = new ArrayList<>();
          for (int c = 1; c <= result.getMetaData().getColumnCount(); c++) {
            cells.add(result.getString(c));
          }
          rows.add(String.join("|", cells));
        }
        warnings.clear();
        for (SQLWarning w = statement.getWarnings(); w != null; w = w.getNextWarning()) {
          warnings.add(w.getMessage());
        }
      }
      return rows;
    }
  }

  /** Those of the latest query. */
  List<String> warnings() {
    return warnings;
  }

  void execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  /** The operators whose task is {@code source}, from the top down. */
  List<String> pushed(String sql, Object... parameters) throws SQLException {
    return rows("EXPLAIN " + sql, parameters).stream()
        .map(row -> row.split("\\|", 4))
        .filter(cells -> cells[2].equals("source"))
        .map(cells -> cells[0].replaceAll("[^A-Za-z]", ""))
        .toList();
  }

  /** The rows, which must be the same with push-down on and off. */
  List<String> bothWays(String sql, Object... parameters) throws SQLException {
    List<String> off;
    execute("SET push_down = false");
    try {
      off = rows(sql, parameters);
    } finally {
      execute("SET push_down = true");
    }
    List<String> on = rows(sql, parameters);
    assertThat(on).as(sql).containsExactlyInAnyOrderElementsOf(off);
    return on;
  }

  /** The SQLSTATE and the message. */
  String failure(String sql) {
    try {
      throw new AssertionError(sql + " gave " + rows(sql));
    } catch (SQLException e) {
      return e.getSQLState() + " " + e.getMessage();
    }
  }

  @Override
  public void close() throws SQLException {
    try (server) {
      connection.close();
    }
  }
}
