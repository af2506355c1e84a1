package io.rollcall.tck.engines;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.rollcall.tck.harness.ServerProcess;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The packaged server, and what it leaves on the disk. */
@Timeout(240)
@EnabledOnOs(OS.LINUX)
class DataFolderIT {
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  @TempDir static Path folder;
  private static Path data;
  private static Path temporary;
  private static ServerProcess server;
  private static Console sql;

  @BeforeAll
  static void start() throws Exception {
    data = Files.createDirectory(folder.resolve("data"));
    Files.setPosixFilePermissions(data, PosixFilePermissions.fromString("rwxr-xr-x"));
    temporary = Files.createDirectory(folder.resolve("temporary"));
    // The history would add files while the tests look.
    Path configuration =
        Files.writeString(folder.resolve("rollcall.toml"), "[history]\nenabled = false\n");
    server =
        ServerProcess.startIn(
            data,
            0,
            List.of("--config", configuration.toString()),
            "-Djava.io.tmpdir=" + temporary);
    sql = new Console(server);
    sql.update("CREATE TABLE kept PARTITIONED BY (p) AS SELECT 1 AS n, 'a' AS p");
  }

  @AfterAll
  static void stop() throws SQLException {
    sql.close();
    server.close();
  }

  @Test
  void itIsTheOwnersAlone() throws IOException {
    try (Stream<Path> all = Files.walk(data)) {
      for (Path path : all.filter(each -> !each.startsWith(data.resolve("spill"))).toList()) {
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(path)))
            .as("%s", path)
            .endsWith("------");
      }
    }
  }

  @Test
  void aKillWouldLeaveNoLibraryBehind() {
    assertThat(temporary).isEmptyDirectory();
  }

  /** A limit on the size of the server's files fails its writes as a full disk does. */
  @Test
  void onAFullDiskNothingChangesAndWithRoomWritesResume() throws Exception {
    assumeTrue(Files.isExecutable(Path.of("/usr/bin/prlimit")));
    limitFiles("1");
    try {
      for (String statement :
          List.of(
              "INSERT INTO kept VALUES (2, 'a')",
              "DROP TABLE kept",
              "ALTER TABLE kept RENAME TO moved",
              "DROP TABLE kept",
              "CREATE VIEW made AS SELECT 1 AS n")) {
        assertThat(sql.failure(statement)).startsWith("58010");
      }
      await().atMost(PATIENCE).until(() -> health() == 503);
      assertThat(sql.rows("SHOW TABLES FROM public")).containsExactly("public|kept");
    } finally {
      limitFiles("unlimited");
    }
    await().atMost(PATIENCE).until(() -> health() == 200);
    assertThat(sql.update("INSERT INTO kept VALUES (3, 'a')")).isEqualTo(1);
    assertThat(sql.rows("SELECT n FROM kept ORDER BY n")).containsExactly("1", "3");
  }

  private static int health() throws IOException, InterruptedException {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create("http://" + server.address() + "/health")).build();
    return HttpClient.newHttpClient()
        .send(request, HttpResponse.BodyHandlers.discarding())
        .statusCode();
  }

  private static void limitFiles(String bytes) throws Exception {
    String pid = Long.toString(server.jvm().pid());
    assertThat(
            new ProcessBuilder("prlimit", "--pid", pid, "--fsize=" + bytes + ":").start().waitFor())
        .isZero();
  }
}
