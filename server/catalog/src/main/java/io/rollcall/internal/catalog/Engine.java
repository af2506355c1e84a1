package io.rollcall.internal.catalog;

import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.wire.Fragment;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads one kind of table. */
public interface Engine {
  /** What descriptors call this engine. */
  String name();

  /** Where the engine works, for {@code EXPLAIN}. */
  Task task();

  /** A guess at the table's size, from memory. */
  long estimateRows(TableDescriptor table);

  /**
   * Whether the engine gives exactly our answer for a fragment, which may still hold parameters.
   * Does no I/O. Every engine takes a bare scan.
   */
  default boolean takes(TableDescriptor table, Fragment fragment) {
    return task() != Task.ROOT || fragment.getOperatorsCount() == 0;
  }

  /** What a fragment becomes, such as a source's SQL, for {@code EXPLAIN}. */
  default Optional<String> explain(TableDescriptor table, Fragment fragment) {
    return Optional.empty();
  }

  /**
   * Starts a read. The fragment is run over each part of the table apart, and the parts' outputs
   * come in any order.
   */
  Reader open(ScanRequest request, Execution execution);

  /** One label's value on each of this engine's nodes that has it. */
  default Map<String, String> labelsByNode(String label) {
    return Map.of();
  }

  /** Where an operator runs. An engine whose task is {@code ROOT} is given bare scans. */
  enum Task {
    ROOT,
    NODE,
    SOURCE
  }

  /** A read in progress. */
  interface Reader extends BatchSource {
    /** What each node that was asked has done so far. */
    default List<NodeOutcome> outcomes() {
      return List.of();
    }
  }
}
