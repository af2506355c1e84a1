package io.rollcall.tck.engines;

import static org.assertj.core.api.Assertions.assertThat;

import io.rollcall.tck.harness.Databases;
import java.util.EnumSet;
import java.util.Set;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class PostgresEngineIT extends JdbcEngineSuite {
  @BeforeAll
  static void needsPostgres() {
    Databases.postgres();
  }

  @Override
  String schema() {
    return "postgresql.public";
  }

  @Override
  Set<Feature> refuses() {
    return EnumSet.complementOf(EnumSet.of(Feature.EXTREME_NUMBERS));
  }

  @Test
  void aNameThatItWouldCutShortIsRefused() {
    assertThat(sql.failure(create("TABLE", "AS SELECT 1 AS " + "n".repeat(64))))
        .startsWith("54000");
  }
}
