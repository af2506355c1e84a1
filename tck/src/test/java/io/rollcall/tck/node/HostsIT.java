package io.rollcall.tck.node;

import static io.rollcall.tck.node.Sql.PATIENCE;
import static io.rollcall.tck.node.Sql.assertFails;
import static io.rollcall.tck.node.Sql.await;
import static io.rollcall.tck.node.Sql.rows;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.rollcall.node.Node;
import io.rollcall.tck.harness.ChildJvm;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What a node tells of its host, and what it may cost it. */
@Timeout(180)
class HostsIT extends HostSuite {

  private ChildJvm startManaged(String id) {
    ProcessBuilder command =
        Jvms.plain(
            ManagedHost.class,
            List.of(Jvms.agent(server, id), "-Ddb.password=hunter2"),
            "--token",
            "hunter2",
            "--port",
            "80");
    command.environment().put("DATABASE_URL", "postgres://ada:hunter2@db/shop");
    command.environment().put("OTEL_SERVICE_NAME", "checkout");
    command.environment().put("SPRING_APPLICATION_NAME", "loses");
    ChildJvm host = jvms.start(command);
    host.awaitLine("running", PATIENCE);
    await(
        connection,
        "SELECT node_service FROM jvm.runtime WHERE node_id = '" + id + "'",
        "checkout");
    return host;
  }

  @Test
  void gettersAreCalledOnlyAsNeededAndSpoilOnlyTheirCells() throws SQLException {
    ChildJvm host = startManaged("gauges");
    String gauge = " FROM jvm.mbeans WHERE object_name LIKE 'test:%'";
    assertThat(rows(connection, "SELECT count(*)" + gauge)).containsExactly("3");
    assertThat(
            rows(
                connection,
                "SELECT value_number > 0 FROM jvm.mbeans WHERE node_id = 'gauges' AND attribute = 'HeapMemoryUsage.used'"))
        .containsExactly("true");
    assertThat(
            rows(
                connection,
                "SELECT node_id, value_text" + gauge + " AND lower(attribute) IN ('level', 'x')"))
        .containsExactly("gauges 7");
    host.awaitLine("called Level", PATIENCE);
    assertThat(host.output()).isEqualTo("running\ncalled Level");

    try (Statement statement = connection.createStatement()) {
      assertThat(rows(statement, "SELECT attribute, value_text" + gauge + " ORDER BY 1"))
          .containsExactly("Broken null", "Level 7", "Stuck null");
      List<String> warnings = new ArrayList<>();
      statement.getWarnings().forEach(warning -> warnings.add(warning.getMessage()));
      assertThat(warnings)
          .hasSize(2)
          .allMatch(warning -> warning.contains("gauges") && warning.contains("test:type=Gauge"));
    }
  }

  @Test
  void toolsAndTheManualShowARemarkForEveryColumn() throws Exception {
    List<String> manual = new ArrayList<>();
    try (Stream<Path> pages =
        Files.list(Path.of(System.getProperty("rollcall.checkout"), "docs"))) {
      for (Path page : pages.filter(each -> each.toString().endsWith(".md")).toList()) {
        manual.addAll(Files.readAllLines(page));
      }
    }
    int count = 0;
    for (String schema : List.of("jvm", "cluster")) {
      try (ResultSet columns = connection.getMetaData().getColumns("rollcall", schema, "%", "%")) {
        for (; columns.next(); count++) {
          String name = columns.getString("COLUMN_NAME");
          assertThat(columns.getString("REMARKS")).as(name).isNotBlank();
          if (schema.equals("jvm") && !name.startsWith("node_")) {
            String row =
                "| `%s` | `%s` | %s |"
                    .formatted(
                        name,
                        columns
                            .getString("TYPE_NAME")
                            .replaceFirst("^TIMESTAMP$", "$0 WITH TIME ZONE"),
                        columns.getString("REMARKS"));
            assertThat(manual.contains(row)).as(row).isTrue();
          }
        }
      }
    }
    assertThat(count).isGreaterThan(100);
  }

  @Test
  void theDefaultIdIsTheHostsNameAndTheProcessId() throws Exception {
    String id =
        new String(new ProcessBuilder("uname", "-n").start().getInputStream().readAllBytes(), UTF_8)
                .strip()
            + "-"
            + ProcessHandle.current().pid();
    try (Node unnamed = Node.builder().server(server.address()).service("unnamed").start()) {
      await(connection, "SELECT node_id FROM cluster.nodes WHERE node_service = 'unnamed'", id);
    }
  }

  @Test
  void noTableShowsASecretAndNoFilterFindsOne() throws SQLException {
    startManaged("secrets");
    String here = " WHERE node_id = 'secrets'";
    assertThat(rows(connection, "SELECT source, name, value FROM jvm.properties" + here))
        .contains("system db.password ****", "environment DATABASE_URL ****")
        .noneMatch(row -> row.contains("hunter2"));
    assertThat(rows(connection, "SELECT jvm_arguments, command FROM jvm.runtime" + here))
        .singleElement()
        .asString()
        .endsWith(
            "-Ddb.password=**** " + ManagedHost.class.getName() + " --token **** --port ****");
    assertThat(
            rows(
                connection,
                "SELECT * FROM jvm.mbeans" + here + " AND object_name <> 'test:type=Gauge'"))
        .anyMatch(row -> row.contains("InputArguments") && row.contains("-Ddb.password=****"))
        .noneMatch(row -> row.contains("hunter2"));
    assertThat(
            rows(
                connection,
                "SELECT name FROM jvm.properties" + here + " AND value LIKE '%hunter%'"))
        .isEmpty();
  }

  @Test
  void onlyNodesNamedByIdArePausedForAHistogram() throws SQLException {
    startManaged("paused");
    String collections =
        "SELECT collections FROM jvm.gc WHERE node_id = 'paused' AND name = 'MarkSweepCompact'";
    long before = Long.parseLong(rows(connection, collections).get(0));
    String gauges = "SELECT instances FROM jvm.class_histogram WHERE class_name LIKE '%$Gauge'";
    for (String unnamed :
        List.of(
            "true",
            "node_service = 'checkout'",
            "node_id LIKE 'pau%'",
            "node_id <> 'x'",
            "node_id NOT IN ('x', 'y')",
            "(node_id = 'paused' OR instances > 0)")) {
      assertFails(connection, gauges + " AND " + unnamed, "42000", "pauses", "node_id = ");
    }
    assertThat(rows(connection, collections)).containsExactly("" + before);

    assertThat(rows(connection, gauges + " AND node_id IN ('paused', 'absent')"))
        .containsExactly("1");
    try (PreparedStatement named = connection.prepareStatement(gauges + " AND node_id = ?")) {
      named.setString(1, "paused");
      assertThat(named.executeQuery().next()).isTrue();
    }
    assertThat(Long.parseLong(rows(connection, collections).get(0))).isGreaterThan(before);
  }

  @Test
  void theJvmExitsWhenMainReturnsDuringAStatement() throws Exception {
    ChildJvm host = startManaged("leaving");
    FutureTask<List<String>> statement =
        inBackground("SELECT * FROM jvm.mbeans WHERE node_id = 'leaving' AND attribute = 'Stuck'");
    host.awaitLine("called Stuck", PATIENCE);
    host.send("");
    assertThat(host.awaitExit(Duration.ofSeconds(15))).isZero();
    assertThat(host.output()).isEqualTo("running\ncalled Stuck");
    await(connection, "SELECT state FROM cluster.nodes WHERE node_id = 'leaving'", "left");
    statement.cancel(true);
  }

  @Test
  void anAgentAndALibraryInAnotherLoaderAreOneJvmAndTheLoaderCanGo() throws SQLException {
    ChildJvm host =
        jvms.start(
            Jvms.plain(
                ContainerHost.class,
                List.of("-cp", Jvms.withPools(), Jvms.agent(server, "outer")),
                server.address(),
                "inner",
                Jvms.NODE_JAR.toString(),
                Jvms.testClasses()));
    await(
        connection, "SELECT count(*) FROM cluster.nodes WHERE node_id IN ('outer', 'inner')", "2");
    await(connection, "SELECT count(*) FROM app.visits", "10");

    assertThat(rows(connection, "SELECT count(*) FROM jvm.runtime WHERE pid = " + host.pid()))
        .containsExactly("1");
    for (String id : List.of("outer", "inner")) {
      assertThat(
              rows(
                  connection,
                  "SELECT name, active, idle, waiting, max_size FROM jvm.hikari_pools WHERE node_id = '"
                      + id
                      + "'"))
          .containsExactly("orders 1 0 0 1");
    }
    assertThat(
            rows(
                connection,
                "SELECT row_count, dropped, oldest_at IS NOT NULL FROM cluster.event_logs WHERE table_name = 'app.visits'"))
        .containsExactly("10 15 true");
    for (String table : List.of("jvm.threads", "jvm.mbeans", "jvm.properties", "app.visits")) {
      assertThat(rows(connection, "SELECT * FROM " + table + " WHERE node_id = 'inner'"))
          .isNotEmpty();
    }

    host.send("");
    assertThat(host.awaitLine("collected", PATIENCE)).isEqualTo("collected: true");
    assertThat(rows(connection, "SELECT node_id FROM jvm.runtime WHERE pid = " + host.pid()))
        .containsExactly("outer");
  }

  @Test
  void budgetsRefuseByNameAndABlockedSupplierLeavesTheOtherTables() throws Exception {
    ChildJvm host = jvms.host(BudgetHost.class, List.of("-Xmx64m"), server.address());
    String few = "SELECT sum(n) FROM app.few";
    await(connection, few, "3");
    assertFails(
        connection,
        "SELECT count(*) FROM app.endless",
        "53400",
        "Node small",
        "2,000 ms",
        "deadline_ms");

    try (Connection one = server.connect();
        Connection two = server.connect()) {
      for (Connection reader : List.of(one, two)) {
        assertThat(reader.createStatement().executeQuery("SELECT n FROM app.endless").next())
            .isTrue();
      }
      assertFails(connection, few, "53000", "Node small", "2 fragments", "max_fragments");
    }
    await(connection, few, "3");

    List<FutureTask<List<String>>> piled =
        Stream.generate(() -> inBackground("SELECT * FROM app.blocked")).limit(4).toList();
    host.awaitLine("blocking", PATIENCE);
    await(connection, few, "3");
    assertThat(piled)
        .as("answered while statements still waited for the supplier")
        .anyMatch(each -> !each.isDone());
    assertThat(host.output()).isEqualTo("blocking");
  }

  private static FutureTask<List<String>> inBackground(String sql) {
    FutureTask<List<String>> task =
        new FutureTask<>(
            () -> {
              try (Connection own = server.connect()) {
                rows(own, "SET node_timeout_ms = 600000");
                return rows(own, sql);
              }
            });
    new Thread(task).start();
    return task;
  }
}
