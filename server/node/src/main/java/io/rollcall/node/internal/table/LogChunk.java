package io.rollcall.node.internal.table;

import io.rollcall.internal.protocol.Vector;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Rows of an event log, numbered from its start. The lists hold one item for each column.
 *
 * @param stamps when some of the rows were appended; see {@link OpenChunk}
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
record LogChunk(
    long firstRow, int rows, List<Vector> vectors, List<List<String>> warnings, long[] stamps) {
  long endRow() {
    return firstRow + rows;
  }

  long bytes() {
    return vectors.stream().mapToLong(Vector::bytes).sum();
  }

  /** Keeps only those columns alive. */
  LogChunk project(int[] columns) {
    return new LogChunk(
        firstRow,
        rows,
        IntStream.of(columns).mapToObj(vectors::get).toList(),
        IntStream.of(columns).mapToObj(warnings::get).toList(),
        stamps);
  }
}
