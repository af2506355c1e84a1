package io.rollcall.tck.jdbc;

import static io.rollcall.tck.jdbc.Results.column;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.rollcall.node.Node;
import io.rollcall.tck.harness.ChildJvm;
import io.rollcall.tck.harness.ServerProcess;
import java.io.File;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Spark in local mode, in a JVM of its own, with nothing of ours but the driver. */
@EnabledIfSystemProperty(named = "rollcall.spark", matches = ".+", disabledReason = "needs -Pspark")
class SparkIT {

  private static final Instant PLACED = Instant.parse("2024-03-10T02:30:00.123Z");

  record Order(int id, String customer, BigDecimal total, Instant placedAt) {}

  @Test
  void readsAPartitionFromEachNodeAndJoinsAFile(@TempDir Path folder) throws Exception {
    Path customers =
        Files.writeString(folder.resolve("customers.csv"), "customer,country\nc0,DE\nc1,FR\n");
    List<Order> orders =
        IntStream.range(0, 50_000)
            .mapToObj(
                id -> new Order(id, "c" + id % 2, BigDecimal.valueOf(150 + id % 2, 2), PLACED))
            .toList();
    List<Node> nodes = new ArrayList<>();
    try (ServerProcess server = ServerProcess.start();
        Connection connection = server.connect()) {
      for (String id : List.of("a", "b", "c")) {
        Node node = Node.builder().server(server.address()).id(id).service("shop").start();
        nodes.add(node);
        node.publish("orders", Order.class, () -> orders);
      }
      await()
          .atMost(Fixture.PATIENCE)
          .ignoreExceptions()
          .until(() -> column(connection, "SELECT count(*) FROM app.orders").contains("150000"));
      String since = column(connection, "SELECT now()").get(0);

      assertThat(runSpark(folder, server.url(), customers.toString()))
          .containsExactly(
              "partition 1 50000",
              "partition 1 50000",
              "partition 1 50000",
              "country DE 112275.000000000 2024-03-10T02:30:00.123",
              "country FR 113023.500000000 2024-03-10T02:30:00.123");
      // Two jobs of three partitions. The second's filter, on 100 rows, has run on the nodes.
      assertThat(
              column(
                  connection,
                  "SELECT string_agg(node_id || ':' || CAST(row_count AS VARCHAR), ',') FROM cluster.statement_nodes"
                      + " WHERE table_name LIKE '%app.orders' AND time > '"
                      + since
                      + "' GROUP BY statement_id"))
          .containsExactlyInAnyOrder(
              "a:50000", "b:50000", "c:50000", "a:49900", "b:49900", "c:49900");
    } finally {
      nodes.forEach(Node::close);
    }
  }

  private static List<String> runSpark(Path folder, String... arguments) {
    ProcessBuilder command =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
            "--add-opens=java.base/sun.util.calendar=ALL-UNNAMED",
            "-Duser.timezone=UTC",
            "-Dspark.master=local[2]",
            "-Dspark.ui.enabled=false",
            "-Dspark.sql.shuffle.partitions=2",
            "-cp",
            System.getProperty("rollcall.spark")
                + "/*"
                + File.pathSeparator
                + ServerProcess.home().resolve("rollcall-driver.jar"),
            System.getProperty("rollcall.checkout") + "/tck/extras/spark/ReadByNode.java");
    command.command().addAll(List.of(arguments));
    command
        .environment()
        .putAll(Map.of("SPARK_LOCAL_IP", "127.0.0.1", "SPARK_LOCAL_HOSTNAME", "localhost"));
    try (ChildJvm spark = ChildJvm.start(command.directory(folder.toFile()))) {
      assertThat(spark.awaitExit(Duration.ofMinutes(5))).as(spark::output).isZero();
      return spark.output().lines().filter(line -> line.matches("(partition|country) .*")).toList();
    }
  }
}
