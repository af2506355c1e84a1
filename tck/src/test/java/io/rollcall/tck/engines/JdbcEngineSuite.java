package io.rollcall.tck.engines;

import java.sql.SQLException;
import java.util.EnumSet;
import java.util.Set;

/** The engine {@code jdbc}, over one kind of database. */
abstract class JdbcEngineSuite extends EngineSuite {
  @Override
  String engine() {
    return "jdbc";
  }

  @Override
  Set<Feature> refuses() {
    return EnumSet.allOf(Feature.class);
  }

  @Override
  long footprint() throws SQLException {
    return sql.rows("SHOW TABLES FROM " + schema()).size();
  }
}
