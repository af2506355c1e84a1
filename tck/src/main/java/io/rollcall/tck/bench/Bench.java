package io.rollcall.tck.bench;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** {@code rollcall bench [SUITE...]}: runs the named suites, or all. */
public final class Bench {
  private static final Map<String, Suite> SUITES = new LinkedHashMap<>();

  static {
    SUITES.put("queries", QuerySuite::run);
    SUITES.put("store", StoreSuite::run);
    SUITES.put("sources", SourceSuite::run);
  }

  private Bench() {}

  /** Prints its figures on standard output, and its progress on standard error. */
  private interface Suite {
    void run() throws Exception;
  }

  public static void main(String[] arguments) {
    List<String> names = arguments.length == 0 ? List.copyOf(SUITES.keySet()) : List.of(arguments);
    if (names.contains("--help") || names.contains("-h")) {
      System.out.println(
          "Usage: rollcall bench [SUITE...]\nRuns the named benchmarks, or all: "
              + String.join(", ", SUITES.keySet())
              + ".");
      return;
    }
    for (String name : names) {
      if (!SUITES.containsKey(name)) {
        fail(
            "There is no suite '"
                + name
                + "'; the suites are "
                + String.join(", ", SUITES.keySet())
                + ".");
      }
    }
    try {
      for (String name : names) {
        requireNonNull(SUITES.get(name)).run();
      }
    } catch (Exception e) {
      fail(Objects.requireNonNullElse(e.getMessage(), e.toString()));
    }
  }

  private static void fail(String reason) {
    System.err.println("Error: " + reason);
    System.exit(1);
  }
}
