package io.rollcall.internal.protocol;

import java.util.List;

/** What a server and the nodes that keep memory tables agree on. */
public final class MemoryChunks {
  /** A node that offers this table offers space. */
  public static final TableSpec TABLE =
      new TableSpec(
          "cluster",
          "memory_chunks",
          "The chunks of memory tables that each node keeps",
          List.of(
              new Column("chunk", DataType.VARCHAR, "The chunk's name"),
              new Column("catalog_id", DataType.VARCHAR, "The catalog store that lists it"),
              new Column("table_id", DataType.VARCHAR, "The id of its table"),
              new Column("row_count", DataType.BIGINT, "The rows that it holds"),
              new Column("bytes", DataType.BIGINT, "The space that it takes"),
              new Column("space_bytes", DataType.BIGINT, "The space that the node offers in all")));

  private MemoryChunks() {}

  public static String name(String writeId, int number) {
    return writeId + "-" + number;
  }

  public static String writeOf(String chunk) {
    return chunk.substring(0, Math.max(0, chunk.indexOf('-')));
  }
}
