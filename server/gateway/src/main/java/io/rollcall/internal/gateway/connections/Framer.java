package io.rollcall.internal.gateway.connections;

import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BatchCodec;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.BinaryVector;
import io.rollcall.internal.protocol.TextVector;
import io.rollcall.internal.protocol.Vector;
import io.rollcall.internal.protocol.wire.EncodedBatch;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Cuts a stream of batches into frames that are bounded in rows, bytes and waiting time. */
final class Framer {
  private static final long MAX_BYTES = 1 << 20;
  private static final int CELL_BYTES = 8;
  private static final long LINGER_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  private final BatchSource source;
  private final Execution execution;
  private @Nullable Batch rest;
  private long offset;
  private int warningsSent;
  private long room;

  Framer(BatchSource source, Execution execution) {
    this.source = source;
    this.execution = execution;
  }

  /** How many rows the frames so far have held. */
  long offset() {
    return offset;
  }

  /** A limit of 0 or less leaves the number of rows to us. */
  Frame next(int rowLimit) {
    int maxRows = rowLimit > 0 ? rowLimit : Integer.MAX_VALUE;
    List<EncodedBatch> batches = new ArrayList<>();
    int rows = 0;
    room = MAX_BYTES;
    Batch batch = pull();
    long firstRowsAt = System.nanoTime();
    // Looking one batch ahead lets a short result say in its only frame that it has ended.
    while (batch != null && rows < maxRows && room > 0) {
      int count = takeRoom(batch, Math.min(batch.count(), maxRows - rows));
      batches.add(BatchCodec.encode(batch.slice(0, count)));
      rows += count;
      batch = count < batch.count() ? batch.slice(count, batch.count()) : pull();
      if (System.nanoTime() - firstRowsAt > LINGER_NANOS) {
        break;
      }
    }
    rest = batch;
    if (batch == null) {
      source.close(); // before the warnings are read, since closing may add one
    }
    List<String> warnings = execution.warnings();
    Frame frame =
        new Frame(
            offset, rows, batches, batch == null, warnings.subList(warningsSent, warnings.size()));
    warningsSent = warnings.size();
    offset += rows;
    return frame;
  }

  void close() {
    rest = null;
    source.close();
  }

  private @Nullable Batch pull() {
    execution.cancellation().check();
    Batch waiting = rest;
    rest = null;
    return waiting != null ? waiting : source.next();
  }

  /**
   * How many of the leading rows go into this frame; at least one. Each row counts in full, since
   * Avatica's frames have no dictionaries.
   */
  private int takeRoom(Batch batch, int wanted) {
    int count = 0;
    for (; count < wanted && room > 0; count++) {
      int row = batch.rows()[count];
      room -= (batch.width() + 1L) * CELL_BYTES;
      for (int c = 0; c < batch.width(); c++) {
        Vector column = batch.column(c);
        if (column instanceof TextVector text && !text.isNull(row)) {
          room -= text.text(row).length();
        } else if (column instanceof BinaryVector binary && !binary.isNull(row)) {
          room -= binary.binary(row).length;
        }
      }
    }
    return count;
  }
}
