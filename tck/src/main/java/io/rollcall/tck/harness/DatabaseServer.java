package io.rollcall.tck.harness;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Comparator;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** A real database server in a temporary folder, on a free port of loopback. */
public final class DatabaseServer implements AutoCloseable {
  /** The administrator of every such server. */
  public static final String USER = "tester";

  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private final DatabaseProduct product;
  private final Path folder;
  private final int port;
  private final String password = "pw-" + UUID.randomUUID();
  private final AtomicInteger databases = new AtomicInteger();
  private final Process process;
  private final Thread stopper = new Thread(this::stop);

  private DatabaseServer(DatabaseProduct product) throws IOException, InterruptedException {
    this.product = product;
    folder = Files.createTempDirectory("rollcall-database");
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    if (launch(product.initialize(folder, password)).waitFor() != 0) {
      throw failure("could not be set up");
    }
    process = launch(product.serve(folder, port));
    Runtime.getRuntime().addShutdownHook(stopper);
  }

  /** Returns once it serves. It is stopped, and its folder deleted, when this JVM exits. */
  public static DatabaseServer start(DatabaseProduct product) {
    try {
      DatabaseServer server = new DatabaseServer(product);
      server.awaitServing();
      return server;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }

  /** Makes an empty database, and returns its name. */
  public String createDatabase() throws SQLException {
    String name = "db" + databases.incrementAndGet();
    try (Connection connection = connect(product.firstDatabase());
        Statement statement = connection.createStatement()) {
      statement.execute("CREATE DATABASE " + name);
    }
    return name;
  }

  /** Holds neither user nor password. */
  public String url(String database) {
    return "jdbc:" + product.scheme() + "://127.0.0.1:" + port + "/" + database;
  }

  public String password() {
    return password;
  }

  public int port() {
    return port;
  }

  public Connection connect(String database) throws SQLException {
    return DriverManager.getConnection(url(database), USER, password);
  }

  @Override
  public void close() {
    stop();
    Runtime.getRuntime().removeShutdownHook(stopper);
  }

  private Process launch(ProcessBuilder command) throws IOException {
    return command
        .directory(folder.toFile())
        .redirectErrorStream(true)
        .redirectOutput(ProcessBuilder.Redirect.appendTo(folder.resolve("log").toFile()))
        .start();
  }

  private void awaitServing() throws IOException {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (true) {
      try {
        connect(product.firstDatabase()).close();
        return;
      } catch (SQLException e) {
        if (!process.isAlive() || System.nanoTime() > deadline) {
          throw failure("did not start (" + e.getMessage() + ")");
        }
        LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
      }
    }
  }

  private IllegalStateException failure(String what) throws IOException {
    return new IllegalStateException(
        product + " " + what + ":\n" + Files.readString(folder.resolve("log")));
  }

  private void stop() {
    try {
      // Neither waits for its clients on this signal, and PostgreSQL ends its own children.
      String signal = product == DatabaseProduct.POSTGRESQL ? "QUIT" : "KILL";
      if (process.isAlive()) {
        new ProcessBuilder("sh", "-c", "kill -" + signal + " " + process.pid()).start().waitFor();
      }
      process.waitFor();
      try (Stream<Path> files = Files.walk(folder)) {
        for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(file);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
