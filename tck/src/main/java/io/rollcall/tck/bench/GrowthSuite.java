package io.rollcall.tck.bench;

import io.rollcall.tck.harness.ChildJvm;
import io.rollcall.tck.harness.ServerProcess;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Every everyday statement with ten times the rows: on the same nodes, and on ten times as many.
 */
final class GrowthSuite {
  private static final int WARM_UPS = 4;
  private static final int RUNS = 5;
  private static final List<EverydayNode.Size> SIZES =
      List.of(
          new EverydayNode.Size("_base", 3, 1_000_000),
          new EverydayNode.Size("_rows", 3, 10_000_000),
          new EverydayNode.Size("_nodes", 30, 10_000_000));

  private GrowthSuite() {}

  static void run(Report report) throws IOException, SQLException {
    Report.progress("Loading two tables of 21,000,000 rows into 30 nodes in three JVMs");
    List<ChildJvm> hosts = new ArrayList<>();
    try (ServerProcess server = ServerProcess.start("-Xmx1g");
        Connection connection = server.connect()) {
      EverydayNode.startAll(server.address(), List.of("-Xms2g", "-Xmx2g"), SIZES, hosts);
      for (EverydayNode.Size size : SIZES) {
        Rows.awaitCount(connection, "app.orders" + size.suffix(), size.rows());
      }
      List<Growth> rows = new ArrayList<>();
      List<Growth> nodes = new ArrayList<>();
      for (Shape shape : Shape.all()) {
        List<Timing> timings =
            Timing.of(
                SIZES.stream()
                    .<Timing.Work>map(size -> run -> ask(connection, shape, size))
                    .toList(),
                WARM_UPS,
                RUNS);
        rows.add(new Growth(shape, timings.get(1).median() / timings.get(0).median()));
        nodes.add(new Growth(shape, timings.get(2).median() / timings.get(0).median()));
      }
      report.table(
          List.of("Times the time, with ten times", "Median statement", "Worst", "Which is"));
      report.row(cells("The rows", rows));
      report.row(cells("The nodes, and so the rows", nodes));
    } finally {
      hosts.forEach(ChildJvm::close);
    }
  }

  private record Growth(Shape shape, double times) {}

  private static List<String> cells(String what, List<Growth> shapes) {
    List<Growth> sorted =
        shapes.stream().sorted(Comparator.comparingDouble(Growth::times)).toList();
    Growth worst = sorted.get(sorted.size() - 1);
    return List.of(
        what,
        Report.number(sorted.get(sorted.size() / 2).times()),
        Report.number(worst.times()),
        worst.shape().name());
  }

  private static void ask(Connection connection, Shape shape, EverydayNode.Size size)
      throws SQLException {
    String sql = shape.sql().replaceAll("app\\.(requests|orders)", "$0" + size.suffix());
    if (Rows.of(connection, sql).isEmpty()) {
      throw new SQLException("There is no answer to " + sql);
    }
  }
}
