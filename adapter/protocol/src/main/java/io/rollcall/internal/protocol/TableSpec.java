package io.rollcall.internal.protocol;

import java.util.List;

/** A table as one node offers it, without {@code node_id} and {@code node_service}. */
public record TableSpec(String schema, String name, String remark, List<Column> columns) {
  public TableSpec {
    columns = List.copyOf(columns);
  }

  public String id() {
    return Names.liveTableId(schema, name);
  }
}
