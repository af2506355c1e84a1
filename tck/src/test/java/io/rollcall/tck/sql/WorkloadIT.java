package io.rollcall.tck.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.rollcall.tck.bench.RequestsCluster;
import io.rollcall.tck.bench.Rows;
import io.rollcall.tck.bench.Workload;
import io.rollcall.tck.harness.ChildJvm;
import io.rollcall.tck.harness.ServerProcess;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The main job at full size: three node JVMs with three million rows, in both forms. */
@Tag("long")
class WorkloadIT {
  private static final List<String> TABLES =
      List.of("app." + RequestsCluster.LOG, "app." + RequestsCluster.RECORDS);

  private static RequestsCluster cluster;
  private static Connection ours;
  private static Connection duck;

  @BeforeAll
  static void start() throws SQLException {
    cluster = RequestsCluster.start();
    ours = cluster.server().connect();
    duck = Workload.loadDuckDb();
  }

  @AfterAll
  static void stop() throws SQLException {
    duck.close();
    ours.close();
    cluster.close();
  }

  @ParameterizedTest
  @EnumSource(Workload.class)
  void everyDriverAgreesWithDuckDb(Workload query) throws SQLException {
    List<List<Object>> expected = Rows.of(duck, query.over(TABLES.get(0)));
    for (String url :
        List.of(
            cluster.server().url(),
            cluster.server().avaticaUrl("json"),
            cluster.server().avaticaUrl("protobuf"))) {
      try (Connection connection = DriverManager.getConnection(url)) {
        for (String table : TABLES) {
          List<List<Object>> rows = Rows.of(connection, query.over(table));
          assertThat(Rows.agree(rows, expected))
              .as("%s through %s gave %s", table, url, rows)
              .isTrue();
        }
      }
    }
  }

  @Test
  void theRowsAreThoseOfThePublishedWorkload() throws SQLException {
    assertThat(lines(Workload.Q1))
        .containsExactlyInAnyOrder("0 | 1000000", "1 | 1000000", "2 | 1000000");
    assertThat(lines(Workload.Q2)).hasSize(200);
    assertThat(lines(Workload.Q3)).containsExactly("53910 | 999.984");
    assertThat(lines(Workload.Q4)).first().isEqualTo("63481 | 1953145");
    assertThat(lines(Workload.Q5)).containsExactly("100000");
    assertThat(lines(Workload.Q6)).first().isEqualTo("2120934 | 999.999");
  }

  @ParameterizedTest
  @EnumSource(names = {"Q1", "Q2", "Q3", "Q6"})
  void theNodesSendAnswersNotRows(Workload query) throws SQLException {
    for (String table : TABLES) {
      Map<String, Long> bytes = bytesByNode(ours, query.over(table));
      System.out.println(query + " over " + table + ", bytes from each node: " + bytes);
      assertThat(bytes)
          .containsOnlyKeys("a", "b", "c")
          .allSatisfy((node, sent) -> assertThat(sent).isPositive());
      assertThat(bytes.values().stream().mapToLong(Long::longValue).sum()).isLessThan(100_000);
    }
  }

  /** In a JVM that has Calcite's libraries, and of ours only the adapter and the driver. */
  @Test
  void aCalciteApplicationFinishesTheNodesPartialAggregates() throws IOException, SQLException {
    List<String> classPath = new ArrayList<>(List.of(Path.of("target", "test-classes").toString()));
    classPath.add(ServerProcess.home().resolve("rollcall-adapter.jar").toString());
    try (Stream<Path> jars = Files.list(ServerProcess.home().resolve("lib"))) {
      jars.filter(jar -> jar.getFileName().toString().matches("(?!rollcall-(?!driver)).*"))
          .forEach(jar -> classPath.add(jar.toString()));
    }
    String query = Workload.Q2.over(TABLES.get(0)) + " ORDER BY endpoint";
    try (ChildJvm application =
        ChildJvm.start(
            new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                String.join(File.pathSeparator, classPath),
                CalciteApplication.class.getName(),
                cluster.server().url(),
                query))) {
      String plan = application.awaitLine("plan ", Duration.ofMinutes(2));
      assertThat(plan).containsSubsequence("EnumerableAggregate", "RemoteScan");
      String sent = plan.replaceFirst(".*sql=\\[(.*)]\\).*", "$1");
      assertThat(Answer.of(ours, sent).rows()).as(sent).hasSize(3 * 200);
      assertThat(bytesByNode(ours, sent).values()).hasSize(3).allMatch(bytes -> bytes < 30_000);

      List<String> rows =
          List.of(application.awaitLine("rows ", Duration.ofMinutes(2)).substring(5).split(";"));
      List<String> expected = Answer.of(duck, query).lines();
      UnaryOperator<String> rounded = row -> row.replaceAll("(\\.\\d{5})\\d+", "$1");
      assertThat(rows.stream().map(rounded))
          .containsExactlyElementsOf(expected.stream().map(rounded).toList());
    }
  }

  @Test
  void withoutPushDownTheyShipRows() throws SQLException {
    try (Connection connection = cluster.server().connect()) {
      Answer.of(connection, "SET push_down = false");
      assertThat(bytesByNode(connection, Workload.Q2.over(TABLES.get(0))).values())
          .hasSize(3)
          .allMatch(sent -> sent > 8_000_000);
    }
  }

  @Test
  void aConditionOnNodeIdAsksOnlyThatNode() throws SQLException {
    String sql = "SELECT count(*), min(shard), max(shard) FROM app.requests WHERE node_id = 'a'";
    assertThat(bytesByNode(ours, sql)).containsOnlyKeys("a");
    assertThat(Answer.of(ours, sql).lines()).containsExactly("1000000 | 0 | 0");
  }

  private static List<String> lines(Workload query) throws SQLException {
    return Answer.of(ours, query.over(TABLES.get(0))).lines();
  }

  private static Map<String, Long> bytesByNode(Connection connection, String sql)
      throws SQLException {
    Answer plan = Answer.of(connection, "EXPLAIN ANALYZE " + sql);
    return plan.rows().stream()
        .filter(row -> row.get(0).toString().endsWith("Node"))
        .collect(
            Collectors.toMap(
                row -> (String) row.get(plan.labels().indexOf("operator_info")),
                row -> (Long) row.get(plan.labels().indexOf("bytes"))));
  }
}
