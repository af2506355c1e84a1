package io.rollcall.tck.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.rollcall.internal.catalog.time.ManualScheduler;
import io.rollcall.internal.engines.jdbc.Drivers;
import io.rollcall.internal.gateway.Server;
import io.rollcall.internal.gateway.ServerOptions;
import io.rollcall.internal.gateway.config.Configuration;
import io.rollcall.internal.gateway.connections.Leases;
import io.rollcall.node.Node;
import io.rollcall.tck.engines.Console;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A server in this JVM whose clock the test moves, and nodes that each publish {@code app.gauge}.
 * Runs happen within {@link #pass}, so a test never waits for one.
 */
final class Lab implements AutoCloseable {
  static final Duration PATIENCE = Duration.ofMinutes(1);
  static final String NO_HISTORY = "[history]\nenabled = false\n";

  /** On the hour, and past, so that runs fall on round times. */
  static final Instant START = Instant.parse("2026-01-05T10:00:00Z");

  final ManualScheduler clock = new ManualScheduler(START);
  final Path data;
  final Path files;
  Console sql;

  private final Path folder;
  private final List<Node> nodes = new ArrayList<>();
  private final String login;
  private Server server;

  record Reading(String name, long level) {}

  /** A node, and what it publishes. */
  static final class Gauge {
    final AtomicInteger scans = new AtomicInteger();
    volatile List<Reading> readings = List.of();
    volatile boolean broken;
    Node node;

    void show(long level) {
      readings = List.of(new Reading("pool", level));
    }

    private List<Reading> read() {
      scans.incrementAndGet();
      if (broken) {
        throw new IllegalStateException("broken");
      }
      return readings;
    }
  }

  Lab(Path folder, String configuration) throws IOException, SQLException {
    this(folder, folder.resolve("data"), configuration, "");
  }

  /** The login is a URL's parameters, such as {@code ?user=root&password=x}. */
  Lab(Path folder, Path data, String configuration, String login) throws IOException, SQLException {
    this.folder = folder;
    this.data = data;
    this.login = login;
    files = Files.createDirectories(folder.resolve("files"));
    start(0, configuration);
  }

  /** On the same port and folder, after no server has run for that long. */
  void restart(Duration down, String configuration) throws IOException, SQLException {
    int port = server.port();
    sql.close();
    server.close();
    clock.skip(down);
    start(port, configuration);
    await()
        .atMost(PATIENCE)
        .until(
            () ->
                sql.value(
                        "SELECT count(*) FROM cluster.nodes WHERE state = 'lost' AND node_service = 'web'")
                    .equals("0"));
  }

  Gauge gauge(String id) {
    Gauge gauge = new Gauge();
    gauge.show(0);
    gauge.node = Node.builder().server(server.address()).id(id).service("web").start();
    gauge.node.publish("gauge", Reading.class, gauge::read);
    nodes.add(gauge.node);
    awaitRow("SELECT 1 FROM app.gauge WHERE node_id = '" + id + "'");
    gauge.scans.set(0);
    return gauge;
  }

  void awaitRow(String query) {
    await()
        .pollInterval(Duration.ofMillis(20))
        .atMost(PATIENCE)
        .ignoreExceptions()
        .until(() -> !sql.rows(query).isEmpty());
  }

  void pass(long seconds) {
    clock.advance(Duration.ofSeconds(seconds));
  }

  /** So many seconds after the start, as SQL. */
  static String at(long seconds) {
    return "CAST('" + START.plusSeconds(seconds) + "' AS TIMESTAMP WITH TIME ZONE)";
  }

  String url() {
    return server.url();
  }

  String address() {
    return server.address();
  }

  /** The parts of a table that a query reads, and those that it has, as "2 of 5". */
  String filesRead(String query) throws SQLException {
    Matcher files =
        Pattern.compile("(\\d+ of \\d+) files")
            .matcher(String.join(" ", sql.rows("EXPLAIN " + query)));
    assertThat(files.find()).isTrue();
    return files.group(1);
  }

  /** The files of all managed tables. */
  long filesOnDisk() throws IOException {
    try (Stream<Path> all = Files.walk(data.resolve("tables"))) {
      return all.filter(Files::isRegularFile).count();
    }
  }

  @Override
  public void close() throws SQLException {
    nodes.forEach(Node::close);
    sql.close();
    server.close();
  }

  private void start(int port, String toml) throws IOException, SQLException {
    Path file = Files.writeString(folder.resolve("rollcall.toml"), toml);
    Configuration configuration = Configuration.read(file, Map.of(), Drivers.in(List.of()));
    InetSocketAddress bind = new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
    server =
        Server.start(
            new ServerOptions(
                bind, null, "server", Leases.DEFAULTS, data, List.of(files), configuration),
            clock);
    sql = new Console(server.url() + login);
  }
}
