package io.rollcall.tck.bench;

import io.rollcall.tck.harness.ChildJvm;
import io.rollcall.tck.harness.ServerProcess;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** From launch to {@code ready}, and a whole {@code rollcall sql}, with and without the archive. */
final class StartSuite {
  private static final int RUNS = 5;
  private static final Duration PATIENCE = Duration.ofMinutes(3);

  /** The launcher leaves class-data sharing to a user who mentions it. */
  private static final List<String> FLAGS = List.of("", "-Xshare:auto");

  private StartSuite() {}

  static void run(Report report) throws SQLException {
    report.paragraph("Milliseconds: median (quartiles).");
    report.table(List.of("From launch", "With the archive of classes", "Without"));
    List<List<Double>> millis = List.of(new ArrayList<>(), new ArrayList<>());
    for (int run = 0; run < RUNS * FLAGS.size(); run++) {
      long start = System.nanoTime();
      try (ServerProcess unused = ServerProcess.start(FLAGS.get(run % FLAGS.size()))) {
        millis.get(run % FLAGS.size()).add((double) (System.nanoTime() - start) / 1e6);
      }
    }
    List<Timing> starts =
        millis.stream().map(each -> new Timing(each.stream().sorted().toList())).toList();
    report.row(List.of("A server is `ready`", starts.get(0), starts.get(1)));
    try (ServerProcess server = ServerProcess.start()) {
      List<Timing> asks =
          Timing.of(
              FLAGS.stream().<Timing.Work>map(flags -> run -> ask(server, flags)).toList(),
              1,
              RUNS);
      report.row(List.of("`rollcall sql -e 'SELECT 1'` has ended", asks.get(0), asks.get(1)));
    }
    report.figure(
        "A server's start: time with the archive over that without",
        starts.get(0).median() / starts.get(1).median());
  }

  private static void ask(ServerProcess server, String flags) throws SQLException {
    ProcessBuilder command = ServerProcess.command("sql", server.url(), "-e", "SELECT 1");
    command.environment().put("JAVA_OPTS", flags);
    try (ChildJvm sql = ChildJvm.start(command)) {
      if (sql.awaitExit(PATIENCE) != 0) {
        throw new SQLException(sql.output());
      }
    }
  }
}
