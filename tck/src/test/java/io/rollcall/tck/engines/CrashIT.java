package io.rollcall.tck.engines;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.rollcall.tck.harness.DatabaseServer;
import io.rollcall.tck.harness.Databases;
import io.rollcall.tck.harness.ServerProcess;
import io.rollcall.tck.harness.StoreCluster;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * Kills the server at random moments of creating, appending and replacing, in every engine at once.
 */
@Tag("long")
class CrashIT {
  private static final int ROWS = 3000;

  @Test
  @Timeout(2400)
  void fiftyKills() throws Exception {
    killRepeatedly(50);
  }

  private static void killRepeatedly(int kills) throws Exception {
    Random random = new Random(Long.getLong("seed", 1));
    DatabaseServer postgres = Databases.postgres();
    String toml =
        "[catalogs.pg]\nurl = '%s'\nuser = '%s'\npassword = '%s'\nwritable = true\n"
            .formatted(
                postgres.url(postgres.createDatabase()), DatabaseServer.USER, postgres.password());
    ExecutorService threads = Executors.newCachedThreadPool();
    try (StoreCluster cluster =
        new StoreCluster("128m", toml, "-Xmx400m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC")) {
      List<Writer> writers =
          List.of(
              new Writer("public.p", "USING parquet PARTITIONED BY (part)", random.nextLong()),
              new Writer("public.c", "USING csv", random.nextLong()),
              new Writer(
                  "public.m", "USING memory CLUSTERED BY (n) INTO 4 BUCKETS", random.nextLong()),
              new Writer("pg.public.j", "", random.nextLong()));
      for (int kill = 0; kill < kills; kill++) {
        CountDownLatch warm = new CountDownLatch(writers.size());
        List<Future<?>> running = new ArrayList<>();
        writers.forEach(
            writer ->
                running.add(threads.submit(() -> writer.writeUntilKilled(cluster.server(), warm))));
        warm.await();
        Thread.sleep(random.nextInt(600));
        cluster.server().jvm().kill();
        for (Future<?> writer : running) {
          writer.get();
        }
        cluster.restartServer();
        try (Console sql = new Console(cluster.server())) {
          for (Writer writer : writers) {
            writer.verify(sql, kill == kills - 1);
          }
        }
      }
      nothingIsLeftAfterDropping(cluster);
      writers.forEach(
          writer ->
              System.out.println(
                  writer.prefix + ": " + writer.acknowledged + " writes acknowledged"));
    } finally {
      threads.shutdownNow();
    }
  }

  private static void nothingIsLeftAfterDropping(StoreCluster cluster) throws SQLException {
    try (Console sql = new Console(cluster.server())) {
      for (String table : sql.rows("SHOW TABLES FROM public")) {
        sql.update("DROP TABLE " + table.replace('|', '.'));
      }
      await()
          .atMost(Duration.ofSeconds(90))
          .untilAsserted(
              () -> {
                assertThat(sql.rows("SELECT chunk FROM cluster.memory_chunks")).isEmpty();
                try (Stream<Path> files = Files.walk(cluster.data())) {
                  assertThat(
                          files
                              .filter(Files::isRegularFile)
                              .filter(file -> !file.toString().endsWith(".lock"))
                              .filter(file -> !file.getParent().equals(cluster.data())))
                      .isEmpty();
                }
              });
    }
  }

  /** One engine's tables, and the writes that each must hold. */
  private static final class Writer {
    final String prefix;
    int acknowledged;
    private final String clauses;
    private final Random random;
    private final Map<String, List<Integer>> held = new HashMap<>();
    private final Set<String> touched = new HashSet<>();
    private String table;
    private List<Integer> ifPublished;
    private int writes;

    Writer(String prefix, String clauses, long seed) {
      this.prefix = prefix;
      this.clauses = clauses;
      random = new Random(seed);
    }

    Object writeUntilKilled(ServerProcess server, CountDownLatch warm) throws SQLException {
      boolean first = true;
      try (Console sql = new Console(server)) {
        while (true) {
          assertThat(sql.update(nextStatement())).isEqualTo(ROWS);
          held.put(table, ifPublished);
          acknowledged++;
          if (first) {
            first = false;
            warm.countDown();
          }
        }
      } catch (SQLException e) {
        if (!e.getSQLState().startsWith("08")) {
          throw e;
        }
        return this;
      } finally {
        if (first) {
          warm.countDown();
        }
      }
    }

    /** A creation that was killed is tried again under the same name. */
    private String nextStatement() {
      int write = ++writes;
      int choice = random.nextInt(clauses.isEmpty() ? 2 : 3);
      if (table == null || (choice == 0 && held.containsKey(table))) {
        table = prefix + write;
      }
      boolean exists = held.containsKey(table);
      touched.add(table);
      ifPublished = new ArrayList<>(exists && choice == 1 ? held.get(table) : List.of());
      ifPublished.add(write);
      return "CREATE %s TABLE %s %s AS SELECT %d AS w, n, n %% 3 AS part FROM %s q"
          .formatted(
              !exists ? "" : choice == 1 ? "OR APPEND" : "OR REPLACE",
              table,
              clauses,
              write,
              Console.numbers(ROWS));
    }

    /** The write that was under way is there whole, or not at all. */
    void verify(Console sql, boolean everyTable) throws SQLException {
      if (ifPublished.equals(writesIn(table, sql))) {
        held.put(table, ifPublished);
      }
      for (String name : everyTable ? held.keySet() : touched) {
        assertThat(writesIn(name, sql)).as(name).isEqualTo(held.get(name));
      }
      touched.clear();
    }

    private static List<Integer> writesIn(String table, Console sql) throws SQLException {
      List<Integer> writes = new ArrayList<>();
      try {
        for (String row :
            sql.rows("SELECT w, count(*), sum(n) FROM " + table + " GROUP BY w ORDER BY w")) {
          assertThat(row).as(table).endsWith("|" + ROWS + "|" + ROWS * (ROWS - 1) / 2);
          writes.add(Integer.valueOf(row.substring(0, row.indexOf('|'))));
        }
        return writes;
      } catch (SQLException e) {
        if (e.getSQLState().equals("42P01")) {
          return null;
        }
        throw e;
      }
    }
  }
}
