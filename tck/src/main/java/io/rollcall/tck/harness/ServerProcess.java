package io.rollcall.tck.harness;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.gateway.TemporaryFolder;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The packaged server, on a free port of loopback. */
public final class ServerProcess implements AutoCloseable {
  private static final String READY = "ready ";

  private final ChildJvm jvm;
  private final String url;
  private final Runnable afterClosing;

  private ServerProcess(ChildJvm jvm, String url, Runnable afterClosing) {
    this.afterClosing = afterClosing;
    this.jvm = jvm;
    this.url = url;
  }

  /** Returns once it serves. The flags, such as {@code -Xmx512m}, may not hold spaces. */
  public static ServerProcess start(String... jvmFlags) {
    return startOnPort(0, jvmFlags);
  }

  /** For a restart, on the port of an earlier server. */
  public static ServerProcess startOnPort(int port, String... jvmFlags) {
    ProcessBuilder command = command("server", "--port", Integer.toString(port));
    command
        .environment()
        .merge("JAVA_OPTS", String.join(" ", jvmFlags), (common, own) -> common + " " + own);
    return launch(command);
  }

  /** With a configuration file, and the environment variables that it reads. */
  public static ServerProcess startWith(Path configuration, Map<String, String> variables) {
    ProcessBuilder command = command("server", "--port", "0", "--config", configuration.toString());
    command.environment().putAll(variables);
    return launch(command);
  }

  private static ServerProcess launch(ProcessBuilder command) {
    TemporaryFolder data = new TemporaryFolder();
    return launch(command, data.path(), data::close);
  }

  /** On a data folder that stays the caller's, with further arguments such as {@code --files}. */
  public static ServerProcess startIn(
      Path data, int port, List<String> arguments, String... jvmFlags) {
    ProcessBuilder command = command("server", "--port", Integer.toString(port));
    command.command().addAll(arguments);
    command
        .environment()
        .merge("JAVA_OPTS", String.join(" ", jvmFlags), (common, own) -> common + " " + own);
    return launch(command, data, () -> {});
  }

  private static ServerProcess launch(ProcessBuilder command, Path data, Runnable afterClosing) {
    command.command().addAll(List.of("--data", data.toString()));
    ChildJvm jvm = ChildJvm.start(command);
    try {
      String line = jvm.awaitLine(READY, Duration.ofMinutes(2));
      return new ServerProcess(jvm, line.substring(READY.length()), afterClosing);
    } catch (RuntimeException e) {
      jvm.close();
      afterClosing.run();
      throw e;
    }
  }

  /** The unpacked archive, which the system property {@code rollcall.home} names. */
  public static Path home() {
    return Path.of(requireNonNull(System.getProperty("rollcall.home"), "rollcall.home is not set"));
  }

  /** The packaged {@code rollcall} command with these arguments, on this JVM's Java. */
  public static ProcessBuilder command(String... arguments) {
    List<String> command = new ArrayList<>(List.of(home().resolve("bin/rollcall").toString()));
    command.addAll(List.of(arguments));
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    builder.environment().put("JAVA_OPTS", String.join(" ", ChildJvm.COMMON_FLAGS));
    return builder;
  }

  /** Makes later servers start as they do for a user who has run one before. */
  public static void archiveClasses() {
    try (ChildJvm training = ChildJvm.start(command("archive-classes"))) {
      if (training.awaitExit(Duration.ofMinutes(5)) != 0) {
        throw new IllegalStateException("The classes were not archived:\n" + training.output());
      }
    }
  }

  /** The URL for Rollcall's driver. */
  public String url() {
    return url;
  }

  /** The URL for the stock Avatica driver, in {@code json} or {@code protobuf}. */
  public String avaticaUrl(String serialization) {
    return "jdbc:avatica:remote:url=http://" + address() + ";serialization=" + serialization;
  }

  /** HOST:PORT, as a node takes it. */
  public String address() {
    return url.substring(url.indexOf("//") + 2);
  }

  public int port() {
    return Integer.parseInt(url.substring(url.lastIndexOf(':') + 1));
  }

  public Connection connect() throws SQLException {
    return DriverManager.getConnection(url);
  }

  public ChildJvm jvm() {
    return jvm;
  }

  @Override
  public void close() {
    jvm.close();
    afterClosing.run();
  }
}
