package io.rollcall.tck.bench;

import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Q1 to Q6 through the driver, a server and three node JVMs, and what Q2 costs the nodes. */
final class QuerySuite {
  private static final String LOGS = Contender.ROLLCALL + ", event logs";
  private static final String MEMORY = Contender.ROLLCALL + ", memory";
  private static final String RECORDS = Contender.ROLLCALL + ", records";
  private static final String LOG_TABLE = "app." + RequestsCluster.LOG;
  private static final int SMALL_WARM_UPS = 1000;
  private static final int WARM_UPS = 20;
  private static final int RUNS = 25;

  /** Gives Ignite four runs to warm up, and five that count. */
  private static final int IGNITE_STRIDE = 5;

  private final Report report;
  private final Connection rollcall;
  private final Connection duck;
  private final Map<String, Connection> ignite;
  private final Map<String, String> tables = new LinkedHashMap<>();
  private final PlainLoops loops = new PlainLoops();

  private QuerySuite(
      Report report, Connection rollcall, Connection duck, Map<String, Connection> ignite) {
    this.report = report;
    this.rollcall = rollcall;
    this.duck = duck;
    this.ignite = ignite;
    tables.put(LOGS, LOG_TABLE);
    tables.put(MEMORY, RequestsCluster.LOG);
    tables.put(RECORDS, "app." + RequestsCluster.RECORDS);
  }

  static void run(Report report, Set<Peer> peers) throws IOException, SQLException {
    Report.progress("Loading 3,000,000 rows into three nodes and into DuckDB");
    try (RequestsCluster cluster = RequestsCluster.start();
        Connection rollcall = cluster.server().connect();
        Connection duck = Workload.loadDuckDb();
        IgniteCluster ignite = IgniteCluster.startIfAmong(peers, Request.ROWS)) {
      cluster.copyToMemory();
      QuerySuite suite = new QuerySuite(report, rollcall, duck, ignite.engines());
      suite.warmUpTheWay();
      suite.judge(suite.race());
      suite.measureCosts(cluster);
    }
  }

  /**
   * Until the JIT has compiled a statement's way through seven JVMs, it takes most of the
   * processors.
   */
  private void warmUpTheWay() throws SQLException {
    Report.progress("Warming up on 300 rows");
    for (int round = 0; round < SMALL_WARM_UPS; round++) {
      for (Workload query : Workload.values()) {
        Rows.of(rollcall, query.over("app." + RequestsCluster.SMALL));
        Rows.of(rollcall, query.over(RequestsCluster.SMALL));
      }
    }
  }

  private Race race() throws SQLException {
    List<String> names = contenders(Workload.Q2).stream().map(Contender::name).toList();
    Race race = new Race(report, "Q1 to Q6 over 3,000,000 rows", names);
    for (Workload query : Workload.values()) {
      race.run(query.name(), contenders(query), WARM_UPS, RUNS);
    }
    return race;
  }

  private List<Contender> contenders(Workload query) {
    List<Contender> all = new ArrayList<>();
    all.add(Contender.of(Contender.DUCKDB, duck, query.over(LOG_TABLE)));
    tables.forEach((name, table) -> all.add(Contender.of(name, rollcall, query.over(table))));
    loops.contender(query).ifPresent(all::add);
    ignite.forEach(
        (name, engine) ->
            all.add(Contender.of(name, engine, query.over("requests")).every(IGNITE_STRIDE)));
    return all;
  }

  private void judge(Race race) {
    for (String form : tables.keySet()) {
      boolean records = form.equals(RECORDS);
      if (records) {
        for (String query : List.of("Q2", "Q3")) {
          report.figure(
              form + ": time over the plain loop's, " + query,
              race.ratio(query, form, PlainLoops.NAME));
        }
      } else {
        DoubleSummaryStatistics logs =
            queries()
                .mapToDouble(query -> Math.log(race.ratio(query, form, Contender.DUCKDB)))
                .summaryStatistics();
        report.figure(form + ": time over DuckDB's, geometric mean", Math.exp(logs.getAverage()));
        report.figure(form + ": time over DuckDB's, worst statement", Math.exp(logs.getMax()));
      }
      if (!ignite.isEmpty()) {
        report.figure(
            form + ": times faster than Ignite's better engine, worst statement",
            queries()
                .flatMap(q -> ignite.keySet().stream().map(engine -> race.ratio(q, engine, form)))
                .min(Double::compare)
                .orElseThrow());
      }
    }
  }

  private static Stream<String> queries() {
    return Stream.of(Workload.values()).map(Workload::name);
  }

  private void measureCosts(RequestsCluster cluster) throws SQLException {
    String sql = Workload.Q2.over(LOG_TABLE);
    cluster.bytesAllocated();
    for (int run = 0; run < RUNS; run++) {
      Rows.of(rollcall, sql);
    }
    double garbage = (double) cluster.bytesAllocated() / RUNS;
    long pushed = bytesFromNodes(sql);
    try (Statement statement = rollcall.createStatement()) {
      statement.execute("SET push_down = false");
    }
    long shipped = bytesFromNodes(sql);
    report.paragraph(
        String.format(
            Locale.ROOT,
            "For Q2 on event logs the three nodes allocate %,.0f bytes and send %,d; with `push_down = false` they send %,d.",
            garbage,
            pushed,
            shipped));
    report.figure("Q2: times fewer bytes with push-down", (double) shipped / (double) pushed);
    report.figure("Q2: garbage on the hosts, bytes a row", garbage / Request.ROWS);
  }

  private long bytesFromNodes(String sql) throws SQLException {
    long bytes = 0;
    try (Statement statement = rollcall.createStatement();
        ResultSet plan = statement.executeQuery("EXPLAIN ANALYZE " + sql)) {
      while (plan.next()) {
        bytes += plan.getString("id").endsWith("Node") ? plan.getLong("bytes") : 0;
      }
    }
    return bytes;
  }
}
