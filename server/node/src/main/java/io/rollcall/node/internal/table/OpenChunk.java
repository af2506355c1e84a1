package io.rollcall.node.internal.table;

import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.protocol.Vector;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The chunk of an event log that is being filled. One thread writes at a time; any may read. */
final class OpenChunk {
  private final long firstRow;
  private final int capacity;
  private final ColumnWriter[] writers;
  private final boolean[] outOfRange;
  private final int stampShift;
  private final long[] stamps;

  /** Set after a row's values, which makes them visible to scans. */
  private final AtomicInteger rows = new AtomicInteger();

  /** Stays set if half a row was stored, which would show through the next one. */
  private boolean withinRow;

  /** Notes the time of every 2^stampShift-th row. */
  OpenChunk(List<Field> fields, long firstRow, int capacity, int stampShift) {
    this.firstRow = firstRow;
    this.capacity = capacity;
    this.stampShift = stampShift;
    writers =
        fields.stream()
            .map(field -> new ColumnWriter(field, capacity))
            .toArray(ColumnWriter[]::new);
    outOfRange = new boolean[writers.length];
    stamps = new long[(capacity >>> stampShift) + 1];
  }

  long firstRow() {
    return firstRow;
  }

  long endRow() {
    return firstRow + rows.get();
  }

  boolean hasRoom() {
    return rows.getPlain() < capacity && !withinRow;
  }

  /** Returns the row's position. */
  int beginRow() {
    withinRow = true;
    return rows.getPlain();
  }

  ColumnWriter writer(int column) {
    return writers[column];
  }

  void storeObject(int column, @Nullable Object value, int at) {
    try {
      writers[column].storeObject(value, at);
    } catch (RollcallException beyondItsType) {
      // The host's request must not fail for our sake; those who read the column are told.
      writers[column].vector().setNull(at);
      outOfRange[column] = true;
    }
  }

  void endRow(int at) {
    if (at >>> stampShift << stampShift == at) {
      stamps[at >>> stampShift] = System.currentTimeMillis();
    }
    withinRow = false;
    rows.setRelease(at + 1);
  }

  /** The rows so far, in the very vectors that later rows go to. */
  LogChunk view() {
    return new LogChunk(
        firstRow,
        rows.get(),
        Stream.of(writers).map(ColumnWriter::vector).toArray(Vector[]::new),
        warningsOf(IntStream.range(0, writers.length)),
        stamps);
  }

  /** Some columns of the rows so far, in vectors of their own. */
  LogChunk copy(int[] columns) {
    int count = rows.get();
    return new LogChunk(
        firstRow,
        count,
        IntStream.of(columns).mapToObj(c -> writers[c].copyOfFirst(count)).toArray(Vector[]::new),
        warningsOf(IntStream.of(columns)),
        stamps);
  }

  /** By column, or an empty list if none has any. */
  private List<List<String>> warningsOf(IntStream columns) {
    List<List<String>> warnings = columns.mapToObj(this::warnings).toList();
    return warnings.stream().allMatch(List::isEmpty) ? List.of() : warnings;
  }

  private List<String> warnings(int c) {
    String rounding = writers[c].roundingWarning();
    if (!outOfRange[c]) {
      return rounding == null ? List.of() : List.of(rounding);
    }
    Column column = writers[c].column();
    String range =
        "Values of column "
            + column.name()
            + " were out of range for "
            + column.type()
            + " and read as NULL.";
    return rounding == null ? List.of(range) : List.of(rounding, range);
  }
}
