package io.rollcall.tck.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rollcall.tck.harness.DatabaseProduct;
import io.rollcall.tck.harness.DatabaseServer;
import io.rollcall.tck.harness.ServerProcess;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.net.URI;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.postgresql.PGConnection;

/** 200 connections through pgjdbc, each of which refreshes a grouped statement every second. */
final class DashboardSuite {
  private static final int ROWS = 30_000;
  private static final int CONNECTIONS = 200;
  private static final int SECONDS = Integer.getInteger("seconds", 30);
  private static final String GROUPED =
      "SELECT status, count(*), avg(latency_ms) FROM %s GROUP BY status";

  private DashboardSuite() {}

  static String postgresUrl(ServerProcess server) {
    return "jdbc:postgresql://" + server.address() + "/rollcall?user=bench";
  }

  static void run(Report report, Set<Peer> peers) throws Exception {
    report.table(
        List.of(
            "200 connections, 30,000 rows",
            "Statements a second",
            "Median, ms",
            "99th percentile, ms"));
    double[] share = {0};
    try (RequestsCluster cluster = RequestsCluster.start(ROWS)) {
      ServerProcess server = cluster.server();
      refresh(
          report,
          Contender.ROLLCALL,
          () -> DriverManager.getConnection(postgresUrl(server)),
          "app." + RequestsCluster.LOG,
          () -> share[0] = Math.max(share[0], shareOfBudget(server)));
    }
    if (peers.contains(Peer.POSTGRESQL)) {
      try (DatabaseServer postgres = DatabaseServer.start(DatabaseProduct.POSTGRESQL)) {
        String database = postgres.createDatabase();
        load(postgres.connect(database));
        refresh(report, "PostgreSQL", () -> postgres.connect(database), "requests", () -> 0);
      }
    }
    report.figure("The largest share of the server's budget that was seen in use", share[0]);
  }

  /** A statement that fails, as one beyond the budget does, ends the run. */
  private static void refresh(
      Report report, String name, Callable<Connection> connect, String table, Callable<?> watch)
      throws Exception {
    ExecutorService clients = Executors.newFixedThreadPool(CONNECTIONS);
    try {
      List<Future<List<Double>>> running = new ArrayList<>();
      long start = System.nanoTime();
      for (int i = 0; i < CONNECTIONS; i++) {
        long first = start + TimeUnit.SECONDS.toNanos(i) / CONNECTIONS;
        running.add(clients.submit(() -> dashboard(connect, GROUPED.formatted(table), first)));
      }
      while (!running.stream().allMatch(Future::isDone)) {
        watch.call();
        Thread.sleep(200);
      }
      List<Double> times = new ArrayList<>();
      for (Future<List<Double>> client : running) {
        times.addAll(client.get());
      }
      Collections.sort(times);
      report.row(
          List.of(
              name,
              Report.number(times.size() / (double) SECONDS),
              Report.number(times.get(times.size() / 2)),
              Report.number(times.get(times.size() * 99 / 100))));
    } finally {
      clients.shutdownNow();
    }
  }

  /** The milliseconds of each refresh in the second half of the run; the first half warms up. */
  private static List<Double> dashboard(Callable<Connection> connect, String sql, long first)
      throws Exception {
    List<Double> times = new ArrayList<>();
    long second = TimeUnit.SECONDS.toNanos(1);
    try (Connection connection = connect.call();
        Statement statement = connection.createStatement()) {
      for (long due = first;
          due - first < 2L * SECONDS * second;
          due = Math.max(due + second, System.nanoTime())) {
        TimeUnit.NANOSECONDS.sleep(due - System.nanoTime());
        long began = System.nanoTime();
        statement.executeQuery(sql).close();
        if (due - first >= SECONDS * second) {
          times.add((System.nanoTime() - began) / 1e6);
        }
      }
    }
    return times;
  }

  private static double shareOfBudget(ServerProcess server) throws IOException {
    String metrics;
    try (InputStream in =
        URI.create("http://" + server.address() + "/metrics").toURL().openStream()) {
      metrics = new String(in.readAllBytes(), UTF_8);
    }
    return gauge(metrics, "rollcall_memory_used_bytes ")
        / gauge(metrics, "rollcall_memory_limit_bytes ");
  }

  private static double gauge(String metrics, String name) {
    return Double.parseDouble(
        metrics
            .lines()
            .filter(line -> line.startsWith(name))
            .findFirst()
            .orElseThrow()
            .substring(name.length()));
  }

  private static void load(Connection postgres) throws SQLException, IOException {
    String csv =
        LongStream.range(0, ROWS)
            .mapToObj(i -> FetchSuite.csvLine(Request.number(i)) + "\n")
            .collect(Collectors.joining());
    try (postgres;
        Statement statement = postgres.createStatement()) {
      statement.execute("CREATE TABLE requests (" + Request.COLUMNS + ")");
      postgres
          .unwrap(PGConnection.class)
          .getCopyAPI()
          .copyIn("COPY requests FROM STDIN CSV", new StringReader(csv));
      statement.execute("VACUUM ANALYZE requests");
    }
  }
}
