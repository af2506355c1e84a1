package io.rollcall.tck.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.rollcall.tck.engines.Console;
import io.rollcall.tck.harness.ChildJvm;
import io.rollcall.tck.harness.ServerProcess;
import io.rollcall.tck.harness.Switchboard;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * Clients ask without pause while nodes and a server fail. {@code -Dchaos.seconds} and {@code
 * -Dseed} vary it.
 */
@Tag("long")
class ChaosIT {
  private static final List<String> NODES = List.of("chaos-1", "chaos-2", "chaos-3", "chaos-4");
  private static final int CLIENTS = 32;
  private static final long TIMEOUT_MS = 3000;

  /** The promise is a second. */
  private static final long SLACK_MS = 5000;

  private final Random random = new Random(Long.getLong("seed", 1));
  private final Map<String, ChildJvm> nodes = new HashMap<>();
  private final Map<String, Integer> tally = new ConcurrentSkipListMap<>();
  private final AtomicLong slowestMs = new AtomicLong();
  private volatile boolean over;

  /** What the server that is never killed holds. */
  private record Holdings(long heapBytes, long threads, long descriptors) {}

  @Test
  @Timeout(1500)
  void everyAnswerIsRightOrSaysWhatItLacks() throws Exception {
    ExecutorService clients = Executors.newFixedThreadPool(CLIENTS);
    try (Pair pair = new Pair()) {
      for (String id : NODES) {
        restart(id, pair);
      }
      pair.awaitUp(NODES.size() + 2);
      String url = "jdbc:rollcall://%s,%s?node_timeout_ms=" + TIMEOUT_MS;
      try (Console sql = new Console(pair.servers[1])) {
        ask(sql, true);
      }
      Holdings before = holdings(pair.servers[1]);
      List<Future<?>> running = new ArrayList<>();
      for (int i = 0; i < CLIENTS; i++) {
        String own =
            url.formatted(pair.servers[i % 2].address(), pair.servers[1 - i % 2].address())
                + "&partial_results="
                + (i % 4 < 2);
        running.add(clients.submit(() -> keepAsking(own)));
      }
      long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(Long.getLong("chaos.seconds", 600));
      for (int round = 0;
          System.nanoTime() < end && running.stream().noneMatch(Future::isDone);
          round++) {
        strike(round, pair);
      }
      over = true;
      for (Future<?> client : running) {
        client.get();
      }
      pair.awaitUp(NODES.size() + 2);
      System.out.println(tally + ", the slowest in " + slowestMs + " ms; at first " + before);
      assertThat(tally).containsKeys("whole", "partial", "error 58000");
      assertThat(slowestMs.get()).isLessThan(TIMEOUT_MS + SLACK_MS);
      await()
          .atMost(Duration.ofMinutes(3))
          .pollInterval(Duration.ofSeconds(10))
          .untilAsserted(
              () -> {
                Holdings after = holdings(pair.servers[1]);
                System.out.println("Now " + after);
                // Caches of plans and the recent statements' records have filled meanwhile.
                assertThat(after.heapBytes).isLessThan(before.heapBytes + (24 << 20));
                assertThat(after.threads).isLessThanOrEqualTo(before.threads + 4);
                assertThat(after.descriptors).isLessThanOrEqualTo(before.descriptors + 4);
              });
    } finally {
      clients.shutdownNow();
      nodes.values().forEach(ChildJvm::kill);
    }
  }

  private void strike(int round, Pair pair) throws Exception {
    String id = NODES.get(random.nextInt(NODES.size()));
    long pause = 500 + random.nextInt(13_000);
    if (round % 10 == 3) {
      pair.servers[0].jvm().kill();
      pair.start(0);
    } else if (round % 3 == 0) {
      nodes.get(id).kill();
      Thread.sleep(pause / 4);
      restart(id, pair);
    } else if (round % 3 == 1) {
      nodes.get(id).signal("STOP");
      Thread.sleep(pause);
      nodes.get(id).signal("CONT");
    } else {
      pair.doors.forEach(door -> door.cutOff(id));
      Thread.sleep(pause);
      pair.doors.forEach(Switchboard::mend);
    }
    Thread.sleep(random.nextInt(4000));
  }

  private void restart(String id, Pair pair) throws URISyntaxException {
    nodes.put(id, NumberNodes.start(pair.doors.get(1).address(), List.of(id)));
  }

  private Object keepAsking(String url) throws SQLException, InterruptedException {
    Console sql = new Console(url);
    try {
      for (int turn = 0; !over; turn++) {
        long start = System.nanoTime();
        String outcome;
        try {
          outcome = ask(sql, turn % 2 == 0);
        } catch (SQLException e) {
          outcome = "error " + e.getSQLState();
          if (e.getSQLState().startsWith("08")) {
            sql.close();
            sql = new Console(url);
          } else {
            assertThat(e.getSQLState() + " " + e.getMessage()).matches("58000 .*chaos-.*");
          }
        }
        slowestMs.accumulateAndGet(
            TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start), Math::max);
        tally.merge(outcome, 1, Integer::sum);
        Thread.sleep(200);
      }
    } finally {
      sql.close();
    }
    return url;
  }

  private static String ask(Console sql, boolean grouped) throws SQLException {
    List<String> rows =
        sql.rows(
            grouped
                ? "SELECT node_id, count(*), sum(n) FROM app.numbers GROUP BY 1"
                : "SELECT count(*), sum(n) FROM app.numbers");
    List<String> present =
        NODES.stream()
            .filter(
                id -> sql.warnings.stream().noneMatch(warning -> warning.contains("node " + id)))
            .toList();
    assertThat(rows)
        .as("with the warnings %s", sql.warnings)
        .containsExactlyInAnyOrderElementsOf(
            grouped
                ? present.stream().map(id -> id + "|" + NumberNodes.COUNT_AND_SUM).toList()
                : List.of(present.size() * 1000 + "|" + present.size() * 499_500));
    return present.equals(NODES) ? "whole" : "partial";
  }

  private static Holdings holdings(ServerProcess server) throws SQLException, IOException {
    try (Console sql = new Console(server);
        Stream<Path> open = Files.list(Path.of("/proc/" + server.jvm().pid() + "/fd"))) {
      return new Holdings(
          Long.parseLong(
              sql.value("SELECT sum(used_bytes) FROM jvm.class_histogram WHERE node_id = 's1'")),
          Long.parseLong(sql.value("SELECT count(*) FROM jvm.threads WHERE node_id = 's1'")),
          open.count());
    }
  }
}
