package io.rollcall.tck.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.MemoryBudget;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Names across several catalogs, and a session's rules over them. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class CatalogsIT {
  private Rig rig;

  @BeforeEach
  void start(@TempDir Path folder) {
    rig = SqliteStoreIT.rigIn(folder);
    rig.create("notes", 1);
    rig.offer(rig.shop, "public", "orders", 10);
    rig.offer(rig.shop, "archive", "orders", 20);
    rig.offer(rig.crm, "main", "people", 30);
  }

  @AfterEach
  void stop() {
    rig.close();
  }

  @Test
  void useMovesBetweenCatalogsAndSchemas() {
    rig.gives("SHOW CATALOGS", "crm", "rollcall", "shop");
    rig.gives("SHOW SCHEMAS FROM shop", "archive", "public");
    rig.gives("SHOW TABLES FROM crm", "main people");
    rig.gives("SHOW TABLES", "app carts", "public notes");
    rig.run("USE SHOP");
    rig.gives("SELECT * FROM orders, archive.orders old, rollcall.public.notes", "10 20 1");
    rig.gives("SHOW TABLES", "archive orders", "public orders");
    rig.gives("SELECT DISTINCT table_catalog FROM information_schema.tables", "shop");
    rig.run("USE archive", "CREATE VIEW rollcall.public.v AS SELECT * FROM orders");
    rig.gives("SELECT * FROM orders", "20");
    rig.fails("SELECT * FROM app.carts", "42P01", "did you mean rollcall.app.carts?");
    rig.run("USE crm");
    rig.gives("SELECT * FROM people", "30");
    rig.run("USE rollcall.public");
    rig.gives("SELECT * FROM v", "20");
    rig.gives(
        "SHOW CREATE VIEW v",
        "CREATE VIEW \"public\".\"v\" AS SELECT * FROM \"shop\".\"archive\".orders");
    rig.fails("USE shop.nope", "42704", "in catalog shop", "archive, public");
    rig.fails("USE nope.public", "42704", "the catalogs are crm, rollcall, shop");
  }

  @Test
  void aMissingTableGetsTheNearestNameAndAnUnreachableOneItsOwnError() {
    rig.fails("SELECT * FROM note", "42P01", "did you mean public.notes?");
    rig.fails("SELECT * FROM shop.archive.ordrs", "42P01", "did you mean shop.archive.orders?");
    rig.fails("SELECT * FROM crm.people", "42P01", "did you mean crm.main.people?");
    rig.fails("SELECT * FROM shp.public.orders", "42P01", "nor a catalog shp");
    rig.run("SELECT * FROM shop.public.orders", "USE shop");
    rig.shop.goDown();
    rig.run("USE rollcall");
    rig.shop.calls.set(0);
    rig.fails("SELECT * FROM shop.public.orders", "58000", "cannot be reached");
    assertThat(rig.shop.calls).hasValue(1);
    rig.fails("SELECT * FROM shop.public.ordrs", "58000", "cannot be reached");
  }

  @Test
  void aListingOfAllCatalogsNamesTheSourceThatItLeavesOut() {
    rig.shop.goDown();
    String catalogs = "SELECT DISTINCT table_catalog FROM information_schema.tables";
    rig.gives(catalogs + " WHERE table_catalog <> 'shop' ORDER BY 1", "crm", "rollcall");
    assertThat(rig.shop.calls).hasValue(0);
    rig.gives(catalogs + " ORDER BY 1", "crm", "rollcall");
    assertThat(rig.latest.warnings()).singleElement().asString().contains("shop is left out");
    rig.fails(catalogs + " WHERE table_catalog = 'shop'", "58000");
  }

  @Test
  void aViewThatHasLeftASourceNoLongerWaitsForIt() {
    rig.run("CREATE VIEW v AS SELECT * FROM shop.public.orders");
    rig.gives("SELECT * FROM v", "10");
    rig.shop.gate = new CompletableFuture<>();
    rig.run("CREATE OR REPLACE VIEW v AS SELECT * FROM notes");
    rig.gives("SELECT * FROM v", "1");
  }

  @Test
  void sourcesAreAskedAtOnceAndAWaitCanBeCancelled() {
    rig.shop.gate = new CompletableFuture<>();
    rig.crm.gate = new CompletableFuture<>();
    Execution execution = rig.newExecution();
    CompletableFuture<List<String>> waiting =
        CompletableFuture.supplyAsync(
            () ->
                rig.rows(
                    execution,
                    "SELECT * FROM shop.public.orders a, shop.archive.orders b, crm.main.people"));
    await()
        .atMost(Duration.ofMinutes(1))
        .until(() -> rig.shop.calls.get() == 1 && rig.crm.calls.get() == 1);
    rig.gives("SELECT * FROM notes", "1");
    execution.cancellation().cancel(ErrorCode.CANCELLED.error("Enough."));
    assertThatThrownBy(waiting::join).hasRootCauseMessage("Enough.");
  }

  @Test
  void refreshReachesOnlyItsCatalog() {
    rig.run("REFRESH CATALOG Shop", "REFRESH CATALOG rollcall");
    assertThat(rig.shop.refreshes).hasValue(1);
    assertThat(rig.crm.refreshes).hasValue(0);
    rig.fails("REFRESH CATALOG nope", "42704");
  }

  @Test
  void informationSchemaDescribesTablesAndViews() {
    rig.run("CREATE VIEW v AS SELECT 1.50 AS price, CAST(NULL AS TIMESTAMP) AS at_time");
    rig.gives(
        "SELECT * FROM information_schema.columns WHERE table_name = 'v'",
        "rollcall public v price 1 null NO DECIMAL null 3 2 null null",
        "rollcall public v at_time 2 null YES TIMESTAMP null null null 3 null");
    rig.gives(
        "SELECT table_name, table_type FROM INFORMATION_SCHEMA.TABLES WHERE table_schema = 'public' OR table_name = 'views'",
        "views SYSTEM TABLE",
        "notes BASE TABLE",
        "v VIEW",
        "orders BASE TABLE");
    rig.gives(
        "SELECT catalog_name FROM information_schema.schemata WHERE schema_name = 'public'",
        "rollcall",
        "shop");
    rig.gives("SELECT count(*) FROM information_schema.tables WHERE 1 = 0", "0");
    rig.run(
        "SET push_down = false",
        "CREATE VIEW listing AS SELECT table_name FROM information_schema.views");
    rig.gives("SELECT * FROM listing WHERE table_name <> 'v'", "listing");
  }

  @Test
  void whatTheRulesExcludeIsRefusedAlikeOnEveryWay() {
    rig.run("CREATE VIEW v AS SELECT * FROM app.carts");
    List<String> ways =
        List.of(
            "SELECT * FROM app.carts",
            "SELECT * FROM v",
            "EXPLAIN SELECT * FROM app.carts",
            "DESCRIBE app.carts",
            "DESCRIBE v",
            "SHOW CREATE TABLE app.carts",
            "CREATE OR REPLACE VIEW w AS SELECT * FROM app.carts");
    String listing =
        "SELECT DISTINCT table_name FROM information_schema.columns WHERE table_name IN ('carts', 'v', 'notes') ORDER BY 1";
    ways.forEach(rig::rows);
    rig.gives(listing, "carts", "notes", "v");

    rig.reconnect("*.*", "!app.*");
    ways.forEach(way -> rig.fails(way, "42P01", "app.carts"));
    rig.gives(listing, "notes");
    rig.gives("SHOW TABLES", "public notes", "public v", "public w");
    rig.gives("SHOW SCHEMAS", "cluster", "information_schema", "jvm", "public");
    rig.gives("SHOW CATALOGS", "rollcall");
    rig.fails("USE app", "42704");
    assertThat(rig.fails("SELECT * FROM cart", "42P01")).doesNotContain("carts");
    rig.run("SET push_down = false");
    rig.fails(ways.get(0), "42P01");
    assertThatThrownBy(
            () -> rig.sql.describe(ways.get(0), rig.session, new MemoryBudget(1 << 28, "")))
        .hasMessageContaining("no table");
  }

  @Test
  void rulesKeepASessionFromSourcesAndFromChangingWhatItCannotSee() {
    rig.run("CREATE SCHEMA s", "CREATE VIEW s.hidden AS SELECT 1");
    rig.reconnect("s.a*", "shop.archive.*");
    rig.gives("SELECT * FROM shop.archive.orders", "20");
    rig.fails("SELECT * FROM shop.public.orders", "42P01");
    rig.fails("SELECT * FROM crm.main.people", "42P01");
    rig.fails("REFRESH CATALOG crm", "42704");
    rig.gives("SELECT * FROM information_schema.schemata", "rollcall s", "shop archive");
    assertThat(rig.crm.calls).hasValue(0);

    rig.run("CREATE VIEW s.a AS SELECT 1", "DROP VIEW IF EXISTS s.hidden");
    rig.fails("CREATE OR REPLACE VIEW s.hidden AS SELECT 2", "42501");
    rig.fails("ALTER VIEW s.a RENAME TO b", "42501");
    rig.fails("ALTER VIEW s.hidden RENAME TO a2", "42P01");
    rig.fails("DROP TABLE notes", "42P01");
    rig.fails("CREATE SCHEMA other", "42501");
    assertThat(rig.fails("DROP SCHEMA s CASCADE", "42501")).doesNotContain("hidden");
    rig.reconnect();
    rig.gives("SELECT * FROM s.hidden", "1");
  }
}
