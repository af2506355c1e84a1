package io.rollcall.tck.bench;

import io.rollcall.node.EventLog;
import io.rollcall.node.Node;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;

/** A JVM that holds one shard of the requests, in both forms, until its input ends. */
public final class RequestsNode {
  static final String READY = "loaded";

  private RequestsNode() {}

  /** Arguments: the server's address, the node's id, and its shard. */
  public static void main(String[] arguments) throws IOException {
    try (Node node =
        Node.builder().server(arguments[0]).id(arguments[1]).service("bench").start()) {
      List<Request> records = new ArrayList<>();
      EventLog<Request> log =
          node.eventLog(RequestsCluster.LOG, Request.class, Request.ROWS / Request.SHARDS);
      for (long i = Integer.parseInt(arguments[2]); i < Request.ROWS; i += Request.SHARDS) {
        Request request = Request.number(i);
        records.add(request);
        log.append(request);
      }
      node.publish(RequestsCluster.RECORDS, Request.class, () -> records);
      node.publish(
          RequestsCluster.SMALL,
          Request.class,
          () -> records.subList(0, Request.SMALL_ROWS / Request.SHARDS));
      System.out.println(READY);
      System.in.transferTo(OutputStream.nullOutputStream());
    }
  }
}
