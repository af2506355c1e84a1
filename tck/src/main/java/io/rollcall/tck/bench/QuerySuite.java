package io.rollcall.tck.bench;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;

/** Q1 to Q7 through the driver, a server and three node JVMs, beside DuckDB in this process. */
final class QuerySuite {
  private static final String LINE = "%-5s %-24s %-24s %-7s %-24s %s%n";
  private static final String SMALL_QUERY =
      "SELECT status, count(*) FROM app."
          + RequestsCluster.SMALL
          + " WHERE bytes <> %d GROUP BY status";

  private QuerySuite() {}

  static void run() throws SQLException {
    System.err.println("Loading 3,000,000 rows into three nodes and into DuckDB...");
    try (RequestsCluster cluster = RequestsCluster.start();
        Connection rollcall = cluster.server().connect();
        Connection duck = Workload.loadDuckDb()) {
      System.out.println("Milliseconds: median (quartiles). Ratios are to DuckDB.");
      System.out.printf(LINE, "", "DuckDB", "event logs", "ratio", "published records", "ratio");
      double logProduct = 1;
      double recordProduct = 1;
      for (Workload query : Workload.values()) {
        String overLog = query.over("app." + RequestsCluster.LOG);
        String overRecords = query.over("app." + RequestsCluster.RECORDS);
        check(rollcall, overLog, duck, overLog);
        check(rollcall, overRecords, duck, overLog);
        List<Timing> times =
            Timing.of(
                List.of(
                    n -> Rows.of(duck, overLog),
                    n -> Rows.of(rollcall, overLog),
                    n -> Rows.of(rollcall, overRecords)),
                20,
                15);
        double logRatio = times.get(1).median() / times.get(0).median();
        double recordRatio = times.get(2).median() / times.get(0).median();
        System.out.printf(
            LINE,
            query,
            times.get(0),
            times.get(1),
            ratio(logRatio),
            times.get(2),
            ratio(recordRatio));
        logProduct *= logRatio;
        recordProduct *= recordRatio;
      }
      small("Q7", run -> -1, rollcall, duck, 3000);
      small("Q7u", run -> run, rollcall, duck, 1000);
      double root = 1.0 / Workload.values().length;
      System.out.printf(
          "Geometric mean of the ratios for Q1 to Q6: %s on event logs, %s on published records.%n",
          ratio(Math.pow(logProduct, root)), ratio(Math.pow(recordProduct, root)));
    }
  }

  private static void small(
      String name, IntUnaryOperator literal, Connection rollcall, Connection duck, int warmUps)
      throws SQLException {
    IntFunction<String> sql =
        run -> String.format(Locale.ROOT, SMALL_QUERY, literal.applyAsInt(run));
    check(rollcall, sql.apply(0), duck, sql.apply(0));
    List<Timing> times =
        Timing.of(
            List.of(n -> Rows.of(duck, sql.apply(n)), n -> Rows.of(rollcall, sql.apply(n))),
            warmUps,
            301);
    System.out.printf(
        LINE,
        name,
        times.get(0),
        "",
        "",
        times.get(1),
        ratio(times.get(1).median() / times.get(0).median()));
  }

  private static void check(Connection rollcall, String sql, Connection duck, String duckSql)
      throws SQLException {
    if (!Rows.agree(Rows.of(rollcall, sql), Rows.of(duck, duckSql))) {
      throw new SQLException("Rollcall and DuckDB disagree on " + sql + ".");
    }
  }

  private static String ratio(double ratio) {
    return String.format(Locale.ROOT, "%.2f", ratio);
  }
}
