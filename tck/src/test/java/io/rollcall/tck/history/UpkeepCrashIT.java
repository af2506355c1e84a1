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

  @TempDir Path folder;
  private final ServerProcess[] servers = new ServerProcess[2];
  private final Set<String> acknowledged = ConcurrentHashMap.newKeySet();
  private final Map<String, Set<String>> backups = new ConcurrentHashMap<>();
  private final AtomicInteger numbers = new AtomicInteger();
  private volatile boolean done;

  @Test
  void noSnapshotIsDoubledOrHalfThereAndEveryBackupOpens() throws Exception {
    int kills = Integer.getInteger("kills", 50);
    Random random = new Random(Long.getLong("seed", 1));
    DatabaseServer postgres = Databases.postgres();
    Files.writeString(
        folder.resolve("rollcall.toml"),
        "[store]\nurl = '%s'\nuser = '%s'\npassword = '%s'\n[history]\nevery = '1 second'\n"
            .formatted(
                postgres.url(postgres.createDatabase()), DatabaseServer.USER, postgres.password()));
    Path files = Files.createDirectory(folder.resolve("files"));
    ExecutorService clients = Executors.newCachedThreadPool();
    try {
      start(0);
      start(1);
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
        running.add(clients.submit(() -> repeat(url, 150, this::insert)));
        running.add(clients.submit(() -> repeat(url, 3000, this::backUp)));
      }
      for (int kill = 0; kill < kills; kill++) {
        // Each server lives through two of these, so for longer than compaction waits.
        Thread.sleep(4000 + random.nextInt(4000));
        servers[kill % 2].jvm().kill();
        start(kill % 2);
      }
      done = true;
      for (Future<?> client : running) {
        client.get();
      }
      try (Console sql = new Console(servers[0])) {
        int snapshots = check(sql, acknowledged);
        assertThat(snapshots).isGreaterThan(kills);
        await()
            .atMost(Duration.ofMinutes(2))
            .until(
                () ->
                    sql.rows("EXPLAIN SELECT * FROM written")
                        .toString()
                        .matches(".*of \\d\\d? files.*"));
        System.out.printf(
            "%d kills, %d snapshots, %d rows, %d backups%n",
            kills, snapshots, acknowledged.size(), backups.size());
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

  private boolean repeat(String url, int pauseMillis, Step step) throws InterruptedException {
    while (!done) {
      try (Console sql = new Console(url)) {
        step.run(sql);
      } catch (SQLException e) {
        assertThat(e.getSQLState()).as(e.getMessage()).startsWith("08");
      }
      Thread.sleep(pauseMillis);
    }
    return true;
  }

  private void start(int number) {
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
  }
}
