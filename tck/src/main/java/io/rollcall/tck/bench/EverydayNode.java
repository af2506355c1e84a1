package io.rollcall.tck.bench;

import io.rollcall.node.EventLog;
import io.rollcall.node.Node;
import io.rollcall.tck.harness.ChildJvm;
import io.rollcall.tck.harness.ServerProcess;
import java.io.File;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One of three JVMs whose nodes hold both tables in event logs, until its input ends. */
public final class EverydayNode {
  private static final int HOSTS = 3;
  private static final Duration PATIENCE = Duration.ofMinutes(5);

  /** The tables {@code requests} and {@code orders}, with a suffix to their names. */
  public record Size(String suffix, int nodes, int rows) {}

  private EverydayNode() {}

  /** Starts the JVMs, with the shipped jar as their only library, and waits for their rows. */
  public static void startAll(
      String server, List<String> flags, List<Size> sizes, List<ChildJvm> started) {
    List<String> all = new ArrayList<>(flags);
    all.add("-cp");
    all.add(
        ServerProcess.home().resolve("rollcall-node.jar")
            + File.pathSeparator
            + AgentSuite.ownClasses());
    for (int host = 0; host < HOSTS; host++) {
      List<String> arguments = new ArrayList<>(List.of(server, "" + host));
      sizes.forEach(
          size -> arguments.addAll(List.of(size.suffix, "" + size.nodes, "" + size.rows)));
      started.add(ChildJvm.start(EverydayNode.class, all, arguments.toArray(String[]::new)));
    }
    started.forEach(host -> host.awaitLine(RequestsNode.READY, PATIENCE));
  }

  /** Arguments: the server's address, this JVM's number, and the parts of each size. */
  public static void main(String[] arguments) throws IOException {
    Map<Integer, Node> nodes = new HashMap<>();
    for (int at = 2; at < arguments.length; at += 3) {
      Size size =
          new Size(
              arguments[at],
              Integer.parseInt(arguments[at + 1]),
              Integer.parseInt(arguments[at + 2]));
      for (int shard = Integer.parseInt(arguments[1]); shard < size.nodes; shard += HOSTS) {
        Node node =
            nodes.computeIfAbsent(
                shard,
                n -> Node.builder().server(arguments[0]).id("n" + n).service("bench").start());
        fill(node, shard, size);
      }
    }
    Node first = nodes.get(0);
    if (first != null) {
      first.publish("countries", Order.Country.class, () -> Order.Country.ALL);
    }
    System.out.println(RequestsNode.READY);
    System.in.readAllBytes();
    nodes.values().forEach(Node::close);
  }

  private static void fill(Node node, int shard, Size size) {
    int capacity = size.rows / size.nodes + 1;
    EventLog<Request> requests = node.eventLog("requests" + size.suffix, Request.class, capacity);
    EventLog<Order> orders = node.eventLog("orders" + size.suffix, Order.class, capacity);
    for (long i = shard; i < size.rows; i += size.nodes) {
      requests.append(Request.number(i));
      orders.append(Order.number(i));
    }
  }
}
