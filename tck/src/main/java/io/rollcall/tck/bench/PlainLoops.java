package io.rollcall.tck.bench;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** Q2 and Q3 as a programmer would write them over a list of records, on one thread. */
final class PlainLoops {
  static final String NAME = "Plain loop";

  private final List<Request> requests =
      LongStream.range(0, Request.ROWS)
          .mapToObj(Request::number)
          .collect(Collectors.toCollection(ArrayList::new));

  private static final class Totals {
    long count;
    double latency;
    long bytes;
  }

  Optional<Contender> contender(Workload query) {
    return switch (query) {
      case Q2 -> Optional.of(new Contender(NAME, 1, round -> byEndpoint()));
      case Q3 -> Optional.of(new Contender(NAME, 1, round -> slowFailures()));
      case Q1, Q4, Q5, Q6 -> Optional.empty();
    };
  }

  private List<List<Object>> byEndpoint() {
    Map<String, Totals> groups = new HashMap<>();
    for (Request request : requests) {
      Totals totals = groups.computeIfAbsent(request.endpoint(), first -> new Totals());
      totals.count++;
      totals.latency += request.latencyMs();
      totals.bytes += request.bytes();
    }
    List<List<Object>> rows = new ArrayList<>();
    groups.forEach(
        (endpoint, totals) ->
            rows.add(
                List.of(
                    endpoint, totals.count, totals.latency / (double) totals.count, totals.bytes)));
    return rows;
  }

  private List<List<Object>> slowFailures() {
    long count = 0;
    double slowest = 0;
    for (Request request : requests) {
      if (request.status() >= 500 && request.latencyMs() > 100) {
        count++;
        slowest = Math.max(slowest, request.latencyMs());
      }
    }
    return List.of(List.of(count, slowest));
  }
}
