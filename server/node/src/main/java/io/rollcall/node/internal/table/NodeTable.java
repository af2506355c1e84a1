package io.rollcall.node.internal.table;

import io.rollcall.internal.protocol.TableSpec;
import io.rollcall.internal.protocol.wire.Scan;

/** A table that a node offers. Thread-safe. */
public interface NodeTable {
  TableSpec spec();

  /** The table's size, told without running host code; negative if unknown. */
  long estimatedRows();

  /** What a fragment's scan reads: the table itself, unless the scan asks for something special. */
  default NodeTable forScan(Scan scan) {
    return this;
  }

  /** False while a further scan should wait for an open one to end. */
  default boolean hasRoomForScan() {
    return true;
  }

  /** Reads the columns at those positions. Runs no host code before the first batch is pulled. */
  TableScan scan(int[] columns, ScanContext context);
}
