package io.rollcall.tck.engines;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.rollcall.internal.catalog.SchemaName;
import io.rollcall.internal.sql.create.CreateTableAsSelect;
import io.rollcall.internal.sql.parse.Parser;
import io.rollcall.internal.sql.parse.Write;
import io.rollcall.tck.harness.StoreCluster;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What CREATE TABLE and INSERT mean and refuse, whatever the engine. */
@ExtendWith(SharedCluster.class)
@Timeout(180)
class CreationIT {
  private Console sql;

  @BeforeEach
  void connect(StoreCluster cluster) throws SQLException {
    sql = new Console(cluster.server());
    sql.update("CREATE SCHEMA IF NOT EXISTS creation");
    sql.update("USE creation");
    sql.update(
        "CREATE TABLE IF NOT EXISTS held (a INT, d DATE) USING memory CLUSTERED BY (a) INTO 2 BUCKETS");
    sql.update("CREATE OR REPLACE VIEW seen AS SELECT 1 AS a");
  }

  @AfterEach
  void disconnect() throws SQLException {
    sql.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '"',
      textBlock =
          """
      CREATE TEMPORARY TABLE t AS SELECT 1 a # 0A000 # TEMPORARY
      CREATE EXTERNAL TABLE t (a INT) # 42000 # needs a LOCATION
      CREATE TABLE t (a INT) AS SELECT 1 # 42000 # not both
      CREATE TABLE t (a, b) AS SELECT 1, 2 # 42601 # leave out the list
      CREATE TABLE t USING csv STORED AS PARQUET AS SELECT 1 a # 42000 # USING and STORED AS
      CREATE TABLE t COMMENT 'a' USING memory COMMENT 'b' AS SELECT 1 a # 42601 # COMMENT is given a second time at line 1, column 41
      CREATE TABLE t OPTIONS (path 'a') LOCATION 'b' # 42000 # location is given twice
      CREATE TABLE t ROW FORMAT DELIMITED STORED AS PARQUET AS SELECT 1 a # 42000 # for text files
      CREATE TABLE t STORED AS ORC AS SELECT 1 a # 0A000 # PARQUET or TEXTFILE
      CREATE TABLE t (a INT, A INT) USING memory # 42701 # two columns named A
      CREATE TABLE t USING memory AS SELECT 1 a, 2 a # 42701 # two columns named a
      CREATE TABLE t PARTITIONED BY (b) AS SELECT 1 a, 2 c # 42703 # PARTITIONED BY names the column b
      CREATE TABLE t PARTITIONED BY (a, c) AS SELECT 1 a, 2 c # 42000 # all of its columns
      CREATE TABLE t CLUSTERED BY (a, a) INTO 2 BUCKETS AS SELECT 1 a # 42701 # column a twice
      CREATE TABLE t CLUSTERED BY (a) SORTED BY (z) INTO 2 BUCKETS AS SELECT 1 a # 42703 # SORTED BY names
      CREATE TABLE t CLUSTERED BY (a) INTO 0 BUCKETS AS SELECT 1 a # 42000 # from 1 to 1024
      CREATE TABLE t SORTED BY (a) AS SELECT 1 a # 42601 # CLUSTERED BY before
      CREATE TABLE t (a INT NOT NULL) # 0A000 # no constraints
      CREATE TABLE t (a INT, PRIMARY KEY (a)) # 0A000 # no constraints
      CREATE TABLE t (a GEOMETRY) # 0A000 # no type GEOMETRY
      CREATE TABLE t (a DECIMAL(50, 2)) # 22023 # DECIMAL(50, 2)
      CREATE TABLE t # 42000 # needs a list of columns
      CREATE TABLE t USING nothing AS SELECT 1 a # 0A000 # 'nothing'
      CREATE TABLE t USING live AS SELECT 1 a # 0A000 # stores no tables
      CREATE TABLE t USING jdbc AS SELECT 1 a # 0A000 # catalog.schema.table
      CREATE OR REPLACE TABLE IF NOT EXISTS t AS SELECT 1 a # 42601 # contradicts
      CREATE TABLE t AS DROP TABLE held # 42601 # expected a query
      CREATE TABLE nowhere.t AS SELECT 1 a # 42704 # no schema 'nowhere'
      CREATE TABLE app.t AS SELECT 1 a # 42501 # nothing stored
      CREATE TABLE closed.main.t AS SELECT 1 a # 42501 # writable = true
      CREATE TABLE lite.main.t USING memory AS SELECT 1 a # 0A000 # cannot hold a memory table
      CREATE OR REPLACE TABLE seen AS SELECT 1 a # 42809 # is a view
      CREATE OR APPEND TABLE held USING csv AS SELECT 1 a # 42000 # USING differs
      CREATE OR APPEND TABLE held CLUSTERED BY (a) INTO 3 BUCKETS AS SELECT 1 a # 42000 # CLUSTERED BY differs
      EXPLAIN ANALYZE CREATE TABLE t AS SELECT 1 a # 0A000 # would write
      INSERT INTO jvm.gc SELECT * FROM jvm.gc # 42809 # is live
      INSERT INTO seen VALUES (1) # 42809 # is a view
      INSERT INTO hold VALUES (1) # 42P01 # held
      INSERT INTO held VALUES (1) # 42000 # 1 values for 2 columns
      INSERT INTO held (a) VALUES (1), (2, 3) # 42000 # 2 values for 1 columns
      INSERT INTO held (a) VALUES (2147483648) # 22003 # Column a of creation.held
      INSERT INTO held (d) VALUES ('2026-02-30') # 22007 # Column d
      INSERT INTO held (d) SELECT 20260102 # 42804 # without a CAST
      INSERT INTO held (a) VALUES (DEFAULT) # 0A000 # Leave the column out
      """)
  void aMistakeGetsItsOwnSentenceAndWritesNothing(String statement, String state, String words)
      throws SQLException {
    assertThat(sql.failure(statement)).startsWith(state).contains(words);
    assertThat(sql.rows("SHOW TABLES FROM creation LIKE 't'")).isEmpty();
    assertThat(sql.rows("SELECT * FROM held")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '"',
      textBlock =
          """
      CREATE TABLE t AS SELECT 1 a # create table creation.t stored as parquet as select 1 AS a;
      CREATE TABLE t USING csv OPTIONS (Delimiter ';') AS SELECT 1 # CREATE TABLE t STORED AS TEXTFILE ROW FORMAT DELIMITED FIELDS TERMINATED BY ';' AS SELECT 1
      CREATE TABLE t USING CSV OPTIONS (delimiter = U&'\\0009') AS SELECT 1 # CREATE TABLE t ROW FORMAT DELIMITED FIELDS TERMINATED BY '\\t' AS SELECT 1
      CREATE TABLE t USING parquet OPTIONS ('path' '/x') # CREATE EXTERNAL TABLE t LOCATION '/x'
      CREATE TABLE t (a INT, p TEXT) PARTITIONED BY (p) # CREATE TABLE t (a INTEGER) PARTITIONED BY (p STRING)
      """)
  void equivalentRequestsGiveEqualNodes(String one, String other) {
    assertThat(node(one)).isEqualTo(node(other)).hasSameHashCodeAs(node(other));
    assertThat(node(one)).isNotEqualTo(node(one.replace("CREATE", "CREATE OR REPLACE")));
  }

  @Test
  void nodesWithOtherQueriesDiffer() {
    assertThat(node("CREATE TABLE t AS SELECT 1")).isNotEqualTo(node("CREATE TABLE t AS SELECT 2"));
  }

  @Test
  void eachValueTakesItsColumnsTypeAndRoundingIsAnnounced() throws SQLException {
    sql.update("CREATE TABLE mixed (n INT, v TEXT, at TIMESTAMP) USING memory");
    assertThat(
            sql.update(
                "INSERT INTO mixed VALUES (1.0, 2, '2026-01-02 03:04:05'), ('2', 'b', DATE '2026-01-02'), (1 + 2, NULL, NULL)"))
        .isEqualTo(3);
    assertThat(sql.warnings).isEmpty();
    sql.update("INSERT INTO mixed (n) VALUES (3.5), ((SELECT count(*) + 2 FROM mixed))");
    assertThat(sql.warnings)
        .containsExactly("Values were rounded to fit column n, which is INTEGER.");
    assertThat(sql.rows("SELECT n, v, CAST(at AS DATE) FROM mixed ORDER BY n"))
        .containsExactly(
            "1|2|2026-01-02",
            "2|b|2026-01-02",
            "3|<null>|<null>",
            "4|<null>|<null>",
            "5|<null>|<null>");
  }

  @Test
  void aReadOnlyConnectionExplainsButDoesNotWrite() throws SQLException {
    sql.connection.setReadOnly(true);
    assertThat(sql.failure("INSERT INTO held (a) VALUES (1)")).startsWith("25006");
    assertThat(sql.value("EXPLAIN INSERT INTO held (a) VALUES (1), (2)"))
        .startsWith("Insert|2|root|creation.held");
  }

  @Test
  void aTableWrittenFromAPartialAnswerListsTheMissingNodes(StoreCluster cluster) throws Exception {
    cluster.node("c").kill();
    try {
      String statement = "CREATE TABLE partly USING memory AS SELECT node_id FROM jvm.runtime";
      await()
          .until(
              () ->
                  sql.value("SELECT state FROM cluster.nodes WHERE node_id = 'c'").equals("lost"));
      assertThat(sql.failure(statement)).startsWith("58000 Node c");
      sql.update("SET partial_results = true");
      assertThat(sql.update(statement)).isEqualTo(3);
      assertThat(sql.warnings).singleElement().asString().contains("node c");
      assertThat(sql.value("SHOW CREATE TABLE partly"))
          .endsWith("TBLPROPERTIES ('missing_nodes' = 'c')");
    } finally {
      cluster.startNode("c");
      cluster.awaitNodes();
    }
  }

  private static CreateTableAsSelect node(String statement) {
    return CreateTableAsSelect.of((Write) Parser.parse(statement), SchemaName.own("creation"));
  }

  @Test
  void roundingOfTextIsAnnouncedToo() throws SQLException {
    sql.update("CREATE TABLE texts (m DECIMAL(4, 1), d DATE) USING memory");
    sql.update("INSERT INTO texts VALUES ('1.10', '2026-01-02')");
    assertThat(sql.warnings).isEmpty();
    sql.update("INSERT INTO texts VALUES ('1.26', '2026-01-02 10:00')");
    assertThat(sql.warnings).hasSize(2).allMatch(each -> each.startsWith("Values were rounded"));
  }

  @Test
  void aViewDoesNotLendMovedColumnsToOtherNames() throws SQLException {
    sql.update("CREATE TABLE moving USING memory AS SELECT 1 AS x, 2 AS y");
    sql.update("CREATE VIEW over_moving (p, q) AS SELECT * FROM moving UNION ALL SELECT 0, 0");
    sql.update("CREATE OR REPLACE TABLE moving USING memory AS SELECT 2 AS y, 1 AS x");
    assertThat(sql.failure("SELECT * FROM over_moving"))
        .startsWith("42703")
        .contains("stands for x");
  }
}
