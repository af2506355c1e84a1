package io.rollcall.internal.gateway.connections;

import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.executor.memory.Footprint;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.MemoryBudget;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Cuts a stream of batches into frames that are bounded in rows, bytes and waiting time. */
final class Framer {
  private static final long MAX_BYTES = 2 << 20;

  /** Is never refused, so that one can still look at a server whose budget is spent. */
  private static final long FREE_BYTES = 32 << 10;

  private static final long LINGER_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  private final BatchSource source;
  private final Execution execution;
  private final MemoryBudget.Reservation memory;
  private @Nullable Batch rest;
  private long offset;
  private int warningsSent;
  private long used;

  Framer(BatchSource source, Execution execution, MemoryBudget.Reservation memory) {
    this.memory = memory;
    this.source = source;
    this.execution = execution;
  }

  /** How many rows the frames so far have held. */
  long offset() {
    return offset;
  }

  /** A limit of 0 or less leaves the number of rows to us. */
  <T> Frame<T> next(int rowLimit, FrameEncoder<T> encoder) {
    int maxRows = rowLimit > 0 ? rowLimit : Integer.MAX_VALUE;

    int rows = 0;
    used = 0;
    long room = MAX_BYTES;
    Batch batch = pull();
    long firstRowsAt = System.nanoTime();
    // Looking one batch ahead lets a short result say in its only frame that it has ended.
    while (batch != null && rows < maxRows && used < room) {
      int wanted = Math.min(batch.count(), maxRows - rows);
      long before = used;
      int count = takeRoom(batch, wanted, room, encoder);
      // A spent budget makes frames smaller before it fails anything.
      while (!memory.tryResize(charge()) && count > 1) {
        room = before + (used - before) / 2;
        used = before;
        count = takeRoom(batch, count - 1, room, encoder);
      }
      if (rows > 0 && !memory.tryResize(charge())) {
        break;
      }
      memory.resize(charge());
      encoder.add(batch.slice(0, count));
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
    Frame<T> frame =
        new Frame<>(
            offset,
            rows,
            encoder.finish(),
            batch == null,
            warnings.subList(warningsSent, warnings.size()));
    warningsSent = warnings.size();
    offset += rows;
    return frame;
  }

  void close() {
    rest = null;
    source.close();
  }

  private long charge() {
    return Math.max(0, used - FREE_BYTES);
  }

  private @Nullable Batch pull() {
    execution.cancellation().check();
    Batch waiting = rest;
    rest = null;
    return waiting != null ? waiting : source.next();
  }

  /**
   * How many of the leading rows go into this frame; at least one. Each row counts in full, since
   * not every protocol has dictionaries.
   */
  private int takeRoom(Batch batch, int wanted, long room, FrameEncoder<?> encoder) {
    long perRow = (batch.width() + 1L) * encoder.bytesPerCell();
    long perCharacter = encoder.bytesPerCharacter();
    int[] sized =
        IntStream.range(0, batch.width())
            .filter(c -> Footprint.isOfAnyLength(batch.column(c).type()))
            .toArray();
    int count = 0;
    for (; count < wanted && (count == 0 || used < room); count++) {
      used += perRow;
      for (int c : sized) {
        used += perCharacter * Footprint.lengthAt(batch.column(c), batch.rows()[count]);
      }
    }
    return count;
  }
}
