package io.rollcall.jdbc.internal;

import io.rollcall.jdbc.ResultWriter;
import io.rollcall.jdbc.SaveMode;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Spells what a program asks for as a CREATE TABLE statement. */
final class CreateTableWriter implements ResultWriter {
  private final Target target;
  private final String query;
  private final Map<String, String> options =
      new TreeMap<>(Comparator.nullsFirst(String.CASE_INSENSITIVE_ORDER));
  private @Nullable String engine;
  private SaveMode mode = SaveMode.ERROR_IF_EXISTS;
  private List<String> partitionColumns = List.of();
  private List<String> bucketColumns = List.of();
  private List<String> sortColumns = List.of();
  private @Nullable Integer buckets;

  /** Runs a statement, and counts the rows that it wrote. */
  interface Target {
    long update(String sql) throws SQLException;
  }

  CreateTableWriter(Target target, String query) {
    this.target = target;
    this.query = query;
  }

  @Override
  public ResultWriter format(String name) {
    engine = name;
    return this;
  }

  @Override
  public ResultWriter mode(SaveMode value) {
    mode = value;
    return this;
  }

  @Override
  public ResultWriter partitionBy(String... columns) {
    partitionColumns = copy(columns);
    return this;
  }

  @Override
  public ResultWriter bucketBy(int count, String... columns) {
    buckets = count;
    bucketColumns = copy(columns);
    return this;
  }

  @Override
  public ResultWriter sortBy(String... columns) {
    sortColumns = copy(columns);
    return this;
  }

  @Override
  public ResultWriter option(String key, String value) {
    options.put(key, value);
    return this;
  }

  @Override
  public long saveAsTable(String name) throws SQLException {
    StringBuilder sql =
        new StringBuilder(
            switch (Errors.given(mode, "The mode")) {
              case ERROR_IF_EXISTS -> "CREATE TABLE ";
              case IGNORE -> "CREATE TABLE IF NOT EXISTS ";
              case OVERWRITE -> "CREATE OR REPLACE TABLE ";
              case APPEND -> "CREATE OR APPEND TABLE ";
            });
    sql.append(SqlSpelling.qualifiedName(Errors.given(name, "The table's name")));
    if (engine != null) {
      sql.append(" USING ").append(identifier(engine, "The format"));
    }
    if (!options.isEmpty()) {
      sql.append(" OPTIONS ").append(optionList());
    }
    if (!partitionColumns.isEmpty()) {
      sql.append(" PARTITIONED BY ").append(columnList(partitionColumns));
    }
    appendBuckets(sql);
    // On a line of its own, so that an error's column is the query's.
    return target.update(sql.append(" AS\n").append(Errors.given(query, "The query")).toString());
  }

  private void appendBuckets(StringBuilder sql) throws SQLException {
    if (buckets == null) {
      if (!sortColumns.isEmpty()) {
        throw Errors.invalid("sortBy orders the rows of each bucket, so it needs bucketBy.");
      }
      return;
    }
    if (buckets < 1 || bucketColumns.isEmpty()) {
      throw Errors.invalid("bucketBy needs at least one bucket and one column.");
    }
    sql.append(" CLUSTERED BY ").append(columnList(bucketColumns));
    if (!sortColumns.isEmpty()) {
      sql.append(" SORTED BY ").append(columnList(sortColumns));
    }
    sql.append(" INTO ").append(buckets).append(" BUCKETS");
  }

  private String optionList() throws SQLException {
    List<String> pairs = new ArrayList<>();
    for (Map.Entry<String, String> option : options.entrySet()) {
      pairs.add(
          identifier(option.getKey(), "An option's key")
              + " "
              + SqlSpelling.literal(Errors.given(option.getValue(), "An option's value")));
    }
    return "(" + String.join(", ", pairs) + ")";
  }

  private static String columnList(List<String> columns) throws SQLException {
    List<String> quoted = new ArrayList<>();
    for (String column : columns) {
      quoted.add(identifier(column, "A column's name"));
    }
    return "(" + String.join(", ", quoted) + ")";
  }

  private static String identifier(String name, String what) throws SQLException {
    if (Errors.given(name, what).isEmpty()) {
      throw Errors.invalid(what + " cannot be empty.");
    }
    return SqlSpelling.identifier(name);
  }

  /** Unlike List.of, it leaves a null for saveAsTable to explain. */
  private static List<String> copy(String @Nullable [] columns) {
    return columns == null ? List.of() : Arrays.asList(columns.clone());
  }
}
