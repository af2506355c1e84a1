package io.rollcall.tck.sql;

import java.sql.Connection;
import java.sql.JDBCType;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** All that a statement gave, with values in forms that are equal across drivers. */
record Answer(
    List<String> labels, List<JDBCType> types, List<List<Object>> rows, List<String> warnings) {
  private static final double TOLERANCE = 1e-9;

  static Answer of(Connection connection, String sql, Object... parameters) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < parameters.length; i++) {
        statement.setObject(i + 1, parameters[i]);
      }
      Answer answer =
          new Answer(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
      if (statement.execute()) {
        answer.read(statement.getResultSet());
      }
      for (SQLWarning warning = statement.getWarnings();
          warning != null;
          warning = warning.getNextWarning()) {
        answer.warnings.add(warning.getMessage());
      }
      return answer;
    }
  }

  private void read(ResultSet result) throws SQLException {
    ResultSetMetaData columns = result.getMetaData();
    for (int c = 1; c <= columns.getColumnCount(); c++) {
      labels.add(columns.getColumnLabel(c));
      JDBCType type = JDBCType.valueOf(columns.getColumnType(c));
      types.add(type == JDBCType.FLOAT ? JDBCType.REAL : type);
    }
    while (result.next()) {
      List<Object> row = new ArrayList<>();
      for (int c = 1; c <= types.size(); c++) {
        row.add(result.getObject(c) == null ? null : value(result, c));
      }
      rows.add(row);
    }
  }

  private Object value(ResultSet result, int column) throws SQLException {
    return switch (types.get(column - 1)) {
      case TINYINT, SMALLINT, INTEGER, BIGINT -> result.getLong(column);
      case REAL, DOUBLE -> result.getDouble(column) + 0.0;
      case DECIMAL -> result.getBigDecimal(column).stripTrailingZeros().toPlainString();
      case DATE -> result.getObject(column, LocalDate.class);
      case TIME -> result.getObject(column, LocalTime.class);
      case TIMESTAMP -> result.getObject(column, LocalDateTime.class);
      case VARBINARY -> HexFormat.of().formatHex(result.getBytes(column));
      default -> result.getObject(column);
    };
  }

  /** A line for each row, as in {@code 1 | a | NULL}. */
  List<String> lines() {
    return rows.stream()
        .map(
            row ->
                row.stream()
                    .map(value -> value == null ? "NULL" : value.toString())
                    .collect(Collectors.joining(" | ")))
        .toList();
  }

  /** Floating-point numbers need only agree to rounding. */
  boolean sameRows(Answer other, boolean ordered) {
    List<List<Object>> mine = ordered ? rows : sorted();
    List<List<Object>> theirs = ordered ? other.rows : other.sorted();
    return mine.size() == theirs.size()
        && IntStream.range(0, mine.size())
            .allMatch(
                r ->
                    IntStream.range(0, types.size())
                        .allMatch(c -> close(mine.get(r).get(c), theirs.get(r).get(c))));
  }

  private List<List<Object>> sorted() {
    return rows.stream()
        .sorted(
            Comparator.comparing(
                row ->
                    row.stream()
                        .map(value -> value == null ? "null" : "'" + value + "'")
                        .toList()
                        .toString()))
        .toList();
  }

  private static boolean close(Object left, Object right) {
    return Objects.equals(left, right)
        || (left instanceof Double a
            && right instanceof Double b
            && Double.isFinite(a)
            && Math.abs(a - b) <= TOLERANCE * Math.max(1, Math.abs(a)));
  }
}
