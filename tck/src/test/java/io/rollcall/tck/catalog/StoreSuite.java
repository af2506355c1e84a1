package io.rollcall.tck.catalog;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.TableName;
import io.rollcall.internal.protocol.RollcallException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What holds for the store in either database, counted at its JDBC boundary. */
abstract class StoreSuite {
  @TempDir Path folder;
  Rig rig;

  /** Another server on the same store, each time that it is called in a test. */
  abstract Rig open() throws SQLException;

  @BeforeEach
  void start() throws SQLException {
    rig = open();
  }

  @AfterEach
  void stop() {
    if (rig != null) {
      rig.close();
    }
  }

  @Test
  void aRenamedTableKeepsItsRowsAndANewOneTakesItsName() throws SQLException {
    rig.create("t", 1, 2);
    rig.gives("SELECT * FROM t", "1", "2");
    rig.run("ALTER TABLE t RENAME TO u");
    rig.fails("SELECT * FROM t", "42P01");
    rig.close();
    rig = open();
    rig.create("t", 7);
    rig.gives("SELECT * FROM u", "1", "2");
    rig.gives("SELECT * FROM t", "7");
  }

  @Test
  void twentyTablesCostOneReadAndPlanningNone() {
    IntStream.range(0, 20).forEach(i -> rig.create("t" + i, i));
    String sum =
        IntStream.range(0, 20)
            .mapToObj(i -> "SELECT n FROM t" + i)
            .collect(joining(" UNION ALL ", "SELECT sum(n) FROM (", ")"));
    for (String statement : List.of(sum, sum, sum + " WHERE n > -1")) {
      rig.watch.allow(1);
      rig.gives(statement, "190");
      assertThat(rig.watch.queries).hasValue(1);
      assertThat(rig.watch.definitions).hasValue(20);
    }
  }

  @Test
  void eachLevelOfViewsCostsOneReadAndACachedPlanOneInAll() {
    rig.create("a", 1);
    rig.create("b", 2);
    rig.run(
        "CREATE VIEW va AS SELECT * FROM a",
        "CREATE VIEW vb AS SELECT * FROM b",
        "CREATE VIEW top AS SELECT va.n + vb.n AS n FROM va, vb");
    rig.watch.allow(3);
    rig.gives("SELECT * FROM top", "3");
    rig.watch.allow(1);
    rig.gives("SELECT * FROM top", "3");
  }

  @Test
  void aCteThatShadowsATableReadsTheRealOneOnce() {
    rig.create("t", 5);
    rig.watch.allow(1);
    rig.gives("WITH t AS (SELECT * FROM t) SELECT * FROM T", "5");
    assertThat(rig.watch.definitions).hasValue(1);
  }

  @Test
  void oneTableAmongThousandsLoadsNoOther() throws SQLException {
    createMany(5000);
    rig.create("order_items", 1);
    rig.create("orderXitems", 2);
    rig.tamper("UPDATE rollcall_tables SET definition = 'x' WHERE name = 't17'");
    rig.watch.reset();
    rig.gives("SELECT * FROM order_items", "1");
    assertThat(rig.watch.rows).hasValue(1);
    assertThat(rig.watch.definitions).hasValue(1);

    rig.fails("SELECT * FROM t17", "58010", "public.t17", "damaged");
    rig.gives(
        "SELECT count(*) FROM information_schema.columns WHERE table_schema = 'public'", "5001");
    assertThat(rig.latest.warnings()).singleElement().asString().contains("public.t17");
    rig.run("DROP TABLE t17");
  }

  @Test
  void rulesAndConditionsOnNamesNarrowWhatIsLoaded() {
    createMany(6000);
    String columns = "SELECT count(*) FROM information_schema.columns";
    assertLoads(columns + " WHERE table_name = 't42'", "1", 1);
    assertThat(rig.watch.rows).hasValueLessThan(3);
    assertLoads(columns + " WHERE table_name = 'T42'", "0", 0);
    assertLoads(columns + " WHERE table_name IN ('t1', 't2') AND column_name = 'n'", "2", 2);
    assertLoads(columns + " WHERE upper(table_name) LIKE 'T59__'", "100", 100);
    assertLoads(
        "SELECT count(*) FROM information_schema.tables WHERE table_schema = 'public'", "6000", 0);
    rig.watch.reset();
    assertThat(rig.rows(columns + " WHERE table_name = ?", "t7")).containsExactly("1");
    assertThat(rig.watch.definitions).hasValue(1);

    rig.reconnect("public.t[1-4]?");
    assertLoads(columns, "40", 40);
    rig.watch.allow(1);
    rig.fails("SELECT * FROM t5", "42P01");
    assertThat(rig.watch.definitions).hasValue(0);
    rig.reconnect("public.*");
    assertLoads(columns, "6000", 6000);
  }

  @Test
  void liveStatementsNeedNoStoreAndOthersSayThatItIsAway() {
    rig.create("t", 1);
    rig.gives("SELECT * FROM t", "1");
    rig.watch.allow(0);
    rig.run("USE app", "DESCRIBE carts", "SHOW TABLES FROM app", "USE public");
    rig.gives("SELECT sum(items) FROM app.carts", "7");
    rig.gives("SELECT sum(items) FROM app.carts", "7");
    rig.gives(
        "SELECT column_name FROM information_schema.columns WHERE table_schema = 'app'", "items");
    assertThat(rig.watch.queries).hasValue(0);
    rig.fails("SELECT * FROM app.cart", "42P01");
    rig.fails("SELECT * FROM t", "58010", "cannot be reached");
    rig.fails("SELECT * FROM missing", "58010", "cannot be reached");
    rig.fails("SHOW TABLES", "58010");
  }

  @Test
  void droppingFreesTheRowsAndAnUnknownEngineFailsOnlyItsTable() {
    TableDescriptor table = rig.create("t", 1);
    rig.change(
        change -> {
          change.add(Rig.descriptor(TableName.own("public", "odd"), "punchcards", "n"));
          change.add(Rig.descriptor(TableName.own("public", "plain"), "", "n"));
        });
    rig.fails("SELECT * FROM odd", "0A000", "public.odd", "'punchcards'");
    rig.gives("SELECT * FROM t", "1");
    rig.gives("DESCRIBE odd", "n BIGINT ");
    rig.gives(
        "SHOW CREATE TABLE plain",
        "CREATE TABLE \"public\".\"plain\" (\"n\" BIGINT) USING parquet");
    rig.run("DROP TABLE t", "DROP TABLE odd");
    assertThat(rig.latest.warnings()).singleElement().asString().contains("not freed");
    assertThat(folder.resolve(table.id())).doesNotExist();
    rig.gives("SHOW TABLES FROM public", "public plain");
  }

  @Test
  void anyPrintableNameIsKeptAsDeclared() {
    String name = "\"Ünï; 'x' \"\"😀\"\"\"";
    rig.run("CREATE SCHEMA " + name, "CREATE VIEW " + name + "." + name + " AS SELECT 1");
    rig.gives("SELECT * FROM " + name.replace('Ü', 'ü') + "." + name.replace('x', 'X'), "1");
    rig.gives("SHOW TABLES FROM " + name, "Ünï; 'x' \"😀\" Ünï; 'x' \"😀\"");
    rig.fails("SELECT * FROM \"a\0b\"", "42P01");
    rig.fails("CREATE SCHEMA \"a\0b\"", "42000", "control character");
    rig.fails("CREATE VIEW " + "v".repeat(129) + " AS SELECT 1", "42000", "128");
  }

  @Test
  void ofConcurrentCreationsOnTwoServersOneWins() throws SQLException {
    ExecutorService threads = Executors.newFixedThreadPool(8);
    try (Rig other = open()) {
      List<CompletableFuture<String>> attempts =
          IntStream.range(0, 8)
              .mapToObj(
                  i ->
                      CompletableFuture.supplyAsync(
                          () -> tryCreating(i % 2 == 0 ? rig : other, i), threads))
              .toList();
      List<String> outcomes = attempts.stream().map(CompletableFuture::join).toList();
      assertThat(outcomes).filteredOn("42710"::equals).hasSize(7);
      assertThat(outcomes).containsAll(rig.rows("SELECT * FROM v"));
      other.run("CREATE OR REPLACE VIEW v AS SELECT 'new'");
      rig.gives("SELECT * FROM v", "new");
    } finally {
      threads.shutdown();
    }
  }

  @Test
  void aServerStopsWritingToAStoreThatANewerOneHasMigrated() throws SQLException {
    rig.tamper("UPDATE rollcall_format SET version = version + 1");
    rig.fails("CREATE SCHEMA s", "58010", "newer Rollcall");
  }

  private static String tryCreating(Rig server, int number) {
    try {
      server.rows(server.newExecution(), "CREATE VIEW v AS SELECT " + number);
      return Integer.toString(number);
    } catch (RollcallException e) {
      return e.code().sqlState();
    }
  }

  private void assertLoads(String statement, String answer, int definitions) {
    rig.watch.allow(2);
    rig.gives(statement, answer);
    assertThat(rig.latest.warnings()).isEmpty();
    assertThat(rig.watch.definitions).as(statement).hasValue(definitions);
  }

  private void createMany(int count) {
    rig.change(
        change ->
            IntStream.range(0, count)
                .mapToObj(
                    i -> Rig.descriptor(TableName.own("public", "t" + i), NumbersEngine.NAME, "n"))
                .forEach(change::add));
  }
}
