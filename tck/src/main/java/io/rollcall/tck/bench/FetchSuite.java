package io.rollcall.tck.bench;

import io.rollcall.internal.gateway.TemporaryFolder;
import io.rollcall.tck.harness.ChildJvm;
import io.rollcall.tck.harness.DatabaseProduct;
import io.rollcall.tck.harness.DatabaseServer;
import io.rollcall.tck.harness.ServerProcess;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.postgresql.PGConnection;

/** Q8: fetches 1,000,000 rows and reads every column, with each driver's default settings. */
final class FetchSuite {
  private static final int ROWS = 1_000_000;
  private static final String Q8 = "Q8";
  private static final String SELECT =
      "SELECT id, shard, ts, endpoint, status, user_id, latency_ms, bytes FROM ";
  private static final String POSTGRESQL = "PostgreSQL, pgjdbc";
  private static final String THROUGH_PGJDBC = "Rollcall, pgjdbc";
  private static final String AVATICA = "Stock Avatica, H2";

  private final List<Contender> contenders = new ArrayList<>();
  private final Deque<AutoCloseable> opened = new ArrayDeque<>();

  private FetchSuite() {}

  static void run(Report report, Set<Peer> peers) throws Exception {
    FetchSuite suite = new FetchSuite();
    try {
      suite.load(peers);
      suite.measure(report);
    } finally {
      for (AutoCloseable resource : suite.opened) {
        resource.close();
      }
    }
  }

  private void load(Set<Peer> peers) throws IOException, SQLException {
    Report.progress("Loading 1,000,000 rows");
    String table = "app." + RequestsCluster.LOG;
    ServerProcess server = keep(RequestsCluster.start(ROWS)).server();
    enter(Contender.ROLLCALL, server.connect(), table, 1);
    enter(
        THROUGH_PGJDBC, DriverManager.getConnection(DashboardSuite.postgresUrl(server)), table, 2);
    enter(Contender.DUCKDB, Workload.loadDuckDb(ROWS), table, 2);
    if (!peers.contains(Peer.POSTGRESQL) && !peers.contains(Peer.AVATICA)) {
      return;
    }
    Path csv = keep(new TemporaryFolder()).path().resolve("requests.csv");
    try (Writer out = Files.newBufferedWriter(csv)) {
      for (long i = 0; i < ROWS; i++) {
        out.write(csvLine(Request.number(i)) + "\n");
      }
    }
    if (peers.contains(Peer.POSTGRESQL)) {
      enter(POSTGRESQL, postgres(csv), "requests", 2);
    }
    if (peers.contains(Peer.AVATICA)) {
      enter(AVATICA, avatica(csv), "requests", 3);
    }
  }

  private void measure(Report report) throws SQLException {
    List<String> names = contenders.stream().map(Contender::name).toList();
    Race race = new Race(report, "Fetching 1,000,000 rows", names);
    race.run(Q8, contenders, 3, 13);
    report.row(
        Stream.concat(
                Stream.of("Rows a second"),
                names.stream().map(name -> Report.number(ROWS * 1e3 / race.median(Q8, name))))
            .toList());
    if (names.contains(POSTGRESQL)) {
      report.figure(
          "Rows a second over PostgreSQL's", race.ratio(Q8, POSTGRESQL, Contender.ROLLCALL));
      report.figure("The same through pgjdbc", race.ratio(Q8, POSTGRESQL, THROUGH_PGJDBC));
    }
    if (names.contains(AVATICA)) {
      report.figure(
          "Rows a second over stock Avatica's", race.ratio(Q8, AVATICA, Contender.ROLLCALL));
    }
  }

  private void enter(String name, Connection connection, String table, int stride) {
    keep(connection);
    contenders.add(new Contender(name, stride, round -> digest(connection, SELECT + table)));
  }

  /** The count of the rows, and a sum over all their values that does not depend on their order. */
  private static List<List<Object>> digest(Connection connection, String sql) throws SQLException {
    long count = 0;
    long sum = 0;
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(sql)) {
      while (rows.next()) {
        long others =
            rows.getInt(2)
                + rows.getTimestamp(3).getTime()
                + rows.getString(4).hashCode()
                + rows.getInt(5)
                + rows.getLong(6)
                + Double.doubleToLongBits(rows.getDouble(7))
                + rows.getLong(8);
        sum += (2 * rows.getLong(1) + 1) * others;
        count++;
      }
    }
    return List.of(List.of(count, sum));
  }

  private Connection postgres(Path csv) throws IOException, SQLException {
    Optional<String> absent = DatabaseProduct.POSTGRESQL.whyAbsent();
    if (absent.isPresent()) {
      throw new IllegalStateException(absent.get());
    }
    DatabaseServer server = keep(DatabaseServer.start(DatabaseProduct.POSTGRESQL));
    Connection connection = server.connect(server.createDatabase());
    try (Statement statement = connection.createStatement();
        InputStream rows = Files.newInputStream(csv)) {
      // As Rollcall's column is, so that the driver has the same to parse.
      statement.execute(
          "CREATE TABLE requests (" + Request.COLUMNS.replace("TIMESTAMP", "TIMESTAMPTZ") + ")");
      connection
          .unwrap(PGConnection.class)
          .getCopyAPI()
          .copyIn("COPY requests FROM STDIN CSV", rows);
      statement.execute("VACUUM ANALYZE requests");
    }
    return connection;
  }

  private Connection avatica(Path csv) throws SQLException {
    List<String> command =
        List.of(
            "-Xmx2g",
            "io.rollcall.tck.avatica.AvaticaServer",
            "CREATE TABLE requests (" + Request.COLUMNS + ")",
            "INSERT INTO requests SELECT * FROM CSVREAD('"
                + csv.toString().replace("'", "''")
                + "', 'a,b,c,d,e,f,g,h')");
    ChildJvm server = keep(ChildJvm.start(Extra.named("avatica").java(command)));
    String port = server.awaitLine("ready ", Duration.ofMinutes(3)).substring("ready ".length());
    return DriverManager.getConnection(
        "jdbc:avatica:remote:url=http://127.0.0.1:" + port + ";serialization=protobuf");
  }

  static String csvLine(Request request) {
    return request.values().stream().map(String::valueOf).collect(Collectors.joining(","));
  }

  private <T extends AutoCloseable> T keep(T resource) {
    opened.push(resource);
    return resource;
  }
}
