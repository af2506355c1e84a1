package io.rollcall.tck.engines;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.rollcall.tck.harness.StoreCluster;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;

/** What every engine that stores tables must do, or refuse with 0A000 if it says that it does. */
@ExtendWith(SharedCluster.class)
@Timeout(180)
abstract class EngineSuite {
  private static final AtomicInteger TABLES = new AtomicInteger();
  private static final String ALL_TYPES =
      "(id INT, b BOOLEAN, ti TINYINT, si SMALLINT, i INTEGER, bi BIGINT, r REAL, d DOUBLE, m DECIMAL(14, 4), v VARCHAR, x VARBINARY, dt DATE, tm TIME, ts TIMESTAMP)";
  private static final String ORDINARY_ROWS =
      """
      VALUES (1, TRUE, CAST(127 AS TINYINT), CAST(32767 AS SMALLINT), 2147483647, 9223372036854775807, CAST(1.5 AS REAL), 1.7976931348623157E308,
          9999999999.9999, 'a "b", ''c''; ü😀', X'00ff0a', DATE '9999-12-31', TIME '23:59:59.999', TIMESTAMP '2026-03-29 02:30:00.001'),
        (2, FALSE, CAST(-128 AS TINYINT), CAST(-32768 AS SMALLINT), -2147483648, -9223372036854775807, CAST(-0.25 AS REAL), 0.1E0,
          -0.0001, '', X'', DATE '1582-10-05', TIME '00:00:00', TIMESTAMP '1969-12-31 23:59:59.999'),
        (3, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
        (4, NULL, NULL, NULL, 0, 0, NULL, NULL, 0.0, U&' NULL\\000D\\000A=1+1 \\\\N ', NULL, NULL, NULL, NULL)""";

  enum Feature {
    /** OR REPLACE, INSERT OVERWRITE, RENAME and DROP. */
    REPLACING,
    PARTITIONS,
    BUCKETS,
    LOCATION,
    COMMENTS,
    /** NaN and 38 digits. */
    EXTREME_NUMBERS
  }

  StoreCluster cluster;
  Console sql;

  /** A name that no other test has. */
  String table;

  abstract String engine();

  abstract Set<Feature> refuses();

  String schema() {
    return "public";
  }

  /** What the engine holds for all tables together, as something that grows with each part. */
  abstract long footprint() throws Exception;

  @BeforeEach
  void connect(StoreCluster shared) throws SQLException {
    cluster = shared;
    table = newName();
    sql = new Console(cluster.server());
  }

  @AfterEach
  void disconnect() throws SQLException {
    if (sql != null) {
      // Its compaction would change the footprint of a later test.
      if (!engine().equals("jdbc")) {
        sql.update("DROP TABLE IF EXISTS " + table);
      }
      sql.close();
    }
  }

  String newName() {
    return schema() + ".t" + TABLES.incrementAndGet();
  }

  String create(String verb, String rest) {
    return "CREATE " + verb + " " + table + " USING " + engine() + " " + rest;
  }

  /** Whether the statement ran. If the engine refuses the feature, it must have been refused. */
  boolean runs(Feature feature, String statement) throws SQLException {
    if (refuses().contains(feature)) {
      assertThat(sql.failure(statement))
          .startsWith(feature == Feature.EXTREME_NUMBERS ? "22003" : "0A000");
      return false;
    }
    sql.update(statement);
    return true;
  }

  @Test
  void everyTypeRoundTrips() throws SQLException {
    assertThat(sql.update("CREATE TABLE " + table + " " + ALL_TYPES + " USING " + engine()))
        .isZero();
    assertThat(sql.rows("SELECT * FROM " + table)).isEmpty();
    assertThat(sql.update("INSERT INTO " + table + " " + ORDINARY_ROWS)).isEqualTo(4);
    List<String> expected = sql.rows(ORDINARY_ROWS);
    assertThat(sql.rows("SELECT * FROM " + table + " ORDER BY id")).isEqualTo(expected);
    String copy = newName();
    sql.update("CREATE TABLE " + copy + " USING " + engine() + " AS SELECT * FROM " + table);
    assertThat(sql.rows("SELECT * FROM " + copy + " ORDER BY id")).isEqualTo(expected);
    assertThat(sql.rows("DESCRIBE " + copy)).isEqualTo(sql.rows("DESCRIBE " + table));
  }

  @Test
  void extremeNumbersAreKeptOrRefused() throws SQLException {
    String query =
        "SELECT CAST('NaN' AS DOUBLE) a, CAST('-Infinity' AS DOUBLE) b, CAST('99999999999999999999999999999.999999999' AS DECIMAL(38, 9)) c";
    if (runs(Feature.EXTREME_NUMBERS, create("TABLE", "AS " + query))) {
      assertThat(sql.rows("SELECT * FROM " + table)).isEqualTo(sql.rows(query));
    } else {
      assertThat(sql.failure("SELECT * FROM " + table)).startsWith("42P01");
    }
  }

  @Test
  void aPlainCreationRefusesAnExistingTableAndIgnoreRunsNothing() throws SQLException {
    assertThat(sql.update(create("TABLE IF NOT EXISTS", "AS SELECT 1 AS n"))).isEqualTo(1);
    assertThat(sql.failure(create("TABLE", "AS SELECT 2 AS n"))).startsWith("42710");
    assertThat(
            sql.update(create("TABLE IF NOT EXISTS", "AS SELECT 1 / (n - 1) AS n FROM " + table)))
        .isZero();
    assertThat(sql.rows("SELECT * FROM " + table)).containsExactly("1");
  }

  @Test
  void anAppendCreatesTheTableThenGoesByName() throws SQLException {
    assertThat(sql.update(create("OR APPEND TABLE", "AS SELECT 1 AS a, 'x' AS b"))).isEqualTo(1);
    assertThat(sql.update(create("OR APPEND TABLE", "AS SELECT 'y' AS \"B\", 2 AS a")))
        .isEqualTo(1);
    assertThat(sql.update("CREATE OR APPEND TABLE " + table + " AS SELECT 3 AS a")).isEqualTo(1);
    assertThat(sql.failure(create("OR APPEND TABLE", "AS SELECT 4 AS a, 5 AS c")))
        .startsWith("42703")
        .contains("column c");
    assertThat(
            sql.update(
                "INSERT INTO " + table + " (b, a) SELECT b, a + 10 FROM " + table + " WHERE a < 3"))
        .isEqualTo(2);
    assertThat(sql.rows("SELECT * FROM " + table + " ORDER BY a"))
        .containsExactly("1|x", "2|y", "3|<null>", "11|x", "12|y");
  }

  @Test
  void aTableIsReplacedFromItself() throws Exception {
    long before = footprint();
    sql.update(create("TABLE", "AS " + Console.numbers(10_000)));
    if (runs(
        Feature.REPLACING,
        create("OR REPLACE TABLE", "AS SELECT n * 2 AS twice FROM " + table + " WHERE n < 100"))) {
      assertThat(sql.value("SELECT count(*), max(twice) FROM " + table)).isEqualTo("100|198");
    }
    if (runs(Feature.REPLACING, "INSERT OVERWRITE " + table + " SELECT count(*) FROM " + table)) {
      assertThat(sql.rows("SELECT * FROM " + table)).containsExactly("100");
    }
    if (runs(Feature.REPLACING, "DROP TABLE " + table)) {
      await().atMost(Duration.ofSeconds(60)).until(() -> footprint() <= before);
    }
  }

  @Test
  void aRenamedTableKeepsItsRowsThroughARestart() throws Exception {
    String other = newName();
    sql.update(create("TABLE", "AS SELECT 'old' AS v"));
    boolean renamed = runs(Feature.REPLACING, "ALTER TABLE " + table + " RENAME TO " + other);
    cluster.restartServer();
    sql = new Console(cluster.server());
    assertThat(sql.rows("SELECT * FROM " + (renamed ? other : table))).containsExactly("old");
    if (renamed) {
      sql.update(create("TABLE", "AS SELECT 'new' AS v"));
      assertThat(sql.rows("SELECT * FROM " + table + " UNION ALL SELECT * FROM " + other))
          .containsExactlyInAnyOrder("new", "old");
    }
  }

  @Test
  void aWriteThatFailsHalfwayChangesNothing() throws Exception {
    String failing = "SELECT 1 / (n - 9999) AS n FROM " + Console.numbers(10_000) + " q";
    long empty = footprint();
    assertThat(sql.failure(create("TABLE", "AS " + failing))).startsWith("22012");
    assertThat(sql.failure("SELECT * FROM " + table)).startsWith("42P01");
    assertThat(footprint()).isLessThanOrEqualTo(empty);
    sql.update(create("TABLE", "AS " + Console.numbers(3)));
    long filled = footprint();
    assertThat(sql.failure("INSERT INTO " + table + " " + failing)).startsWith("22012");
    assertThat(sql.failure(create("OR REPLACE TABLE", "AS " + failing)))
        .startsWith(refuses().contains(Feature.REPLACING) ? "0A000" : "22012");
    assertThat(sql.rows("SELECT * FROM " + table + " ORDER BY 1")).containsExactly("0", "1", "2");
    assertThat(footprint()).isLessThanOrEqualTo(filled);
  }

  @Test
  void aCancelledWriteLeavesNothing() throws Exception {
    long before = footprint();
    try (Statement statement = sql.connection.createStatement()) {
      statement.setQueryTimeout(1);
      String endless = "SELECT n FROM " + Console.numbers(1_000_000_000) + " q WHERE n % 1000 = 0";
      assertThatThrownBy(() -> statement.execute(create("TABLE", "AS " + endless)))
          .hasFieldOrPropertyWithValue("SQLState", "57014");
    }
    await().atMost(Duration.ofSeconds(60)).until(() -> footprint() <= before);
    assertThat(sql.update(create("TABLE", "AS SELECT 1 AS n"))).isEqualTo(1);
  }

  @Test
  void aBatchIsOneWrite() throws SQLException {
    sql.update("CREATE TABLE " + table + " (n BIGINT, v VARCHAR, ts TIMESTAMP) USING " + engine());
    try (PreparedStatement insert =
        sql.connection.prepareStatement("INSERT INTO " + table + " VALUES (?, upper(?), ?)")) {
      for (Object n : List.of(1, "2", 3L)) {
        insert.setObject(1, n);
        insert.setString(2, n.equals(1) ? null : "v" + n);
        insert.setObject(3, LocalDateTime.of(2026, 1, 2, 3, 4, 5));
        insert.addBatch();
      }
      assertThat(insert.executeBatch()).containsExactly(1, 1, 1);
      for (String n : List.of("4", "five")) {
        insert.setString(1, n);
        insert.addBatch();
      }
      assertThatThrownBy(insert::executeBatch)
          .hasMessageContaining("five")
          .hasMessageContaining("Column n");
    }
    assertThat(sql.rows("SELECT n, v, second(ts) FROM " + table + " ORDER BY n"))
        .containsExactly("1|<null>|5", "2|V2|5", "3|V3|5");
  }

  @Test
  void ofConcurrentCreationsOneWinsAndConcurrentAppendsAllLand() throws Exception {
    String query = "AS " + Console.numbers(500);
    assertThat(race(create("TABLE", query)))
        .containsExactlyInAnyOrder("500", "42710", "42710", "42710");
    assertThat(race(create("OR APPEND TABLE", query))).containsOnly("500");
    assertThat(sql.value("SELECT count(*) FROM " + table)).isEqualTo("2500");
    table = newName();
    assertThat(race(create("OR APPEND TABLE", query))).containsOnly("500");
    assertThat(sql.value("SELECT count(*) FROM " + table)).isEqualTo("2000");
  }

  private List<String> race(String statement) throws Exception {
    CyclicBarrier start = new CyclicBarrier(4);
    Callable<String> attempt =
        () -> {
          try (Console own = new Console(cluster.server())) {
            start.await();
            return Long.toString(own.update(statement));
          } catch (SQLException e) {
            return e.getSQLState().equals("42710") ? e.getSQLState() : e.toString();
          }
        };
    ExecutorService threads = Executors.newFixedThreadPool(4);
    try {
      List<String> outcomes = new ArrayList<>();
      for (Future<String> outcome : threads.invokeAll(Collections.nCopies(4, attempt))) {
        outcomes.add(outcome.get());
      }
      return outcomes;
    } finally {
      threads.shutdown();
    }
  }

  @Test
  void aReaderHalfwayThroughKeepsItsVersion() throws Exception {
    long before = footprint();
    sql.update(create("TABLE", "AS " + Console.numbers(20_000)));
    // The second scan starts only when the first has been read.
    try (Console reader = new Console(cluster.server());
        Statement statement = reader.connection.createStatement()) {
      statement.setFetchSize(100);
      try (ResultSet rows =
          statement.executeQuery(
              "SELECT n FROM " + table + " UNION ALL SELECT n + 0 FROM " + table)) {
        assertThat(rows.next()).isTrue();
        boolean replaced =
            runs(Feature.REPLACING, create("OR REPLACE TABLE", "AS SELECT 'new' AS v"));
        assertThat(sql.value("SELECT count(*) FROM " + table)).isEqualTo(replaced ? "1" : "20000");
        runs(Feature.REPLACING, "DROP TABLE " + table);
        long count = 1;
        while (rows.next()) {
          count++;
        }
        assertThat(count).isEqualTo(40_000);
      }
    }
    if (!refuses().contains(Feature.REPLACING)) {
      await().atMost(Duration.ofSeconds(60)).until(() -> footprint() <= before);
    }
  }

  @Test
  void pushDownChangesNoAnswerInAnyLayout() throws SQLException {
    String rows =
        "AS SELECT n, CASE WHEN n % 5 > 0 THEN substring('aBäc' FROM CAST(n % 5 AS INT) FOR 1) END k, CAST(n % 7 AS INT) p, n / 4::float8 d FROM "
            + Console.numbers(3000)
            + " q";
    sql.update(create("TABLE", rows));
    sql.update("SET push_down = false");
    List<String> plain = answers();
    sql.update("SET push_down = true");
    assertThat(answers()).isEqualTo(plain);
    assertThat(plain).contains("428|641358");
    table = newName();
    if (runs(Feature.PARTITIONS, create("TABLE", "PARTITIONED BY (P, k) " + rows))) {
      assertThat(answers()).isEqualTo(plain);
    }
    table = newName();
    if (runs(
        Feature.BUCKETS,
        create("TABLE", "CLUSTERED BY (k, p) SORTED BY (d) INTO 5 BUCKETS " + rows))) {
      assertThat(answers()).isEqualTo(plain);
    }
  }

  private List<String> answers() throws SQLException {
    List<String> answers = new ArrayList<>();
    for (String query :
        List.of(
            "SELECT count(*), sum(n) FROM %s WHERE p = 4",
            "SELECT k, count(*), sum(d), min(n), count(DISTINCT p) FROM %s GROUP BY k ORDER BY k",
            "SELECT * FROM %s WHERE k IN ('B', 'ä') AND p = 3 ORDER BY d DESC LIMIT 4",
            "SELECT count(*), max(n) FROM %s WHERE k IS NULL AND p > 5",
            "SELECT count(*), avg(n) FROM %s WHERE k = 'b'",
            "SELECT count(*) FROM %s WHERE (k = 'a' OR k = 'c') AND p IN (1, 2) AND n > 10")) {
      answers.addAll(sql.rows(query.formatted(table)));
    }
    return answers;
  }

  @Test
  void showCreateTableRecreatesIt() throws SQLException {
    String layout =
        refuses().contains(Feature.BUCKETS)
            ? ""
            : " CLUSTERED BY (\"a b\") SORTED BY (m) INTO 3 BUCKETS";
    String statement =
        "CREATE TABLE "
            + table
            + " (\"a b\" INT COMMENT 'it''s', m DECIMAL(5, 2)) TBLPROPERTIES ('k' = 'v') COMMENT 'all' USING "
            + engine()
            + layout;
    if (runs(Feature.COMMENTS, statement)) {
      String text = sql.value("SHOW CREATE TABLE " + table);
      assertThat(text).contains("COMMENT 'it''s'", "COMMENT 'all'", "'k' = 'v'", "INTO 3 BUCKETS");
      sql.update("DROP TABLE " + table);
      sql.update(text);
      assertThat(sql.value("SHOW CREATE TABLE " + table)).isEqualTo(text);
    }
  }

  @Test
  void explainWritesNothing() throws Exception {
    long before = footprint();
    List<String> plan = sql.rows("EXPLAIN " + create("TABLE", "AS SELECT name FROM jvm.gc"));
    assertThat(plan.get(0)).startsWith("CreateTableAsSelect").contains("USING " + engine());
    assertThat(plan.get(plan.size() - 1)).contains("Scan", "|node|");
    assertThat(sql.failure("SELECT * FROM " + table)).startsWith("42P01");
    assertThat(footprint()).isLessThanOrEqualTo(before);
  }

  @Test
  void anOptionOrALocationThatTheEngineLacksIsRefused() throws Exception {
    assertThat(sql.failure(create("TABLE", "OPTIONS (colour 'red') AS SELECT 1 AS n")))
        .matches("(0A000|42...) .*(colour|OPTIONS).*");
    Path folder = cluster.files().resolve(table);
    if (runs(Feature.LOCATION, create("TABLE", "LOCATION '" + folder + "' AS SELECT 1 AS n"))) {
      sql.update("DROP TABLE " + table);
      assertThat(folder).isNotEmptyDirectory();
      assertThat(
              sql.failure(create("OR REPLACE TABLE", "LOCATION '" + folder + "' AS SELECT 2 AS n")))
          .contains(folder.toString());
      sql.update(create("EXTERNAL TABLE", "LOCATION '" + folder + "'"));
      assertThat(sql.failure("INSERT INTO " + table + " VALUES (3)")).startsWith("42809");
      assertThat(sql.rows("SELECT * FROM " + table)).containsExactly("1");
    }
  }
}
