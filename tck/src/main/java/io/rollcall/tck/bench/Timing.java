package io.rollcall.tck.bench;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The times of repeated runs, in milliseconds, in ascending order. */
record Timing(List<Double> millis) {
  /** Something to time. It is given the number of the run. */
  interface Work {
    void run(int number) throws SQLException;
  }

  /**
   * Takes turns between the contenders, so that a change in the machine's load meets them alike.
   */
  static List<Timing> of(List<Work> contenders, int warmUps, int runs) throws SQLException {
    List<List<Double>> times =
        Stream.<List<Double>>generate(ArrayList::new).limit(contenders.size()).toList();
    for (int number = 0; number < warmUps + runs; number++) {
      for (int c = 0; c < contenders.size(); c++) {
        long start = System.nanoTime();
        contenders.get(c).run(number);
        times.get(c).add((double) (System.nanoTime() - start) / 1e6);
      }
    }
    return times.stream()
        .map(each -> new Timing(each.stream().skip(warmUps).sorted().toList()))
        .toList();
  }

  double median() {
    return millis.get(millis.size() / 2);
  }

  /** The median, then the quartiles. */
  @Override
  public String toString() {
    return String.format(
        "%s (%s-%s)",
        Report.number(median()),
        Report.number(millis.get(millis.size() / 4)),
        Report.number(millis.get(millis.size() * 3 / 4)));
  }
}
