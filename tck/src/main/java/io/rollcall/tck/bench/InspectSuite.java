package io.rollcall.tck.bench;

import io.rollcall.tck.harness.AcmeShop;
import io.rollcall.tck.harness.ChildJvm;
import io.rollcall.tck.harness.Jdks;
import io.rollcall.tck.harness.ServerProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What {@code inspect} costs a Spring Boot application, beside OpenTelemetry's agent. */
final class InspectSuite {
  private static final Duration PATIENCE = Duration.ofMinutes(3);

  /** For each shop; the rest of the suite grows with it. */
  private static final int WARM_UP_SECONDS = Integer.getInteger("inspect.seconds", 30);

  private static final Duration TURN = Duration.ofMillis(400);
  private static final int TURNS = WARM_UP_SECONDS;
  private static final int STARTS = Math.max(1, WARM_UP_SECONDS / 10);
  private static final int BARE = 0;
  private static final int OURS = 1;
  private static final int THEIRS = 2;

  private final ServerProcess server;
  private final Report report;
  private final List<List<String>> flags;

  private InspectSuite(ServerProcess server, Report report) {
    this.server = server;
    this.report = report;
    Path theirs = AcmeShop.jar().resolveSibling("../../web/target/opentelemetry-javaagent.jar");
    flags =
        List.of(
            List.of(),
            List.of(inspecting("com.acme")),
            // With nothing to export to, it pays for less than it would in use.
            List.of(
                "-javaagent:" + theirs,
                "-Dotel.traces.exporter=none",
                "-Dotel.metrics.exporter=none",
                "-Dotel.logs.exporter=none"));
  }

  static void run(Report report) throws IOException, SQLException {
    try (ServerProcess server = ServerProcess.start();
        Connection connection = server.connect()) {
      InspectSuite suite = new InspectSuite(server, report);
      suite.measureShops(connection);
      suite.measureObjectsAndCalls(connection);
    }
  }

  private String inspecting(String packageName) {
    return "-javaagent:%s=server=%s,inspect=%s"
        .formatted(
            ServerProcess.home().resolve("rollcall-node.jar"), server.address(), packageName);
  }

  private void measureShops(Connection connection) throws IOException, SQLException {
    report.table(List.of("Measure", "No agent", "With `inspect`", "With OpenTelemetry's agent"));
    List<AcmeShop> shops = new ArrayList<>();
    try {
      compare("From launch to serving, median ms", startAll(shops));
      double[] resident = new double[shops.size()];
      for (int s = 0; s < shops.size(); s++) {
        Report.progress("Warming up shop " + s);
        HttpLoad.run(shops.get(s).port(), "/orders/1", Duration.ofSeconds(WARM_UP_SECONDS));
        resident[s] = AgentSuite.residentMb(shops.get(s).jvm());
      }
      compare("Resident under load, MB", resident);
      measureThroughput(shops);
      if (Rows.of(connection, "SELECT 1 FROM jvm.http_requests LIMIT 1").isEmpty()) {
        throw new IllegalStateException("The agent saw no request.");
      }
    } finally {
      shops.forEach(AcmeShop::close);
    }
  }

  /** Leaves the last of each kind running. */
  private double[] startAll(List<AcmeShop> shops) {
    List<List<Double>> millis = lists();
    for (int run = 0; run < STARTS * flags.size(); run++) {
      List<String> all = new ArrayList<>(flags.get(run % flags.size()));
      all.add("-Dserver.tomcat.max-keep-alive-requests=-1");
      if (run % flags.size() == 0) {
        shops.forEach(AcmeShop::close);
        shops.clear();
      }
      long start = System.nanoTime();
      shops.add(AcmeShop.start(Jdks.own(), AcmeShop.jar(), all.toArray(String[]::new)));
      shops.get(shops.size() - 1).port();
      millis.get(run % flags.size()).add((double) (System.nanoTime() - start) / 1e6);
    }
    return medians(millis);
  }

  private void measureThroughput(List<AcmeShop> shops) {
    List<List<Double>> rates = lists();
    for (int turn = 0; turn < TURNS * shops.size(); turn++) {
      long answered = HttpLoad.run(shops.get(turn % shops.size()).port(), "/orders/1", TURN);
      rates.get(turn % shops.size()).add(1000.0 * (double) answered / (double) TURN.toMillis());
    }
    double[] rate = medians(rates);
    row("Requests with one JDBC statement, median per second", rate);
    report.figure("Throughput, % of that with no agent", 100 * rate[OURS] / rate[BARE]);
    report.figure("Throughput, % of that with OpenTelemetry", 100 * rate[OURS] / rate[THEIRS]);
  }

  private void measureObjectsAndCalls(Connection connection) throws SQLException {
    String type = InspectedHost.class.getName();
    try (ChildJvm host =
        ChildJvm.start(
            InspectedHost.class,
            List.of(
                "-cp",
                AgentSuite.ownClasses(),
                "-Xmx512m",
                inspecting(InspectedHost.class.getPackageName())),
            server.address())) {
      Rows.awaitCount(connection, "app.sessions", InspectedHost.SESSIONS);
      String published = "SELECT tenant, sum(bytes) FROM app.sessions GROUP BY 1";
      String objects = published.replace("app.sessions", "jvm.objects('" + type + ".sessions')");
      if (!Rows.agree(Rows.of(connection, published), Rows.of(connection, objects))) {
        throw new IllegalStateException("The two answers differ.");
      }
      List<Timing> times =
          Timing.of(
              List.of(run -> Rows.of(connection, published), run -> Rows.of(connection, objects)),
              20,
              21);
      double before = callNanos(host);
      Rows.of(connection, "SELECT count(*) FROM jvm.calls('" + type + ".price', '1 second')");
      double after = callNanos(host);
      report.table(List.of("Measure", "Reference", "With `inspect`"));
      report.row(
          List.of(
              "`GROUP BY` of a million entries, ms: `publish`, and `objects`",
              times.get(0),
              times.get(1)));
      row("A call, ns: before a watch, and after it", before, after);
      report.figure("`objects`, times `publish`", times.get(1).median() / times.get(0).median());
      report.figure("A call after a watch, times before it", after / before);
    }
  }

  private static double callNanos(ChildJvm host) {
    host.send("");
    return Double.parseDouble(host.awaitLine("nanos ", PATIENCE).substring("nanos ".length()));
  }

  private void compare(String label, double[] figures) {
    row(label, figures);
    report.figure(
        "Added, as a share of what OpenTelemetry adds: " + label,
        (figures[OURS] - figures[BARE]) / (figures[THEIRS] - figures[BARE]));
  }

  private void row(String label, double... figures) {
    List<String> cells = new ArrayList<>(List.of(label));
    java.util.Arrays.stream(figures).mapToObj(Report::number).forEach(cells::add);
    report.row(cells);
  }

  private List<List<Double>> lists() {
    return Stream.<List<Double>>generate(ArrayList::new).limit(flags.size()).toList();
  }

  private static double[] medians(List<List<Double>> figures) {
    return figures.stream().mapToDouble(AgentSuite::median).toArray();
  }
}
