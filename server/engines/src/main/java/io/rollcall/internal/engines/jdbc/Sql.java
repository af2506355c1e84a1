package io.rollcall.internal.engines.jdbc;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A piece of SQL, and the values of its question marks. */
record Sql(String text, List<Object> values) {
  private static final String HOLE = "{}";

  /** Makes something of a result's current row. */
  interface RowMapper<T> {
    T map(ResultSet row) throws SQLException;
  }

  /** Does something with a result's current row. */
  interface RowVisitor {
    void visit(ResultSet row) throws SQLException;
  }

  static Sql text(String text) {
    return new Sql(text, List.of());
  }

  static Sql parameter(@Nullable Object value) {
    return value == null ? text("NULL") : new Sql("?", List.of(value));
  }

  static Sql parameters(List<?> values) {
    return join(", ", values.stream().map(Sql::parameter).toList());
  }

  /** Fills each {@code {}} of a template, which must hold no name or value of the user's. */
  static Sql of(String template, Sql... parts) {
    StringBuilder text = new StringBuilder();
    List<Object> values = new ArrayList<>();
    int done = 0;
    for (Sql part : parts) {
      int hole = template.indexOf(HOLE, done);
      text.append(template, done, hole).append(part.text);
      values.addAll(part.values);
      done = hole + HOLE.length();
    }
    return new Sql(text.append(template, done, template.length()).toString(), values);
  }

  static Sql join(String separator, List<Sql> parts) {
    return new Sql(
        parts.stream().map(Sql::text).collect(Collectors.joining(separator)),
        parts.stream().flatMap(part -> part.values.stream()).toList());
  }

  void bind(PreparedStatement statement) throws SQLException {
    for (int i = 0; i < values.size(); i++) {
      statement.setObject(i + 1, values.get(i));
    }
  }

  void forEach(Connection connection, RowVisitor visitor) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(text)) {
      bind(statement);
      try (ResultSet rows = statement.executeQuery()) {
        while (rows.next()) {
          visitor.visit(rows);
        }
      }
    }
  }

  <T> List<T> list(Connection connection, RowMapper<T> mapper) throws SQLException {
    List<T> list = new ArrayList<>();
    forEach(connection, row -> list.add(mapper.map(row)));
    return list;
  }
}
