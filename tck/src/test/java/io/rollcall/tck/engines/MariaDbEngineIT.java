package io.rollcall.tck.engines;

import io.rollcall.tck.harness.Databases;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;

@Tag("long")
class MariaDbEngineIT extends JdbcEngineSuite {
  @BeforeAll
  static void needsMariaDb() {
    Databases.mariadb();
  }

  @Override
  String schema() {
    return "mariadb." + SharedCluster.MARIADB_SCHEMA;
  }
}
