package io.rollcall.internal.engines.memory;

import io.rollcall.internal.catalog.Cluster;
import io.rollcall.internal.catalog.Definition;
import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.Member;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.TableName;
import io.rollcall.internal.catalog.store.Debris;
import io.rollcall.internal.catalog.store.Store;
import io.rollcall.internal.catalog.store.Transaction;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.MemoryChunks;
import io.rollcall.internal.protocol.wire.ChunkRequest;
import io.rollcall.internal.protocol.wire.Fragment;
import io.rollcall.internal.protocol.wire.Scan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Drops the chunks that the store neither lists nor awaits: those of a node that was away when its
 * table was dropped, and those that arrived after their write had failed.
 */
record StrayChunks(Cluster cluster, Store store, String owner) {
  private static final TableName NAME =
      TableName.own(MemoryChunks.TABLE.schema(), MemoryChunks.TABLE.name());

  /** The node is asked first: whatever it has by then was in the journal before. */
  void sweep(Member node, Execution execution) {
    Map<String, List<String>> heldByTable = list(node, execution);
    if (heldByTable.isEmpty()) {
      return;
    }
    List<String> strays = store.change(change -> strays(heldByTable, change));
    if (!strays.isEmpty()) {
      Holders.await(
          cluster.scatterToAll(
              NAME,
              List.of(Holders.assignment(node, ChunkRequest.newBuilder().addAllDrop(strays))),
              execution));
    }
  }

  private Map<String, List<String>> list(Member node, Execution execution) {
    List<Column> columns = MemoryChunks.TABLE.columns().subList(0, 3);
    Scan.Builder scan =
        Scan.newBuilder()
            .setTableId(MemoryChunks.TABLE.id())
            .addAllColumns(columns.stream().map(Column::toWire).toList());
    Cluster.Assignment listing =
        new Cluster.Assignment(
            node, Fragment.newBuilder().setScan(scan).build(), Column.types(columns));
    Map<String, List<String>> held = new HashMap<>();
    try (Cluster.Deliveries deliveries = cluster.scatterToAll(NAME, List.of(listing), execution)) {
      for (Cluster.Delivery next = deliveries.next(); next != null; next = deliveries.next()) {
        for (int i = 0; i < next.batch().count(); i++) {
          List<String> row = next.batch().values(i).stream().map(String::valueOf).toList();
          if (row.get(1).equals(owner)) {
            held.computeIfAbsent(row.get(2), id -> new ArrayList<>()).add(row.get(0));
          }
        }
      }
    }
    return held;
  }

  private static List<String> strays(Map<String, List<String>> heldByTable, Transaction store) {
    Set<String> writes = new HashSet<>();
    Set<String> listed = new HashSet<>();
    for (Debris debris : store.journal().debris()) {
      writes.add(debris.id());
      debris.table().storage().parts().forEach(part -> listed.add(part.name()));
    }
    List<String> strays = new ArrayList<>();
    heldByTable.forEach(
        (tableId, chunks) -> {
          Definition definition = store.findById(tableId).map(store::read).orElse(null);
          if (definition instanceof TableDescriptor table) {
            table.storage().parts().forEach(part -> listed.add(part.name()));
          }
          if (!(definition instanceof Definition.Unreadable)) {
            chunks.stream()
                .filter(
                    chunk ->
                        !listed.contains(chunk) && !writes.contains(MemoryChunks.writeOf(chunk)))
                .forEach(strays::add);
          }
        });
    return strays;
  }
}
