package io.rollcall.tck.bench;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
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
          Object value = result.getObject(c);
          row.add(
              value instanceof Number number && !(value instanceof Double)
                  ? (Object) number.longValue()
                  : value);
        }
        rows.add(row);
      }
      return rows;
    }
  }

  /**
   * Whether both have the same rows in any order, with floating-point numbers equal to rounding.
   */
  public static boolean agree(List<List<Object>> left, List<List<Object>> right) {
    Comparator<List<Object>> byFirstColumn =
        Comparator.comparing(row -> String.valueOf(row.get(0)));
    List<Object> ours = left.stream().sorted(byFirstColumn).flatMap(List::stream).toList();
    List<Object> theirs = right.stream().sorted(byFirstColumn).flatMap(List::stream).toList();
    return ours.size() == theirs.size()
        && IntStream.range(0, ours.size()).allMatch(i -> agree(ours.get(i), theirs.get(i)));
  }

  private static boolean agree(Object left, Object right) {
    if (left instanceof Double a && right instanceof Double b) {
      return Math.abs(a - b) <= 1e-9 * Math.abs(a);
    }
    return Objects.equals(left, right);
  }
}
