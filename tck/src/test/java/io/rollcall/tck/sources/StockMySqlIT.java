package io.rollcall.tck.sources;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.rollcall.tck.harness.ChildJvm;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** MySQL itself, as it comes. {@code -Dmysqld=PATH} names a server of version 9 or later. */
@Tag("long")
class StockMySqlIT {
  private static final String MYSQLD = System.getProperty("mysqld", "");

  @TempDir Path folder;

  private ChildJvm mysqld(String... arguments) {
    ProcessBuilder command =
        new ProcessBuilder(
            MYSQLD,
            "--no-defaults",
            "--datadir=" + folder.resolve("data"),
            "--user=" + System.getProperty("user.name"),
            "--performance-schema=OFF");
    command.command().addAll(List.of(arguments));
    return ChildJvm.start(command);
  }

  @Test
  void aStockAccountConnectsAndEveryColumnIsRead() throws Exception {
    assumeTrue(!MYSQLD.isEmpty(), "needs -Dmysqld");
    try (ChildJvm setUp = mysqld("--initialize-insecure")) {
      assertThat(setUp.awaitExit(Duration.ofMinutes(3))).as(setUp.output()).isZero();
    }
    Path script =
        Files.writeString(
            folder.resolve("init.sql"),
            """
            CREATE USER ada IDENTIFIED BY 'pw-of-ada';
            CREATE USER bo IDENTIFIED BY 'pw-of-bo';
            CREATE DATABASE d;
            GRANT ALL ON d.* TO ada, bo;
            CREATE TABLE d.t (v VECTOR(2), seen TIMESTAMP(3) NULL);
            INSERT INTO d.t VALUES (STRING_TO_VECTOR('[1, 2.5]'), '2024-01-02 08:30:00.125');
            """);
    int port;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    String source =
        "[catalogs.%1$s]\nurl = 'jdbc:mysql://127.0.0.1:"
            + port
            + "/%2$s'\nuser = '%1$s'\npassword = 'pw-of-%1$s'\nwritable = true\n";
    try (ChildJvm server =
            mysqld(
                "--bind-address=127.0.0.1",
                "--port=" + port,
                "--mysqlx=OFF",
                "--socket=" + folder.resolve("socket"),
                "--default-time-zone=+09:00",
                "--init-file=" + script);
        Gateway gateway =
            new Gateway(
                folder, source.formatted("ada", "") + source.formatted("bo", "?sslMode=disable"))) {
      await()
          .atMost(Duration.ofMinutes(3))
          .until(() -> server.output().contains("ready for connections"));
      gateway.execute("INSERT INTO ada.d.t (seen) VALUES (TIMESTAMP '2024-01-01 23:30:00.125')");
      assertThat(gateway.bothWays("SELECT v FROM ada.d.t WHERE seen = '2024-01-01 23:30:00.125'"))
          .containsExactlyInAnyOrder("[1.00000e+00,2.50000e+00]", "null");
      assertThat(gateway.failure("SELECT * FROM bo.d.t")).contains("TLS", "serverRsaPublicKeyFile");
    }
  }
}
