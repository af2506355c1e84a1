package io.rollcall.node.internal.table;

import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.internal.protocol.TableSpec;
import io.rollcall.internal.protocol.Vector;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The newest rows of an event log, in chunks of columns. A full chunk never changes, so scans hand
 * out its vectors as they are. Only appenders take the lock.
 */
public final class LogTable implements NodeTable {
  private static final int MIN_CHUNK_ROWS = 64;
  private static final int SMALL_CHUNK_ROWS = 256;
  private static final int MAX_ROWS_PER_STAMP = 64;
  private static final int AUDITS_UNTIL_IDLE = 20;

  private final List<Field> fields;
  private final TableSpec spec;
  private final int capacity;
  private final int chunkRows;
  private final long maxBytes;

  /** The clock costs as much as a row, so a large log reads it only every 2^stampShift rows. */
  private final int stampShift;

  private final AppendSteps.Appender appender;
  private volatile State state;
  private volatile Consumer<ScanContext> caveats = context -> {};

  /** Of the full chunks; the appenders' lock guards it. */
  private long fullBytes;

  /** Full chunks, oldest first, the one being filled, and what the chunks before them held. */
  private record State(List<LogChunk> full, OpenChunk open, LostTimes lost) {
    long firstRow() {
      return full.isEmpty() ? open.firstRow() : full.get(0).firstRow();
    }
  }

  /** A row of {@code cluster.event_logs}. */
  record Reach(
      String table,
      int capacity,
      long rows,
      long dropped,
      @Nullable Instant oldestAt,
      long bytes) {}

  public LogTable(TableLayout layout, int capacity) {
    this(
        layout,
        capacity,
        Math.min(Batch.MAX_ROWS, Math.max(MIN_CHUNK_ROWS, capacity / 4)),
        Long.MAX_VALUE);
  }

  /** A log of as many rows as fit into about that much of the heap. */
  public static LogTable within(TableLayout layout, long bytes) {
    long mostRows = bytes / ((long) Integer.BYTES * layout.fields().size());
    return new LogTable(layout, (int) Math.min(1 << 20, mostRows), SMALL_CHUNK_ROWS, bytes);
  }

  private LogTable(TableLayout layout, int capacity, int chunkRows, long maxBytes) {
    if (capacity < 1) {
      throw new IllegalArgumentException(
          "The capacity of event log "
              + layout.name()
              + " must be at least 1, not "
              + capacity
              + ".");
    }
    this.fields = layout.fields();
    this.spec = layout.spec();
    this.capacity = capacity;
    this.chunkRows = chunkRows;
    this.maxBytes = maxBytes;
    stampShift =
        Integer.numberOfTrailingZeros(
            Integer.highestOneBit(Math.max(1, Math.min(MAX_ROWS_PER_STAMP, capacity / 1024))));
    appender = AppendSteps.appenderFor(fields);
    state = new State(List.of(), new OpenChunk(fields, 0, chunkRows, stampShift), LostTimes.NONE);
  }

  /** Sets what tells each scan of the rows that the log never got. */
  public void warnWith(Consumer<ScanContext> caveats) {
    this.caveats = caveats;
  }

  public void append(Object row) {
    try {
      appender.append(row, this);
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable checked) {
      throw new IllegalArgumentException(
          "A getter of event log " + spec.name() + " threw.", checked);
    }
  }

  /** For an appender that holds this object's lock. */
  OpenChunk chunkWithRoom() {
    OpenChunk open = state.open();
    return open.hasRoom() ? open : startChunk();
  }

  Reach reach() {
    State now = state;
    List<LogChunk> chunks = new ArrayList<>(now.full());
    chunks.add(now.open().view());
    long appended = chunks.get(chunks.size() - 1).endRow();
    long dropped = Math.max(now.firstRow(), appended - capacity);
    long bytes = chunks.stream().mapToLong(LogChunk::bytes).sum();
    return new Reach(
        spec.schema() + "." + spec.name(),
        capacity,
        appended - dropped,
        dropped,
        firstStampFrom(dropped, chunks),
        bytes);
  }

  /** An earlier stamp would claim a time of which the log has already lost rows. */
  private @Nullable Instant firstStampFrom(long row, List<LogChunk> chunks) {
    for (LogChunk chunk : chunks) {
      long stamp = (Math.max(0, row - chunk.firstRow()) + (1 << stampShift) - 1) >>> stampShift;
      if (stamp << stampShift < chunk.rows()) {
        return Instant.ofEpochMilli(chunk.stamps()[(int) stamp]);
      }
    }
    return null;
  }

  @Override
  public TableSpec spec() {
    return spec;
  }

  @Override
  public long estimatedRows() {
    State now = state;
    return Math.min(capacity, now.open().endRow() - now.firstRow());
  }

  @Override
  public TableScan scan(int[] columns, ScanContext context) {
    caveats.accept(context);
    return new LogScan(columns, context);
  }

  private OpenChunk startChunk() {
    LogChunk filled = state.open().view();
    OpenChunk next = new OpenChunk(fields, filled.endRow(), chunkRows, stampShift);
    List<LogChunk> full = new ArrayList<>(state.full());
    for (Vector vector : filled.vectors()) {
      vector.freeze(filled.rows());
    }
    if (filled.rows() > 0) {
      full.add(filled);
      fullBytes += weightOf(filled);
    }
    LostTimes lost = state.lost();
    while (full.size() > 1
        && (fullBytes > maxBytes || full.get(0).endRow() <= filled.endRow() - capacity)) {
      LogChunk dropped = full.remove(0);
      fullBytes -= weightOf(dropped);
      lost = lost.and(dropped, dropped.rows());
    }
    state = new State(full, next, lost);
    return next;
  }

  private long weightOf(LogChunk chunk) {
    return maxBytes == Long.MAX_VALUE ? 0 : chunk.bytes();
  }

  private void warnOfLostRows(State now, long firstRow, ScanContext context) {
    LostTimes lost = now.lost();
    List<LogChunk> chunks = new ArrayList<>(now.full());
    chunks.add(now.open().view());
    for (LogChunk chunk : chunks) {
      if (chunk.firstRow() < firstRow) {
        lost = lost.and(chunk, (int) Math.min(chunk.rows(), firstRow - chunk.firstRow()));
      }
    }
    if (lost.areAskedFor(context.demand())) {
      context.warn(
          "The log has dropped rows of the time that the statement asks for; cluster.event_logs shows how far back it reaches.");
    }
  }

  /** Reads the log as it was when the scan began, and lets go of each chunk that it has passed. */
  private final class LogScan implements TableScan {
    private final ScanContext context;
    private final MemoryBudget.Reservation memory;
    private final Deque<LogChunk> unread = new ArrayDeque<>();
    private final long firstRow;
    private int auditsSinceRead;

    LogScan(int[] columns, ScanContext context) {
      this.context = context;
      memory = context.budget().reserve("A scan that the event log has overtaken");
      State now = state;
      LogChunk newest = now.open().copy(columns);
      firstRow = Math.max(now.firstRow(), newest.endRow() - capacity);
      if (firstRow > 0 && !context.demand().conditions().isEmpty()) {
        warnOfLostRows(now, firstRow, context);
      }
      for (LogChunk chunk : now.full()) {
        if (chunk.endRow() > firstRow) {
          unread.add(chunk.project(columns));
        }
      }
      if (newest.rows() > 0) {
        unread.add(newest);
      }
    }

    @Override
    public synchronized @Nullable Batch next() {
      LogChunk chunk = unread.poll();
      if (chunk == null) {
        return null;
      }
      context.advance();
      auditsSinceRead = 0;
      if (!chunk.warnings().isEmpty()) {
        chunk.warnings().forEach(sentences -> sentences.forEach(context::warn));
      }
      Batch batch = Batch.of(chunk.vectors(), chunk.rows());
      long dropped = firstRow - chunk.firstRow();
      return dropped > 0 ? batch.slice((int) dropped, chunk.rows()) : batch;
    }

    @Override
    public synchronized void audit() {
      long retainedFrom = state.firstRow();
      long pinned = 0;
      for (LogChunk chunk : unread) {
        if (chunk.firstRow() >= retainedFrom) {
          break;
        }
        pinned += chunk.bytes();
      }
      memory.resize(pinned);
      // Readers that have stopped must not sit on the budget that others need.
      MemoryBudget budget = context.budget();
      if (++auditsSinceRead > AUDITS_UNTIL_IDLE
          && pinned > 0
          && budget.used() > budget.limit() / 2) {
        throw ErrorCode.MEMORY_BUDGET.error(
            "The event log overtook a reader that had stopped, and its old rows took too much of the budget of %,d bytes.",
            budget.limit());
      }
    }

    @Override
    public synchronized void close() {
      unread.clear();
      memory.close();
    }
  }
}
