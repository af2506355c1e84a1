package io.rollcall.tck.bench;

import static java.util.Objects.requireNonNull;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Times contenders in turns, checks every answer, and reports a row for each piece of work. */
final class Race {
  private final Report report;
  private final List<String> names;
  private final Chart chart;
  private final Map<String, Map<String, Timing>> results = new LinkedHashMap<>();

  /** The names are those of all the contenders that will take part. */
  Race(Report report, String title, List<String> names) {
    this.report = report;
    this.names = names;
    chart = new Chart(title);
    report.chart(chart);
    report.paragraph("Milliseconds: median (quartiles).");
    report.table(Stream.concat(Stream.of(""), names.stream()).toList());
  }

  /** The first contender runs in every round, and the others must agree with it. */
  void run(String work, List<Contender> contenders, int warmUps, int runs) throws SQLException {
    Map<String, List<Double>> times = new LinkedHashMap<>();
    for (int round = 0; round < warmUps + runs; round++) {
      List<List<Object>> expected = null;
      for (Contender contender : contenders) {
        if (round % contender.stride() != 0) {
          continue;
        }
        long start = System.nanoTime();
        List<List<Object>> answer = contender.answer().get(round);
        double millis = (double) (System.nanoTime() - start) / 1e6;
        expected = expected == null ? answer : expected;
        if (!Rows.agree(expected, answer)) {
          throw new SQLException(
              contender.name() + " and " + contenders.get(0).name() + " disagree on " + work + ".");
        }
        if (round >= warmUps) {
          times.computeIfAbsent(contender.name(), first -> new ArrayList<>()).add(millis);
        }
      }
    }
    record(work, times);
  }

  /** One contender's median time over another's. */
  double ratio(String work, String over, String under) {
    return median(work, over) / median(work, under);
  }

  double median(String work, String contender) {
    return requireNonNull(requireNonNull(results.get(work)).get(contender)).median();
  }

  private void record(String work, Map<String, List<Double>> times) {
    Map<String, Timing> timings = new HashMap<>();
    List<Object> cells = new ArrayList<>(List.of(work));
    for (String name : names) {
      List<Double> millis = times.get(name);
      if (millis == null) {
        cells.add("");
      } else {
        Timing timing = new Timing(millis.stream().sorted().toList());
        timings.put(name, timing);
        chart.add(work, name, timing.median());
        cells.add(timing);
      }
    }
    results.put(work, timings);
    report.row(cells);
  }
}
