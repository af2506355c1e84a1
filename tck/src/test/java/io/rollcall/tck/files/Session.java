package io.rollcall.tck.files;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rollcall.tck.harness.DuckDb;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** A connection, and the checks that the tests of files make through it. */
class Session implements AutoCloseable {
  final Connection connection;
  private final List<String> warnings = new ArrayList<>();

  Session(String url) throws SQLException {
    connection = DriverManager.getConnection(url);
  }

  void run(String... statements) throws SQLException {
    for (String sql : statements) {
      rows(sql);
    }
  }

  List<String> rows(String sql, Object... parameters) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < parameters.length; i++) {
        statement.setObject(i + 1, parameters[i]);
      }
      List<String> rows = statement.execute() ? text(statement.getResultSet()) : List.of();
      warnings.clear();
      for (SQLWarning w = statement.getWarnings(); w != null; w = w.getNextWarning()) {
        warnings.add(w.getMessage());
      }
      return rows;
    }
  }

  /** Each row as its cells with | between them, and ∅ for NULL. */
  static List<String> text(ResultSet result) throws SQLException {
    List<String> rows = new ArrayList<>();
    while (result.next()) {
      StringJoiner row = new StringJoiner("|");
      for (int c = 1; c <= result.getMetaData().getColumnCount(); c++) {
        row.add(
            result.getObject(c) instanceof byte[] bytes
                ? HexFormat.of().formatHex(bytes)
                : requireNonNullElse(result.getString(c), "∅"));
      }
      rows.add(row.toString());
    }
    return rows;
  }

  /** Runs statements in a DuckDB of its own, and gives the rows of the last. */
  static List<String> duckDb(String sql) throws SQLException {
    try (Connection duck = DuckDb.open();
        Statement statement = duck.createStatement()) {
      return statement.execute(sql) ? text(statement.getResultSet()) : List.of();
    }
  }

  /** Those of the latest statement. */
  List<String> warnings() {
    return warnings;
  }

  void gives(String sql, String... expected) throws SQLException {
    assertThat(rows(sql)).as(sql).containsExactly(expected);
  }

  void fails(String sql, String sqlState, String... parts) {
    assertThatThrownBy(() -> rows(sql), "%s", sql)
        .isInstanceOfSatisfying(
            SQLException.class,
            e -> assertThat(e.getSQLState()).as(e.getMessage()).isEqualTo(sqlState))
        .hasMessageContainingAll(parts);
  }

  /** Such as "id BIGINT, name VARCHAR". */
  String columns(String table) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery("SELECT * FROM " + table + " LIMIT 0")) {
      ResultSetMetaData meta = result.getMetaData();
      StringJoiner columns = new StringJoiner(", ");
      for (int c = 1; c <= meta.getColumnCount(); c++) {
        columns.add(meta.getColumnLabel(c) + " " + meta.getColumnTypeName(c));
      }
      return columns.toString();
    }
  }

  String explain(String sql) throws SQLException {
    return String.join("\n", rows("EXPLAIN " + sql));
  }

  /** Everything below a folder, hidden entries too, by relative name. */
  static List<String> tree(Path folder) throws IOException {
    if (Files.notExists(folder)) {
      return List.of();
    }
    try (Stream<Path> entries = Files.walk(folder)) {
      return entries.skip(1).map(entry -> folder.relativize(entry).toString()).sorted().toList();
    }
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
