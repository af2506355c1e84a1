package io.rollcall.internal.catalog;

import io.rollcall.internal.protocol.BatchSource;
import java.util.List;

/** Reads one kind of table. */
public interface Engine {
  /** What descriptors call this engine. */
  String name();

  /** Where the engine works, for {@code EXPLAIN}. */
  Task task();

  /** A guess at the table's size, from memory. */
  long estimateRows(TableDescriptor table);

  /**
   * Starts a read. The fragment is run over each part of the table apart, and the parts' outputs
   * come in any order.
   */
  Reader open(ScanRequest request, Execution execution);

  /** Where an operator runs. An engine whose task is {@code ROOT} is given bare scans. */
  enum Task {
    ROOT,
    NODE
  }

  /** A read in progress. */
  interface Reader extends BatchSource {
    /** What each node that was asked has done so far. */
    default List<NodeOutcome> outcomes() {
      return List.of();
    }
  }
}
