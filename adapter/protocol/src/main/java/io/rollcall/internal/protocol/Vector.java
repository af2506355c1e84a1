package io.rollcall.internal.protocol;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The values of one column. A vector has a capacity but no length: a {@link Batch} says which rows
 * count. The value under a NULL means nothing.
 *
 * <p>Per-row code works on the subclasses' arrays, whose typed setters leave the NULL mask alone.
 * {@link #get} and {@link #set} box, and suit small tables and tests.
 */
public abstract sealed class Vector
    permits LongVector, DoubleVector, DecimalVector, TextVector, BinaryVector {
  private final DataType type;
  private int capacity;
  private boolean @Nullable [] nulls;
  private boolean mayHaveNulls;
  private int frozenRows;

  /** Readers of a frozen vector may race to set this, which is harmless: a record is immutable. */
  private @Nullable Bounds bounds;

  Vector(DataType type, int capacity) {
    this.type = type;
    this.capacity = capacity;
  }

  public static Vector of(DataType type, int capacity) {
    return switch (type.kind()) {
      case BOOLEAN, TINYINT, SMALLINT, INTEGER, BIGINT, DATE, TIME, TIMESTAMP ->
          new LongVector(type, capacity);
      case REAL, DOUBLE -> new DoubleVector(type, capacity);
      case DECIMAL -> new DecimalVector(type, capacity);
      case VARCHAR -> new TextVector(type, capacity);
      case VARBINARY -> new BinaryVector(capacity);
    };
  }

  public final DataType type() {
    return type;
  }

  public final int capacity() {
    return capacity;
  }

  /** Makes room for that many rows, keeping the values. Arrays taken earlier may be stale after. */
  public final void ensureCapacity(int rows) {
    if (rows > capacity) {
      capacity = Math.max(rows, capacity * 2);
      resize(capacity);
      if (nulls != null) {
        nulls = Arrays.copyOf(nulls, capacity);
      }
    }
  }

  /** Forgets all values, and makes room for that many rows, none of them NULL. */
  public void reset(int rows) {
    if (mayHaveNulls && nulls != null) {
      Arrays.fill(nulls, false);
    }
    mayHaveNulls = false;
    frozenRows = 0;
    bounds = null;
    ensureCapacity(rows);
  }

  public final boolean mayHaveNulls() {
    return mayHaveNulls;
  }

  public final boolean isNull(int row) {
    return mayHaveNulls && nulls != null && nulls[row];
  }

  /** By row, for loops. There is such a mask if {@link #mayHaveNulls}. */
  public final boolean[] nulls() {
    return requireNonNull(nulls);
  }

  public final void setNull(int row) {
    if (nulls == null) {
      nulls = new boolean[capacity];
    }
    nulls[row] = true;
    mayHaveNulls = true;
  }

  /** Makes those of the chosen rows NULL that are NULL in another vector. */
  public final void addNulls(Vector other, int[] rows, int count) {
    if (other.mayHaveNulls) {
      if (nulls == null) {
        nulls = new boolean[capacity];
      }
      mayHaveNulls |= addNulls(other.nulls(), rows, count, nulls);
    }
  }

  private static boolean addNulls(boolean[] from, int[] rows, int count, boolean[] to) {
    boolean any = false;
    for (int i = 0; i < count; i++) {
      to[rows[i]] |= from[rows[i]];
      any |= from[rows[i]];
    }
    return any;
  }

  public final void clearNull(int row) {
    if (nulls != null) {
      nulls[row] = false;
    }
  }

  /**
   * A Boolean, Long, Double, BigDecimal, String, byte[], LocalDate, LocalTime, LocalDateTime (of a
   * moment, in UTC) or null. An interval, JSON and an array are the String that holds them.
   */
  public final @Nullable Object get(int row) {
    return isNull(row) ? null : box(row);
  }

  /** Takes what {@link #get} gives, and also narrower numbers and an Instant. */
  public final void set(int row, @Nullable Object value) {
    if (value == null) {
      setNull(row);
    } else {
      bounds = null;
      unbox(row, value);
      clearNull(row);
    }
  }

  /** Copies one value, or NULL, from a vector of the same type. */
  public final void copy(int row, Vector source, int sourceRow) {
    if (source.isNull(sourceRow)) {
      setNull(row);
    } else {
      bounds = null;
      copyValue(row, source, sourceRow);
      clearNull(row);
    }
  }

  /**
   * Copies {@code count} rows of a vector of the same type, {@code chosen[from]} and on, to the
   * rows from {@code at}, for which there is room. A negative choice gives NULL.
   */
  public final void gather(int at, Vector source, int[] chosen, int from, int count) {
    if (signsOf(chosen, from, count) < 0 || source.mayHaveNulls()) {
      gatherEach(at, source, chosen, from, count);
      return;
    }
    bounds = null;
    gatherValues(at, source, chosen, from, count);
    if (mayHaveNulls && nulls != null) {
      Arrays.fill(nulls, at, at + count, false);
    }
  }

  private static int signsOf(int[] chosen, int from, int count) {
    int signs = 0;
    for (int i = 0; i < count; i++) {
      signs |= chosen[from + i];
    }
    return signs;
  }

  final void gatherEach(int at, Vector source, int[] chosen, int from, int count) {
    for (int i = 0; i < count; i++) {
      if (chosen[from + i] < 0) {
        setNull(at + i);
      } else {
        copy(at + i, source, chosen[from + i]);
      }
    }
  }

  /** The values, if each is a long: integers, and decimals that all fit one, unscaled. */
  public long @Nullable [] integers() {
    return null;
  }

  /** Whether {@link #rank} and {@link #bounds} can be used. */
  public boolean isRanked() {
    return integers() != null;
  }

  /** A number that orders as the value does: ranks compare exactly as {@link #compare} would. */
  public long rank(int row) {
    return requireNonNull(integers())[row];
  }

  /** Promises that the first rows are all that count, and that they will never change. */
  public final void freeze(int rows) {
    frozenRows = rows;
  }

  /** Tells readers, until the next reset, what the writer knows of the rows that count. */
  public final void setBounds(Bounds known) {
    bounds = known;
  }

  /** The bounds, if they cost nothing. A frozen vector is measured once, for all its readers. */
  public final @Nullable Bounds knownBounds() {
    Bounds known = bounds;
    if (known == null && frozenRows > 0 && isRanked()) {
      known = Bounds.measure(this, Batch.ALL_ROWS, frozenRows);
      bounds = known;
    }
    return known;
  }

  /** The known bounds, or else those of the chosen rows, which ascend. */
  public final Bounds bounds(int[] rows, int count) {
    Bounds known = knownBounds();
    return known == null ? Bounds.measure(this, rows, count) : known;
  }

  /** An estimate of the heap that this vector keeps alive. */
  public final long bytes() {
    return valueBytes() + (nulls == null ? 0 : capacity);
  }

  /** Compares two values of the same type, neither NULL, in SQL's order. */
  public abstract int compare(int row, Vector other, int otherRow);

  /** Equal for values that compare as equal. The bits are not well mixed. */
  public abstract long hash(int row);

  abstract void resize(int rows);

  abstract Object box(int row);

  abstract void unbox(int row, Object value);

  abstract void copyValue(int row, Vector source, int sourceRow);

  void gatherValues(int at, Vector source, int[] chosen, int from, int count) {
    long[] to = integers();
    long[] values = source.integers();
    if (to != null && values != null) {
      gatherIntegers(values, chosen, from, count, to, at);
    } else {
      gatherEach(at, source, chosen, from, count);
    }
  }

  private static void gatherIntegers(
      long[] values, int[] chosen, int from, int count, long[] to, int at) {
    for (int i = 0; i < count; i++) {
      to[at + i] = values[chosen[from + i]];
    }
  }

  abstract long valueBytes();
}
