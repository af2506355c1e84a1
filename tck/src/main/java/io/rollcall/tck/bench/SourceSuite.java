package io.rollcall.tck.bench;

import io.rollcall.internal.catalog.NameScope;
import io.rollcall.internal.catalog.TableName;
import io.rollcall.internal.catalog.TableProvider;
import io.rollcall.internal.catalog.time.SystemScheduler;
import io.rollcall.internal.engines.jdbc.DatabaseLogin;
import io.rollcall.internal.engines.jdbc.Drivers;
import io.rollcall.internal.engines.jdbc.JdbcEngine;
import io.rollcall.internal.engines.jdbc.SourceConfig;
import io.rollcall.internal.gateway.TemporaryFolder;
import io.rollcall.internal.protocol.TableFilter;
import io.rollcall.tck.harness.DatabaseProduct;
import io.rollcall.tck.harness.DatabaseServer;
import io.rollcall.tck.harness.ServerProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** What thousands of tables in a source cost, when the rules admit one of them. */
final class SourceSuite {
  private static final int FEW = 10;
  private static final int MANY = 10_000;
  private static final int STARTS = 7;
  private static final int LOADS = 15;
  private static final String RULE = "public.t1";

  private final Report report;
  private final DatabaseServer postgres;
  private final Path folder;

  private SourceSuite(Report report, DatabaseServer postgres, Path folder) {
    this.report = report;
    this.postgres = postgres;
    this.folder = folder;
  }

  static void run(Report report) throws IOException, SQLException {
    Optional<String> absent = DatabaseProduct.POSTGRESQL.whyAbsent();
    if (absent.isPresent()) {
      report.paragraph("The suite 'sources' is skipped, because " + absent.get());
      return;
    }
    try (DatabaseServer postgres = DatabaseServer.start(DatabaseProduct.POSTGRESQL);
        TemporaryFolder folder = new TemporaryFolder()) {
      SourceSuite suite = new SourceSuite(report, postgres, folder.path());
      Report.progress("Creating tables in PostgreSQL");
      String few = suite.database(FEW);
      String many = suite.database(MANY);
      report.table(List.of("Beside PostgreSQL", "Milliseconds: median (quartiles)"));
      suite.compareLoads(many);
      suite.compareStarts(few, many);
    }
  }

  private String database(int tables) throws SQLException {
    String name = postgres.createDatabase();
    try (Connection connection = postgres.connect(name);
        Statement statement = connection.createStatement()) {
      for (int table = 0; table < tables; table++) {
        statement.execute(
            "CREATE TABLE t"
                + table
                + " (id bigint PRIMARY KEY, customer int, items int, total numeric(10, 2),"
                + " state varchar(20), city varchar(40), note varchar(200), paid boolean, due date,"
                + " placed_at timestamptz)");
      }
      statement.execute("INSERT INTO t1 (id) VALUES (1)");
      // As autovacuum soon would, and so that it does not run during the measurements.
      statement.execute(
          "VACUUM ANALYZE pg_class, pg_attribute, pg_type, pg_depend, pg_index, pg_constraint");
    }
    return name;
  }

  private void compareStarts(String few, String many) throws IOException, SQLException {
    List<Path> files = List.of(configuration(few), configuration(many));
    List<List<Double>> whole = List.of(new ArrayList<>(), new ArrayList<>());
    List<List<Double>> first = List.of(new ArrayList<>(), new ArrayList<>());
    for (int run = 0; run < STARTS * files.size(); run++) {
      int size = run % files.size();
      long start = System.nanoTime();
      try (ServerProcess server = ServerProcess.startWith(files.get(size), Map.of());
          Connection connection = server.connect();
          Statement statement = connection.createStatement()) {
        long asked = System.nanoTime();
        ResultSet rows = statement.executeQuery("SELECT id FROM shop." + RULE);
        check(rows.next() && rows.getLong(1) == 1);
        whole.get(size).add((double) (System.nanoTime() - start) / 1e6);
        first.get(size).add((double) (System.nanoTime() - asked) / 1e6);
      }
    }
    List<Timing> starts = whole.stream().map(SourceSuite::timing).toList();
    print("Start to first answer, 10 tables", starts.get(0));
    print("Of which the statement", timing(first.get(0)));
    print("Start to first answer, 10,000 tables", starts.get(1));
    print("Of which the statement", timing(first.get(1)));
    report.figure(
        "Start to first answer: 10,000 tables over 10",
        starts.get(1).median() / starts.get(0).median());
  }

  /** Each load begins with nothing cached, over a connection that is open. */
  private void compareLoads(String database) throws SQLException {
    try (JdbcEngine narrow = engine(database, TableFilter.parse(List.of(RULE)));
        JdbcEngine wide = engine(database, TableFilter.ALL)) {
      TableProvider one = narrow.providers().get(0);
      TableProvider all = wide.providers().get(0);
      Timing.Work admitted =
          number -> {
            one.refresh();
            check(one.describe(Set.of(new TableName("shop", "public", "t1"))).join().size() == 1);
          };
      Timing.Work everything =
          number -> {
            all.refresh();
            Set<TableName> names =
                all.names(NameScope.ALL).join().stream()
                    .map(entry -> entry.name().folded())
                    .collect(Collectors.toSet());
            check(all.describe(names).join().size() == MANY);
          };
      List<Timing> loads = Timing.of(List.of(admitted, everything), 2, LOADS);
      print("Loading the one admitted table of 10,000", loads.get(0));
      print("Loading all 10,000 definitions, in bulk", loads.get(1));
      report.figure(
          "Loading all definitions over loading one",
          loads.get(1).median() / loads.get(0).median());
    }
  }

  private JdbcEngine engine(String database, TableFilter rules) {
    String url = postgres.url(database);
    return new JdbcEngine(
        List.of(
            new SourceConfig(
                "shop",
                new DatabaseLogin(url, DatabaseServer.USER, postgres.password()),
                new Drivers(List.of()).forUrl(url).orElseThrow(),
                rules,
                Duration.ofMinutes(1),
                Duration.ofMinutes(1),
                1)),
        new SystemScheduler());
  }

  private Path configuration(String database) throws IOException {
    return Files.writeString(
        folder.resolve(database + ".toml"),
        "[catalogs.shop]\nurl = '%s'\nuser = '%s'\npassword = '%s'\nrules = ['%s']\n"
            .formatted(postgres.url(database), DatabaseServer.USER, postgres.password(), RULE));
  }

  private static Timing timing(List<Double> millis) {
    return new Timing(millis.stream().sorted().toList());
  }

  private static void check(boolean right) {
    if (!right) {
      throw new IllegalStateException("The source gave a wrong answer.");
    }
  }

  private void print(String what, Timing figure) {
    report.row(List.of(what, figure));
  }
}
