package io.rollcall.node.internal.table;

import io.rollcall.internal.protocol.Batch;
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
    long firstRow, int rows, Vector[] vectors, List<List<String>> warnings, long[] stamps) {
  long endRow() {
    return firstRow + rows;
  }

  long bytes() {
    return Batch.of(vectors, 0).bytes();
  }

  /** Keeps only those columns alive. */
  LogChunk project(int[] columns) {
    Vector[] chosen = new Vector[columns.length];
    List<List<String>> theirs = List.of();
    for (int c = 0; c < columns.length; c++) {
      chosen[c] = vectors[columns[c]];
    }
    if (!warnings.isEmpty()) {
      theirs = IntStream.of(columns).mapToObj(warnings::get).toList();
    }
    return new LogChunk(firstRow, rows, chosen, theirs, stamps);
  }
}
