package io.rollcall.tck.bench;

import io.rollcall.node.EventLog;
import io.rollcall.node.Node;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A JVM that holds one shard of the requests, in both forms, until its input ends. */
public final class RequestsNode {
  static final String READY = "loaded";

  /** Starts its answer to a line of input. */
  static final String ALLOCATED = "allocated ";

  private RequestsNode() {}

  /** Arguments: the server's address, the node's id, its shard, and the rows of all shards. */
  public static void main(String[] arguments) throws IOException {
    try (Node node =
        Node.builder().server(arguments[0]).id(arguments[1]).service("bench").start()) {
      int rows = Integer.parseInt(arguments[3]);
      List<Request> records = new ArrayList<>();
      EventLog<Request> log =
          node.eventLog(RequestsCluster.LOG, Request.class, rows / Request.SHARDS + 1);
      for (long i = Integer.parseInt(arguments[2]); i < rows; i += Request.SHARDS) {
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
      AllocationMeter meter = new AllocationMeter();
      while (System.in.read() >= 0) {
        System.out.println(ALLOCATED + meter.sinceLastReading());
      }
    }
  }
}
