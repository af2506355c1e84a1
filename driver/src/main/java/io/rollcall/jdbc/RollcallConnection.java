package io.rollcall.jdbc;

import java.sql.Connection;

/** What Rollcall adds to JDBC. Get it with {@code connection.unwrap(RollcallConnection.class)}. */
public interface RollcallConnection extends Connection {
  /** Begins to describe a table for a query's rows. Nothing runs before {@code saveAsTable}. */
  ResultWriter write(String query);
}
