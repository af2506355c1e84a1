package io.rollcall.tck.bench;

import static java.util.stream.Collectors.joining;

import io.rollcall.internal.catalog.time.Scheduler;
import io.rollcall.internal.gateway.Server;
import io.rollcall.internal.gateway.ServerOptions;
import io.rollcall.internal.gateway.TemporaryFolder;
import io.rollcall.internal.gateway.config.Configuration;
import io.rollcall.internal.gateway.connections.Leases;
import io.rollcall.node.Node;
import io.rollcall.tck.harness.DuckDb;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What two days of history take on disk and to read, and what recording it costs. */
final class HistorySuite {
  private static final int NODES = 100;

  /** Three hours beyond the two days, so that retention is at work; it ends between two merges. */
  private static final Duration RECORDED =
      Duration.ofMinutes(Integer.getInteger("minutes", 51 * 60 + 7));

  private static final int WARM_UPS = 100;
  private static final int RUNS = 100;
  private static final String LAST_HOUR =
      "SELECT snapshot_at, cpu_percent, heap_used_bytes FROM %s WHERE node_id = 'web-42' AND snapshot_at > now() - INTERVAL '1' HOUR";
  private static final String CHART =
      "SELECT date_trunc('hour', snapshot_at), avg(cpu_percent), max(heap_used_bytes), count(*) FROM %s GROUP BY 1 ORDER BY 1";

  /** A row of {@code jvm.history}, as a busy service gives it. */
  record Signs(
      String host,
      double cpuPercent,
      long heapUsedBytes,
      double gcPauseMs,
      int threads,
      long rssBytes,
      long openFiles,
      long poolWaiting) {
    static Signs of(int node, Random noise) {
      return new Signs(
          "web-" + node,
          noise.nextInt(2000) / 10.0,
          200_000_000 + 8L * noise.nextInt(100_000_000),
          noise.nextInt(500) / 10.0,
          200 + noise.nextInt(30),
          4096L * (300_000 + 1000 * node + noise.nextInt(20_000)),
          100 + noise.nextInt(200),
          noise.nextInt(20) == 0 ? noise.nextInt(50) : 0);
    }
  }

  /** Time that leaps from one piece of work to the next. */
  private static final class Leaping implements Scheduler {
    private final Instant start = Instant.now();
    private final ConcurrentSkipListMap<Long, Runnable> waiting = new ConcurrentSkipListMap<>();
    private volatile long nanos;

    @Override
    public Instant instant() {
      return start.plusNanos(nanos);
    }

    @Override
    public long nanoTime() {
      return nanos;
    }

    @Override
    public Task after(Duration delay, Runnable work) {
      long due = nanos + delay.toNanos();
      while (waiting.putIfAbsent(due, work) != null) {
        due++;
      }
      long key = due;
      return () -> waiting.remove(key, work);
    }

    void pass(Duration span) {
      long end = nanos + span.toNanos();
      while (waiting.firstKey() <= end) {
        Map.Entry<Long, Runnable> next = waiting.pollFirstEntry();
        nanos = Math.max(nanos, next.getKey());
        next.getValue().run();
      }
    }
  }

  private HistorySuite() {}

  static void run(Report report) throws Exception {
    measureKeeping(report);
    RecordingCosts.measure(report);
  }

  private static void measureKeeping(Report report)
      throws IOException, SQLException, InterruptedException {
    Leaping clock = new Leaping();
    Random noise = new Random(1);
    InetSocketAddress loopback = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    try (TemporaryFolder folder = new TemporaryFolder();
        Server server =
            Server.start(
                new ServerOptions(
                    loopback,
                    null,
                    Server.DEFAULT_ID,
                    Leases.DEFAULTS,
                    folder.path(),
                    List.of(),
                    Configuration.EMPTY),
                clock);
        Node node = Node.builder().server(server.address()).id("fleet").start();
        Connection sql = DriverManager.getConnection(server.url());
        Connection duck = DuckDb.open()) {
      node.publish(
          "signs",
          Signs.class,
          () -> IntStream.range(0, NODES).mapToObj(n -> Signs.of(n, noise)).toList());
      Rows.awaitCount(sql, "app.signs", NODES);
      execute(sql, "ALTER TABLE jvm.history PAUSE");
      execute(
          sql,
          """
          CREATE TABLE history APPEND EVERY '15 seconds' KEEP '2 days' AS
          SELECT host AS node_id, 'web' AS node_service, cpu_percent, heap_used_bytes, gc_pause_ms, threads, rss_bytes,
            open_files, pool_waiting FROM app.signs""");
      long mostFiles = 0;
      Report.progress("Recording two days");
      for (long minute = 0; minute < RECORDED.toMinutes(); minute++) {
        clock.pass(Duration.ofMinutes(1));
        mostFiles = Math.max(mostFiles, filesIn(folder.path()).size());
      }
      List<Path> files = filesIn(folder.path());
      long rows = (Long) Rows.of(sql, "SELECT count(*) FROM history").get(0).get(0);
      report.paragraph(
          "A scheduled table with the columns and settings of `jvm.history`, and random values for %d nodes, on a moved clock: %,d rows in %d files."
              .formatted(NODES, rows, files.size()));
      report.figure("Files, at the most", (double) mostFiles);
      report.figure(
          "Bytes a row",
          files.stream().mapToDouble(file -> (double) file.toFile().length()).sum()
              / (double) rows);

      String all = files.stream().map(file -> "'" + file + "'").collect(joining(", "));
      String one = "'" + folder.path().resolve("one.parquet") + "'";
      execute(duck, "SET TimeZone = 'UTC'");
      execute(duck, "COPY (FROM read_parquet([" + all + "]) ORDER BY snapshot_at) TO " + one);
      execute(
          sql,
          "CREATE TABLE one_hour AS SELECT * FROM history WHERE snapshot_at > now() - INTERVAL '1' HOUR");
      report.table(List.of("Milliseconds: median (quartiles)", "History", "Peer"));
      race(
          report,
          "One node's last hour, over a table of only that hour",
          sql,
          LAST_HOUR,
          sql,
          "one_hour");
      race(report, "An hourly chart, over DuckDB on one file", sql, CHART, duck, one);
    }
  }

  private static void race(
      Report report, String what, Connection ours, String query, Connection peer, String table)
      throws SQLException {
    String own = query.formatted("history");
    String other = query.formatted(table);
    if (!Rows.agree(withoutTimes(Rows.of(ours, own)), withoutTimes(Rows.of(peer, other)))) {
      throw new SQLException("The answers differ: " + what);
    }
    List<Timing> times =
        Timing.of(List.of(run -> Rows.of(ours, own), run -> Rows.of(peer, other)), WARM_UPS, RUNS);
    report.row(List.of(what, times.get(0), times.get(1)));
    report.figure(what, times.get(0).median() / times.get(1).median());
  }

  /** The drivers give a moment in different classes. */
  private static List<List<Object>> withoutTimes(List<List<Object>> rows) {
    return rows.stream().map(row -> row.subList(1, row.size())).toList();
  }

  private static List<Path> filesIn(Path data) throws IOException {
    try (Stream<Path> all = Files.walk(data.resolve("tables"))) {
      return all.filter(Files::isRegularFile).toList();
    }
  }

  static void execute(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }
}
