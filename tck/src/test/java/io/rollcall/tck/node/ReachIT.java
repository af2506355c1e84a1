package io.rollcall.tck.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.rollcall.node.Node;
import io.rollcall.tck.harness.ChildJvm;
import io.rollcall.tck.harness.Jdks;
import io.rollcall.tck.harness.ServerProcess;
import java.io.File;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What the agent finds in a host that does not help it, and what it says where it cannot. */
@Timeout(180)
@ExtendWith(SharedServer.class)
class ReachIT {
  private static final String HOST = OddHost.class.getName();
  private static int hosts;

  private final Jvms jvms = new Jvms();
  private final String id = "odd-" + hosts++;
  private final String here = " WHERE node_id = '" + id + "'";
  private ServerProcess server;
  private Connection connection;

  @BeforeEach
  void connect(ServerProcess shared) throws SQLException {
    server = shared;
    connection = server.connect();
  }

  @AfterEach
  void stop() throws SQLException {
    jvms.close();
    connection.close();
  }

  static Stream<Path> jdks() {
    return Stream.of(Jdks.own(), Jdks.newest()).distinct();
  }

  private ChildJvm start(Path jdk, Class<?> main, String options, String... flags) {
    List<String> all = new ArrayList<>(List.of(flags));
    all.add(Jvms.agent(server, id) + options);
    return join(jdk, Jvms.plain(main, all));
  }

  private ChildJvm join(Path jdk, ProcessBuilder command) {
    command.command().set(0, jdk.resolve("bin/java").toString());
    ChildJvm jvm = jvms.start(command);
    jvm.awaitLine("running", Sql.PATIENCE);
    Sql.await(connection, "SELECT count(*) FROM jvm.runtime" + here, "1");
    return jvm;
  }

  @ParameterizedTest
  @MethodSource("jdks")
  void collectionsAndPoolsAreReadWithoutRunningTheHostsCode(Path jdk) throws SQLException {
    ChildJvm jvm = start(jdk, OddHost.class, "");
    List<String> found =
        Reply.whole(connection, "SELECT path, size, nested_size FROM jvm.collections" + here)
            .stream()
            .map(row -> row.replace(HOST, ""))
            .toList();
    List<String> kinds =
        Stream.of(OddHost.Kinds.class.getDeclaredFields())
            .map(field -> ".KINDS." + field.getName() + " 3 0")
            .toList();
    assertThat(found)
        .containsAll(kinds)
        .contains(
            ".OWN null null",
            ".OWN.backing 2 0",
            ".WRAPPED null null",
            ".EVICTING 0 0",
            ".EVICTING.evicted 1 0",
            ".BY_TENANT 2 70001",
            ".SWAPPED.value 1 0",
            ".MAIL.e.workQueue 3 0",
            "$Worker.backlog 4 0")
        .noneMatch(row -> row.contains("NeverUsed"));
    assertThat(found.stream().filter("$Item.parts 1 0"::equals).count())
        .isEqualTo(3L * kinds.size());

    assertThat(
            Reply.whole(
                    connection,
                    "SELECT name, active, size, max_size, queued FROM jvm.executors" + here)
                .stream()
                .map(row -> row.replace(HOST, "")))
        .contains(
            ".MAIL 1 1 1 3",
            ".TIMER 1 1 1 3",
            ".IDLE 0 0 null 0",
            ".FORKS 0 0 1 0",
            "loose 1 1 1 3")
        .noneMatch(row -> row.contains("CLOSED") || row.contains("rollcall"));

    jvm.send("");
    assertThat(jvm.awaitLine("opened", Sql.PATIENCE)).isEqualTo("opened false");
    assertThat(jvm.output()).doesNotContain("DISTURBED").doesNotContain("WARNING");
  }

  @Test
  void virtualThreadsAreRowsWithTheirDeadlocks() throws SQLException {
    assumeTrue(Jdks.version(Jdks.newest()) >= 21);
    start(Jdks.newest(), OddHost.class, "");
    String sql =
        "SELECT state, deadlocked, lock_owner_id IS NOT NULL, app_frame LIKE '%OddHost.%' FROM jvm.threads"
            + here
            + " AND virtual ORDER BY 1";
    Sql.await(
        connection,
        sql,
        "TIMED_WAITING false false true",
        "WAITING true true true",
        "WAITING true true true");
    assertThat(Reply.to(connection, sql).warnings()).isEmpty();
  }

  @Test
  @Tag("long")
  void virtualThreadsThatTheJdkForgetsAreToldOf() throws SQLException {
    assumeTrue(Jdks.version(Jdks.newest()) >= 21);
    start(Jdks.newest(), OddHost.class, "", "-Djdk.trackAllThreads=false");
    assertThat(Reply.to(connection, "SELECT count(*) FROM jvm.threads" + here).warnings())
        .singleElement()
        .asString()
        .contains("jdk.trackAllThreads");
  }

  /** The library, in a host with virtual threads and collections. */
  static final class WithLibrary {
    private WithLibrary() {}

    public static void main(String[] args) throws Exception {
      Node.builder().server(args[0]).id(args[1]).start();
      OddHost.main(args);
    }
  }

  private void startWithLibrary(String... flags) {
    String classPath = Jvms.NODE_JAR + File.pathSeparator + Jvms.testClasses();
    join(
        Jdks.newest(),
        Jvms.command(classPath, WithLibrary.class.getName(), List.of(flags), server.address(), id));
  }

  @Test
  void theLibrarySaysWhatItCannotSeeAndHowItCould() throws SQLException {
    startWithLibrary();
    List<String> tables = new ArrayList<>(List.of("collections", "executors", "libraries"));
    if (Jdks.version(Jdks.newest()) >= 21) {
      tables.add("threads");
    }
    for (String table : tables) {
      assertThat(Reply.to(connection, "SELECT count(*) FROM jvm." + table + here).warnings())
          .singleElement()
          .asString()
          .contains(id, "-javaagent:rollcall-node.jar=library");
    }
    for (String platform : List.of("NOT virtual", "virtual = false")) {
      assertThat(
              Reply.whole(connection, "SELECT name FROM jvm.threads" + here + " AND " + platform))
          .contains("main");
    }
  }

  @Test
  @Tag("long")
  void thatRemedyWorks() throws SQLException {
    startWithLibrary("-javaagent:" + Jvms.NODE_JAR + "=library");
    assertThat(
            Reply.whole(
                connection,
                "SELECT node_id, size FROM jvm.collections" + here + " AND path LIKE '%BY_TENANT'"))
        .containsExactly(id + " 2");
  }

  /** A wide tree of many classes' objects, which no sampling keeps small. */
  static final class Sprawling {
    static final List<Object> ALL = new ArrayList<>();

    private Sprawling() {}

    public static void main(String[] args) throws Exception {
      for (int i = 0; i < 1000; i++) {
        ALL.add(List.of(new OddHost.Kinds(), new ArrayList<>()));
      }
      System.out.println("running");
      System.in.read();
    }
  }

  @Test
  @Tag("long")
  void aSearchThatReachesItsBudgetSaysSo() throws SQLException {
    start(Jdks.own(), Sprawling.class, ",memory=2m");
    assertThat(Reply.to(connection, "SELECT * FROM jvm.executors" + here).warnings())
        .singleElement()
        .asString()
        .contains("stopped early", "option memory");
    assertThat(Reply.whole(connection, "SELECT count(*) > 0 FROM jvm.threads" + here))
        .containsExactly("true");
  }
}
