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
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The CPU that the default history takes of a server with 1,000 nodes, and of one of them. That one
 * is a process of its own. The others share a JVM, and a relay gives each a process id of its own,
 * since the server would otherwise ask only one of them.
 */
final class RecordingCosts {
  private static final int NODES = 1000;
  private static final Duration WARM_UP = Duration.ofMinutes(2);
  private static final Duration MEASURED = Duration.ofSeconds(90);
  private static final Pattern PROCESS_ID =
      Pattern.compile("\\p{XDigit}{8}(?=-\\p{XDigit}{4}-3\\p{XDigit}{3}-)");

  private RecordingCosts() {}

  /** The JVM of the many nodes, which ends with its standard input. */
  public static void main(String[] arguments) throws IOException {
    for (int node = 0; node < NODES - 1; node++) {
      Node.builder().server(arguments[0]).id("web-" + node).service("web").start();
    }
    System.in.read();
  }

  static void measure(Report report) throws IOException, SQLException, InterruptedException {
    Report.progress("Starting 1,000 nodes");
    ExecutorService threads = Executors.newCachedThreadPool();
    try (ServerProcess server = ServerProcess.start();
        ServerSocket relay = new ServerSocket(0, NODES, InetAddress.getLoopbackAddress());
        ChildJvm host =
            ChildJvm.start(
                ServerProcess.command("node", "--server", server.address(), "--id", "host"));
        ChildJvm unused =
            ChildJvm.start(
                RecordingCosts.class,
                List.of(
                    "-cp",
                    ServerProcess.home().resolve("rollcall-node.jar")
                        + File.pathSeparator
                        + System.getProperty("java.class.path")),
                "127.0.0.1:" + relay.getLocalPort());
        Connection sql = server.connect()) {
      threads.execute(() -> relay(relay, server.port(), threads));
      Rows.awaitCount(sql, "(SELECT 1 FROM cluster.nodes WHERE state = 'up') n", NODES + 1);
      Thread.sleep(WARM_UP.toMillis());
      List<ChildJvm> watched = List.of(server.jvm(), host);
      double[] recording = percentOfACore(watched);
      Rows.awaitCount(
          sql,
          "(SELECT 1 FROM jvm.history WHERE snapshot_at = (SELECT max(snapshot_at) FROM jvm.history)) h",
          NODES + 1);
      HistorySuite.execute(sql, "ALTER TABLE jvm.history PAUSE");
      double[] paused = percentOfACore(watched);

      report.table(List.of("Percent of a core, with 1,000 nodes", "Recording", "Paused"));
      report.row(List.of("The server", Report.number(recording[0]), Report.number(paused[0])));
      report.row(List.of("A host", Report.number(recording[1]), Report.number(paused[1])));
      report.atMost(
          5, "Percent of a core that history adds to the server", recording[0] - paused[0]);
      report.atMost(0.1, "Percent of a core that history adds to a host", recording[1] - paused[1]);
    } finally {
      threads.shutdownNow();
    }
  }

  private static double[] percentOfACore(List<ChildJvm> jvms) throws InterruptedException {
    long[] before = jvms.stream().mapToLong(RecordingCosts::cpuMillis).toArray();
    Thread.sleep(MEASURED.toMillis());
    return IntStream.range(0, before.length)
        .mapToDouble(
            i ->
                100.0
                    * (double) (cpuMillis(jvms.get(i)) - before[i])
                    / (double) MEASURED.toMillis())
        .toArray();
  }

  private static long cpuMillis(ChildJvm jvm) {
    return ProcessHandle.of(jvm.pid())
        .flatMap(process -> process.info().totalCpuDuration())
        .orElseThrow()
        .toMillis();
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
