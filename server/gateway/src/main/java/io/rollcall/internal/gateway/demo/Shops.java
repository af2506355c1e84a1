package io.rollcall.internal.gateway.demo;

import static java.util.Objects.requireNonNull;

import io.rollcall.jdbc.RollcallDriver;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/**
 * The demo's shops and their mailer. Each exits when its standard input ends, so none outlives this
 * JVM.
 */
public final class Shops implements AutoCloseable {
  private static final List<String> IDS = List.of("shop-1", "shop-2", "shop-3");
  private static final String PACKAGE = "io.rollcall.examples.shop.";
  private static final String MAILER = "mailer-1";
  private static final Duration START_LIMIT = Duration.ofMinutes(2);
  private static final String READY =
      "SELECT DISTINCT node_id FROM cluster.slow_query WHERE db = 'orders-db' AND query LIKE 'UPDATE warehouse SET items%'"
          + " UNION SELECT node_id FROM cluster.nodes WHERE node_service = 'mailer'";

  private final Map<String, Process> processes = new ConcurrentHashMap<>();

  /** The class path begins with the node's jar. */
  public void start(String classPath, String server) throws IOException {
    Runtime.getRuntime().addShutdownHook(new Thread(this::close, "rollcall-stop-shops"));
    String agent = "-javaagent:" + classPath.substring(0, classPath.indexOf(File.pathSeparator));
    for (String id : IDS) {
      launch(id, agent + "=library", "-cp", classPath, PACKAGE + "Shop", server, id);
    }
    launch(
        MAILER,
        agent + "=service=mailer,id=" + MAILER + ",server=" + server,
        "-cp",
        classPath,
        PACKAGE + "Mailer");
  }

  private void launch(String id, String... arguments) throws IOException {
    List<String> command = new ArrayList<>();
    if (File.separatorChar == '/') {
      // Ctrl-C at the prompt reaches every process of the terminal, but is meant for a statement.
      command.addAll(List.of("/bin/sh", "-c", "trap '' INT; exec \"$@\"", "sh"));
    }
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-Xmx192m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"));
    command.addAll(List.of(arguments));
    processes.put(
        id,
        new ProcessBuilder(command)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start());
  }

  /**
   * Returns once an order in each shop has really had to wait for a lock, and the mailer has
   * joined.
   */
  public void awaitSlowStatements(String url)
      throws IOException, SQLException, InterruptedException {
    long deadline = System.nanoTime() + START_LIMIT.toNanos();
    // Our own waiting must not turn up among the slow statements.
    try (Connection connection =
            requireNonNull(
                new RollcallDriver().connect(url + "?slow_threshold_ms=999999999", null));
        PreparedStatement query = connection.prepareStatement(READY)) {
      Set<String> awaited = new TreeSet<>(processes.keySet());
      while (!awaited.isEmpty()) {
        Thread.sleep(250);
        checkAlive();
        if (System.nanoTime() - deadline > 0) {
          throw new IOException(String.join(", ", awaited) + " did not get ready in time.");
        }
        try (ResultSet rows = query.executeQuery()) {
          while (rows.next()) {
            awaited.remove(rows.getString(1));
          }
        }
      }
    }
  }

  @Override
  public void close() {
    processes.values().forEach(Process::destroy);
    for (Process process : processes.values()) {
      try {
        if (!process.waitFor(5, TimeUnit.SECONDS)) {
          process.destroyForcibly().waitFor();
        }
      } catch (InterruptedException e) {
        process.destroyForcibly();
        Thread.currentThread().interrupt();
      }
    }
  }

  private void checkAlive() throws IOException {
    for (Map.Entry<String, Process> shop : processes.entrySet()) {
      if (!shop.getValue().isAlive()) {
        throw new IOException(
            shop.getKey() + " exited with code " + shop.getValue().exitValue() + ".");
      }
    }
  }
}
