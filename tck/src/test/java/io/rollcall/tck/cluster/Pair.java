package io.rollcall.tck.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.rollcall.internal.gateway.TemporaryFolder;
import io.rollcall.tck.engines.Console;
import io.rollcall.tck.harness.DatabaseServer;
import io.rollcall.tck.harness.Databases;
import io.rollcall.tck.harness.ServerProcess;
import io.rollcall.tck.harness.Switchboard;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/**
 * Two packaged servers on one PostgreSQL store and data folder. Nodes reach each server, and both
 * reach the store, through a switchboard.
 */
final class Pair implements AutoCloseable {
  static final Duration PATIENCE = Duration.ofSeconds(90);

  final Switchboard store = new Switchboard();
  final List<Switchboard> doors = List.of(new Switchboard(), new Switchboard());
  final ServerProcess[] servers = new ServerProcess[2];
  private final TemporaryFolder folder = new TemporaryFolder();
  private final DatabaseServer postgres = Databases.postgres();
  final Path configuration;

  Pair() throws IOException, SQLException {
    restoreStore();
    String url =
        postgres
            .url(postgres.createDatabase())
            .replace(":" + postgres.port() + "/", ":" + store.port() + "/");
    configuration =
        Files.writeString(
            folder.path().resolve("rollcall.toml"),
            "[store]\nurl = '%s'\nuser = '%s'\npassword = '%s'\n"
                .formatted(url, DatabaseServer.USER, postgres.password()));
    CompletableFuture<Void> second = CompletableFuture.runAsync(() -> start(1));
    start(0);
    second.join();
  }

  /** As s0 or s1, and on its earlier port if it has had one. */
  void start(int number) {
    int port = servers[number] == null ? 0 : servers[number].port();
    if (servers[number] != null) {
      servers[number].close();
    }
    servers[number] =
        ServerProcess.startIn(
            data(),
            port,
            List.of(
                "--config",
                configuration.toString(),
                "--id",
                "s" + number,
                "--advertise",
                doors.get(number).address()),
            "-Xmx400m",
            "-XX:TieredStopAtLevel=1");
    doors.get(number).leadTo(servers[number].port());
  }

  Path data() {
    return folder.path().resolve("data");
  }

  void restoreStore() {
    store.leadTo(postgres.port());
  }

  /** Waits until that many nodes, the servers' own included, are up on both, and none is lost. */
  void awaitUp(int count) throws SQLException {
    for (ServerProcess server : servers) {
      try (Console sql = new Console(server)) {
        await()
            .atMost(PATIENCE)
            .untilAsserted(
                () ->
                    assertThat(
                            sql.rows(
                                "SELECT state, count(*) FROM cluster.nodes WHERE state IN ('up', 'lost') GROUP BY 1"))
                        .containsExactly("up|" + count));
      }
    }
  }

  @Override
  public void close() throws IOException {
    Stream.of(servers).filter(Objects::nonNull).forEach(ServerProcess::close);
    for (Switchboard board : List.of(store, doors.get(0), doors.get(1))) {
      board.close();
    }
    folder.close();
  }
}
