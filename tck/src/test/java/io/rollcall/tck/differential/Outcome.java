package io.rollcall.tck.differential;

import io.rollcall.internal.protocol.ArrayText;
import io.rollcall.internal.protocol.Interval;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * What a statement gave, in forms that are equal across drivers: its columns' types by PostgreSQL's
 * names and its rows, or else its error.
 */
record Outcome(List<String> types, List<List<Object>> rows, SQLException error) {
  private static final double FLOATING_TOLERANCE = 1e-12;
  private static final double REAL_TOLERANCE = 1e-5;
  private static final int SURE_DIGITS = 14;
  private static final int LEAST_INEXACT_SCALE = 12;
  private static final Map<String, String> NAMES =
      Map.ofEntries(
          Map.entry("boolean", "bool"),
          Map.entry("smallint", "int2"),
          Map.entry("integer", "int4"),
          Map.entry("bigint", "int8"),
          Map.entry("real", "float4"),
          Map.entry("double", "float8"),
          Map.entry("decimal", "numeric"),
          Map.entry("varchar", "text"),
          Map.entry("bpchar", "text"),
          Map.entry("name", "text"),
          Map.entry("varbinary", "bytea"),
          Map.entry("timestamp with time zone", "timestamptz"));

  static Outcome of(Connection connection, String sql) {
    try (Statement statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      ResultSet result = statement.executeQuery(sql);
      List<String> types = new ArrayList<>();
      for (int c = 1; c <= result.getMetaData().getColumnCount(); c++) {
        types.add(nameOf(result.getMetaData().getColumnTypeName(c)));
      }
      List<List<Object>> rows = new ArrayList<>();
      while (result.next()) {
        List<Object> row = new ArrayList<>();
        for (int c = 1; c <= types.size(); c++) {
          row.add(result.getString(c) == null ? null : value(result, c, types.get(c - 1)));
        }
        rows.add(row);
      }
      return new Outcome(types, rows, null);
    } catch (SQLException e) {
      return new Outcome(List.of(), List.of(), e);
    } catch (RuntimeException e) {
      return new Outcome(
          List.of(), List.of(), new SQLException("A value is unreadable: " + e, "XX000", e));
    }
  }

  private static String nameOf(String type) {
    String name = type.toLowerCase(Locale.ROOT).replaceAll("\\(.*\\)", "");
    if (name.startsWith("_") || name.endsWith("[]")) {
      return nameOf(name.replaceAll("^_|\\[]$", "")) + "[]";
    }
    return NAMES.getOrDefault(name, name);
  }

  private static Object value(ResultSet result, int column, String type) throws SQLException {
    return switch (type) {
      case "bool" -> result.getBoolean(column);
      case "bytea" -> HexFormat.of().formatHex(result.getBytes(column));
      case "date" -> result.getObject(column, LocalDate.class);
      case "time" -> result.getObject(column, LocalTime.class);
      case "timestamp" -> result.getObject(column, LocalDateTime.class);
      case "timestamptz" -> result.getObject(column, OffsetDateTime.class).toInstant();
      default -> value(result.getString(column), type);
    };
  }

  private static Object value(String text, String type) {
    if (type.endsWith("[]") && !text.startsWith("{{")) {
      return ArrayText.elements(text).stream()
          .map(element -> element == null ? null : value(element, type.replace("[]", "")))
          .toList();
    }
    return switch (type) {
      case "float4" -> Float.valueOf(text);
      case "float8" -> Double.valueOf(text);
      case "numeric" -> text.matches(".*[0-9]") ? new BigDecimal(text) : text;
      case "interval" -> Interval.parse(text);
      case "timestamptz" -> OffsetDateTime.parse(text.replace(' ', 'T')).toInstant();
      default -> text;
    };
  }

  /** The first difference from PostgreSQL's outcome, or null if there is none. */
  String differenceFrom(Outcome expected, boolean ordered) {
    if (!types.equals(expected.types)) {
      return "types " + types + " for " + expected.types;
    }
    if (rows.size() != expected.rows.size()) {
      return rows.size() + " rows for " + expected.rows.size();
    }
    List<List<Object>> ours = ordered ? rows : sorted();
    List<List<Object>> theirs = ordered ? expected.rows : expected.sorted();
    for (int r = 0; r < ours.size(); r++) {
      for (int c = 0; c < types.size(); c++) {
        if (!agree(ours.get(r).get(c), theirs.get(r).get(c))) {
          return "row %d, column %d: «%s» for «%s»"
              .formatted(r + 1, c + 1, ours.get(r).get(c), theirs.get(r).get(c));
        }
      }
    }
    return null;
  }

  private List<List<Object>> sorted() {
    return rows.stream()
        .sorted(Comparator.comparing(row -> row.stream().map(Outcome::sortKey).toList().toString()))
        .toList();
  }

  private static String sortKey(Object value) {
    return value instanceof Number number
        ? String.format(Locale.ROOT, "%.5e", number.doubleValue() + 0.0)
        : value == null ? "null" : "'" + value + "'";
  }

  /** Either side may have rounded, and PostgreSQL keeps as few as nine digits of a deviation. */
  private static boolean nearlyEqual(BigDecimal ours, BigDecimal theirs) {
    BigDecimal allowed = theirs.abs().movePointLeft(SURE_DIGITS).max(ours.ulp());
    boolean rounded = theirs.precision() >= 9 || theirs.scale() >= LEAST_INEXACT_SCALE;
    return ours.subtract(theirs).abs().compareTo(rounded ? allowed.max(theirs.ulp()) : allowed)
        <= 0;
  }

  /**
   * Allows just what the table of differences does: the last digits of fractions, and microseconds.
   */
  private static boolean agree(Object ours, Object theirs) {
    if (Objects.equals(ours, theirs) || ours == null || theirs == null) {
      return Objects.equals(ours, theirs);
    } else if (ours instanceof BigDecimal a && theirs instanceof BigDecimal b) {
      return a.compareTo(b) == 0 || (a.scale() >= LEAST_INEXACT_SCALE && nearlyEqual(a, b));
    } else if (ours instanceof Number a && theirs instanceof Number b) {
      double tolerance = ours instanceof Float ? REAL_TOLERANCE : FLOATING_TOLERANCE;
      return Math.abs(a.doubleValue() - b.doubleValue())
          <= tolerance * Math.max(1e-3, Math.abs(b.doubleValue()));
    } else if (ours instanceof Interval a && theirs instanceof Interval b) {
      return a.months() == b.months()
          && a.days() == b.days()
          && Math.abs(a.millis() - b.millis()) <= 1;
    } else if (ours instanceof List<?> a && theirs instanceof List<?> b) {
      return a.size() == b.size()
          && IntStream.range(0, a.size()).allMatch(i -> agree(a.get(i), b.get(i)));
    }
    boolean hasClock =
        ours instanceof Instant || ours instanceof LocalDateTime || ours instanceof LocalTime;
    return hasClock && ChronoUnit.MILLIS.between((Temporal) ours, (Temporal) theirs) == 0;
  }
}
