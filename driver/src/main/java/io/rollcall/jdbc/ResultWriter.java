package io.rollcall.jdbc;

import java.sql.SQLException;

/**
 * Saves a query's rows as a table, with one {@code CREATE TABLE ... AS} statement. Names and values
 * are taken literally, and are checked by {@link #saveAsTable}. Not thread-safe.
 */
public interface ResultWriter {
  /** The engine, such as {@code parquet} (the default), {@code csv} or {@code memory}. */
  ResultWriter format(String engine);

  /** The default is {@link SaveMode#ERROR_IF_EXISTS}. */
  ResultWriter mode(SaveMode mode);

  ResultWriter partitionBy(String... columns);

  ResultWriter bucketBy(int buckets, String... columns);

  /** The order of the rows in each bucket. Needs {@link #bucketBy}. */
  ResultWriter sortBy(String... columns);

  /** An option of the engine. The last value for a key wins, whatever its case. */
  ResultWriter option(String key, String value);

  default ResultWriter option(String key, boolean value) {
    return option(key, Boolean.toString(value));
  }

  default ResultWriter option(String key, long value) {
    return option(key, Long.toString(value));
  }

  /**
   * Runs the statement, whose warnings go to the connection.
   *
   * @param name {@code [[catalog.]schema.]table}; quote a part that holds a dot or a quote
   * @return the number of rows written
   */
  long saveAsTable(String name) throws SQLException;
}
