package io.rollcall.tck.bench;

import io.rollcall.tck.harness.ChildJvm;
import io.rollcall.tck.harness.ServerProcess;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;

/** Everyday statements on freshly started processes: the first run of each, and those after 20. */
final class EverydaySuite {
  /** Before each run that counts, so that neither side is timed while the other's JIT works. */
  private static final Duration PAUSE = Duration.ofMillis(300);

  private static final Duration AFTER_JOINING = Duration.ofSeconds(10);
  private static final int EARLIER_RUNS = 20;
  private static final int RUNS = 3;

  private EverydaySuite() {}

  private record Run(double millis, List<List<Object>> rows) {
    static Run after(Duration pause, Connection connection, String sql)
        throws SQLException, InterruptedException {
      Thread.sleep(pause.toMillis());
      long start = System.nanoTime();
      List<List<Object>> rows = Rows.of(connection, sql);
      return new Run((double) (System.nanoTime() - start) / 1e6, rows);
    }
  }

  private record Pair(double ours, double theirs, boolean agree) {
    double ratio() {
      return ours / theirs;
    }

    List<String> cells() {
      return List.of(Report.number(ours), Report.number(theirs), Report.number(ratio()));
    }
  }

  static void run(Report report) throws IOException, InterruptedException, SQLException {
    List<Shape> shapes = Shape.all();
    List<ChildJvm> nodes = new ArrayList<>();
    Report.progress("Loading two tables of 3,000,000 rows into DuckDB and into three nodes");
    try (Connection duck = loadDuckDb();
        ServerProcess server = ServerProcess.start("-Xmx1g")) {
      EverydayNode.startAll(
          server.address(),
          List.of("-Xms1g", "-Xmx1g"),
          List.of(new EverydayNode.Size("", Request.SHARDS, Request.ROWS)),
          nodes);
      Thread.sleep(AFTER_JOINING.toMillis());
      try (Connection rollcall = server.connect()) {
        List<Pair> first = new ArrayList<>();
        for (Shape shape : shapes) {
          first.add(race(shape, rollcall, duck, PAUSE));
        }
        report.paragraph("Milliseconds, and Rollcall's time over DuckDB's.");
        report.table(
            List.of("Statement", "First run", "DuckDB", "Ratio", "After 20", "DuckDB", "Ratio"));
        List<Pair> later = new ArrayList<>();
        for (Shape shape : shapes) {
          later.add(afterEarlierRuns(shape, rollcall, duck));
          int at = later.size() - 1;
          report.row(
              Stream.of(List.of(shape.name()), first.get(at).cells(), later.get(at).cells())
                  .flatMap(List::stream)
                  .toList());
        }
        List<String> wrong =
            IntStream.range(0, shapes.size())
                .filter(i -> !first.get(i).agree() || !later.get(i).agree())
                .mapToObj(i -> shapes.get(i).name())
                .toList();
        if (!wrong.isEmpty()) {
          throw new IllegalStateException("The answers differ, or are empty, for " + wrong + ".");
        }
        report.figure("First run, geometric mean", geometricMean(first));
        report.figure("After 20 runs, geometric mean", geometricMean(later));
        report.figure(
            "After 20 runs, worst statement",
            later.stream().mapToDouble(Pair::ratio).max().orElseThrow());
      }
    } finally {
      nodes.forEach(ChildJvm::close);
    }
  }

  private static Pair afterEarlierRuns(Shape shape, Connection rollcall, Connection duck)
      throws SQLException, InterruptedException {
    List<Pair> runs = new ArrayList<>();
    for (int run = 1; run < EARLIER_RUNS + RUNS; run++) {
      runs.add(race(shape, rollcall, duck, run < EARLIER_RUNS ? Duration.ZERO : PAUSE));
    }
    List<Pair> counted = runs.subList(runs.size() - RUNS, runs.size());
    return new Pair(
        counted.stream().mapToDouble(Pair::ours).sorted().toArray()[RUNS / 2],
        counted.stream().mapToDouble(Pair::theirs).sorted().toArray()[RUNS / 2],
        runs.stream().allMatch(Pair::agree));
  }

  private static Pair race(Shape shape, Connection rollcall, Connection duck, Duration pause)
      throws SQLException, InterruptedException {
    Run theirs = Run.after(pause, duck, shape.duckSql());
    Run ours = Run.after(pause, rollcall, shape.sql());
    return new Pair(
        ours.millis(),
        theirs.millis(),
        !theirs.rows().isEmpty() && Rows.agree(theirs.rows(), ours.rows()));
  }

  private static double geometricMean(List<Pair> pairs) {
    return Math.exp(
        pairs.stream().mapToDouble(pair -> Math.log(pair.ratio())).average().orElseThrow());
  }

  private static Connection loadDuckDb() throws SQLException {
    Connection duck = Workload.loadDuckDb();
    try (Statement statement = duck.createStatement()) {
      statement.execute("CREATE TABLE app.orders (" + Order.COLUMNS + ")");
      statement.execute("CREATE TABLE app.countries (code VARCHAR, region VARCHAR)");
    }
    DuckDBConnection own = duck.unwrap(DuckDBConnection.class);
    try (DuckDBAppender orders = own.createAppender("app", "orders");
        DuckDBAppender countries = own.createAppender("app", "countries")) {
      for (long i = 0; i < Request.ROWS; i++) {
        Order row = Order.number(i);
        orders
            .beginRow()
            .append(LocalDateTime.ofInstant(row.placedAt(), ZoneOffset.UTC))
            .append(row.customer())
            .append(row.country())
            .append(row.sku())
            .append(row.agent())
            .append(row.coupon())
            .append(row.details())
            .append(row.quantity())
            .append(row.amount())
            .endRow();
      }
      for (Order.Country country : Order.Country.ALL) {
        countries.beginRow().append(country.code()).append(country.region()).endRow();
      }
    }
    return duck;
  }
}
