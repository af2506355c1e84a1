package io.rollcall.tck.engines;

import org.junit.jupiter.api.Tag;

@Tag("long")
class SqliteEngineIT extends JdbcEngineSuite {
  @Override
  String schema() {
    return "lite.main";
  }
}
