package io.rollcall.tck.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.rollcall.tck.harness.ChildJvm;
import io.rollcall.tck.harness.ServerProcess;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;

/** What the watching functions cost a host that keeps every core busy. */
final class WatchSuite {
  private static final Duration PATIENCE = Duration.ofMinutes(2);
  private static final int SECONDS = 5;
  private static final int ROUNDS = 3;

  private WatchSuite() {}

  /** Computes, allocates and takes a lock. A line of input makes it print the work done so far. */
  public static final class BusyHost {
    private static final LongAdder DONE = new LongAdder();
    private static final Map<Integer, String> SHARED = Collections.synchronizedMap(new HashMap<>());
    private static volatile boolean throwing;

    private BusyHost() {}

    public static void main(String[] arguments) throws IOException {
      int threads = Runtime.getRuntime().availableProcessors();
      for (int i = 0; i < threads; i++) {
        new Thread(() -> work(TimeUnit.SECONDS.toNanos(threads) / 100_000)).start();
      }
      BufferedReader lines = new BufferedReader(new InputStreamReader(System.in, UTF_8));
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        throwing = line.equals("throw");
        System.out.println("done " + DONE.sum() + " " + System.nanoTime());
      }
      System.exit(0);
    }

    private static void work(long nanosBetweenThrows) {
      long due = System.nanoTime();
      for (int round = 0; ; round++) {
        String text =
            IntStream.range(round, round + 40)
                .mapToObj(Integer::toHexString)
                .sorted()
                .collect(joining());
        if (round % 16 == 0) {
          SHARED.put(round % 1024, text);
        }
        long now = System.nanoTime();
        if (!throwing) {
          due = now;
        } else if (now - due >= 0) {
          due += nanosBetweenThrows;
          try {
            Integer.parseInt("x" + round);
          } catch (NumberFormatException expected) {
            // Swallowed, as in the services that are watched.
          }
        }
        DONE.increment();
      }
    }
  }

  static void run(Report report) throws InterruptedException, SQLException {
    try (ServerProcess server = ServerProcess.start();
        ChildJvm host = ChildJvm.start(BusyHost.class, List.of("-Xmx256m", agent(server)));
        Connection connection = server.connect()) {
      Thread.sleep(Duration.ofSeconds(10).toMillis());
      report.table(
          List.of(
              "During", "Throughput over that of the same host unwatched, median of " + ROUNDS));
      for (String function : List.of("cpu_samples", "allocations", "lock_waits", "exceptions")) {
        String load = function.equals("exceptions") ? "throw" : "compute";
        String sql =
            "SELECT app_frame, count(*) FROM jvm.%s('%d seconds') WHERE node_id = 'busy' GROUP BY 1"
                .formatted(function, SECONDS);
        List<Double> ratios = new ArrayList<>();
        Rows.of(connection, sql);
        for (int round = 0; round < ROUNDS; round++) {
          Progress start = Progress.of(host, load);
          Thread.sleep(Duration.ofSeconds(SECONDS).toMillis() / 2);
          Progress unwatched = Progress.of(host, load);
          Rows.of(connection, sql);
          ratios.add(Progress.of(host, load).rateSince(unwatched) / unwatched.rateSince(start));
        }
        Collections.sort(ratios);
        String label = "`" + function + "`" + (load.equals("throw") ? ", at 100,000 a second" : "");
        report.row(List.of(label, Report.number(ratios.get(ROUNDS / 2))));
      }
    }
  }

  private static String agent(ServerProcess server) {
    return "-javaagent:"
        + ServerProcess.home().resolve("rollcall-node.jar")
        + "=id=busy,server="
        + server.address();
  }

  private record Progress(long done, long nanos) {
    static Progress of(ChildJvm host, String load) {
      host.send(load);
      String[] words = host.awaitLine("done ", PATIENCE).split(" ", -1);
      return new Progress(Long.parseLong(words[1]), Long.parseLong(words[2]));
    }

    double rateSince(Progress earlier) {
      return (double) (done - earlier.done) / (double) (nanos - earlier.nanos);
    }
  }
}
