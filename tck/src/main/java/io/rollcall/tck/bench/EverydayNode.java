package io.rollcall.tck.bench;

import io.rollcall.node.EventLog;
import io.rollcall.node.Node;
import java.io.IOException;

/** A JVM that holds one shard of both tables in event logs, until its input ends. */
public final class EverydayNode {
  private EverydayNode() {}

  /** Arguments: the server's address, its shard, the number of shards, and the rows of a table. */
  public static void main(String[] arguments) throws IOException {
    int shard = Integer.parseInt(arguments[1]);
    int shards = Integer.parseInt(arguments[2]);
    int rows = Integer.parseInt(arguments[3]);
    try (Node node = Node.builder().server(arguments[0]).id("n" + shard).service("bench").start()) {
      EventLog<Request> requests = node.eventLog("requests", Request.class, rows / shards + 1);
      EventLog<Order> orders = node.eventLog("orders", Order.class, rows / shards + 1);
      for (long i = shard; i < rows; i += shards) {
        requests.append(Request.number(i));
        orders.append(Order.number(i));
      }
      if (shard == 0) {
        node.publish("countries", Order.Country.class, () -> Order.Country.ALL);
      }
      System.out.println(RequestsNode.READY);
      System.in.readAllBytes();
    }
  }
}
