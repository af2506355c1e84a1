package io.rollcall.tck.bench;

import io.rollcall.tck.harness.DuckDb;
import io.rollcall.tck.harness.StoreCluster;
import io.rollcall.tck.harness.Tpch;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** TPC-H's Q1 and Q6 at scale 1, in memory on three nodes. */
final class TpchSuite {
  private TpchSuite() {}

  static void run(Report report) throws IOException, SQLException, InterruptedException {
    Report.progress("Loading lineitem at scale 1 into three nodes and into DuckDB");
    try (StoreCluster cluster = new StoreCluster("1g", "", "-Xmx1500m");
        Connection rollcall = cluster.server().connect();
        Connection duck = DuckDb.open()) {
      Tpch.load(TpchTable.LINE_ITEM, 1, "", duck, rollcall, cluster.files());
      Race race =
          new Race(report, "TPC-H at scale 1", List.of(Contender.DUCKDB, Contender.ROLLCALL));
      for (int number : List.of(1, 6)) {
        String name = "Q" + number;
        String sql = Tpch.query(number);
        race.run(
            name,
            List.of(
                Contender.of(Contender.DUCKDB, duck, sql),
                Contender.of(Contender.ROLLCALL, rollcall, sql)),
            20,
            25);
        report.figure(
            name + ": time over DuckDB's", race.ratio(name, Contender.ROLLCALL, Contender.DUCKDB));
      }
    }
  }
}
