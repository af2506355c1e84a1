package io.rollcall.internal.protocol;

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
      case VARCHAR -> new TextVector(capacity);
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
    ensureCapacity(rows);
  }

  public final boolean mayHaveNulls() {
    return mayHaveNulls;
  }

  public final boolean isNull(int row) {
    return mayHaveNulls && nulls != null && nulls[row];
  }

  public final void setNull(int row) {
    if (nulls == null) {
      nulls = new boolean[capacity];
    }
    nulls[row] = true;
    mayHaveNulls = true;
  }

  public final void clearNull(int row) {
    if (nulls != null) {
      nulls[row] = false;
    }
  }

  /**
   * A Boolean, Long, Double, BigDecimal, String, byte[], LocalDate, LocalTime, LocalDateTime (in
   * UTC) or null.
   */
  public final @Nullable Object get(int row) {
    return isNull(row) ? null : box(row);
  }

  /** Takes what {@link #get} gives, and also narrower numbers and an Instant. */
  public final void set(int row, @Nullable Object value) {
    if (value == null) {
      setNull(row);
    } else {
      unbox(row, value);
      clearNull(row);
    }
  }

  /** Copies one value, or NULL, from a vector of the same type. */
  public final void copy(int row, Vector source, int sourceRow) {
    if (source.isNull(sourceRow)) {
      setNull(row);
    } else {
      copyValue(row, source, sourceRow);
      clearNull(row);
    }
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

  abstract long valueBytes();
}
