package io.rollcall.tck.node;

import static io.rollcall.tck.node.Sql.PATIENCE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.rollcall.tck.harness.ChildJvm;
import io.rollcall.tck.harness.Jdks;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.FutureTask;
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

  @Test
  void jetty() throws Exception {
    ChildJvm jetty = jvms.start(Acme.command("BareJetty", List.of()));
    jetty.awaitLine("port ", PATIENCE);
    here = " WHERE node_id = 'jetty'";
    jvms.attach(jetty, server, "jetty");
    Sql.await(
        connection,
        "SELECT active BETWEEN 1 AND size, size, max_size, queued, thread_prefix = name || '-' FROM jvm.executors"
            + here
            + " AND name LIKE 'qtp%'",
        "true 8 200 0 true");
  }

  /** H2 under a costly query, since a server that is idle has no hot method. */
  @Test
  void theHottestMethodIsOneThatFlightRecordersOwnToolNames() throws Exception {
    Path jdk = Jdks.newest();
    assumeTrue(Jdks.version(jdk) >= 21);
    int port = freePort();
    ProcessBuilder command = Program.H2.command(folder, port, List.of());
    command.command().set(0, jdk.resolve("bin/java").toString());
    ChildJvm h2 = jvms.start(command);
    Awaitility.await()
        .atMost(PATIENCE)
        .ignoreExceptions()
        .untilAsserted(() -> Program.H2.assertServes(port));
    here = " WHERE node_id = 'h2'";
    jvms.attach(h2, server, "h2");
    Sql.await(connection, "SELECT count(*) FROM jvm.runtime" + here, "1");
    new Thread(
            new FutureTask<>(
                () -> {
                  try (Connection client =
                      DriverManager.getConnection("jdbc:h2:tcp://127.0.0.1:" + port + "/db")) {
                    return Sql.rows(
                        client,
                        "SELECT count(*) FROM SYSTEM_RANGE(1, 9999999999) WHERE REPEAT('a', 300) || x LIKE '%a_b%'");
                  }
                }))
        .start();

    Path recording = folder.resolve("own.jfr");
    run(jdk, "jcmd", "" + h2.pid(), "JFR.start", "name=own", "settings=profile");
    List<String> ours =
        Reply.whole(
            connection,
            "SELECT split_part(top_frame, '(', 1) FROM jvm.cpu_samples('5 seconds')"
                + here
                + " AND thread LIKE 'H2 TCP%' AND top_frame IS NOT NULL GROUP BY 1 ORDER BY sum(cpu_ms) DESC LIMIT 2");
    run(jdk, "jcmd", "" + h2.pid(), "JFR.stop", "name=own", "filename=" + recording);
    String view = run(jdk, "jfr", "view", "--width", "200", "hot-methods", recording.toString());
    assertThat(view.lines().filter(line -> line.endsWith("%")).findFirst().orElseThrow())
        .as(view)
        .containsAnyOf(ours.stream().map(method -> method + "(").toArray(String[]::new));
  }

  private static String run(Path jdk, String tool, String... arguments) throws Exception {
    ProcessBuilder command = new ProcessBuilder(jdk.resolve("bin").resolve(tool).toString());
    command.command().addAll(List.of(arguments));
    Process process = command.redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output;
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

    for (String watch : List.of("cpu_samples", "allocations", "lock_waits", "exceptions")) {
      rows("* FROM jvm." + watch + "('1 second')", "true");
    }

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
