package io.rollcall.tck.bench;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;

/** Reads a result whole, and compares two from different drivers. */
public final class Rows {
  private Rows() {}

  /** Integers come as Long, whatever their width. */
  public static List<List<Object>> of(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      int width = result.getMetaData().getColumnCount();
      List<List<Object>> rows = new ArrayList<>();
      while (result.next()) {
        List<Object> row = new ArrayList<>(width);
        for (int c = 1; c <= width; c++) {
          row.add(widened(result.getObject(c)));
        }
        rows.add(row);
      }
      return rows;
    }
  }

  /** Waits until all of a table's nodes have joined. */
  static void awaitCount(Connection connection, String table, long rows) throws SQLException {
    Instant deadline = Instant.now().plus(Duration.ofMinutes(3));
    SQLException last = null;
    while (Instant.now().isBefore(deadline)) {
      try {
        if (of(connection, "SELECT count(*) FROM " + table).equals(List.of(List.of(rows)))) {
          return;
        }
      } catch (SQLException notYetOffered) {
        last = notYetOffered;
      }
      LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
    }
    throw new SQLException("The nodes of " + table + " did not join the server in time.", last);
  }

  /**
   * Whether both have the same rows in any order, with floating-point numbers equal to rounding.
   */
  public static boolean agree(List<List<Object>> left, List<List<Object>> right) {
    List<Object> ours = inOrder(left);
    List<Object> theirs = inOrder(right);
    return ours.size() == theirs.size()
        && IntStream.range(0, ours.size()).allMatch(i -> agree(ours.get(i), theirs.get(i)));
  }

  private static List<Object> inOrder(List<List<Object>> rows) {
    Map<String, List<Object>> byExactValues = new TreeMap<>();
    for (List<Object> row : rows) {
      String key =
          row.stream().filter(v -> v instanceof Long || v instanceof String).toList().toString();
      byExactValues.computeIfAbsent(key, first -> new ArrayList<>()).addAll(row);
    }
    return byExactValues.values().stream().flatMap(List::stream).toList();
  }

  private static Object widened(Object value) {
    boolean fraction = value instanceof Double || (value instanceof BigDecimal d && d.scale() > 0);
    return value instanceof Number number && !fraction ? (Object) number.longValue() : value;
  }

  private static boolean agree(Object left, Object right) {
    if (left instanceof BigDecimal a && right instanceof BigDecimal b) {
      return a.compareTo(b) == 0;
    }
    if (left instanceof Double a && right instanceof Double b) {
      return Math.abs(a - b) <= 1e-9 * Math.abs(a);
    }
    // DuckDB's AVG of a DECIMAL is a DOUBLE, and ours is rounded to its type.
    if (left instanceof Double a && right instanceof BigDecimal b) {
      return Math.abs(a - b.doubleValue()) <= Math.max(b.ulp().doubleValue(), 1e-9 * Math.abs(a));
    }
    return Objects.equals(left, right);
  }
}
