package io.rollcall.tck.files;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rollcall.tck.sources.RandomQueries;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the parquet and csv engines write, as we and as other tools read it. */
class WrittenFilesIT {
  private static final List<String> AWKWARD_TEXT =
      List.of(
          "\uFEFFmark",
          "",
          " ",
          "NULL",
          "null",
          "__HIVE_DEFAULT_PARTITION__",
          "a/b",
          "..",
          ".",
          "a\\b",
          "k",
          "K",
          "x=y",
          "100%",
          "%41",
          "*",
          "[a]",
          "it's",
          "\"",
          "a,b",
          "line\nbreak",
          "\r",
          "\r\n",
          "nul\0",
          "é",
          "e\u0301",
          "😀",
          "007",
          "#c",
          "\\N",
          "long".repeat(200) + "1",
          "long".repeat(200) + "2",
          "語".repeat(300));

  @TempDir static Path folder;
  private static FileServer db;

  @BeforeAll
  static void start() throws Exception {
    db = FileServer.start(folder);
  }

  @AfterAll
  static void stop() throws SQLException {
    db.close();
  }

  private static void insert(String table, List<String> texts) throws SQLException {
    try (PreparedStatement insert =
        db.connection.prepareStatement("INSERT INTO " + table + " (s, id) VALUES (?, ?)")) {
      for (int id = 0; id <= texts.size(); id++) {
        insert.setString(1, id < texts.size() ? texts.get(id) : null);
        insert.setInt(2, id);
        insert.addBatch();
      }
      insert.executeBatch();
    }
  }

  private static List<String> withNull(List<String> texts) {
    return Stream.concat(texts.stream(), Stream.of("∅")).toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "csv"})
  void theEndsOfEveryTypeComeBackFromFilesAndFolders(String engine) throws SQLException {
    String[][] columns = {
      {"BOOLEAN", "'true'", "'false'", "'true'"},
      {"TINYINT", "-128", "127", "0"},
      {"SMALLINT", "-32768", "32767", "0"},
      {"INTEGER", "-2147483648", "2147483647", "0"},
      {"BIGINT", "'-9223372036854775808'", "9223372036854775807", "0"},
      {"REAL", "'3.4028235e38'", "'0.1'", "'NaN'"},
      {"DOUBLE", "'4.9e-324'", "'-Infinity'", "'0.30000000000000004'"},
      {"DECIMAL(4, 4)", "'-0.9999'", "'0.0001'", "0"},
      {"DECIMAL(9, 2)", "'-9999999.99'", "'0.10'", "0"},
      {"DECIMAL(18, 0)", "'-999999999999999999'", "1", "0"},
      {
        "DECIMAL(38, 9)",
        "'-" + "9".repeat(29) + ".999999999'",
        "'0.000000001'",
        "'18446744073.709551616'"
      },
      {"VARBINARY", "x''", "x'00ff5c2c22'", "x'0a'"},
      {"DATE", "'0001-01-01'", "'9999-12-31'", "'-0044-03-15'"},
      {"TIME", "'00:00:00'", "'23:59:59.999'", "'12:00:00.001'"},
      {
        "TIMESTAMP",
        "'0001-01-01 00:00:00'",
        "'+12345-12-31 23:59:59.999'",
        "'1969-12-31 23:59:59.999'"
      },
    };
    StringJoiner query = new StringJoiner(" UNION ALL ");
    for (int row = 1; row <= 4; row++) {
      StringJoiner cells = new StringJoiner(", ", "SELECT " + row + " AS id, ", "");
      for (int c = 0; c < columns.length; c++) {
        cells.add(
            "CAST(%s AS %s) AS c%d"
                .formatted(row < 4 ? columns[c][row] : "NULL", columns[c][0], c));
      }
      query.add(cells.toString());
    }
    List<String> expected = db.rows(query.toString());
    String all = IntStream.range(0, columns.length).mapToObj(c -> "c" + c).collect(joining(", "));
    for (String layout : List.of("", "PARTITIONED BY (" + all + ")")) {
      db.run("CREATE OR REPLACE TABLE ends USING %s %s AS %s".formatted(engine, layout, query));
      assertThat(db.rows("SELECT * FROM ends ORDER BY id")).as(layout).isEqualTo(expected);
      assertThat(db.columns("ends")).isEqualTo(db.columns("(" + query + ")"));
    }
  }

  @Test
  void aValueThatWouldComeBackChangedIsRefused() {
    db.fails("CREATE TABLE far AS SELECT CAST('+999999-01-01' AS DATE) AS d", "22008", "Column d");
    db.fails(
        "CREATE TABLE wide USING csv AS SELECT repeat('語', 3000000) AS s",
        "54000",
        "too long for csv");
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "csv"})
  void anyTextIsAPartitionValue(String engine) throws Exception {
    String table = "keys_" + engine;
    db.run(
        "CREATE TABLE %1$s (s VARCHAR, id INT) USING %2$s PARTITIONED BY (s) LOCATION '%1$s'"
            .formatted(table, engine));
    insert(table, AWKWARD_TEXT);
    assertThat(db.columns(table)).isEqualTo("s VARCHAR, id INTEGER");
    assertThat(db.rows("SELECT s FROM " + table + " ORDER BY id"))
        .isEqualTo(withNull(AWKWARD_TEXT));
    for (int id = 0; id < AWKWARD_TEXT.size(); id++) {
      assertThat(db.rows("SELECT id FROM " + table + " WHERE s = ?", AWKWARD_TEXT.get(id)))
          .containsExactly("" + id);
    }

    List<String> named = AWKWARD_TEXT.stream().filter(text -> text.length() < 100).toList();
    assertThat(
            Session.duckDb(
                "SELECT s FROM read_%s('%s/*/*.%1$s', hive_partitioning = true) WHERE id < %d OR s IS NULL ORDER BY id"
                    .formatted(engine, db.files.resolve(table), named.size())))
        .isEqualTo(withNull(named).stream().map(text -> text.isEmpty() ? "∅" : text).toList());

    db.run(
        "CREATE OR REPLACE EXTERNAL TABLE again USING %s LOCATION '%s'".formatted(engine, table));
    assertThat(db.rows("SELECT s FROM again ORDER BY id")).isEqualTo(withNull(AWKWARD_TEXT));

    db.run("INSERT OVERWRITE " + table + " VALUES ('only', 1)");
    Awaitility.await()
        .ignoreExceptions()
        .untilAsserted(
            () -> assertThat(Session.tree(db.files.resolve(table))).hasSize(3).contains("s=only"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "header 'true'",
        "header 'false'",
        "delimiter '\\t', null '\\N'",
        "sep ';', quote ''''",
        "delimiter '\\001'",
        "delimiter ' ', null '0'",
        "delimiter '§'",
        "escape_formulas 'true'"
      })
  void csvKeepsAnyTextInAnyDialect(String options) throws SQLException {
    List<String> texts =
        Stream.concat(
                AWKWARD_TEXT.stream(), Stream.of("0", "=1", "'=1", "§", "x\n".repeat(600_000)))
            .toList();
    db.run("CREATE OR REPLACE TABLE texts (s VARCHAR, id INT) USING csv OPTIONS (" + options + ")");
    insert("texts", texts);
    assertThat(db.rows("SELECT s FROM texts ORDER BY id").equals(withNull(texts))).isTrue();
    db.gives("SELECT count(id) FROM texts", "" + (texts.size() + 1));

    // Alone in its line, NULL is an empty line.
    db.run(
        "CREATE OR REPLACE TABLE alone USING csv OPTIONS ("
            + options
            + ") AS SELECT * FROM (VALUES NULL, '', NULL, ' ', NULL) v(s)");
    db.gives("SELECT s FROM alone ORDER BY s", "", " ", "∅", "∅", "∅");
    db.gives("SELECT count(*) FROM alone", "5");
  }

  @Test
  void formulasStayTextInAGuardedFile() throws Exception {
    String query =
        "SELECT * FROM (VALUES (-1, '=1+1'), (2, '-5'), (3, '''@x'), (4, ' +cmd'), (5, 'a=b')) v(\"=n\", s)";
    db.run(
        "CREATE TABLE guarded USING csv LOCATION 'guarded' AS " + query,
        "CREATE TABLE exact USING csv OPTIONS (escape_formulas 'false') LOCATION 'exact' AS "
            + query,
        "CREATE TABLE unguarded USING csv LOCATION 'guarded'");
    assertThat(contentOf("guarded")).isEqualTo("'=n,s\n-1,'=1+1\n2,-5\n3,''@x\n4,' +cmd\n5,a=b\n");
    assertThat(contentOf("exact")).isEqualTo("=n,s\n-1,=1+1\n2,-5\n3,'@x\n4, +cmd\n5,a=b\n");
    assertThat(db.rows("SELECT * FROM guarded")).isEqualTo(db.rows(query));
    assertThat(db.rows("SELECT \"=n\", s FROM unguarded")).isEqualTo(db.rows(query));
    db.gives("SELECT \"=n\" FROM guarded WHERE s = '=1+1'", "-1");
  }

  private static String contentOf(String location) throws IOException {
    return Files.readString(dataFiles(location).get(0));
  }

  private static List<Path> dataFiles(String location) throws IOException {
    Path place = db.files.resolve(location);
    return Session.tree(place).stream().map(place::resolve).filter(Files::isRegularFile).toList();
  }

  @Test
  void optionsAreChecked() throws SQLException {
    String rest = " AS SELECT 1 AS n";
    db.fails(
        "CREATE TABLE o OPTIONS (header 'true')" + rest,
        "0A000",
        "parquet engine has no option 'header'");
    db.fails("CREATE TABLE o OPTIONS (compression 'rar')" + rest, "22023", "zstd");
    db.fails(
        "CREATE TABLE o USING csv OPTIONS (colour 'red')" + rest, "0A000", "no option 'colour'");
    db.fails(
        "CREATE TABLE o USING csv OPTIONS (encoding 'latin1')" + rest, "0A000", "existing files");
    db.fails("CREATE TABLE o USING csv OPTIONS (delimiter 'ab')" + rest, "22023", "one character");
    db.fails("CREATE TABLE o USING csv OPTIONS (delimiter '\"')" + rest, "22023", "differ");
    db.fails("CREATE TABLE o USING csv OPTIONS (sep ';', delimiter ';')" + rest, "22023", "twice");
    db.run("CREATE TABLE o OPTIONS (compression 'ZSTD') LOCATION 'o'" + rest);
    assertThat(Session.duckDb("SELECT compression FROM parquet_metadata('" + db.files + "/o/*')"))
        .containsExactly("ZSTD");
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "csv"})
  void eachBucketIsOneSortedFileAndScansSkipTheOthers(String engine) throws Exception {
    String table = "buckets_" + engine;
    db.run(
        ("CREATE TABLE %1$s USING %2$s PARTITIONED BY (p) CLUSTERED BY (n) SORTED BY (s) INTO 8 BUCKETS LOCATION '%1$s'"
                + " AS SELECT n, n %% 3 AS p, nullif(n * 37 %% 101, 0) AS s FROM thousand")
            .formatted(table, engine));
    assertThat(dataFiles(table)).hasSize(24);
    String files = "read_%s('%s/*/*', filename = true)".formatted(engine, db.files.resolve(table));
    Map<String, List<Integer>> byFile = new HashMap<>();
    for (String row : Session.duckDb("SELECT coalesce(s, 999), filename FROM " + files)) {
      String[] cells = row.split("\\|", 2);
      byFile.computeIfAbsent(cells[1], file -> new ArrayList<>()).add(Integer.valueOf(cells[0]));
    }
    assertThat(byFile.values()).hasSize(24).allSatisfy(values -> assertThat(values).isSorted());
    // Iceberg's specification gives 2017239379 as the hash of 34.
    assertThat(Session.duckDb("SELECT filename FROM " + files + " WHERE n = 34").get(0))
        .contains("p=1", "bucket-" + 2017239379 % 8);

    assertThat(db.explain("SELECT * FROM " + table + " WHERE p = 1")).contains("8 of 24 files");
    for (Path file : dataFiles(table)) {
      if (!file.toString().matches(".*p=1.*bucket-3.*")) {
        Files.delete(file);
      }
    }
    db.gives("SELECT s FROM " + table + " WHERE p = 1 AND n = 34", "46");
    db.fails("SELECT count(*) FROM " + table, "58020", table, "is missing");
  }

  @Test
  void aScanReadsTheListedFilesOnlyAndNoticesDamage() throws Exception {
    db.run("CREATE TABLE listed USING csv LOCATION 'listed' AS SELECT * FROM digits");
    Path part = dataFiles("listed").get(0);
    db.save("listed/stray.csv", "d\n99\n");
    db.gives("SELECT count(*), max(d) FROM listed", "10|9");
    Files.writeString(part, "d\n0\n1\n");
    db.fails("SELECT count(*) FROM listed", "58020", part.toString(), "now has 6");
  }

  @Test
  void aWriteWithTooManyPartitionsLeavesNothing() throws IOException {
    db.fails(
        "CREATE TABLE scattered PARTITIONED BY (k) LOCATION 'scattered/deep' AS SELECT a.n * 1000 + b.n AS k, 1 AS v FROM thousand a, thousand b",
        "54000",
        "10,000");
    assertThat(db.files.resolve("scattered")).doesNotExist();
  }

  @Test
  void aCancelledWriteLeavesNothing() throws Exception {
    try (Statement statement = db.connection.createStatement()) {
      statement.setQueryTimeout(1);
      assertThatThrownBy(
              () ->
                  statement.execute(
                      "CREATE TABLE endless LOCATION 'endless' AS SELECT a.n AS a, b.n AS b, c.n AS c FROM thousand a, thousand b, thousand c"))
          .isInstanceOfSatisfying(
              SQLException.class, e -> assertThat(e.getSQLState()).isEqualTo("57014"));
    }
    Awaitility.await().untilAsserted(() -> assertThat(db.files.resolve("endless")).doesNotExist());
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "csv"})
  void pushedOperatorsKeepOurRulesAtTheLimits(String engine) throws SQLException {
    db.run(
        "CREATE OR REPLACE TABLE big (b BIGINT, d DOUBLE, m DECIMAL(18, 2), w DECIMAL(38, 0), f DECIMAL(38, 30)) USING "
            + engine,
        "INSERT INTO big VALUES (9223372036854775807, 1e308, 9999999999999999.99, %1$s, 0.5), (1, 1e308, 9999999999999999.99, %1$s, 1), (-1, NULL, 0, -%1$s, 2)"
            .formatted("9".repeat(38)));
    assertThat(db.explain("SELECT sum(b), sum(m + m) FROM big WHERE b > -5"))
        .contains("SUM(", "WHERE");
    db.gives(
        "SELECT sum(b), sum(m + m), sum(w) FROM big",
        "9223372036854775807|39999999999999999.96|" + "9".repeat(38));
    db.gives("SELECT count(*) FROM big WHERE w > f", "2");
    db.gives("SELECT sum(b) FROM big WHERE b > 0", "9223372036854775808");
    db.fails("SELECT sum(d) FROM big", "22003", "DOUBLE");
  }

  @ParameterizedTest
  @CsvSource({"parquet, ''", "csv, 'PARTITIONED BY (c) CLUSTERED BY (i) INTO 2 BUCKETS'"})
  void randomQueriesAgreeWithPushDownOff(String engine, String layout) throws SQLException {
    long seed = Long.getLong("rollcall.seed", 1);
    int count = Integer.getInteger("rollcall.queries", 25);
    String doubles = "'0';'0.5';'-1.25';'7';'NaN';'Infinity';'-Infinity'";
    String times = "'2024-03-10 02:30:00';'2024-03-10 02:30:00.001';'1969-12-31 23:59:59.999'";
    String[][] columns = {
      {"i", "INT", "0;1;-1;2;7;-7;100;2147483647;-2147483648"},
      {"b", "BIGINT", "0;1;-7;9007199254740993;9223372036854775807;'-9223372036854775808'"},
      {"sm", "SMALLINT", "1;2;-3;7;32767"},
      {"m", "DECIMAL(10, 2)", "0;1.5;-0.01;0.01;7;99999999.99"},
      {"d", "DOUBLE", doubles},
      {"r", "REAL", doubles + ";'0.1'"},
      {
        "s",
        "VARCHAR",
        "'';' ';'a';'A';'a ';'B';'é';'e';'ß';'ss';'😀';'～';'10';'a%';'a*';'[a]';'a!';'\\'"
      },
      {"c", "VARCHAR", "'';'a';'A';'😀'"},
      {"dt", "DATE", "'2024-03-10';'1582-10-10';'1969-12-31';'9999-12-31'"},
      {"ts", "TIMESTAMP", times},
      {"tz", "TIMESTAMP", times},
      {"f", "BOOLEAN", "TRUE;FALSE"},
    };
    StringJoiner cells = new StringJoiner(", ");
    for (int c = 0; c < columns.length; c++) {
      String[] pool = columns[c][2].split(";");
      StringBuilder choice =
          new StringBuilder(
              "CASE (n * n * %d + n) %% 1009 %% %d".formatted(c + 2, pool.length + 1));
      for (int v = 0; v < pool.length; v++) {
        choice.append(" WHEN %d THEN CAST(%s AS %s)".formatted(v, pool[v], columns[c][1]));
      }
      cells.add(choice + " END AS " + columns[c][0]);
    }
    db.run(
        "CREATE OR REPLACE TABLE mixed USING %s %s AS SELECT n AS id, %s FROM thousand WHERE n < 150"
            .formatted(engine, layout, cells));

    RandomQueries queries = new RandomQueries(seed, "mixed");
    int pushed = 0;
    try (Session bare = db.another()) {
      bare.run("SET push_down = false");
      for (int q = 0; q < count; q++) {
        String sql = queries.next();
        assertThat(outcome(db, sql)).as(sql).isEqualTo(outcome(bare, sql));
        pushed +=
            outcome(db, "EXPLAIN " + sql)
                    .toString()
                    .matches("(?s).*FROM files t (WHERE|GROUP|HAVING|ORDER).*")
                ? 1
                : 0;
      }
    }
    System.out.printf(
        "%s, seed %d: %d of %d queries pushed work into DuckDB%n", engine, seed, pushed, count);
    assertThat(pushed).isGreaterThan(count / 2);
  }

  /** Which of two bad rows fails first is open, and either zero may stand for a group. */
  private static List<String> outcome(Session session, String sql) {
    try {
      return session.rows(sql).stream()
          .map(row -> row.replace("-0.0|", "0.0|").replaceAll("-0.0$", "0.0"))
          .sorted()
          .toList();
    } catch (SQLException e) {
      return List.of(e.getSQLState().startsWith("22") ? "22" : e.getMessage());
    }
  }
}
