package io.rollcall.tck.bench;

import io.rollcall.tck.harness.ChildJvm;
import io.rollcall.tck.harness.Jdks;
import io.rollcall.tck.harness.ServerProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What reading the {@code jvm} tables costs a large host, by the host's own log of safepoints. */
final class ReadingSuite {
  private static final Duration PATIENCE = Duration.ofMinutes(5);
  private static final Duration DASHBOARDS = Duration.ofMinutes(2);
  private static final Pattern SAFEPOINT = Pattern.compile("Total: (\\d+) ns");
  private static final String HERE = " WHERE node_id = 'large'";

  private final ServerProcess server;
  private final Report report;
  private final Path log;

  private record Tally(int answers, int refusals) {}

  private ReadingSuite(ServerProcess server, Report report, Path log) {
    this.server = server;
    this.report = report;
    this.log = log;
  }

  static void run(Report report) throws Exception {
    Path log = Files.createTempFile("safepoints", ".log");
    try (ServerProcess server = ServerProcess.start()) {
      ReadingSuite suite = new ReadingSuite(server, report, log);
      suite.measureDashboards();
      report.table(List.of("Statement", "First, ms", "Again, ms", "Host stopped in both, ms"));
      suite.measureOnce(
          Jdks.own(),
          "objects",
          "`collections`, 5 million objects",
          "SELECT max(size) FROM jvm.collections" + HERE,
          LargeHost.ORDERS);
      if (Jdks.version(Jdks.newest()) >= 21) {
        suite.measureOnce(
            Jdks.newest(),
            "virtual",
            "`threads` by `app_frame`, 100,000 virtual ones",
            "SELECT count(*) FROM jvm.threads" + HERE + " AND virtual GROUP BY app_frame, state",
            LargeHost.VIRTUAL_THREADS);
        suite.measureOnce(
            Jdks.newest(),
            "virtual",
            "The same, of those that wait for a lock's owner",
            "SELECT count(app_frame) FROM jvm.threads" + HERE + " AND lock_owner IS NOT NULL",
            0);
      }
    } finally {
      Files.delete(log);
    }
  }

  private ChildJvm start(Path jdk, String load) throws SQLException {
    ChildJvm host =
        ChildJvm.start(
            new ProcessBuilder(
                jdk.resolve("bin/java").toString(),
                "-Xms512m",
                "-Xmx512m",
                "-Xlog:safepoint:file=" + log + "::filecount=0",
                "-javaagent:"
                    + ServerProcess.home().resolve("rollcall-node.jar")
                    + "=id=large,server="
                    + server.address(),
                "-cp",
                LargeHost.classPath(),
                LargeHost.class.getName(),
                load));
    host.awaitLine("running", PATIENCE);
    try (Connection connection = server.connect()) {
      Rows.awaitCount(connection, "jvm.runtime" + HERE, 1);
    }
    return host;
  }

  private void measureDashboards()
      throws IOException, InterruptedException, ExecutionException, SQLException {
    Report.progress("Refreshing five dashboards for two minutes");
    ExecutorService browsers = Executors.newFixedThreadPool(5);
    try (ChildJvm host = start(Jdks.own(), "threads")) {
      double before = stoppedMillis();
      long began = System.nanoTime();
      Callable<Tally> dashboard = () -> refreshUntil(began + DASHBOARDS.toNanos());
      int answers = 0;
      int refusals = 0;
      for (Future<Tally> each : browsers.invokeAll(Collections.nCopies(5, dashboard))) {
        answers += each.get().answers();
        refusals += each.get().refusals();
      }
      double percent =
          100 * (stoppedMillis() - before) / ((double) (System.nanoTime() - began) / 1e6);
      if (!host.isAlive()) {
        throw new IllegalStateException("The host has died: " + host.output());
      }
      report.paragraph(
          "Five dashboards each ask for `jvm.threads` and `jvm.class_histogram` in turn, at most once a second, of a host with"
              + " 3,000 threads of 100 frames and a million objects. In two minutes they got "
              + answers
              + " answers and "
              + refusals
              + " refusals.");
      report.figure("Host stopped under five dashboards, % of the time", percent);
    } finally {
      browsers.shutdownNow();
    }
  }

  private Tally refreshUntil(long end) throws SQLException, InterruptedException {
    List<String> panels =
        List.of(
            "SELECT state, app_frame, max(length(stack)), count(*) FROM jvm.threads"
                + HERE
                + " GROUP BY 1, 2",
            "SELECT * FROM jvm.class_histogram" + HERE + " ORDER BY used_bytes DESC LIMIT 10");
    int asked = 0;
    int refusals = 0;
    try (Connection connection = server.connect()) {
      for (; System.nanoTime() - end < 0; asked++) {
        long began = System.nanoTime();
        try {
          Rows.of(connection, panels.get(asked % panels.size()));
        } catch (SQLException e) {
          if (!"53400".equals(e.getSQLState())) {
            throw e;
          }
          refusals++;
        }
        Thread.sleep(Math.max(0, 1000 - (System.nanoTime() - began) / 1_000_000));
      }
    }
    return new Tally(asked - refusals, refusals);
  }

  private void measureOnce(Path jdk, String load, String label, String sql, long expected)
      throws IOException, SQLException {
    try (ChildJvm host = start(jdk, load);
        Connection connection = server.connect()) {
      double before = stoppedMillis();
      List<Double> millis = new ArrayList<>();
      for (int run = 0; run < 2; run++) {
        long began = System.nanoTime();
        List<List<Object>> rows = Rows.of(connection, sql);
        millis.add((double) (System.nanoTime() - began) / 1e6);
        if (!rows.equals(List.of(List.of(expected)))) {
          throw new IllegalStateException(sql + " gave " + rows + "\n" + host.output());
        }
      }
      report.row(
          List.of(
              label,
              Report.number(millis.get(0)),
              Report.number(millis.get(1)),
              Report.number(stoppedMillis() - before)));
      report.figure(label + ", ms", millis.get(0));
    }
  }

  private double stoppedMillis() throws IOException {
    long nanos = 0;
    for (Matcher total = SAFEPOINT.matcher(Files.readString(log)); total.find(); ) {
      nanos += Long.parseLong(total.group(1));
    }
    return (double) nanos / 1e6;
  }
}
