package io.rollcall.tck.bench;

import io.rollcall.tck.harness.ChildJvm;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;

/** The CPU that the default history takes of a server with 1,000 nodes, and of one of them. */
final class RecordingCosts {
  private static final Duration WARM_UP = Duration.ofMinutes(2);
  private static final Duration MEASURED = Duration.ofSeconds(90);

  private RecordingCosts() {}

  static void measure(Report report) throws IOException, SQLException, InterruptedException {
    try (ThousandNodes fleet = new ThousandNodes();
        Connection sql = fleet.server.connect()) {
      Thread.sleep(WARM_UP.toMillis());
      List<ChildJvm> watched = List.of(fleet.server.jvm(), fleet.host);
      double[] recording = percentOfACore(watched);
      ThousandNodes.awaitHistory(sql);
      HistorySuite.execute(sql, "ALTER TABLE jvm.history PAUSE");
      double[] paused = percentOfACore(watched);

      report.table(List.of("Percent of a core, with 1,000 nodes", "Recording", "Paused"));
      report.row(List.of("The server", Report.number(recording[0]), Report.number(paused[0])));
      report.row(List.of("A host", Report.number(recording[1]), Report.number(paused[1])));
      report.figure("Percent of a core that history adds to the server", recording[0] - paused[0]);
      report.figure("Percent of a core that history adds to a host", recording[1] - paused[1]);
    }
  }

  private static double[] percentOfACore(List<ChildJvm> jvms) throws InterruptedException {
    long[] before = jvms.stream().mapToLong(RecordingCosts::cpuMillis).toArray();
    Thread.sleep(MEASURED.toMillis());
    return IntStream.range(0, before.length)
        .mapToDouble(
            i ->
                100.0
                    * (double) (cpuMillis(jvms.get(i)) - before[i])
                    / (double) MEASURED.toMillis())
        .toArray();
  }

  private static long cpuMillis(ChildJvm jvm) {
    return ProcessHandle.of(jvm.pid())
        .flatMap(process -> process.info().totalCpuDuration())
        .orElseThrow()
        .toMillis();
  }
}
