package io.rollcall.tck.bench;

import io.rollcall.internal.gateway.TemporaryFolder;
import io.rollcall.tck.harness.ChildJvm;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;

/** Three Ignite JVMs on loopback, which hold the table {@code requests} between them. */
final class IgniteCluster implements AutoCloseable {
  static final String CALCITE = "Ignite, Calcite";
  private static final String H2 = "Ignite, H2";
  private static final Duration PATIENCE = Duration.ofMinutes(3);
  private static final List<String> OPENED_PACKAGES =
      List.of(
          "java.io",
          "java.lang",
          "java.lang.invoke",
          "java.math",
          "java.nio",
          "java.time",
          "java.util",
          "java.util.concurrent",
          "java.util.concurrent.atomic",
          "java.util.concurrent.locks",
          "jdk.internal.access",
          "jdk.internal.misc",
          "sun.nio.ch",
          "sun.util.calendar");

  private final TemporaryFolder folder = new TemporaryFolder();
  private final List<ChildJvm> nodes = new ArrayList<>();
  private final Map<String, Connection> engines = new LinkedHashMap<>();

  private IgniteCluster() {}

  /** Starts nothing, and has no engines, unless Ignite is among the peers. */
  static IgniteCluster startIfAmong(Set<Peer> peers, int rows) throws IOException, SQLException {
    IgniteCluster cluster = new IgniteCluster();
    try {
      if (peers.contains(Peer.IGNITE)) {
        cluster.start(Extra.named("ignite"), rows);
      }
      return cluster;
    } catch (IOException | SQLException | RuntimeException e) {
      cluster.close();
      throw e;
    }
  }

  /** A connection to each SQL engine, by its name. */
  Map<String, Connection> engines() {
    return engines;
  }

  private void start(Extra module, int rows) throws IOException, SQLException {
    Report.progress("Starting Ignite");
    String firstDiscovery = freePort();
    String client = "";
    for (int n = 0; n < Request.SHARDS; n++) {
      client = freePort();
      List<String> words = new ArrayList<>(List.of("-Xmx1500m", "-Djava.net.preferIPv4Stack=true"));
      OPENED_PACKAGES.forEach(name -> words.add("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
      words.add("--add-opens=java.sql/java.sql=ALL-UNNAMED");
      words.add("--add-opens=java.management/com.sun.jmx.mbeanserver=ALL-UNNAMED");
      words.add("--add-opens=jdk.management/com.sun.management.internal=ALL-UNNAMED");
      words.add("io.rollcall.tck.ignite.IgniteNode");
      words.add(folder.path().resolve("node" + n).toString());
      words.addAll(
          List.of(firstDiscovery, n == 0 ? firstDiscovery : freePort(), freePort(), client));
      nodes.add(ChildJvm.start(module.java(words).directory(folder.path().toFile())));
      nodes.get(n).awaitLine("ready", PATIENCE);
    }
    Driver driver = module.driver("ignite-core.jar", "org.apache.ignite.IgniteJdbcThinDriver");
    String url = "jdbc:ignite:thin://127.0.0.1:" + client + "?queryEngine=";
    try (Connection loader = driver.connect(url + "h2", new Properties())) {
      load(loader, rows);
    }
    engines.put(CALCITE, driver.connect(url + "calcite", new Properties()));
    engines.put(H2, driver.connect(url + "h2", new Properties()));
  }

  private static void load(Connection connection, int rows) throws SQLException {
    try (Statement statement = connection.createStatement();
        PreparedStatement insert =
            connection.prepareStatement("INSERT INTO requests VALUES (?, ?, ?, ?, ?, ?, ?, ?)")) {
      statement.execute("CREATE TABLE requests (" + Request.COLUMNS + ", PRIMARY KEY (id))");
      statement.execute("SET STREAMING ON");
      for (long i = 0; i < rows; i++) {
        if (i % 1_000_000 == 0) {
          Report.progress(String.format(Locale.ROOT, "Loading Ignite: %,d of %,d rows", i, rows));
        }
        List<Object> values = Request.number(i).values();
        for (int c = 0; c < values.size(); c++) {
          insert.setObject(c + 1, values.get(c));
        }
        insert.execute();
      }
      statement.execute("SET STREAMING OFF");
    }
  }

  private static String freePort() throws IOException {
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return Integer.toString(free.getLocalPort());
    }
  }

  @Override
  public void close() throws SQLException {
    try {
      for (Connection connection : engines.values()) {
        connection.close();
      }
    } finally {
      // An orderly exit would first move the node's rows to the others.
      nodes.forEach(ChildJvm::kill);
      nodes.forEach(ChildJvm::close);
      folder.close();
    }
  }
}
