package io.rollcall.node.internal.table;

import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.protocol.TableSpec;
import io.rollcall.internal.protocol.Vector;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The newest rows of an event log, in chunks of columns. A full chunk never changes, so scans hand
 * out its vectors as they are. Only appenders take the lock.
 */
public final class LogTable implements NodeTable {
  private static final int MIN_CHUNK_ROWS = 64;
  private static final int MAX_ROWS_PER_STAMP = 64;
  private static final int AUDITS_UNTIL_IDLE = 20;

  private final List<Field> fields;
  private final TableSpec spec;
  private final int capacity;
  private final int chunkRows;

  /** The clock costs as much as a row, so a large log reads it only every 2^stampShift rows. */
  private final int stampShift;

  private final RowFetcher fetcher;
  private volatile State state;

  /** Full chunks, oldest first, and the one being filled. */
  private record State(List<Chunk> full, OpenChunk open) {
    long firstRow() {
      return full.isEmpty() ? open.firstRow : full.get(0).firstRow();
    }
  }

  /** The lists hold one item for each column. Rows are numbered from the log's start. */
  @SuppressWarnings("ArrayRecordComponent") // never compared
  private record Chunk(
      long firstRow, int rows, List<Vector> vectors, List<List<String>> warnings, long[] stamps) {}

  /** A row of {@code cluster.event_logs}. */
  record Reach(
      String table,
      int capacity,
      long rows,
      long dropped,
      @Nullable Instant oldestAt,
      long bytes) {}

  public LogTable(Shape shape, int capacity) {
    if (capacity < 1) {
      throw new IllegalArgumentException(
          "The capacity of event log "
              + shape.name()
              + " must be at least 1, not "
              + capacity
              + ".");
    }
    this.fields = shape.fields();
    this.spec = shape.spec();
    this.capacity = capacity;
    chunkRows = Math.min(Batch.MAX_ROWS, Math.max(MIN_CHUNK_ROWS, capacity / 4));
    stampShift =
        Integer.numberOfTrailingZeros(
            Integer.highestOneBit(Math.max(1, Math.min(MAX_ROWS_PER_STAMP, capacity / 1024))));
    fetcher = new RowFetcher(fields);
    state = new State(List.of(), new OpenChunk(0));
  }

  /** The getters run outside the lock, so one that is slow holds up no other appender. */
  public void append(Object row) {
    long[] primitives = new long[fields.size()];
    @Nullable Object[] objects = new Object[primitives.length];
    try {
      fetcher.fetch(row, primitives, objects);
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable checked) {
      throw new IllegalArgumentException(
          "A getter of event log " + spec.name() + " threw.", checked);
    }
    store(primitives, objects);
  }

  private synchronized void store(long[] primitives, @Nullable Object[] objects) {
    OpenChunk open = state.open();
    int at = open.rows.getPlain();
    if (at == chunkRows || open.spoiled) {
      open = startChunk();
      at = 0;
    }
    ColumnWriter[] writers = open.writers;
    for (int c = 0; c < writers.length; c++) {
      try {
        writers[c].store(primitives[c], objects[c], at);
      } catch (RollcallException outOfRange) {
        // The host's request must not fail for our sake; those who read the column are told.
        writers[c].vector().setNull(at);
        open.outOfRange[c] = true;
      } catch (RuntimeException | Error e) {
        open.spoiled = true;
        throw e;
      }
    }
    if (at >>> stampShift << stampShift == at) {
      open.stamps[at >>> stampShift] = System.currentTimeMillis();
    }
    open.rows.setRelease(at + 1);
  }

  Reach reach() {
    State now = state;
    List<Chunk> chunks = new ArrayList<>(now.full());
    chunks.add(now.open().seal());
    Chunk newest = chunks.get(chunks.size() - 1);
    long appended = newest.firstRow() + newest.rows();
    long dropped = Math.max(0, appended - capacity);
    long bytes =
        chunks.stream().flatMap(chunk -> chunk.vectors().stream()).mapToLong(Vector::bytes).sum();
    return new Reach(
        spec.schema() + "." + spec.name(),
        capacity,
        appended - dropped,
        dropped,
        firstStampFrom(dropped, chunks),
        bytes);
  }

  /** An earlier stamp would claim a time of which the log has already lost rows. */
  private @Nullable Instant firstStampFrom(long row, List<Chunk> chunks) {
    for (Chunk chunk : chunks) {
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
    OpenChunk open = state.open();
    return Math.min(capacity, open.firstRow + open.rows.get());
  }

  @Override
  public TableScan scan(int[] columns, ScanContext context) {
    return new LogScan(columns, context);
  }

  private OpenChunk startChunk() {
    OpenChunk filled = state.open();
    OpenChunk next = new OpenChunk(filled.firstRow + filled.rows.get());
    List<Chunk> full = new ArrayList<>(state.full());
    Chunk sealed = filled.seal();
    sealed.vectors().forEach(vector -> vector.freeze(sealed.rows()));
    full.add(sealed);
    full.removeIf(
        chunk -> chunk.rows() == 0 || chunk.firstRow() + chunk.rows() <= next.firstRow - capacity);
    state = new State(full, next);
    return next;
  }

  private final class OpenChunk {
    final long firstRow;
    final ColumnWriter[] writers;
    final boolean[] outOfRange = new boolean[fields.size()];
    final long[] stamps = new long[(chunkRows >>> stampShift) + 1];

    /** Set after a row's values, which makes them visible to scans. */
    final AtomicInteger rows = new AtomicInteger();

    /** Half a row was stored, as when the heap ran out, and would show through the next one. */
    boolean spoiled;

    OpenChunk(long firstRow) {
      this.firstRow = firstRow;
      writers =
          fields.stream()
              .map(field -> new ColumnWriter(field, chunkRows))
              .toArray(ColumnWriter[]::new);
    }

    Chunk seal() {
      return new Chunk(
          firstRow,
          rows.get(),
          Stream.of(writers).map(ColumnWriter::vector).toList(),
          IntStream.range(0, writers.length).mapToObj(this::warnings).toList(),
          stamps);
    }

    List<String> warnings(int c) {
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

  /** Reads the log as it was when the scan began, and lets go of each chunk that it has passed. */
  private final class LogScan implements TableScan {
    private final int[] columns;
    private final ScanContext context;
    private final MemoryBudget.Reservation memory;
    private final Deque<Chunk> unread = new ArrayDeque<>();
    private final long firstRow;
    private int auditsSinceRead;

    LogScan(int[] columns, ScanContext context) {
      this.columns = columns;
      this.context = context;
      memory = context.budget().reserve("A scan that the event log has overtaken");
      State now = state;
      int openRows = now.open().rows.get();
      firstRow = Math.max(0, now.open().firstRow + openRows - capacity);
      for (Chunk chunk : now.full()) {
        if (chunk.firstRow() + chunk.rows() > firstRow) {
          unread.add(project(chunk));
        }
      }
      if (openRows > 0) {
        unread.add(copy(now.open(), openRows));
      }
    }

    @Override
    public synchronized @Nullable Batch next() {
      Chunk chunk = unread.poll();
      if (chunk == null) {
        return null;
      }
      context.advance();
      auditsSinceRead = 0;
      chunk.warnings().forEach(sentences -> sentences.forEach(context::warn));
      Batch batch = Batch.of(chunk.vectors().toArray(new Vector[0]), chunk.rows());
      long dropped = firstRow - chunk.firstRow();
      return dropped > 0 ? batch.slice((int) dropped, chunk.rows()) : batch;
    }

    @Override
    public synchronized void audit() {
      long retainedFrom = state.firstRow();
      long pinned = 0;
      for (Chunk chunk : unread) {
        if (chunk.firstRow() >= retainedFrom) {
          break;
        }
        pinned += chunk.vectors().stream().mapToLong(Vector::bytes).sum();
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

    /** Keeps only the scan's own columns alive. */
    private Chunk project(Chunk chunk) {
      List<Vector> vectors = new ArrayList<>(columns.length);
      List<List<String>> warnings = new ArrayList<>(columns.length);
      for (int c : columns) {
        vectors.add(chunk.vectors().get(c));
        warnings.add(chunk.warnings().get(c));
      }
      return new Chunk(chunk.firstRow(), chunk.rows(), vectors, warnings, chunk.stamps());
    }

    private Chunk copy(OpenChunk open, int rows) {
      return new Chunk(
          open.firstRow,
          rows,
          IntStream.of(columns).mapToObj(c -> open.writers[c].copyOfFirst(rows)).toList(),
          IntStream.of(columns).mapToObj(open::warnings).toList(),
          open.stamps);
    }
  }
}
