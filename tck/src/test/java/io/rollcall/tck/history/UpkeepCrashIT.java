package io.rollcall.tck.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.rollcall.internal.gateway.Server;
import io.rollcall.internal.gateway.config.Configuration;
import io.rollcall.internal.gateway.connections.Leases;
import io.rollcall.tck.engines.Console;
import io.rollcall.tck.harness.DatabaseServer;
import io.rollcall.tck.harness.Databases;
import io.rollcall.tck.harness.ServerProcess;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Two servers on one store, which are killed in turn while they run, compact and back up. */
@Tag("long")
@Timeout(3600)
class UpkeepCrashIT {
  private static final int ROWS = 3000;

  /** Of the staged writes, only a compaction lists parts. */
  private static final String COMPACTING =
      "SELECT 1 FROM rollcall_debris WHERE server = '%s' AND position('part-' IN definition) > 0";

  private static final String RUNNING = "SELECT 1 FROM rollcall_jobs WHERE runner = '%s'";

  @TempDir Path folder;
  private final ServerProcess[] servers = new ServerProcess[2];
  private final String[] incarnations = new String[2];
  private final Set<String> everListed = new HashSet<>();
  private final Set<String> acknowledged = ConcurrentHashMap.newKeySet();
  private final Map<String, Set<String>> backups = new ConcurrentHashMap<>();
  private final AtomicInteger numbers = new AtomicInteger();
  private volatile boolean done;

  @Test
  void noSnapshotIsDoubledOrHalfThereAndEveryBackupOpens() throws Exception {
    int kills = Integer.getInteger("kills", 50);
    Random random = new Random(Long.getLong("seed", 1));
    DatabaseServer postgres = Databases.postgres();
    String database = postgres.createDatabase();
    Files.writeString(
        folder.resolve("rollcall.toml"),
        "[store]\nurl = '%s'\nuser = '%s'\npassword = '%s'\n[history]\nevery = '1 second'\n"
            .formatted(postgres.url(database), DatabaseServer.USER, postgres.password()));
    Path files = Files.createDirectory(folder.resolve("files"));
    ExecutorService clients = Executors.newCachedThreadPool();
    Map<String, Integer> hits = new TreeMap<>();
    try (Console store = new Console(postgres.connect(database))) {
      start(0, store);
      start(1, store);
      try (Console sql = new Console(servers[0])) {
        sql.update("CREATE TABLE written (id VARCHAR)");
        sql.update(
            "CREATE TABLE snapshots PARTITIONED BY (p) APPEND EVERY '1 second' AS SELECT n, n % 2 AS p FROM "
                + Console.numbers(ROWS)
                + " s");
      }
      List<Future<?>> running = new ArrayList<>();
      for (ServerProcess server : servers) {
        String url = server.url();
        running.add(clients.submit(() -> insertUntilDone(url)));
      }
      for (int kill = 0; kill < kills; kill++) {
        ServerProcess victim = servers[kill % 2];
        String survivor = servers[1 - kill % 2].url();
        running.add(clients.submit(() -> tryAt(survivor, this::backUp)));
        String during = List.of("a backup", "a compaction", "a run").get(kill % 3);
        String incarnation = incarnations[kill % 2];
        boolean hit;
        if (kill % 3 == 0) {
          running.add(clients.submit(() -> tryAt(victim.url(), this::backUp)));
          hit =
              soon(
                  () ->
                      Stream.of(files.toFile().list())
                          .anyMatch(name -> name.contains(incarnation)));
        } else {
          String query = (kill % 3 == 1 ? COMPACTING : RUNNING).formatted(incarnation);
          hit = soon(() -> !store.rows(query).isEmpty());
        }
        Thread.sleep(random.nextInt(40));
        victim.jvm().kill();
        hits.merge(hit ? during : "nothing", 1, Integer::sum);
        start(kill % 2, store);
      }
      done = true;
      for (Future<?> client : running) {
        client.get();
      }
      try (Console sql = new Console(servers[0])) {
        int snapshots = check(sql, acknowledged);
        assertThat(snapshots).isGreaterThan(kills / 3);
        assertThat(hits).containsKeys("a backup", "a compaction", "a run");
        await()
            .atMost(Duration.ofMinutes(2))
            .until(
                () ->
                    sql.rows("EXPLAIN SELECT * FROM written")
                        .toString()
                        .matches(".*of \\d\\d? files.*"));
        System.out.printf(
            "Killed during %s; %d snapshots, %d rows, %d backups%n",
            hits, snapshots, acknowledged.size(), backups.size());
      }
    } finally {
      done = true;
      clients.shutdownNow();
      Stream.of(servers).filter(Objects::nonNull).forEach(ServerProcess::close);
    }

    List<String> finished =
        Stream.of(files.toFile().list()).filter(name -> !name.startsWith(".")).toList();
    assertThat(finished).isNotEmpty().containsAll(backups.keySet());
    InetSocketAddress loopback = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    for (String name : finished) {
      try (Server copy =
              Server.start(
                  loopback, "copy", Leases.DEFAULTS, files.resolve(name), Configuration.EMPTY);
          Console sql = new Console(copy.url())) {
        check(sql, backups.getOrDefault(name, Set.of()));
      }
    }
  }

  private interface Step {
    void run(Console sql) throws SQLException;
  }

  /**
   * Gives the number of snapshots. Two runs for one due time would begin within the same second.
   */
  private static int check(Console sql, Set<String> mustHave) throws SQLException {
    List<String> ids = sql.rows("SELECT id FROM written");
    assertThat(new HashSet<>(ids)).hasSameSizeAs(ids);
    assertThat(mustHave.stream().filter(Predicate.not(Set.copyOf(ids)::contains))).isEmpty();
    List<String> snapshots =
        sql.rows(
            "SELECT count(*), count(DISTINCT n) FROM snapshots GROUP BY date_trunc('second', snapshot_at)");
    assertThat(snapshots).containsOnly(ROWS + "|" + ROWS);
    assertThat(
            sql.rows(
                "SELECT 1 FROM jvm.history GROUP BY date_trunc('second', snapshot_at), node_id HAVING count(*) > 1"))
        .isEmpty();
    return snapshots.size();
  }

  private void insert(Console sql) throws SQLException {
    String id = "row-" + numbers.incrementAndGet();
    sql.update("INSERT INTO written VALUES ('" + id + "')");
    acknowledged.add(id);
  }

  private void backUp(Console sql) throws SQLException {
    String name = "backup-" + numbers.incrementAndGet();
    Set<String> before = Set.copyOf(acknowledged);
    sql.update("BACKUP TO '" + name + "'");
    backups.put(name, before);
  }

  private boolean insertUntilDone(String url) throws InterruptedException {
    while (!done) {
      tryAt(url, this::insert);
      Thread.sleep(150);
    }
    return true;
  }

  /** Only the link to a killed server may fail. */
  private static boolean tryAt(String url, Step step) {
    try (Console sql = new Console(url)) {
      step.run(sql);
    } catch (SQLException e) {
      assertThat(e.getSQLState()).as(e.getMessage()).startsWith("08");
    }
    return true;
  }

  private static boolean soon(Callable<Boolean> happens) throws Exception {
    long deadline = System.nanoTime() + Duration.ofSeconds(11).toNanos();
    while (!happens.call()) {
      if (System.nanoTime() > deadline) {
        return false;
      }
      Thread.sleep(5);
    }
    return true;
  }

  private void start(int number, Console store) throws SQLException {
    int port = servers[number] == null ? 0 : servers[number].port();
    if (servers[number] != null) {
      servers[number].close();
    }
    servers[number] =
        ServerProcess.startIn(
            folder.resolve("data"),
            port,
            List.of(
                "--config",
                folder.resolve("rollcall.toml").toString(),
                "--files",
                folder.resolve("files").toString(),
                "--id",
                "s" + number),
            "-Xmx400m",
            "-XX:TieredStopAtLevel=1");
    List<String> listed = store.rows("SELECT incarnation FROM rollcall_servers");
    incarnations[number] = listed.stream().filter(everListed::add).findFirst().orElseThrow();
  }
}
