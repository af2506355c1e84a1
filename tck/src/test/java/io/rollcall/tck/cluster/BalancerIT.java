package io.rollcall.tck.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.rollcall.node.Node;
import io.rollcall.tck.engines.Console;
import io.rollcall.tck.harness.ServerProcess;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Nodes reach two servers only through nginx, which routes each gRPC call on its own. */
@Tag("long")
@Timeout(300)
class BalancerIT {
  private static final Path NGINX = Path.of("/usr/sbin/nginx");
  private static final long ROWS = 300_000;

  record Row(long n, String text) {}

  @Test
  void aLargeResultReachesTheServerThatAsked(@TempDir Path folder) throws Exception {
    assumeTrue(Files.isExecutable(NGINX), "nginx is not installed");
    try (Pair pair = new Pair()) {
      pair.awaitUp(2);
      // The servers still reach each other, and the node must keep to the balancer.
      pair.doors.forEach(door -> door.cutOff("balanced-node"));
      int port;
      try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
        port = free.getLocalPort();
      }
      Process nginx = startNginx(folder, port, pair);
      try (Node node = Node.builder().server("127.0.0.1:" + port).id("balanced-node").start()) {
        node.publish(
            "t",
            Row.class,
            () -> () -> LongStream.range(0, ROWS).mapToObj(n -> new Row(n, "row " + n)).iterator());
        await().atMost(Pair.PATIENCE).ignoreExceptions().until(() -> joined(pair) != null);
        try (Connection connection = joined(pair).connect();
            Statement statement = connection.createStatement()) {
          // The calls alternate, so half of these results go astray.
          for (int run = 0; run < 4; run++) {
            long sum = 0;
            try (ResultSet rows = statement.executeQuery("SELECT n, text FROM app.t")) {
              while (rows.next()) {
                sum += rows.getLong(1);
              }
            }
            assertThat(sum).isEqualTo(ROWS * (ROWS - 1) / 2);
          }
        }
      } finally {
        nginx.destroyForcibly().waitFor();
      }
    }
  }

  private static ServerProcess joined(Pair pair) throws SQLException {
    for (ServerProcess server : pair.servers) {
      try (Console sql = new Console(server)) {
        if (!sql.rows(
                "SELECT 1 FROM cluster.nodes WHERE node_id = 'balanced-node' AND state = 'up'")
            .isEmpty()) {
          sql.rows("SELECT count(*) FROM app.t");
          return server;
        }
      }
    }
    return null;
  }

  private static Process startNginx(Path folder, int port, Pair pair) throws IOException {
    Path configuration =
        Files.writeString(
            folder.resolve("nginx.conf"),
            """
            daemon off; master_process off; pid nginx.pid; events {}
            http {
              access_log off; client_max_body_size 0;
              client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t;
              uwsgi_temp_path t; scgi_temp_path t;
              upstream rollcall { server %s; server %s; }
              server { listen 127.0.0.1:%d http2; location / { grpc_pass grpc://rollcall; } }
            }
            """
                .formatted(pair.servers[0].address(), pair.servers[1].address(), port));
    return new ProcessBuilder(
            NGINX.toString(),
            "-p",
            folder.toString(),
            "-e",
            "nginx.log",
            "-c",
            configuration.toString())
        .start();
  }
}
