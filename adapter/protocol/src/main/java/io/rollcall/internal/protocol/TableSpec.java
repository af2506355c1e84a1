package io.rollcall.internal.protocol;

import io.rollcall.internal.protocol.wire.OfferedTable;
import java.util.List;

/** A table as one node offers it, without {@code node_id} and {@code node_service}. */
public record TableSpec(String schema, String name, String remark, List<Column> columns) {
  public TableSpec {
    columns = List.copyOf(columns);
  }

  public OfferedTable toWire() {
    return OfferedTable.newBuilder()
        .setSchema(schema)
        .setName(name)
        .setRemark(remark)
        .addAllColumns(columns.stream().map(Column::toWire).toList())
        .build();
  }

  public String id() {
    return Names.liveTableId(schema, name);
  }
}
