package io.rollcall.tck.node;

import static io.rollcall.tck.node.Sql.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;

import io.rollcall.tck.harness.ChildJvm;
import io.rollcall.tck.harness.Jdks;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * After a plain attach to servers that others wrote, every table is plausible and nothing is
 * harmed.
 */
@Tag("long")
@Timeout(600)
class ServersIT extends HostSuite {
  @TempDir Path folder;
  private String here;

  @Test
  void kafka() throws Exception {
    int port = freePort();
    Files.writeString(
        folder.resolve("broker.properties"),
        """
        process.roles=broker,controller
        node.id=1
        controller.quorum.voters=1@127.0.0.1:%2$d
        listeners=PLAINTEXT://127.0.0.1:%1$d,CONTROLLER://127.0.0.1:%2$d
        controller.listener.names=CONTROLLER
        log.dirs=data
        log.cleaner.dedupe.buffer.size=2000000
        """
            .formatted(port, freePort()));
    ChildJvm format =
        jvms.start(
            kafka(
                "kafka.tools.StorageTool",
                "format",
                "-t",
                "A".repeat(21) + "g",
                "-c",
                "broker.properties"));
    assertThat(format.awaitExit(PATIENCE)).as(format::output).isZero();
    ChildJvm broker = jvms.start(kafka("kafka.Kafka", "broker.properties"));
    Awaitility.await()
        .atMost(PATIENCE.multipliedBy(3))
        .until(() -> broker.output().contains("Kafka Server started"));

    readEveryTable(broker, "kafka");
    assertThat(rows("version FROM jvm.libraries", "artifact_id = 'kafka_2.13'"))
        .containsExactly("4.4.0");
    assertThat(rows("size, max_size FROM jvm.executors", "name = 'kafka-scheduler'"))
        .containsExactly("10 10");
    assertThat(
            rows(
                "count(*) FROM jvm.threads",
                "app_frame LIKE 'kafka.network.RequestChannel.receiveRequest%'"))
        .containsExactly("16");
    assertThat(
            rows(
                "size FROM jvm.collections",
                "path LIKE 'kafka.%.processors' AND class_name LIKE '%ConcurrentHashMap'"))
        .containsExactly("3", "3");
    assertThat(
            rows(
                "size FROM jvm.collections",
                "path LIKE 'kafka.%.processors' AND class_name LIKE 'scala.%'"))
        .containsExactly("3", "3");
    assertThat(
            rows(
                "value_number FROM jvm.mbeans",
                "object_name = 'kafka.controller:type=KafkaController,name=ActiveBrokerCount'"))
        .singleElement()
        .asString()
        .matches("1(\\.0)?");
  }

  @Test
  void tomcat() throws Exception {
    int port = freePort();
    ProcessBuilder command = Program.TOMCAT.command(folder, port, List.of());
    command.command().set(0, Jdks.newest().resolve("bin/java").toString());
    ChildJvm tomcat = jvms.start(command);
    Awaitility.await()
        .atMost(PATIENCE)
        .ignoreExceptions()
        .untilAsserted(() -> Program.TOMCAT.assertServes(port));

    readEveryTable(tomcat, "tomcat");
    assertThat(rows("version FROM jvm.libraries", "artifact_id = 'tomcat-embed-core'"))
        .singleElement()
        .asString()
        .startsWith("11.");
    assertThat(rows("size, max_size FROM jvm.executors", "name LIKE 'http-nio-%-exec'"))
        .containsExactly("10 200");
    assertThat(rows("name FROM jvm.threads", "app_frame IS NOT NULL")).isEmpty();
    Program.TOMCAT.assertServes(port);
  }

  private void readEveryTable(ChildJvm program, String id) throws SQLException, IOException {
    int logged = program.output().length();
    here = " WHERE node_id = '" + id + "'";
    jvms.attach(program, server, id);
    Sql.await(connection, "SELECT pid FROM jvm.runtime" + here, "" + program.pid());
    for (String table :
        List.of(
            "threads memory_pools gc gc_pauses os properties mbeans executors libraries class_histogram"
                .split(" "))) {
      assertThat(rows("* FROM jvm." + table, "true")).as(table).isNotEmpty();
    }
    rows("* FROM jvm.collections", "true");
    assertThat(rows("* FROM jvm.hikari_pools", "true")).isEmpty();
    assertThat(rows("* FROM jvm.metrics", "true")).isEmpty();

    long sockets = Long.parseLong(rows("sockets FROM jvm.os", "true").get(0));
    assertThat(sockets - socketsOf(program)).isBetween(-2L, 2L);
    // The JDK's own notice of an attach begins so.
    assertThat(
            program
                .output()
                .substring(logged)
                .lines()
                .filter(line -> !line.startsWith("WARNING: ")))
        .noneMatch(line -> line.matches(".*(WARN|ERROR|SEVERE|Exception|rollcall).*"));
  }

  private List<String> rows(String select, String condition) throws SQLException {
    return Reply.whole(connection, "SELECT " + select + here + " AND " + condition);
  }

  private static long socketsOf(ChildJvm program) throws IOException {
    long count = 0;
    try (Stream<Path> descriptors = Files.list(Path.of("/proc/" + program.pid() + "/fd"))) {
      for (Path each : descriptors.toList()) {
        count += Files.readSymbolicLink(each).toString().startsWith("socket:") ? 1 : 0;
      }
    }
    return count;
  }

  private ProcessBuilder kafka(String main, String... arguments) {
    Path lib = Path.of(System.getProperty("rollcall.checkout"), "tck/extras/kafka/target/lib");
    return Jvms.command(lib + "/*", main, List.of("-Xmx384m"), arguments)
        .directory(folder.toFile());
  }

  private static int freePort() throws IOException {
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return free.getLocalPort();
    }
  }
}
