package io.rollcall.internal.engines.jdbc;

import io.rollcall.internal.protocol.TableFilter;
import java.sql.Driver;
import java.time.Duration;

/**
 * One {@code [catalogs.NAME]}.
 *
 * @param cacheTtl how long a table's definition is trusted
 * @param timeout how long the source may take to accept a connection or to describe its tables
 */
public record SourceConfig(
    String name,
    DatabaseLogin login,
    Driver driver,
    TableFilter rules,
    Duration cacheTtl,
    Duration timeout,
    int maxConnections,
    boolean writable) {
  /** A source that is only read. */
  public SourceConfig(
      String name,
      DatabaseLogin login,
      Driver driver,
      TableFilter rules,
      Duration cacheTtl,
      Duration timeout,
      int maxConnections) {
    this(name, login, driver, rules, cacheTtl, timeout, maxConnections, false);
  }
}
