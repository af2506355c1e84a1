package io.rollcall.tck.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import io.rollcall.internal.catalog.SchemaName;
import io.rollcall.internal.catalog.TableName;
import io.rollcall.internal.catalog.ViewDefinition;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Views, schemas and renames. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ViewsIT {
  private Rig rig;

  @BeforeEach
  void start(@TempDir Path folder) {
    rig = SqliteStoreIT.rigIn(folder);
    rig.create("t", 1, 2, 3);
  }

  @AfterEach
  void stop() {
    rig.close();
  }

  @Test
  void aViewIsItsQuery() {
    rig.run(
        "CREATE VIEW pairs (a, b) AS SELECT n, n * 10 FROM t",
        "CREATE VIEW ranked AS SELECT n + 1 AS m FROM t ORDER BY n DESC LIMIT 2",
        "CREATE VIEW sorted AS SELECT n FROM t ORDER BY n DESC",
        "CREATE VIEW counted AS SELECT n, (SELECT count(*) FROM t i WHERE i.n < o.n) AS below FROM t o",
        "CREATE VIEW joined AS WITH c AS (SELECT n FROM t) SELECT * FROM C UNION SELECT items FROM app.carts",
        "CREATE VIEW series AS WITH RECURSIVE r(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM r WHERE i < 3) SELECT * FROM r",
        "CREATE VIEW total AS SELECT count(*), sum(n) AS s FROM t",
        "CREATE VIEW constants AS VALUES (1, 'a'), (2, NULL)");
    rig.gives("SELECT b FROM Pairs WHERE a > 1", "20", "30");
    rig.gives("SELECT public.pairs.a FROM rollcall.public.pairs WHERE b = 10", "1");
    rig.gives("SELECT * FROM ranked WHERE m < 4", "3");
    rig.gives("SELECT * FROM sorted LIMIT 2", "3", "2");
    rig.gives(
        "SELECT x.n, y.below FROM counted x JOIN counted y ON x.n = y.below ORDER BY 1",
        "1 1",
        "2 2");
    rig.gives(
        "SELECT n FROM t WHERE EXISTS (SELECT 1 FROM counted c WHERE c.below = t.n) ORDER BY 1",
        "1",
        "2");
    rig.gives("SELECT count(*) FROM joined", "4");
    rig.gives("SELECT count(*) FROM series a, series b", "9");
    rig.gives("SELECT * FROM total", "3 6");
    rig.gives("SELECT * FROM constants", "1 a", "2 null");
    rig.gives("WITH t AS (SELECT 9 AS n) SELECT s FROM total", "6");
    rig.gives("DESCRIBE pairs", "a BIGINT ", "b BIGINT ");
  }

  @Test
  void aViewKeepsTheSchemaInWhichItWasWritten() {
    rig.run("CREATE SCHEMA other");
    rig.create("other.t", 9);
    String query = "SELECT max(t.n)\r\n\t-- é😀\n FROM t, app.carts WHERE 'a;' <> ('b')";
    rig.run("CREATE VIEW v AS\r\n\t " + query + " ; -- done");
    rig.gives("SELECT view_definition FROM information_schema.views", query);
    rig.run("USE other");
    rig.gives("SELECT * FROM public.v", "3");
    String statement = rig.rows("SHOW CREATE VIEW public.v").get(0);
    rig.run("DROP VIEW public.v", statement);
    rig.gives("SELECT * FROM public.v", "3");
  }

  @Test
  void noPlanOutlivesAChange() {
    rig.run(
        "CREATE VIEW inner_view AS SELECT max(n) AS n FROM t",
        "CREATE VIEW v AS SELECT * FROM inner_view");
    String query = "SELECT * FROM v";
    rig.gives(query, "3");
    rig.run("CREATE OR REPLACE VIEW inner_view AS SELECT min(n) AS n, 'more' AS s FROM t");
    rig.gives(query, "1 more");
    rig.run("DROP TABLE t");
    rig.fails(query, "42P01", "public.t", "view public.inner_view");
    rig.create("t", 8);
    rig.gives(query, "8 more");
    rig.run("ALTER VIEW v RENAME TO w");
    rig.fails(query, "42P01");
  }

  @Test
  void aViewThatNoLongerFitsItsTableSaysSo() {
    rig.run(
        "CREATE VIEW v AS SELECT n FROM t",
        "CREATE VIEW named (x) AS SELECT * FROM t",
        "DROP TABLE t");
    rig.change(
        change ->
            change.add(
                rig.withRows(
                    Rig.descriptor(TableName.own("public", "t"), NumbersEngine.NAME, "other"), 1)));
    rig.fails("SELECT * FROM v", "42703", "View public.v cannot be read", "'n'");
    rig.fails("SELECT * FROM named", "42703", "View public.named cannot be read", "stands for n");
    rig.gives(
        "SELECT table_name FROM information_schema.columns WHERE table_schema = 'public'", "t");
    assertThat(rig.latest.warnings()).hasSize(2);
    rig.run("SHOW CREATE VIEW v", "DROP VIEW v");
  }

  @Test
  void aCycleIsAnError() {
    rig.run("CREATE VIEW a AS SELECT * FROM t", "CREATE VIEW b AS SELECT * FROM a");
    rig.fails("CREATE OR REPLACE VIEW a AS SELECT * FROM b", "42P17", "public.a > public.b");
    rig.fails("CREATE OR REPLACE VIEW a AS SELECT * FROM a", "42P17");
    rig.gives("SELECT count(*) FROM b", "3");
    rig.run("DROP TABLE t", "ALTER TABLE b RENAME TO t");
    rig.fails("SELECT * FROM a", "42P17", "public.a > public.t > public.a");
  }

  @Test
  void viewsNestDeeply() {
    chain(1500, i -> "SELECT * FROM v" + (i - 1));
    rig.gives("SELECT sum(n) FROM v1500", "6");
    rig.gives("DESCRIBE v1500", "n BIGINT ");
  }

  @Test
  void viewsThatEachFilterAndComputeNestToo() {
    chain(100, i -> "SELECT n + 1 AS n FROM v%d WHERE n <> %d".formatted(i - 1, 2 * i));
    rig.gives("SELECT * FROM v100", "101");
  }

  @Test
  void viewsThatDoubleAtEveryLevelAreRefused() {
    chain(40, i -> "SELECT * FROM v%d UNION ALL SELECT * FROM v%1$d".formatted(i - 1));
    rig.gives("SELECT count(*) FROM v4", "48");
    rig.fails("SELECT count(*) FROM v40", "54001");
  }

  private void chain(int depth, IntFunction<String> query) {
    rig.run("CREATE VIEW v0 AS SELECT * FROM t");
    rig.change(
        change -> {
          for (int i = 1; i <= depth; i++) {
            change.add(
                new ViewDefinition(
                    "id" + i,
                    TableName.own("public", "v" + i),
                    query.apply(i),
                    SchemaName.DEFAULT,
                    List.of(),
                    Rig.columns("n")));
          }
        });
  }

  @Test
  void schemasComeAndGo() {
    rig.run(
        "CREATE SCHEMA Sales",
        "CREATE SCHEMA IF NOT EXISTS sales",
        "CREATE SCHEMA IF NOT EXISTS app");
    rig.gives("SHOW SCHEMAS", "Sales", "app", "cluster", "information_schema", "jvm", "public");
    rig.run("ALTER TABLE t RENAME TO sales.u", "ALTER TABLE sales.u RENAME TO U", "USE SALES");
    rig.gives("SHOW TABLES FROM sales LIKE '_'", "Sales U");
    rig.gives("SELECT count(*) FROM u", "3");
    rig.fails("DROP SCHEMA sales", "2BP01", "Sales.U", "CASCADE");
    rig.run("DROP SCHEMA sales CASCADE", "DROP SCHEMA IF EXISTS sales");
    rig.fails("SELECT count(*) FROM u", "42P01");
    rig.fails("CREATE VIEW v AS SELECT 1", "42704", "no schema");
    rig.fails("USE sales", "42704", "the schemas are app, cluster");
  }

  @Test
  void eachMistakeHasItsSentence() {
    rig.run(
        "CREATE VIEW v AS SELECT 1 AS one", "CREATE VIEW IF NOT EXISTS v AS SELECT * FROM gone");
    rig.run(
        "DROP VIEW IF EXISTS gone",
        "DROP TABLE IF EXISTS nowhere.gone",
        "ALTER TABLE IF EXISTS gone RENAME TO x");
    rig.fails("CREATE VIEW V AS SELECT 2", "42710", "View public.v already exists");
    rig.fails("CREATE OR REPLACE VIEW t AS SELECT 2", "42809", "is a table");
    rig.fails("CREATE OR REPLACE VIEW v AS SELECT nope FROM t", "42703", "line 1, column 36");
    rig.fails("CREATE VIEW w AS SELECT n, 1 AS N FROM t", "42000", "two columns");
    rig.fails("CREATE VIEW w (a, b) AS SELECT n FROM t", "42000", "names 2 columns");
    rig.fails("CREATE VIEW w AS SELECT * FROM t WHERE n = ?", "42000", "parameters");
    rig.fails("CREATE VIEW app.w AS SELECT 1", "42501", "Schema app");
    rig.fails("CREATE VIEW shop.public.w AS SELECT 1", "0A000", "another database");
    rig.fails("CREATE SCHEMA PUBLIC", "42710");
    rig.fails("CREATE SCHEMA jvm", "42710");
    rig.fails("DROP SCHEMA public", "42501", "built in");
    rig.fails("DROP SCHEMA gone", "42704");
    rig.fails("DROP TABLE v", "42809", "DROP VIEW");
    rig.fails("DROP VIEW t", "42809", "is a table");
    rig.fails("DROP TABLE IF EXISTS app.carts", "42809", "not stored");
    rig.fails("DROP TABLE gone", "42P01");
    rig.fails("DROP TABLE shop.public.orders", "0A000");
    rig.fails("ALTER TABLE t RENAME TO v", "42710");
    rig.fails("ALTER TABLE t RENAME TO nowhere.t", "42704");
    rig.fails("ALTER TABLE t RENAME TO jvm.t", "42501");
    rig.fails("CREATE INDEX i ON t (n)", "0A000", "CREATE INDEX");
    rig.fails("CREATE", "42601");
    rig.gives("SELECT * FROM v", "1");
    rig.gives(
        "SELECT if(refresh > rename, 'a', 'b') FROM (VALUES (2, 1)) AS x (refresh, rename)", "a");
  }
}
