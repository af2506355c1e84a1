package io.rollcall.tck.bench;

import io.rollcall.tck.harness.ChildJvm;
import io.rollcall.tck.harness.ServerProcess;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** What the agent and the library cost their host. It reads /proc, so it needs Linux. */
final class AgentSuite {
  private static final Duration PATIENCE = Duration.ofMinutes(5);
  private static final Duration SETTLING = Duration.ofSeconds(15);
  private static final Duration IDLING = Duration.ofSeconds(60);
  private static final int STARTS = 15;
  private static final int ROUNDS = 20;
  private static final List<String> STATEMENTS =
      List.of(
          "SELECT * FROM jvm.runtime %s",
          "SELECT state, count(DISTINCT stack) FROM jvm.threads %s GROUP BY 1",
          "SELECT object_name, avg(value_number) FROM jvm.mbeans %s GROUP BY 1 ORDER BY 2 LIMIT 5",
          "SELECT upper(name) FROM jvm.properties %s AND regexp_like(name, '^java.*n$')",
          "SELECT * FROM jvm.collections %s",
          "SELECT * FROM jvm.libraries %s",
          "SELECT * FROM jvm.os %s");
  private static final double MB = 1 << 20;

  private final Path jar = ServerProcess.home().resolve("rollcall-node.jar");
  private final ServerProcess server;
  private final Report report;

  private AgentSuite(ServerProcess server, Report report) {
    this.report = report;
    this.server = server;
  }

  /** Says that its main has begun, and waits for a line. */
  public static final class IdleHost {
    private IdleHost() {}

    public static void main(String[] arguments) throws IOException {
      System.out.println("main");
      System.in.read();
    }
  }

  static void run(Report report) throws IOException, InterruptedException, SQLException {
    try (ServerProcess server = ServerProcess.start()) {
      AgentSuite suite = new AgentSuite(server, report);
      report.table(List.of("Measure", "Without a node", "With one"));
      suite.measureStart();
      suite.measureCalls();
      suite.measureIdling();
      report.figure("The jar, MB", (double) Files.size(suite.jar) / MB);
    }
  }

  static String ownClasses() {
    return Path.of(
            URI.create(
                AgentSuite.class.getProtectionDomain().getCodeSource().getLocation().toString()))
        .toString();
  }

  private ChildJvm startHost(boolean withAgent) {
    List<String> flags = new ArrayList<>(List.of("-cp", ownClasses()));
    if (withAgent) {
      flags.add("-javaagent:" + jar + "=service=measured,server=" + server.address());
    }
    return ChildJvm.start(IdleHost.class, flags);
  }

  private void measureStart() {
    List<Double> without = new ArrayList<>();
    List<Double> with = new ArrayList<>();
    for (int run = 0; run < 2 * STARTS; run++) {
      boolean withAgent = run % 2 == 1;
      long start = System.nanoTime();
      try (ChildJvm host = startHost(withAgent)) {
        host.awaitLine("main", PATIENCE);
        (withAgent ? with : without).add((double) (System.nanoTime() - start) / 1e6);
      }
    }
    print("From launch to `main`, median ms", median(without), median(with));
  }

  private void measureCalls() {
    try (ChildJvm calls =
        ChildJvm.start(
            CallCosts.class,
            List.of("-cp", jar + File.pathSeparator + ownClasses()),
            server.address())) {
      printCall(calls, "`EventLog.append` of 8 columns, ns");
      printCall(calls, "`observe`: prepare, bind, execute and close, ns");
      printCall(calls, "`observe`: a plain statement with new literals, ns");
    }
  }

  private void printCall(ChildJvm calls, String label) {
    String[] figures = calls.awaitLine(CallCosts.PREFIX, PATIENCE).split(" ", -1);
    print(label, Double.parseDouble(figures[1]), Double.parseDouble(figures[2]));
  }

  private void measureIdling() throws IOException, InterruptedException, SQLException {
    Report.progress("Watching two idle JVMs");
    try (ChildJvm without = startHost(false);
        ChildJvm with = startHost(true);
        Connection connection = server.connect()) {
      Thread.sleep(SETTLING.toMillis());
      long withoutBefore = cpuNanos(without);
      long withBefore = cpuNanos(with);
      Thread.sleep(IDLING.toMillis());
      double percent = 100.0 / (double) IDLING.toNanos();
      double withoutCpu = (double) (cpuNanos(without) - withoutBefore) * percent;
      double withCpu = (double) (cpuNanos(with) - withBefore) * percent;
      double idleMb = residentMb(with);
      if (Rows.of(connection, "SELECT name FROM jvm.threads WHERE node_service = 'measured'")
          .isEmpty()) {
        throw new IllegalStateException("The agent has not joined: " + with.output());
      }
      print("Idle, % of a core", withoutCpu, withCpu);
      print("Resident when idle, MB", residentMb(without), idleMb);
      report.row(
          List.of(
              "Resident after reading `jvm.threads`, MB",
              Report.number(residentMb(without)),
              Report.number(residentMb(with))));
      for (int round = 0; round < ROUNDS; round++) {
        for (String statement : STATEMENTS) {
          Rows.of(connection, statement.formatted("WHERE node_service = 'measured'"));
        }
      }
      report.row(
          List.of(
              "Resident after " + ROUNDS * STATEMENTS.size() + " statements of many kinds, MB",
              Report.number(residentMb(without)),
              Report.number(residentMb(with))));
    }
  }

  /** In steps of 10 ms. */
  private static long cpuNanos(ChildJvm jvm) {
    return ProcessHandle.of(jvm.pid())
        .flatMap(process -> process.info().totalCpuDuration())
        .orElseThrow()
        .toNanos();
  }

  static double residentMb(ChildJvm jvm) throws IOException {
    String line =
        Files.readAllLines(Path.of("/proc/" + jvm.pid() + "/status")).stream()
            .filter(each -> each.startsWith("VmRSS:"))
            .findAny()
            .orElseThrow();
    return Double.parseDouble(line.replaceAll("\\D", "")) * 1024 / MB;
  }

  static double median(List<Double> figures) {
    return figures.stream().sorted().toList().get(figures.size() / 2);
  }

  private void print(String label, double without, double with) {
    report.row(List.of(label, Report.number(without), Report.number(with)));
    report.figure("Added: " + label, with - without);
  }
}
