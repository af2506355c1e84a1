package io.rollcall.tck.bench;

import static java.util.Objects.requireNonNull;

import io.rollcall.tck.harness.ServerProcess;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** {@code rollcall bench}: runs the named suites. */
public final class Bench {
  private static final String HISTORY = "history";
  private static final String KERNELS = "kernels";
  private static final Map<String, Suite> SUITES = new LinkedHashMap<>();

  static {
    SUITES.put("everyday", (report, peers) -> EverydaySuite.run(report));
    SUITES.put("queries", QuerySuite::run);
    SUITES.put("tpch", (report, peers) -> TpchSuite.run(report));
    SUITES.put("small", SmallSuite::run);
    SUITES.put("fetch", FetchSuite::run);
    SUITES.put("scaling", (report, peers) -> ScalingSuite.run(report));
    SUITES.put("growth", (report, peers) -> GrowthSuite.run(report));
    SUITES.put("start", (report, peers) -> StartSuite.run(report));
    SUITES.put("store", (report, peers) -> StoreSuite.run(report));
    SUITES.put("sources", (report, peers) -> SourceSuite.run(report));
    SUITES.put("agent", (report, peers) -> AgentSuite.run(report));
    SUITES.put("readings", (report, peers) -> ReadingSuite.run(report));
    SUITES.put("watching", (report, peers) -> WatchSuite.run(report));
    SUITES.put("inspect", (report, peers) -> InspectSuite.run(report));
    SUITES.put("dashboards", DashboardSuite::run);
    SUITES.put("console", (report, peers) -> ConsoleSuite.run(report));
    SUITES.put(HISTORY, (report, peers) -> HistorySuite.run(report));
    SUITES.put(KERNELS, (report, peers) -> KernelSuite.run(report));
  }

  private final List<String> suites = new ArrayList<>();
  private final Set<Peer> peers = EnumSet.noneOf(Peer.class);
  private @Nullable Path page;

  /** Gives its figures to the report, and its progress to standard error. */
  private interface Suite {
    void run(Report report, Set<Peer> peers) throws Exception;
  }

  private Bench(List<String> arguments) {
    for (Iterator<String> rest = arguments.iterator(); rest.hasNext(); ) {
      String argument = rest.next();
      if (argument.equals("--peers")) {
        peers.addAll(Peer.parse(value(argument, rest)));
      } else if (argument.equals("--write")) {
        page = Path.of(value(argument, rest)).toAbsolutePath();
        Path folder = page.getParent();
        if (folder == null || !Files.isDirectory(folder) || Files.isDirectory(page)) {
          throw new IllegalArgumentException("There is no place for the file " + page + ".");
        }
      } else if (SUITES.containsKey(argument)) {
        suites.add(argument);
      } else {
        throw new IllegalArgumentException(
            "There is no suite '" + argument + "'; the suites are " + suiteNames() + ".");
      }
    }
    if (suites.isEmpty()) {
      suites.addAll(SUITES.keySet());
      suites.removeAll(List.of(HISTORY, KERNELS));
    }
  }

  public static void main(String[] arguments) {
    List<String> words = List.of(arguments);
    if (words.contains("--help") || words.contains("-h")) {
      System.out.printf(
          """
          Usage: rollcall bench [SUITE...] [--peers PEER,...] [--write FILE]
          Runs the named benchmarks, or all but history and kernels.
            SUITE    %s
            --peers  Also measures these: %s, or all
            --write  Puts the figures into a Markdown file, and the charts beside it
          """,
          suiteNames(), Peer.names(List.of(Peer.values())));
      return;
    }
    try {
      new Bench(words).run();
    } catch (Exception e) {
      System.err.println("Error: " + Objects.requireNonNullElse(e.getMessage(), e.toString()));
      System.exit(1);
    }
    // A peer's driver may have left threads behind.
    System.exit(0);
  }

  private void run() throws Exception {
    // Otherwise a server would do it in the middle of a measurement.
    ServerProcess.archiveClasses();
    for (String name : suites) {
      Report report = Report.begin(name, peers);
      requireNonNull(SUITES.get(name)).run(report, peers);
      report.end();
      if (page != null) {
        report.writeInto(page);
      }
    }
  }

  private static String value(String option, Iterator<String> rest) {
    if (!rest.hasNext()) {
      throw new IllegalArgumentException(option + " needs a value.");
    }
    return rest.next();
  }

  private static String suiteNames() {
    return String.join(", ", SUITES.keySet());
  }
}
