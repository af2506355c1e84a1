package io.rollcall.tck.bench;

import io.rollcall.internal.gateway.Server;
import io.rollcall.internal.gateway.TemporaryFolder;
import io.rollcall.node.EventLog;
import io.rollcall.node.Node;
import io.rollcall.tck.harness.ChildJvm;
import java.io.IOException;
import java.io.OutputStream;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/**
 * Q2 on event logs with ten times the rows, and with ten times the nodes. The server runs in this
 * process, where its allocations can be counted.
 */
public final class ScalingSuite {
  private static final int RUNS = 25;
  private static final int HOSTS = 3;
  private static final Size FEW_ROWS = new Size("few_rows", 3, 1_000_000);
  private static final Size MANY_ROWS = new Size("many_rows", 3, 10_000_000);
  private static final Size FEW_NODES = new Size("few_nodes", 10, 100_000);
  private static final Size MANY_NODES = new Size("many_nodes", 100, 100_000);

  private record Size(String table, int nodes, int rowsEach) {
    long rows() {
      return (long) nodes * rowsEach;
    }

    String statement() {
      return Workload.Q2.over("app." + table);
    }
  }

  /** Only what Q2 reads, so that 30,000,000 rows need little memory. */
  private record Slim(String endpoint, double latencyMs, long bytes) {}

  private record Figures(Timing timing, double allocated) {}

  private ScalingSuite() {}

  /** A JVM with every third node. Arguments: the server's address, and the first node's number. */
  public static void main(String[] arguments) throws IOException {
    for (int n = Integer.parseInt(arguments[1]); n < MANY_NODES.nodes(); n += HOSTS) {
      Node node = Node.builder().server(arguments[0]).id("n" + n).service("bench").start();
      for (Size size : List.of(FEW_ROWS, MANY_ROWS, FEW_NODES, MANY_NODES)) {
        if (n < size.nodes()) {
          EventLog<Slim> log = node.eventLog(size.table(), Slim.class, size.rowsEach());
          for (long i = n; i < size.rows(); i += size.nodes()) {
            Request request = Request.number(i);
            log.append(new Slim(request.endpoint(), request.latencyMs(), request.bytes()));
          }
        }
      }
    }
    System.in.transferTo(OutputStream.nullOutputStream());
    System.exit(0);
  }

  static void run(Report report) throws IOException, SQLException {
    Report.progress("Starting 100 nodes in three JVMs");
    List<ChildJvm> hosts = new ArrayList<>();
    try (TemporaryFolder data = new TemporaryFolder();
        Server server = StoreSuite.serve(data.path());
        Connection connection = DriverManager.getConnection(server.url())) {
      String address = server.url().substring(server.url().indexOf("//") + 2);
      for (int host = 0; host < HOSTS; host++) {
        hosts.add(
            ChildJvm.start(
                ScalingSuite.class, List.of("-Xms1g", "-Xmx1g"), address, Integer.toString(host)));
      }
      for (Size size : List.of(MANY_NODES, FEW_NODES, MANY_ROWS, FEW_ROWS)) {
        Rows.awaitCount(connection, "app." + size.table(), size.rows());
      }
      report.table(List.of("Nodes", "Rows", "Milliseconds", "Kilobytes allocated by the server"));
      List<Figures> rows = measure(report, connection, List.of(FEW_ROWS, MANY_ROWS));
      List<Figures> nodes = measure(report, connection, List.of(FEW_NODES, MANY_NODES));
      report.figure("Ten times the rows: times the time", slowdown(rows));
      report.figure("Ten times the nodes: times the time", slowdown(nodes));
      report.figure(
          "Ten times the rows: times the server's allocation",
          rows.get(1).allocated() / rows.get(0).allocated());
    } finally {
      hosts.forEach(ChildJvm::close);
    }
  }

  private static List<Figures> measure(Report report, Connection connection, List<Size> sizes)
      throws SQLException {
    List<Timing.Work> work =
        sizes.stream().<Timing.Work>map(size -> run -> ask(connection, size)).toList();
    List<Timing> timings = Timing.of(work, 4 * RUNS, RUNS);
    AllocationMeter meter = new AllocationMeter();
    List<Figures> all = new ArrayList<>();
    for (Size size : sizes) {
      meter.sinceLastReading();
      for (int run = 0; run < RUNS; run++) {
        ask(connection, size);
      }
      Figures figures =
          new Figures(timings.get(all.size()), (double) meter.sinceLastReading() / RUNS);
      all.add(figures);
      report.row(
          List.of(
              size.nodes(),
              Report.number((double) size.rows()),
              figures.timing(),
              Report.number(figures.allocated() / 1000)));
    }
    return all;
  }

  private static void ask(Connection connection, Size size) throws SQLException {
    long counted =
        Rows.of(connection, size.statement()).stream().mapToLong(row -> (Long) row.get(1)).sum();
    if (counted != size.rows()) {
      throw new SQLException("Q2 counted " + counted + " rows of " + size.rows() + ".");
    }
  }

  private static double slowdown(List<Figures> pair) {
    return pair.get(1).timing().median() / pair.get(0).timing().median();
  }
}
