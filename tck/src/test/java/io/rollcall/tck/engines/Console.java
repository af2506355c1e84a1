package io.rollcall.tck.engines;

import static org.assertj.core.api.Assertions.assertThat;

import io.rollcall.tck.harness.ServerProcess;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;

/** A connection whose results are lines of text. */
public final class Console implements AutoCloseable {
  public final Connection connection;
  public final List<String> warnings = new ArrayList<>();

  public Console(ServerProcess server) throws SQLException {
    this(server.url());
  }

  public Console(String url) throws SQLException {
    this(DriverManager.getConnection(url));
  }

  public Console(Connection connection) {
    this.connection = connection;
  }

  /** A query of the numbers from 0 to below the count, as the column n. */
  public static String numbers(int count) {
    String digits = "(VALUES 0, 1, 2, 3, 4, 5, 6, 7, 8, 9)";
    List<String> tables = new ArrayList<>();
    List<String> terms = new ArrayList<>();
    for (int unit = 1; unit < Math.max(2, count); unit *= 10) {
      tables.add(digits + " d" + unit + " (d)");
      terms.add("d" + unit + ".d * " + unit);
    }
    return "(SELECT n FROM (SELECT CAST(%s AS BIGINT) n FROM %s) s WHERE n < %d)"
        .formatted(String.join(" + ", terms), String.join(", ", tables), count);
  }

  public long update(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      long count = statement.executeLargeUpdate(sql);
      noteWarnings(statement);
      return count;
    }
  }

  /** Each row as its cells' text, with | between them. */
  public List<String> rows(String sql) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      List<String> rows = new ArrayList<>();
      while (result.next()) {
        List<String> cells = new ArrayList<>();
        for (int c = 1; c <= result.getMetaData().getColumnCount(); c++) {
          cells.add(
              result.getObject(c) instanceof byte[] bytes
                  ? "x" + HexFormat.of().formatHex(bytes)
                  : Objects.requireNonNullElse(result.getString(c), "<null>"));
        }
        rows.add(String.join("|", cells));
      }
      noteWarnings(statement);
      return rows;
    }
  }

  public String value(String sql) throws SQLException {
    List<String> rows = rows(sql);
    assertThat(rows).as(sql).hasSize(1);
    return rows.get(0);
  }

  /** The SQLSTATE and the message. */
  public String failure(String sql) {
    try (Statement statement = connection.createStatement()) {
      if (statement.execute(sql)) {
        while (statement.getResultSet().next()) {
          // A failure may come with any row.
        }
      }
      throw new AssertionError("No failure: " + sql);
    } catch (SQLException e) {
      return e.getSQLState() + " " + e.getMessage();
    }
  }

  private void noteWarnings(Statement statement) throws SQLException {
    warnings.clear();
    for (SQLWarning each = statement.getWarnings(); each != null; each = each.getNextWarning()) {
      warnings.add(each.getMessage());
    }
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
