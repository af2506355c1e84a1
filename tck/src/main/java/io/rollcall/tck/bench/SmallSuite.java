package io.rollcall.tck.bench;

import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.LongStream;
import org.apache.calcite.adapter.java.ReflectiveSchema;
import org.apache.calcite.jdbc.CalciteConnection;

/** A grouped count over 300 rows on three nodes: repeated (Q7), and with a new literal (Q7u). */
public final class SmallSuite {
  private static final String CALCITE = "Calcite, in process";
  private static final String TABLE = "app." + RequestsCluster.SMALL;

  /** For the peers that plan or compile each statement, which takes them tens of milliseconds. */
  private static final int SLOW_STRIDE = 20;

  /** A row for stock Calcite, which reads public fields. */
  public static final class Row {
    public final int status;
    public final long bytes;

    Row(Request request) {
      status = request.status();
      bytes = request.bytes();
    }
  }

  /** A schema for stock Calcite. */
  public static final class Tables {
    public final Row[] requests =
        LongStream.range(0, Request.SMALL_ROWS)
            .mapToObj(i -> new Row(Request.number(i)))
            .toArray(Row[]::new);
  }

  private record Entrant(String name, Connection connection, String table) {
    Contender contender(boolean newLiterals) {
      boolean slow = name.equals(CALCITE) || (newLiterals && name.equals(IgniteCluster.CALCITE));
      return new Contender(
          name,
          slow ? SLOW_STRIDE : 1,
          round ->
              Rows.of(
                  connection,
                  String.format(
                      Locale.ROOT,
                      "SELECT status, count(*) FROM %s WHERE bytes <> %d GROUP BY status",
                      table,
                      newLiterals ? round : -1)));
    }
  }

  private SmallSuite() {}

  static void run(Report report, Set<Peer> peers) throws IOException, SQLException {
    try (RequestsCluster cluster = RequestsCluster.start(Request.SMALL_ROWS);
        Connection rollcall = cluster.server().connect();
        Connection duck = Workload.loadDuckDb(Request.SMALL_ROWS);
        Connection calcite = stockCalcite();
        IgniteCluster ignite = IgniteCluster.startIfAmong(peers, Request.SMALL_ROWS)) {
      List<Entrant> entrants = new ArrayList<>();
      entrants.add(new Entrant(Contender.DUCKDB, duck, TABLE));
      entrants.add(new Entrant(Contender.ROLLCALL, rollcall, TABLE));
      if (peers.contains(Peer.CALCITE)) {
        entrants.add(new Entrant(CALCITE, calcite, "app.requests"));
      }
      ignite.engines().forEach((name, sql) -> entrants.add(new Entrant(name, sql, "requests")));

      Race race =
          new Race(
              report,
              "A grouped count over 300 rows",
              entrants.stream().map(Entrant::name).toList());
      race.run("Q7", entrants.stream().map(each -> each.contender(false)).toList(), 12_000, 1000);
      race.run("Q7u", entrants.stream().map(each -> each.contender(true)).toList(), 1500, 500);
      if (peers.contains(Peer.IGNITE)) {
        report.figure(
            "Q7: time over that of Ignite's Calcite engine",
            race.ratio("Q7", Contender.ROLLCALL, IgniteCluster.CALCITE));
      }
      if (peers.contains(Peer.CALCITE)) {
        report.figure(
            "Q7u: time over stock Calcite's", race.ratio("Q7u", Contender.ROLLCALL, CALCITE));
      }
    }
  }

  private static Connection stockCalcite() throws SQLException {
    Connection connection = DriverManager.getConnection("jdbc:calcite:caseSensitive=false");
    connection
        .unwrap(CalciteConnection.class)
        .getRootSchema()
        .add("app", new ReflectiveSchema(new Tables()));
    return connection;
  }
}
