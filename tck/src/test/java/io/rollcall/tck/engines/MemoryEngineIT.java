package io.rollcall.tck.engines;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class MemoryEngineIT extends EngineSuite {
  @Override
  String engine() {
    return "memory";
  }

  @Override
  Set<Feature> refuses() {
    return Set.of(Feature.PARTITIONS, Feature.LOCATION);
  }

  @Override
  long footprint() throws SQLException {
    return Long.parseLong(sql.value("SELECT count(*) FROM cluster.memory_chunks"));
  }

  @Test
  void rowsAreSpreadEvenlyOverTheStoreNodesAlone() throws SQLException {
    sql.update(create("TABLE", "AS " + Console.numbers(9000)));
    for (int n = 0; n < 3; n++) {
      sql.update("INSERT INTO " + table + " VALUES (" + n + ")");
    }
    assertThat(nodesAsked("SELECT * FROM " + table)).containsExactly("a|3001", "b|3001", "c|3001");
  }

  @Test
  void aConditionOnTheBucketAsksOneNodeWhichHasItsRowsSorted() throws SQLException {
    sql.update(
        create(
            "TABLE",
            "CLUSTERED BY (k) SORTED BY (down) INTO 16 BUCKETS AS SELECT CAST(n % 50 AS INT) k, -n down FROM "
                + Console.numbers(150)
                + " q"));
    // Iceberg's specification puts 34 into bucket 3 of 16, and buckets go round the nodes.
    assertThat(nodesAsked("SELECT * FROM " + table + " WHERE k = 34")).containsExactly("a|3");
    assertThat(sql.rows("SELECT down FROM " + table + " WHERE k = 34"))
        .containsExactly("-134", "-84", "-34");
  }

  @Test
  void aNodeWithMillionsOfRowsWorksOnThemInSeveralTasks() throws SQLException {
    sql.update(create("TABLE", "CLUSTERED BY (n) INTO 1 BUCKETS AS " + Console.numbers(700_000)));
    assertThat(nodesAsked("SELECT count(*) FROM " + table)).containsExactly("a|1");
    for (int copy = 1; copy <= 2; copy++) {
      sql.update(
          "INSERT INTO %s SELECT n + %d FROM %1$s WHERE n < 700000"
              .formatted(table, copy * 700_000));
    }
    assertThat(nodesAsked("SELECT count(*) FROM " + table)).containsExactly("a|2");
    assertThat(sql.rows("SELECT n % 2, count(*), sum(n) FROM " + table + " GROUP BY 1 ORDER BY 1"))
        .containsExactly("0|1050000|1102498950000", "1|1050000|1102500000000");
    assertThat(
            sql.rows(
                "SELECT node_id, outcome, row_count FROM cluster.statement_nodes ORDER BY time DESC LIMIT 1"))
        .containsExactly("a|answered|4");
    assertThat(sql.rows("SELECT n FROM " + table + " ORDER BY abs(n - 1400000), n LIMIT 3"))
        .containsExactly("1400000", "1399999", "1400001");
    sql.update("DROP TABLE " + table);
  }

  @Test
  @Tag("long")
  void aWritePastTheOfferedSpaceChangesNothing() throws SQLException {
    sql.update(create("TABLE", "AS SELECT 'kept' AS v"));
    long before = footprint();
    assertThat(
            sql.failure(
                "INSERT INTO "
                    + table
                    + " SELECT repeat('x', 500) || CAST(n AS VARCHAR) FROM "
                    + Console.numbers(400_000)
                    + " q"))
        .matches("53100 Node [abc], .*--store.*");
    assertThat(sql.rows("SELECT * FROM " + table)).containsExactly("kept");
    await().atMost(Duration.ofSeconds(60)).until(() -> footprint() <= before);
  }

  @Test
  void aNodeThatRestartsIsReportedUntilTheTableIsReplaced() throws Exception {
    sql.update(create("TABLE", "AS " + Console.numbers(30)));
    sql.update("SET partial_results = true");
    cluster.node("b").kill();
    assertThat(sql.failure("SELECT count(*) FROM " + table)).startsWith("58000 Node b");
    cluster.startNode("b");
    await()
        .atMost(Duration.ofSeconds(90))
        .until(() -> sql.failure("SELECT count(*) FROM " + table).contains("lost its part"));
    assertThat(sql.failure("SELECT * FROM " + table))
        .startsWith("58000 Node b")
        .contains("replace or drop");
    assertThat(sql.failure("INSERT INTO " + table + " " + Console.numbers(1)))
        .contains("lost its part");
    sql.update(create("OR REPLACE TABLE", "AS " + Console.numbers(7)));
    assertThat(sql.value("SELECT count(*) FROM " + table)).isEqualTo("7");
  }

  private List<String> nodesAsked(String query) throws SQLException {
    return sql.rows("EXPLAIN ANALYZE " + query).stream()
        .map(row -> row.split("\\|"))
        .filter(cells -> cells[0].endsWith("Node"))
        .map(cells -> cells[3] + "|" + cells[4])
        .toList();
  }
}
