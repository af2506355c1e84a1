package io.rollcall.tck.node;

import static io.rollcall.tck.node.Sql.PATIENCE;
import static io.rollcall.tck.node.Sql.await;
import static io.rollcall.tck.node.Sql.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rollcall.node.internal.SilentLogger;
import io.rollcall.tck.harness.ChildJvm;
import io.rollcall.tck.harness.ServerProcess;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

@Timeout(180)
class AgentIT extends HostSuite {

  private static ProcessBuilder withAgent(String options, String... arguments) {
    return Jvms.plain(
        PlainApplication.class, List.of("-javaagent:" + Jvms.NODE_JAR + options), arguments);
  }

  private static void awaitNode(long pid, String expected) {
    await(connection, "SELECT node_id, node_service FROM jvm.runtime WHERE pid = " + pid, expected);
  }

  private static String state(String id) {
    return "SELECT state FROM cluster.nodes WHERE node_id = '" + id + "'";
  }

  @Test
  void anUnchangedApplicationAnswersAndKeepsItsLoggingAndExit() throws SQLException {
    ProcessBuilder command =
        withAgent("=server=" + server.address() + ",id=web-1", "return from main");
    command.environment().put("ROLLCALL_LABELS", "zone=east");
    command.environment().put("ROLLCALL_PORT", "tcp://127.0.0.1:1");
    ChildJvm application = jvms.start(command);
    awaitNode(application.pid(), "web-1 " + PlainApplication.class.getName());
    assertThat(rows(connection, "SELECT labels FROM cluster.nodes WHERE node_id = 'web-1'"))
        .containsExactly("zone=east");
    assertThat(
            rows(connection, "SELECT name FROM jvm.threads WHERE node_id = 'web-1' AND NOT daemon"))
        .containsExactly("main");
    assertThat(rows(connection, "SELECT * FROM jvm.mbeans WHERE node_id = 'web-1'")).isNotEmpty();
    assertThat(rows(connection, "SELECT * FROM jvm.hikari_pools WHERE node_id = 'web-1'"))
        .isEmpty();

    application.send("");
    assertThat(application.awaitExit(PATIENCE)).isZero();
    application.awaitLine("OwnLogManager", PATIENCE);
    assertThat(application.output()).isEqualTo("running\nOwnLogManager");
    await(connection, state("web-1"), "left");
  }

  @Test
  void aToolThatInheritsAnIdDoesNotUnseatItsOwner() throws SQLException {
    String options = "=server=" + server.address() + ",id=broker,service=queue";
    ChildJvm broker = jvms.start(withAgent(options));
    awaitNode(broker.pid(), "broker queue");
    ChildJvm tool = jvms.start(withAgent(options));
    String states = "SELECT state FROM cluster.nodes WHERE node_service = 'queue' ORDER BY node_id";
    await(connection, states, "up", "up");
    tool.send("");
    assertThat(tool.awaitExit(PATIENCE)).isEqualTo(7);
    await(connection, states, "up", "left");
    assertThat(rows(connection, "SELECT pid FROM jvm.runtime WHERE node_id = 'broker'"))
        .containsExactly("" + broker.pid());
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "=server", "=server=127.0.0.1:x", "=server=127.0.0.1,rules=!jvm.gc"})
  void badOptionsCostOneLine(String options) {
    ChildJvm application = jvms.start(withAgent(options));
    application.send("");
    application.awaitLine("OwnLogManager", PATIENCE);
    assertThat(application.awaitExit(PATIENCE)).isEqualTo(7);
    assertThat(application.output())
        .matches("rollcall: The agent is off\\. .+\nrunning\nOwnLogManager");
  }

  @Test
  void anAbsentServerCostsOneLine() throws IOException {
    ChildJvm application;
    // Bound and not listening, so that the port is ours and refuses.
    try (Socket reserved = new Socket()) {
      reserved.bind(new InetSocketAddress("127.0.0.1", 0));
      application = jvms.start(withAgent("=server=127.0.0.1:" + reserved.getLocalPort()));
      application.awaitLine("rollcall: Cannot join", PATIENCE);
      application.send("");
      application.awaitLine("OwnLogManager", PATIENCE);
      assertThat(application.awaitExit(PATIENCE)).isEqualTo(7);
    }
    assertThat(application.output().lines()).hasSize(3).contains("running");
  }

  @Test
  void attachMakesARunningJvmOneNodeWithTheLatestOptions() throws SQLException {
    ChildJvm application = jvms.start(Jvms.plain(PlainApplication.class, List.of()));
    application.awaitLine("running", PATIENCE);
    for (String id : List.of("attached", "again")) {
      ChildJvm attach =
          jvms.start(
              ServerProcess.command(
                  "attach",
                  "" + application.pid(),
                  "--server",
                  server.address(),
                  "--id",
                  id,
                  "--service",
                  "old"));
      assertThat(attach.awaitExit(PATIENCE)).as(attach::output).isZero();
      awaitNode(application.pid(), id + " old");
    }
    await(connection, state("attached"), "left");
  }

  @Test
  void theAgentStaysOffWhereItsClassesWouldFillTheMetaspace() {
    ChildJvm application = jvms.start(capped(PlainApplication.class, 16));
    assertThat(application.awaitLine("rollcall:", PATIENCE))
        .contains("stays off", "MaxMetaspaceSize");
    application.send("");
    assertThat(application.awaitExit(PATIENCE)).isEqualTo(7);
  }

  @Test
  void aNodeRefusesStatementsBeforeTheyFillTheMetaspace() {
    ChildJvm application = jvms.start(capped(ClassLeak.class, 40));
    awaitNode(application.pid(), "capped " + ClassLeak.class.getName());
    application.send("");
    application.awaitLine("full", PATIENCE);
    assertThatThrownBy(() -> rows(connection, "SELECT * FROM jvm.mbeans WHERE node_id = 'capped'"))
        .hasMessageContaining("of metaspace left");
    application.send("");
    assertThat(application.awaitExit(PATIENCE)).isZero();
  }

  private static ProcessBuilder capped(Class<?> main, int megabytes) {
    return Jvms.plain(
        main,
        List.of(
            "-XX:MaxMetaspaceSize=" + megabytes + "m",
            "-XX:+ExitOnOutOfMemoryError",
            Jvms.agent(server, "capped")));
  }

  @Test
  void attachLeavesAnotherKindOfProcessAlone() {
    ChildJvm cat = jvms.start(new ProcessBuilder("cat"));
    ChildJvm attach =
        jvms.start(ServerProcess.command("attach", "" + cat.pid(), "--server", server.address()));
    assertThat(attach.awaitLine("Error", PATIENCE)).contains("is not a JVM");
    assertThat(attach.awaitExit(PATIENCE)).isOne();
    assertThat(cat.isAlive()).isTrue();
  }

  @Test
  void theServerLogsThatANodeIsLost() throws Exception {
    ChildJvm application = jvms.start(withAgent("=server=" + server.address() + ",id=doomed"));
    await(connection, state("doomed"), "up");
    Jvms.signal(application, "KILL");
    await(connection, state("doomed"), "lost");
    try (Statement statement = connection.createStatement()) {
      statement.execute("FORGET NODE 'doomed'");
    }
    Awaitility.await()
        .atMost(PATIENCE)
        .untilAsserted(
            () ->
                assertThat(server.jvm().output())
                    .contains("WARNING Node doomed is lost", "WARNING Node doomed is gone"));
  }

  @Test
  void theNodeCommandJoinsAndLeaves() {
    ChildJvm node =
        jvms.start(ServerProcess.command("node", "--server", server.address(), "--id", "own"));
    awaitNode(node.pid(), "own rollcall-node");
    node.close();
    await(connection, state("own"), "left");
  }

  /** After an upgrade, a library might call a logging method that the stand-in lacks. */
  @Test
  void everyLoggingCallInTheJarHasItsStandIn() throws IOException {
    Set<String> called = new HashSet<>();
    MethodVisitor collector =
        new MethodVisitor(Opcodes.ASM9) {
          @Override
          public void visitMethodInsn(
              int opcode, String owner, String name, String descriptor, boolean isInterface) {
            if (owner.equals(Type.getInternalName(SilentLogger.class)) && !name.equals("<init>")) {
              called.add(name + descriptor);
            }
          }
        };
    ClassVisitor everyMethod =
        new ClassVisitor(Opcodes.ASM9) {
          @Override
          public MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] thrown) {
            return collector;
          }
        };
    try (JarFile jar = new JarFile(Jvms.NODE_JAR.toFile())) {
      for (JarEntry entry :
          jar.stream().filter(each -> each.getName().endsWith(".class")).toList()) {
        new ClassReader(jar.getInputStream(entry)).accept(everyMethod, ClassReader.SKIP_DEBUG);
      }
    }
    assertThat(called)
        .isNotEmpty()
        .isSubsetOf(
            Stream.of(SilentLogger.class.getMethods())
                .map(method -> method.getName() + Type.getMethodDescriptor(method))
                .toList());
  }

  @Test
  void theJarHoldsOnlyItsOwnNames() throws IOException {
    try (JarFile jar = new JarFile(Jvms.NODE_JAR.toFile())) {
      assertThat(jar.stream().filter(entry -> !entry.isDirectory()).map(JarEntry::getName))
          .contains("META-INF/licenses/THIRD-PARTY.txt")
          .allMatch(
              name ->
                  name.matches(
                      "(META-INF/services/)?io[./]rollcall[./]node[./].*|META-INF/(licenses/)?[\\w.-]+"))
          .noneMatch(name -> name.matches(".*node.internal.*node.internal.*"));
    }
  }
}
