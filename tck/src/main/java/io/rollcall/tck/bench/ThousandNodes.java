package io.rollcall.tck.bench;

import io.rollcall.node.Node;
import io.rollcall.tck.harness.ChildJvm;
import io.rollcall.tck.harness.ServerProcess;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Pattern;

/**
 * A server with 1,000 nodes. One is a process of its own. The others share a JVM, and a relay gives
 * each a process id of its own, since the server would otherwise ask only one of them.
 */
final class ThousandNodes implements AutoCloseable {
  static final int NODES = 1000;
  private static final Pattern PROCESS_ID =
      Pattern.compile("\\p{XDigit}{8}(?=-\\p{XDigit}{4}-3\\p{XDigit}{3}-)");

  final ServerProcess server = ServerProcess.start();
  final ChildJvm host =
      ChildJvm.start(ServerProcess.command("node", "--server", server.address(), "--id", "host"));
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final ServerSocket relay = new ServerSocket(0, NODES, InetAddress.getLoopbackAddress());
  private final ChildJvm others;

  /** Returns once all have joined. */
  ThousandNodes() throws IOException, SQLException {
    Report.progress("Starting 1,000 nodes");
    threads.execute(() -> relay(relay, server.port(), threads));
    String classPath =
        ServerProcess.home().resolve("rollcall-node.jar")
            + File.pathSeparator
            + System.getProperty("java.class.path");
    others =
        ChildJvm.start(
            ThousandNodes.class, List.of("-cp", classPath), "127.0.0.1:" + relay.getLocalPort());
    try (Connection sql = server.connect()) {
      Rows.awaitCount(sql, "(SELECT 1 FROM cluster.nodes WHERE state = 'up') n", NODES + 1);
    }
  }

  /** The JVM of the many nodes, which ends with its standard input. */
  public static void main(String[] arguments) throws IOException {
    for (int node = 0; node < NODES - 1; node++) {
      Node.builder().server(arguments[0]).id("web-" + node).service("web").start();
    }
    System.in.read();
  }

  /** Waits until the newest snapshot has them all. */
  static void awaitHistory(Connection sql) throws SQLException {
    Rows.awaitCount(
        sql,
        "(SELECT 1 FROM jvm.history WHERE snapshot_at = (SELECT max(snapshot_at) FROM jvm.history)) h",
        NODES + 1);
  }

  @Override
  public void close() throws IOException {
    others.close();
    host.close();
    relay.close();
    server.close();
    threads.shutdownNow();
  }

  private static void relay(ServerSocket relay, int port, ExecutorService threads) {
    try {
      for (int link = 0; ; link++) {
        Socket node = relay.accept();
        Socket server = new Socket(InetAddress.getLoopbackAddress(), port);
        String id = HexFormat.of().toHexDigits(link);
        threads.execute(() -> pump(node, server, id));
        threads.execute(() -> pump(server, node, id));
      }
    } catch (IOException closed) {
      // The measurement is over.
    }
  }

  private static void pump(Socket from, Socket to, String id) {
    byte[] buffer = new byte[32 << 10];
    try (from;
        to) {
      to.setTcpNoDelay(true);
      for (int size; (size = from.getInputStream().read(buffer)) > 0; ) {
        String bytes = new String(buffer, 0, size, StandardCharsets.ISO_8859_1);
        to.getOutputStream()
            .write(
                PROCESS_ID.matcher(bytes).replaceFirst(id).getBytes(StandardCharsets.ISO_8859_1));
      }
    } catch (IOException ended) {
      // Closing both sockets ends the other direction too.
    }
  }
}
