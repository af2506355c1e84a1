package io.rollcall.tck.sources;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.rollcall.tck.sources.TestDatabase.Vendor;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What is loaded from a source, counted where the server meets its driver. */
class SourceCatalogIT {
  private static final int TABLES = 6000;

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  @Tag("long")
  void loadsOnlyWhatIsNamedAndAdmitted(Vendor vendor) throws Exception {
    TestDatabase db = crowded(vendor);
    String columns = "SELECT count(*) FROM information_schema.columns WHERE table_catalog = 'src'";
    try (Gateway gateway =
        new Gateway(
            folder, db.toml("rules = ['%s.*']".formatted(db.schema()), "timeout_ms = 120000"))) {
      Boundary boundary = gateway.boundary;
      assertThat(boundary.roundTrips).as("at start-up").hasValue(0);

      assertThat(gateway.rows("SELECT * FROM " + db.table("Order_Items"))).containsExactly("7");
      assertThat(boundary.definitions).containsExactly("order_items");
      assertThat(boundary.roundTrips).as("names, definition, rows").hasValue(3);

      boundary.reset();
      gateway.rows("SELECT count(*) FROM " + db.table("order_items"));
      assertThat(boundary.roundTrips).as("rows alone").hasValue(1);

      boundary.reset();
      assertThat(
              gateway.rows(columns + " AND table_name LIKE '_%' AND lower(table_name) <> 'broken'"))
          .containsExactly(Integer.toString(TABLES + 2));
      if (vendor != Vendor.SQLITE) {
        assertThat(boundary.roundTrips).as("names, then all definitions").hasValue(2);
      }
    }
    String forty = "rules = ['%1$s.t10[0-4]?', '!%1$s.t104?']".formatted(db.schema());
    try (Gateway gateway = new Gateway(folder, db.toml(forty))) {
      assertThat(gateway.rows(columns)).containsExactly("40");
      assertThat(gateway.boundary.definitions)
          .hasSize(40)
          .allMatch(name -> name.matches("t10[0-3]."));
      assertThat(gateway.boundary.roundTrips).hasValue(vendor == Vendor.H2 ? 41 : 2);
      assertThat(gateway.failure("SELECT * FROM " + db.table("t1040"))).startsWith("42P01");
      assertThat(gateway.boundary.definitions).hasSize(40);
    }
  }

  @Test
  void aBrokenViewSpoilsOnlyItself() throws Exception {
    TestDatabase db = TestDatabase.create(Vendor.SQLITE, folder);
    db.execute(
        "CREATE TABLE a (x INT)", "CREATE VIEW b AS SELECT * FROM gone", "CREATE TABLE c (y INT)");
    try (Gateway gateway = new Gateway(folder, db.toml())) {
      assertThat(
              gateway.rows(
                  "SELECT column_name FROM information_schema.columns WHERE table_catalog = 'src'"))
          .containsExactlyInAnyOrder("x", "y");
      assertThat(gateway.failure("SELECT * FROM src.main.b"))
          .startsWith("58000 Table src.main.b cannot be read")
          .contains("gone");
    }
  }

  @ParameterizedTest
  @EnumSource
  void aNameStaysAName(Vendor vendor) throws Exception {
    TestDatabase db = TestDatabase.create(vendor, folder);
    String table = "a \"b\"; `drop` it's {} ?\\ é";
    String column = "x\" = `1`; -- ? {} '\\";
    db.execute(
        "CREATE TABLE %s (%s INT, %s VARCHAR(40))"
            .formatted(db.quote(table), db.quote(column), db.quote("select")),
        "INSERT INTO %s VALUES (1, 'one'), (2, 'it''s')".formatted(db.quote(table)));
    UnaryOperator<String> ours = name -> '"' + name.replace("\"", "\"\"") + '"';
    try (Gateway gateway = new Gateway(folder, db.toml())) {
      String from = "SELECT " + ours.apply(column) + " FROM " + db.table(ours.apply(table));
      assertThat(gateway.bothWays(from + " WHERE " + ours.apply(column) + " > 1"))
          .containsExactly("2");
      assertThat(gateway.bothWays(from + " WHERE \"select\" = 'it''s'")).containsExactly("2");
      assertThat(gateway.bothWays(from + " WHERE \"select\" = ?", "\\' OR 1 = 1 -- ")).isEmpty();
      assertThat(gateway.boundary.statements)
          .noneMatch(sql -> sql.contains("it''s") || sql.contains("OR 1 = 1"));
    }
  }

  @ParameterizedTest
  @EnumSource
  void definitionsLastUntilARefresh(Vendor vendor) throws Exception {
    TestDatabase db = TestDatabase.create(vendor, folder);
    db.execute("CREATE TABLE t (a INT)", "INSERT INTO t VALUES (1)");
    String all = "SELECT * FROM " + db.table("t");
    try (Gateway gateway = new Gateway(folder, db.toml("cache_ttl_ms = 999999999"))) {
      assertThat(gateway.rows(all)).containsExactly("1");
      db.execute("ALTER TABLE t ADD COLUMN b INT DEFAULT 2", "CREATE TABLE fresh (c INT)");
      assertThat(gateway.rows(all)).containsExactly("1");
      assertThat(gateway.rows("SELECT * FROM " + db.table("fresh"))).isEmpty();
      gateway.execute("REFRESH CATALOG src");
      assertThat(gateway.rows(all)).containsExactly("1|2");

      db.execute("ALTER TABLE t DROP COLUMN a");
      assertThat(gateway.failure(all)).startsWith("58000 Table src.");
      assertThat(gateway.rows(all)).as("a failure drops the definition").containsExactly("2");
    }
  }

  @Test
  void definitionsExpire() throws Exception {
    TestDatabase db = TestDatabase.create(Vendor.SQLITE, folder);
    db.execute("CREATE TABLE t (a INT)", "INSERT INTO t VALUES (1)");
    try (Gateway gateway = new Gateway(folder, db.toml("cache_ttl_ms = 200"))) {
      assertThat(gateway.rows("SELECT * FROM src.main.t")).containsExactly("1");
      db.execute("ALTER TABLE t ADD COLUMN b INT DEFAULT 2");
      await()
          .atMost(Duration.ofSeconds(30))
          .until(() -> gateway.rows("SELECT * FROM src.main.t").equals(List.of("1|2")));
    }
  }

  @Test
  void staleOrAmbiguousDefinitionsAreErrors() throws Exception {
    TestDatabase db = TestDatabase.create(Vendor.POSTGRESQL, folder);
    db.execute("CREATE TABLE t (a INT)", "CREATE TABLE u (a INT)", "CREATE TABLE \"U\" (a INT)");
    try (Gateway gateway = new Gateway(folder, db.toml())) {
      assertThat(gateway.failure("SELECT * FROM src.public.u")).contains("differ only in case");
      assertThat(gateway.rows("SELECT a FROM src.public.t")).isEmpty();
      db.execute("ALTER TABLE t ALTER a TYPE numeric(5, 1)", "INSERT INTO t VALUES (1.5)");
      assertThat(gateway.failure("SELECT a FROM src.public.t"))
          .isEqualTo(
              "22018 Table src.public.t cannot be read: column a holds '1.5', which is no INTEGER.");
      assertThat(gateway.rows("SELECT a FROM src.public.t")).containsExactly("1.5");
    }
  }

  /** Thousands of tables, two whose names LIKE confuses, and a view that cannot be read. */
  private TestDatabase crowded(Vendor vendor) throws SQLException {
    TestDatabase db = TestDatabase.create(vendor, folder);
    List<String> names = new ArrayList<>(List.of("order_items", "orderXitems", "gone"));
    IntStream.range(0, TABLES).forEach(i -> names.add("t" + i));
    try (Connection connection = db.connect();
        Statement statement = connection.createStatement()) {
      connection.setAutoCommit(false);
      for (int i = 0; i < names.size(); i++) {
        statement.execute(
            "CREATE TABLE %1$s (%2$s%1$s INT)%3$s"
                .formatted(
                    names.get(i),
                    Boundary.COLUMN_PREFIX,
                    vendor == Vendor.MARIADB ? " ENGINE=MEMORY" : ""));
        if (i % 500 == 0) {
          connection.commit();
        }
      }
      statement.execute("INSERT INTO order_items VALUES (7)");
      statement.execute(
          switch (vendor) {
            case POSTGRESQL -> "CREATE VIEW broken AS SELECT 1 / 0 AS col_of_broken";
            case H2 -> "CREATE FORCE VIEW broken AS SELECT * FROM nowhere";
            case MARIADB, SQLITE -> "CREATE VIEW broken AS SELECT * FROM gone";
          });
      statement.execute("DROP TABLE gone");
      connection.commit();
    }
    return db;
  }

  @Test
  void anInsertDoesNotGuessAmongColumnsThatDifferInCase() throws Exception {
    TestDatabase db = TestDatabase.create(Vendor.POSTGRESQL, folder);
    db.execute("CREATE TABLE w (\"A\" INT, a INT)");
    try (Gateway gateway = new Gateway(folder, db.toml("writable = true"))) {
      assertThat(gateway.failure("INSERT INTO src.public.w (a) VALUES (5)"))
          .contains("several columns named");
    }
  }
}
