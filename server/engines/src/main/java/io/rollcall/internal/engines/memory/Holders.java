package io.rollcall.internal.engines.memory;

import io.rollcall.internal.catalog.Cluster;
import io.rollcall.internal.catalog.Member;
import io.rollcall.internal.catalog.Part;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.MemoryChunks;
import io.rollcall.internal.protocol.wire.ChunkRequest;
import io.rollcall.internal.protocol.wire.Fragment;
import io.rollcall.internal.protocol.wire.Scan;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The nodes that keep chunks. */
record Holders(Cluster cluster) {
  /** Those that answer now, by id. */
  Map<String, Member> up() {
    Map<String, Member> nodes = new LinkedHashMap<>();
    offering().stream().filter(Member::up).forEach(node -> nodes.put(node.id(), node));
    return nodes;
  }

  /** Where new chunks go: to a server's own node only while no other offers space. */
  List<Member> forNewChunks() {
    List<Member> all = offering();
    List<Member> dedicated =
        all.stream().filter(node -> !node.service().equals(Member.SERVER_SERVICE)).toList();
    List<Member> chosen =
        (dedicated.isEmpty() ? all : dedicated).stream().filter(Member::up).toList();
    if (chosen.isEmpty()) {
      throw ErrorCode.NODE_FAILURE.error(
          "No node that offers space for memory tables is up; those known are %s.",
          all.stream().map(Member::id).toList());
    }
    return chosen;
  }

  Map<String, Member> of(TableDescriptor table, Collection<Part> parts) {
    Map<String, Member> byId = new HashMap<>();
    offering().forEach(node -> byId.put(node.id(), node));
    for (Part part : parts) {
      if (!byId.containsKey(part.holder())) {
        throw ErrorCode.NODE_FAILURE.error(
            "Node %s holds part of %s and is not here; unless it returns without a restart, replace or drop the table.",
            part.holder(), table.name());
      }
    }
    return byId;
  }

  /** A request that gives no rows. */
  static Cluster.Assignment assignment(Member node, ChunkRequest.Builder request) {
    Scan.Builder scan = Scan.newBuilder().setTableId(MemoryChunks.TABLE.id()).setChunks(request);
    return new Cluster.Assignment(node, Fragment.newBuilder().setScan(scan).build(), List.of());
  }

  /** Waits until every node has done as it was asked. */
  static void await(Cluster.Deliveries deliveries) {
    try (deliveries) {
      if (deliveries.next() != null) {
        throw ErrorCode.MALFORMED_MESSAGE.error("A node answered a write with rows.");
      }
    }
  }

  private List<Member> offering() {
    return cluster.roster().stream()
        .filter(node -> node.tables().containsKey(MemoryChunks.TABLE.id()))
        .toList();
  }
}
