package io.rollcall.internal.gateway.cluster;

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

/** The tables of one node and their sizes, by table id. */
record Offer(Map<String, TableSpec> tables, Map<String, Long> estimatedRows) {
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
    return new Offer(Map.copyOf(tables), Map.of()).withEstimates(offer.getEstimatedRowsMap());
  }

  /** The tables alone. */
  NodeOffer toWire() {
    NodeOffer.Builder offer = NodeOffer.newBuilder();
    tables.values().forEach(table -> offer.addTables(table.toWire()));
    return offer.build();
  }

  Offer withEstimates(Map<String, Long> estimates) {
    Map<String, Long> valid = new HashMap<>(estimates);
    valid.values().removeIf(rows -> rows < 0);
    return new Offer(tables, Map.copyOf(valid));
  }
}
