package io.rollcall.node.internal.table;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.protocol.TableSpec;
import io.rollcall.internal.protocol.Vector;
import io.rollcall.node.internal.secret.Secrets;
import java.util.ConcurrentModificationException;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The host's own objects, read whenever a statement asks. */
public final class ObjectTable implements NodeTable {
  private static final int MIN_BATCH_ROWS = 256;

  /** How often a column whose strings were all different is tried with a dictionary again. */
  private static final int BATCHES_BETWEEN_CODING_TRIALS = 32;

  private static final int MAX_KEPT_LOOPS = 32;

  private final Map<List<Field>, RowWriter.Loop> loops = new ConcurrentHashMap<>();
  private final HeldCopies held = new HeldCopies();
  private final List<Field> fields;
  private final TableSpec spec;
  private final Reader reader;

  /** A reader, unlike a supplier, answers for its own memory. */
  private final boolean isPublished;

  private volatile long lastSize = -1;

  /** Gives the rows for one scan, of which only the named columns will be read. */
  public interface Reader {
    @Nullable Iterable<?> read(Set<String> columns, ScanContext context);
  }

  public ObjectTable(TableLayout layout, Supplier<? extends @Nullable Iterable<?>> supplier) {
    this(layout.fields(), layout.spec(), (columns, context) -> supplier.get(), true);
  }

  private ObjectTable(List<Field> fields, TableSpec spec, Reader reader, boolean isPublished) {
    this.isPublished = isPublished;
    this.fields = fields;
    this.spec = spec;
    this.reader = reader;
  }

  /** A table that reads less when a statement needs less. */
  public static ObjectTable reading(TableLayout layout, Reader reader) {
    return new ObjectTable(layout.fields(), layout.spec(), reader, false);
  }

  @Override
  public TableSpec spec() {
    return spec;
  }

  @Override
  public long estimatedRows() {
    return lastSize;
  }

  @Override
  public boolean hasRoomForScan() {
    return held.hasRoom();
  }

  @Override
  public TableScan scan(int[] columns, ScanContext context) {
    return new ObjectScan(columns, loopFor(columns), context);
  }

  /** Reads rows that exist for one statement, through getters of objects. */
  public static TableScan scanOnce(
      List<Field> fields, Iterable<?> rows, int[] columns, ScanContext context) {
    ObjectTable table =
        new ObjectTable(fields, new TableSpec("", "", "", List.of()), (names, same) -> rows, false);
    return table.new ObjectScan(columns, RowWriter.plainLoopFor(table.fieldsAt(columns)), context);
  }

  private List<Field> fieldsAt(int[] columns) {
    return IntStream.of(columns).mapToObj(fields::get).toList();
  }

  private RowWriter.Loop loopFor(int[] columns) {
    if (loops.size() > MAX_KEPT_LOOPS) {
      loops.clear();
    }
    return loops.computeIfAbsent(fieldsAt(columns), RowWriter::loopFor);
  }

  private static RollcallException hostFailure(String culprit, Throwable thrown) {
    if (thrown instanceof RollcallException ours) {
      return ours;
    }
    if (thrown instanceof ConcurrentModificationException) {
      return ErrorCode.NODE_FAILURE
          .error(
              "The rows changed while they were read (%s); publish a concurrent collection or a copy.",
              thrown.getClass().getName())
          .causedBy(thrown);
    }
    String firstLine = Secrets.maskWithin(thrown.toString().lines().findFirst().orElse(""));
    return ErrorCode.NODE_FAILURE.error("%s threw %.300s.", culprit, firstLine).causedBy(thrown);
  }

  private final class ObjectScan implements TableScan {
    private final int[] columns;
    private final ScanContext context;
    private final MemoryBudget.Reservation memory;
    private final ColumnWriter[] writers;
    private final Vector[] vectors;
    private final RowWriter.Loop loop;
    private @Nullable CountCheck countCheck;
    private @Nullable Iterator<?> rows;
    private int batchRows;
    private int lastCount;
    private long batches;
    private long total;
    private boolean ended;

    ObjectScan(int[] columns, RowWriter.Loop loop, ScanContext context) {
      this.columns = columns;
      this.context = context;
      memory = context.budget().reserve("A scan");
      writers = new ColumnWriter[columns.length];
      vectors = new Vector[columns.length];
      this.loop = loop;
    }

    @Override
    public @Nullable Batch next() {
      if (ended) {
        return null;
      }
      if (rows == null) {
        rows = open();
      }
      prepareVectors();
      lastCount = fill(rows);
      total += lastCount;
      if (ended) {
        checkUnchanged(rows);
        lastSize = total;
        letGoOfSource();
      }
      long bytes = 0;
      for (ColumnWriter writer : writers) {
        bytes += writer.vector().bytes();
        String warning = writer.roundingWarning();
        if (warning != null) {
          context.warn(warning);
        }
      }
      memory.resize(bytes);
      return lastCount == 0 ? null : Batch.of(vectors, lastCount);
    }

    @Override
    public void close() {
      ended = true;
      letGoOfSource();
      memory.close();
    }

    private Iterator<?> open() {
      try {
        long allocated = isPublished ? HeldCopies.allocatedBytes() : 0;
        Iterable<?> source =
            reader.read(
                IntStream.of(columns)
                    .mapToObj(c -> fields.get(c).column().name())
                    .collect(Collectors.toSet()),
                context);
        if (source != null) {
          countCheck = CountCheck.before(source);
          Iterator<?> iterator = requireNonNull(source.iterator(), "iterator");
          if (isPublished) {
            held.hold(this, source, HeldCopies.allocatedBytes() - allocated);
          }
          return iterator;
        }
      } catch (Throwable thrown) {
        throw hostFailure("The supplier", thrown);
      }
      throw ErrorCode.NODE_FAILURE.error("The supplier returned null.");
    }

    /** Vectors start small, as most tables are, and grow once if the budget has room to spare. */
    private void prepareVectors() {
      long fullBytes = (long) Batch.MAX_ROWS * columns.length * 2 * Long.BYTES;
      MemoryBudget budget = context.budget();
      boolean grow = lastCount == MIN_BATCH_ROWS && budget.used() + fullBytes < budget.limit() / 2;
      if (batchRows == 0 || (grow && batchRows < Batch.MAX_ROWS)) {
        batchRows = batchRows == 0 ? MIN_BATCH_ROWS : Batch.MAX_ROWS;
        for (int c = 0; c < columns.length; c++) {
          writers[c] = new ColumnWriter(fields.get(columns[c]), batchRows);
          vectors[c] = writers[c].vector();
        }
        return;
      }
      boolean trial = ++batches % BATCHES_BETWEEN_CODING_TRIALS == 0;
      for (ColumnWriter writer : writers) {
        writer.reset(trial || writer.codingPaid(lastCount));
      }
    }

    private int fill(Iterator<?> from) {
      RowWriter writer = new RowWriter(writers);
      writer.betweenRows();
      try {
        int count = loop.fill(from, batchRows, writer, context);
        ended = writer.hasEnded();
        return count;
      } catch (Throwable thrown) {
        context.cancellation().check();
        Column column = writer.column();
        if (column != null && thrown instanceof RollcallException ours) {
          throw ours.code()
              .error("In column %s, %s", column.name(), ours.getMessage())
              .causedBy(ours);
        }
        throw hostFailure(
            column == null ? "The iterator" : "The getter of column " + column.name(), thrown);
      }
    }

    private void checkUnchanged(Iterator<?> from) {
      try {
        if (countCheck != null) {
          countCheck.after(from, total, context);
        }
      } catch (Throwable thrown) {
        throw hostFailure("The iterator", thrown);
      }
    }

    /** The last rows may lie unread for long. */
    private void letGoOfSource() {
      countCheck = null;
      rows = null;
      held.release(this);
    }
  }
}
