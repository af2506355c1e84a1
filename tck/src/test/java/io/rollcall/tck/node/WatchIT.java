package io.rollcall.tck.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.awaitility.Awaitility.await;

import io.rollcall.tck.harness.ChildJvm;
import io.rollcall.tck.harness.Jdks;
import io.rollcall.tck.harness.ServerProcess;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The watching functions, on JVMs that know nothing of them. */
class WatchIT extends HostSuite {
  @TempDir Path folder;
  private final ExecutorService clients = Executors.newCachedThreadPool();

  static Stream<Path> jdks() {
    return Stream.of(Jdks.own(), Jdks.newest()).distinct();
  }

  @AfterEach
  void stopClients() {
    clients.shutdownNow();
  }

  @ParameterizedTest
  @MethodSource("jdks")
  void weightsAddUpToWhatTheHostDid(Path jdk) throws Exception {
    ChildJvm host = start(jdk, server, "w");
    work(host, "lock");
    // Flight Recorder's first start is slow, and the work must fall within the watches.
    ask("SELECT * FROM jvm.lock_waits('0.1 seconds') WHERE node_id = 'w'").get();
    Sql.await(
        connection, "SELECT count(*) FROM jvm.threads WHERE name LIKE 'JFR Event Stream%'", "0");
    String watch = " FROM jvm.%s('12 seconds') WHERE node_id = 'w' AND ";
    Future<List<String>> cpu =
        ask(
            "SELECT split_part(app_frame, '(', 1), CAST(sum(sum(cpu_ms)) OVER () AS INTEGER)"
                + watch.formatted("cpu_samples")
                + "thread = 'spinner' GROUP BY 1 ORDER BY sum(cpu_ms) DESC LIMIT 1");
    Future<List<String>> bytes =
        ask(
            "SELECT class_name, sum(bytes)"
                + watch.formatted("allocations")
                + "app_frame LIKE '%WatchedHost.allocate(%' GROUP BY 1 ORDER BY 2 DESC LIMIT 1");
    Future<List<String>> made =
        ask(
            "SELECT class_name, split_part(top_frame, '(', 1), sum(count), count(message)"
                + watch.formatted("exceptions")
                + "stack LIKE '%WatchedHost.swallow(%' GROUP BY 1, 2 ORDER BY 1");
    Future<List<String>> waits =
        ask(
            "SELECT thread, lock_class, owner, count(*), CAST(min(duration_ms) AS INTEGER) / CASE thread WHEN 'payer' THEN 100 ELSE 11000 END > 0"
                + watch.formatted("lock_waits")
                + "app_frame IS NOT NULL AND thread <> 'main' GROUP BY 1, 2, 3 ORDER BY 1");
    awaitRecording(connection, "w");
    Thread.sleep(1000);
    host.send("spin");
    long spun = Long.parseLong(host.awaitLine("cpu ", Sql.PATIENCE).substring(4));
    List.of("allocate", "throw", "contend").forEach(each -> work(host, each));

    String prefix = WatchedHost.class.getName();
    assertThat(cpu.get()).singleElement().asString().startsWith(prefix + ".hotMethod ");
    assertThat(lastNumber(cpu.get())).isCloseTo(spun, withinPercentage(25));
    assertThat(bytes.get()).singleElement().asString().startsWith("byte[] ");
    assertThat(lastNumber(bytes.get()))
        .isCloseTo((long) WatchedHost.BUFFERS * WatchedHost.BUFFER_BYTES, withinPercentage(25));
    assertThat(made.get())
        .containsExactly(
            prefix + "$Refused " + prefix + ".swallow 200 0",
            "java.lang.AssertionError " + prefix + ".swallow 100 0");
    String lock = " java.util.concurrent.locks.ReentrantLock$NonfairSync main ";
    List<String> expected =
        new ArrayList<>(
            List.of(
                "buyer" + lock + "1 true",
                "clerk java.lang.Object auditor 1 true",
                "payer java.lang.StringBuilder main 5 true"));
    if (Jdks.version(jdk) >= 21) {
      expected.add(lock + WatchedHost.BUYERS + " true");
    }
    assertThat(waits.get()).containsExactlyInAnyOrderElementsOf(expected);
  }

  @ParameterizedTest
  @MethodSource("jdks")
  @Tag("long")
  void aStormOfExceptionsIsSampledAndStillCounted(Path jdk) throws Exception {
    ChildJvm host = start(jdk, server, "storm", "-Xmx64m", "-XX:+ExitOnOutOfMemoryError");
    Future<List<String>> made =
        ask(
            "SELECT count(*) < 15000, sum(count) FROM jvm.exceptions('15 seconds') WHERE node_id = 'storm'");
    awaitRecording(connection, "storm");
    Thread.sleep(1000);
    work(host, "storm");
    assertThat(made.get()).singleElement().asString().startsWith("true ");
    assertThat(lastNumber(made.get())).isCloseTo(WatchedHost.STORM, withinPercentage(10));
  }

  @Test
  void aWatchOutlastsTimeoutsAndLeavesTheHostsOwnRecording() throws Exception {
    ChildJvm host =
        start(Jdks.own(), server, "own,deadline_ms=1000", "-XX:StartFlightRecording=name=theirs");
    try (Connection impatient =
            DriverManager.getConnection(server.url() + "?node_timeout_ms=1500");
        Statement statement = impatient.createStatement()) {
      Sql.rows(
          statement, "SELECT count(*) FROM jvm.cpu_samples('0.1 seconds') WHERE node_id = 'own'");
      assertThat(
              Sql.rows(
                  statement,
                  "SELECT count(*) >= 0 FROM jvm.cpu_samples(INTERVAL '3' SECOND) WHERE node_id = 'own'"))
          .containsExactly("true");
      assertThat((Throwable) statement.getWarnings()).isNull();
    }
    await()
        .atMost(Sql.PATIENCE)
        .untilAsserted(
            () ->
                assertThat(recordings(host))
                    .singleElement()
                    .asString()
                    .contains("theirs", "running"));
  }

  @Test
  void saysWhatItCannotDo() throws Exception {
    start(
        Jdks.own(),
        server,
        "bare",
        "--limit-modules",
        "java.base,java.instrument,java.management,java.logging,java.sql,jdk.unsupported");
    try (Statement statement = connection.createStatement()) {
      assertThat(
              Sql.rows(
                  statement, "SELECT * FROM jvm.exceptions('1 second') WHERE node_id = 'bare'"))
          .isEmpty();
      assertThat(statement.getWarnings().getMessage()).contains("bare", "jdk.jfr");
    }
    Sql.assertFails(
        connection, "SELECT * FROM jvm.cpu_samples('6 minutes')", "22023", "at most 5 minutes");
    Sql.assertFails(
        connection, "SELECT * FROM jvm.cpu_samples('0 seconds')", "22023", "more than no time");
    Sql.assertFails(
        connection, "SELECT * FROM jvm.cpu_samples", "42883", "jvm.cpu_samples('5 seconds')");
    Sql.assertFails(
        connection, "SELECT * FROM jvm.threads('5 seconds')", "42809", "takes no arguments");
    assertThat(
            Sql.rows(
                connection,
                "DESC SELECT app_frame, sum(cpu_ms) FROM jvm.cpu_samples('5 minutes') GROUP BY 1"))
        .anyMatch(line -> line.matches("(?i).*aggregate.* node .*"));
  }

  @Test
  void statementsShareARecordingThatCancellingEnds() throws Exception {
    ChildJvm host = start(Jdks.own(), server, "shared");
    try (Connection other = server.connect();
        Statement first = connection.createStatement();
        Statement second = other.createStatement();
        Connection third = server.connect()) {
      List<Future<List<String>>> watches =
          Stream.of(first, second)
              .map(
                  each ->
                      clients.submit(
                          () ->
                              Sql.rows(
                                  each,
                                  "SELECT * FROM jvm.allocations('5 minutes') WHERE node_id = 'shared'")))
              .toList();
      awaitRecording(third, "shared");
      assertThat(recordings(host)).hasSize(1);
      first.cancel();
      second.cancel();
      watches.forEach(watch -> assertThatThrownBy(watch::get).hasMessageContaining("cancelled"));
    }
    await().atMost(Sql.PATIENCE).until(() -> recordings(host).isEmpty());
  }

  @ParameterizedTest
  @MethodSource("jdks")
  @Tag("long")
  void twoHundredWatchesLeaveNothingBehind(Path jdk) throws Exception {
    List<String> functions = List.of("cpu_samples", "allocations", "lock_waits", "exceptions");
    ServerProcess doomed = ServerProcess.start();
    ChildJvm host =
        start(
            jdk,
            doomed,
            "many",
            "-Djava.io.tmpdir=" + folder,
            "-Xmx96m",
            "-XX:+ExitOnOutOfMemoryError");
    for (int round = 0; round < 10; round++) {
      boolean killed = round % 5 == 3;
      List<Future<Boolean>> watches = new ArrayList<>();
      for (int i = 0; i < 20; i++) {
        boolean cancelled = i % 5 == 0;
        String sql =
            "SELECT count(*) FROM jvm.%s('%s') WHERE node_id = 'many'"
                .formatted(functions.get(i % 4), killed || cancelled ? "5 minutes" : "0.5 seconds");
        String url = doomed.url();
        watches.add(clients.submit(() -> answers(url, sql, cancelled ? 1 : 0)));
      }
      if (killed) {
        try (Connection looking = doomed.connect()) {
          awaitRecording(looking, "many");
        }
        doomed.jvm().kill();
        await().atMost(Sql.PATIENCE).until(() -> recordings(host).isEmpty());
        doomed.close();
        doomed = ServerProcess.startOnPort(doomed.port());
        awaitJoin(doomed, "many");
      }
      int answered = 0;
      for (Future<Boolean> watch : watches) {
        answered += watch.get() ? 1 : 0;
      }
      assertThat(answered).isEqualTo(killed ? 0 : 16);
    }
    doomed.close();
    await()
        .atMost(Sql.PATIENCE.multipliedBy(2))
        .pollInterval(Duration.ofSeconds(5))
        .untilAsserted(
            () ->
                assertThat(
                        jcmd(host, "Thread.print")
                            .filter(line -> line.matches("\"(rollcall|JFR Event Stream).*")))
                    .allMatch(line -> line.matches("\"rollcall-(link|connect|keeper).*")));
    assertThat(recordings(host)).isEmpty();
    try (Stream<Path> files = Files.walk(folder)) {
      assertThat(files.filter(Files::isRegularFile)).isEmpty();
    }
    assertThat(host.isAlive()).isTrue();
  }

  private static boolean answers(String url, String sql, int timeoutSeconds) {
    try (Connection client = DriverManager.getConnection(url);
        Statement statement = client.createStatement()) {
      statement.setQueryTimeout(timeoutSeconds);
      return Sql.rows(statement, sql).size() == 1;
    } catch (SQLException e) {
      return false;
    }
  }

  /** The id may be followed by further options of the agent. */
  private ChildJvm start(Path jdk, ServerProcess to, String id, String... flags)
      throws SQLException {
    List<String> all = new ArrayList<>(List.of(flags));
    all.add(Jvms.agent(to, id));
    ProcessBuilder command = Jvms.plain(WatchedHost.class, all);
    command.command().set(0, jdk.resolve("bin/java").toString());
    ChildJvm host = jvms.start(command);
    awaitJoin(to, id.split(",")[0]);
    return host;
  }

  private static void awaitJoin(ServerProcess to, String id) throws SQLException {
    try (Connection looking = to.connect()) {
      Sql.await(looking, "SELECT state FROM cluster.nodes WHERE node_id = '" + id + "'", "up");
    }
  }

  private static void awaitRecording(Connection looking, String id) {
    Sql.await(
        looking,
        "SELECT count(*) > 0 FROM jvm.threads WHERE name LIKE 'JFR Event Stream%' AND node_id = '"
            + id
            + "'",
        "true");
  }

  private static void work(ChildJvm host, String what) {
    host.send(what);
    host.awaitLine("done " + what, Sql.PATIENCE);
  }

  private Future<List<String>> ask(String sql) {
    return clients.submit(
        () -> {
          try (Connection client = server.connect();
              Statement statement = client.createStatement()) {
            List<String> rows = Sql.rows(statement, sql);
            assertThat((Throwable) statement.getWarnings()).isNull();
            return rows;
          }
        });
  }

  private static long lastNumber(List<String> rows) {
    return Long.parseLong(rows.get(0).substring(rows.get(0).lastIndexOf(' ') + 1));
  }

  private static List<String> recordings(ChildJvm host) {
    return jcmd(host, "JFR.check").filter(line -> line.startsWith("Recording ")).toList();
  }

  private static Stream<String> jcmd(ChildJvm host, String command) {
    try (ChildJvm jcmd =
        ChildJvm.start(
            new ProcessBuilder(
                Jdks.own().resolve("bin/jcmd").toString(), "" + host.pid(), command))) {
      assertThat(jcmd.awaitExit(Sql.PATIENCE)).as(jcmd::output).isZero();
      Sql.awaitOutput(jcmd, command.equals("JFR.check") ? "ecording" : "JNI global");
      return jcmd.output().lines();
    }
  }
}
