package io.rollcall.tck.bench;

import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.TableName;
import io.rollcall.internal.catalog.store.Store;
import io.rollcall.internal.gateway.Server;
import io.rollcall.internal.gateway.TemporaryFolder;
import io.rollcall.internal.gateway.config.Configuration;
import io.rollcall.internal.gateway.connections.Leases;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.DataType;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** One-table statements through the driver, with 100 and with 100,000 tables in the store. */
final class StoreSuite {
  private static final int FEW = 100;
  private static final int MANY = 100_000;
  private static final int RUNS = 1000;
  private static final List<Column> COLUMNS =
      IntStream.range(0, 10).mapToObj(c -> new Column("c" + c, DataType.BIGINT)).toList();

  private final Report report;
  private final Connection few;
  private final Connection many;

  private StoreSuite(Report report, Connection few, Connection many) {
    this.report = report;
    this.few = few;
    this.many = many;
  }

  static void run(Report report) throws IOException, SQLException {
    Report.progress("Storing the tables");
    try (TemporaryFolder small = new TemporaryFolder();
        TemporaryFolder large = new TemporaryFolder();
        Server smallServer = serve(small.path(), FEW);
        Server largeServer = serve(large.path(), MANY);
        Connection few = DriverManager.getConnection(smallServer.url());
        Connection many = DriverManager.getConnection(largeServer.url())) {
      report.paragraph("Milliseconds: median (quartiles).");
      report.table(List.of("Statement", "100 tables", "100,000 tables"));
      StoreSuite suite = new StoreSuite(report, few, many);
      suite.measure("One table, repeated", 55, run -> "SELECT sum(c1) FROM t42");
      suite.measure(
          "One table, planned each time",
          55,
          // A new literal alone would still find its plan in the cache.
          run -> "SELECT sum(c1) AS s" + run + " FROM t" + run % FEW);
      suite.measure(
          "One table's `information_schema.columns`",
          COLUMNS.size(),
          run -> "SELECT count(*) FROM information_schema.columns WHERE table_name = 't42'");
    }
  }

  private void measure(String label, long answer, IntFunction<String> sql) throws SQLException {
    List<Timing> times =
        Timing.of(
            List.of(
                run -> check(few, sql.apply(run), answer),
                run -> check(many, sql.apply(run), answer)),
            RUNS / 2,
            RUNS);
    report.row(List.of(label, times.get(0), times.get(1)));
    report.figure(
        label + ": 100,000 tables over 100", times.get(1).median() / times.get(0).median());
  }

  private static void check(Connection connection, String sql, long answer) throws SQLException {
    List<List<Object>> rows = Rows.of(connection, sql);
    if (!rows.equals(List.of(List.<Object>of(answer)))) {
      throw new IllegalStateException(sql + " gave " + rows + ", not " + answer + ".");
    }
  }

  private static Server serve(Path folder, int tables) throws IOException {
    try (Store store = Store.inFolder(folder)) {
      store.change(
          change -> {
            for (int i = 0; i < tables; i++) {
              TableName name = TableName.own(TableName.DEFAULT_SCHEMA, "t" + i);
              change.add(
                  new TableDescriptor(
                      Store.newId(), name, TenRowsEngine.NAME, "", COLUMNS, Map.of(), 0));
            }
            return tables;
          });
    }
    return serve(folder);
  }

  /** A server in this process. */
  static Server serve(Path folder) throws IOException {
    return Server.start(
        new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
        Server.DEFAULT_ID,
        Leases.DEFAULTS,
        folder,
        Configuration.EMPTY);
  }
}
