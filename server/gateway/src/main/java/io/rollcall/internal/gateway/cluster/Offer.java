package io.rollcall.internal.gateway.cluster;

import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.Names;
import io.rollcall.internal.protocol.TableParameter;
import io.rollcall.internal.protocol.TableSpec;
import io.rollcall.internal.protocol.wire.NodeOffer;
import io.rollcall.internal.protocol.wire.OfferedTable;
import io.rollcall.node.internal.table.Text;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The tables of one node and their sizes, by table id.
 *
 * @param service the name that its application has turned out to have, or else empty
 */
record Offer(
    Map<String, TableSpec> tables,
    Set<String> withheld,
    String service,
    Map<String, Long> estimatedRows) {
  static final Offer NONE = new Offer(Map.of(), Set.of(), "", Map.of());

  /**
   * The copies of a service offer the same tables, which are kept for a day after each has left.
   */
  private static final Interner<Map<String, TableSpec>> TABLES = Interners.newWeakInterner();

  /** Refuses what would break statements on the tables that other nodes offer too. */
  static Offer fromWire(NodeOffer offer) {
    Map<String, TableSpec> tables = new HashMap<>();
    for (OfferedTable table : offer.getTablesList()) {
      List<Column> columns = table.getColumnsList().stream().map(Column::fromWire).toList();
      Set<String> names = new HashSet<>();
      for (Column column : columns) {
        String name = Names.fold(Text.checkName("A column's name", column.name()));
        if (name.startsWith(Names.NODE_PREFIX) || !names.add(name)) {
          throw new IllegalArgumentException(
              "The name of column "
                  + column.name()
                  + " of "
                  + table.getName()
                  + " is reserved or repeated.");
        }
      }
      TableSpec spec =
          new TableSpec(
              Text.checkName("A schema's name", table.getSchema()),
              Text.checkName("A table's name", table.getName()),
              table.getRemark(),
              columns,
              table.getParametersList().stream().map(TableParameter::fromWire).toList());
      if (tables.put(spec.id(), spec) != null) {
        throw new IllegalArgumentException("Table " + spec.id() + " is offered twice.");
      }
    }
    return new Offer(
            TABLES.intern(Map.copyOf(tables)),
            Set.copyOf(offer.getWithheldList()),
            offer.getService(),
            Map.of())
        .withEstimates(offer.getEstimatedRowsMap());
  }

  /** Without the sizes. */
  NodeOffer toWire() {
    NodeOffer.Builder offer = NodeOffer.newBuilder().addAllWithheld(withheld);
    tables.values().forEach(table -> offer.addTables(table.toWire()));
    return offer.build();
  }

  Offer withEstimates(Map<String, Long> estimates) {
    Map<String, Long> valid = new HashMap<>(estimates);
    valid.values().removeIf(rows -> rows < 0);
    return new Offer(tables, withheld, service, Map.copyOf(valid));
  }
}
