package io.rollcall.jdbc;

/** What {@link ResultWriter#saveAsTable} does when the table exists. */
public enum SaveMode {
  /** Fails, as {@code CREATE TABLE} does. */
  ERROR_IF_EXISTS,
  /** Leaves it, and does not run the query: {@code IF NOT EXISTS}. */
  IGNORE,
  /** Replaces it: {@code OR REPLACE}. */
  OVERWRITE,
  /** Adds the rows, matching columns by name: {@code OR APPEND}. */
  APPEND
}
