package io.rollcall.tck.bench;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/**
 * One way to get an answer.
 *
 * @param stride it runs in every so many rounds, so that a slow one does not take all day
 */
record Contender(String name, int stride, Answer answer) {
  /** How the names of our own contenders start. */
  static final String ROLLCALL = "Rollcall";

  static final String DUCKDB = "DuckDB";

  /** Is given the number of the round. */
  interface Answer {
    List<List<Object>> get(int round) throws SQLException;
  }

  static Contender of(String name, Connection connection, String sql) {
    return new Contender(name, 1, round -> Rows.of(connection, sql));
  }

  Contender every(int rounds) {
    return new Contender(name, rounds, answer);
  }
}
