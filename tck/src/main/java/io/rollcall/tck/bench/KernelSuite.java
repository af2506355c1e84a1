package io.rollcall.tck.bench;

import io.rollcall.internal.gateway.TemporaryFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Runs the JMH benchmarks of {@code tck/extras/kernels}, and tabulates their results. */
final class KernelSuite {
  private KernelSuite() {}

  static void run(Report report) throws IOException, InterruptedException {
    try (TemporaryFolder folder = new TemporaryFolder()) {
      Path results = folder.path().resolve("results.csv");
      List<String> words =
          List.of(
              "-Duser.language=en",
              "org.openjdk.jmh.Main",
              "-foe=true",
              "-rf=csv",
              "-rff=" + results);
      Process jmh = Extra.named("kernels").java(words).redirectErrorStream(true).start();
      jmh.getInputStream().transferTo(System.err);
      if (jmh.waitFor() != 0) {
        throw new IOException("JMH failed; its reasons are above.");
      }
      report.table(List.of("Kernel", "Nanoseconds a row", "99.9% interval"));
      List<String> lines = Files.readAllLines(results);
      for (String line : lines.subList(1, lines.size())) {
        // Benchmark, mode, threads, samples, score, error, unit.
        String[] cells = line.replace("\"", "").split(",", -1);
        String name = cells[0].substring(cells[0].lastIndexOf('.') + 1);
        double nanos = Double.parseDouble(cells[4]);
        report.row(
            List.of(
                "`" + name + "`",
                Report.number(nanos),
                "± " + Report.number(Double.parseDouble(cells[5]))));
        if (name.equals("appendToEventLog")) {
          report.figure("`EventLog.append` of eight columns, nanoseconds", nanos);
        }
      }
    }
  }
}
