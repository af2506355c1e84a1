package io.rollcall.tck.node;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import io.rollcall.tck.harness.ChildJvm;
import io.rollcall.tck.harness.ServerProcess;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.Logger;

/** Starts JVMs that have only the shaded jar and the tests' classes, and stops them all. */
final class Jvms implements AutoCloseable {
  static final Path NODE_JAR = ServerProcess.home().resolve("rollcall-node.jar");

  private final List<ChildJvm> started = new ArrayList<>();

  /** A JVM with the library on its class path. */
  ChildJvm host(Class<?> main, List<String> flags, String... arguments) {
    return start(
        command(NODE_JAR + File.pathSeparator + testClasses(), main.getName(), flags, arguments));
  }

  /** The command for a JVM that knows nothing of Rollcall. */
  static ProcessBuilder plain(Class<?> main, List<String> flags, String... arguments) {
    return command(testClasses(), main.getName(), flags, arguments);
  }

  ChildJvm start(ProcessBuilder command) {
    ChildJvm jvm = ChildJvm.start(command);
    started.add(jvm);
    return jvm;
  }

  /** The flag that makes a JVM a node of that server. */
  static String agent(ServerProcess server, String id) {
    return "-javaagent:" + NODE_JAR + "=server=" + server.address() + ",id=" + id;
  }

  void attach(ChildJvm target, ServerProcess server, String id) {
    ChildJvm attach =
        start(
            ServerProcess.command(
                "attach", "" + target.pid(), "--server", server.address(), "--id", id));
    assertThat(attach.awaitExit(Sql.PATIENCE)).as(attach::output).isZero();
  }

  /** {@code rollcall node} on a slow log, with a heap of 64 MB. */
  ChildJvm sidecar(ServerProcess server, String id, Path log, String... flags) {
    ProcessBuilder command =
        ServerProcess.command(
            "node", "--server", server.address(), "--id", id, "--slow-log", log.toString());
    command.command().addAll(List.of(flags));
    command.environment().put("JAVA_OPTS", "-Xmx64m");
    return start(command);
  }

  /** A class path with the tests' classes, HikariCP and H2 added. */
  static String withPools(String... classPath) {
    List<String> all = new ArrayList<>(List.of(classPath));
    all.addAll(
        List.of(
            testClasses(),
            locationOf(HikariDataSource.class),
            locationOf(Logger.class),
            locationOf(org.h2.Driver.class)));
    return String.join(File.pathSeparator, all);
  }

  /** The class path of a program that the build has fetched. */
  static String program(String name) {
    return Path.of(testClasses()).resolveSibling("programs").resolve(name) + File.separator + "*";
  }

  static void signal(ChildJvm jvm, String signal) throws IOException, InterruptedException {
    Process kill = new ProcessBuilder("sh", "-c", "kill -" + signal + " " + jvm.pid()).start();
    assertThat(kill.waitFor()).isZero();
  }

  @Override
  public void close() {
    started.forEach(ChildJvm::close);
  }

  static ProcessBuilder command(
      String classPath, String main, List<String> flags, String... arguments) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp", classPath));
    command.addAll(flags);
    command.add(main);
    command.addAll(List.of(arguments));
    return new ProcessBuilder(command);
  }

  static String testClasses() {
    return locationOf(Jvms.class);
  }

  static String locationOf(Class<?> type) {
    return Path.of(URI.create(type.getProtectionDomain().getCodeSource().getLocation().toString()))
        .toString();
  }
}
