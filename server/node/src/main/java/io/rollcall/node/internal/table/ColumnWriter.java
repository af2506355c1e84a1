package io.rollcall.node.internal.table;

import io.rollcall.internal.protocol.BinaryVector;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.DecimalVector;
import io.rollcall.internal.protocol.DoubleVector;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.LongVector;
import io.rollcall.internal.protocol.TextVector;
import io.rollcall.internal.protocol.Vector;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** Fills one vector from the host's objects. */
final class ColumnWriter {
  private final Column column;
  private final Vector vector;
  private final Field.@Nullable LongGetter longGetter;
  private final Field.@Nullable DoubleGetter doubleGetter;
  private final Field.@Nullable ObjectGetter objectGetter;
  private final @Nullable Dictionary dictionary;
  private boolean coding = true;
  private volatile boolean rounded;

  ColumnWriter(Field field, int rows) {
    column = field.column();
    vector = Vector.of(column.type(), rows);
    // Told apart here, because a failing test for an interface is too slow for each row.
    longGetter = field.getter() instanceof Field.LongGetter getter ? getter : null;
    doubleGetter = field.getter() instanceof Field.DoubleGetter getter ? getter : null;
    objectGetter = field.getter() instanceof Field.ObjectGetter getter ? getter : null;
    dictionary = vector instanceof TextVector ? new Dictionary(rows) : null;
  }

  Column column() {
    return column;
  }

  Vector vector() {
    return vector;
  }

  /**
   * Runs the getter. A primitive goes straight into the vector; any other value is returned for
   * {@link #store(Object, int)}.
   */
  @Nullable Object fetch(Object row, int at) throws Throwable {
    if (longGetter != null) {
      ((LongVector) vector).values()[at] = longGetter.get(row);
    } else if (doubleGetter != null) {
      ((DoubleVector) vector).values()[at] = doubleGetter.get(row);
    } else if (objectGetter != null) {
      return objectGetter.get(row);
    }
    return null;
  }

  /** Stores what a {@link RowFetcher} took for this column. */
  void store(long primitive, @Nullable Object object, int at) {
    if (longGetter != null) {
      ((LongVector) vector).values()[at] = primitive;
    } else if (doubleGetter != null) {
      ((DoubleVector) vector).values()[at] = Double.longBitsToDouble(primitive);
    } else {
      store(object, at);
    }
  }

  /**
   * Completes {@link #fetch}, and returns roughly how many bytes the vector grew by.
   *
   * @throws RollcallException if the value is beyond the range of the column's type
   */
  long store(@Nullable Object value, int at) {
    if (objectGetter == null) {
      return 0;
    }
    if (value == null) {
      vector.setNull(at);
    } else if (vector instanceof TextVector text) {
      return storeText(text, value instanceof Enum<?> named ? named.name() : value.toString(), at);
    } else if (vector instanceof LongVector longs) {
      longs.values()[at] = integer(value);
    } else if (vector instanceof DoubleVector doubles) {
      doubles.values()[at] =
          value instanceof Duration span
              ? span.toSeconds() * 1e3 + span.toNanosPart() / 1e6
              : ((Number) value).doubleValue();
    } else if (vector instanceof DecimalVector decimals) {
      BigDecimal exact = (BigDecimal) value;
      decimals.setDecimal(at, exact);
      if (exact.scale() > column.type().scale() && decimals.decimal(at).compareTo(exact) != 0) {
        rounded = true;
      }
    } else {
      byte[] copy = ((byte[]) value).clone();
      ((BinaryVector) vector).setBinary(at, copy);
      return copy.length;
    }
    return 0;
  }

  /** Empties the vector for another batch. Without coding, each row gets an entry of its own. */
  void reset(boolean withCoding) {
    vector.reset(vector.capacity());
    if (dictionary != null && coding) {
      dictionary.clear();
    }
    coding = withCoding;
  }

  /**
   * Whether the rows so far repeated their strings often enough for coding to be worth its time.
   */
  boolean codingPaid(int rows) {
    return coding && vector instanceof TextVector text && text.entryCount() < rows * 0.9;
  }

  /** A copy of the first rows, which may be taken while another thread writes later ones. */
  Vector copyOfFirst(int rows) {
    Vector copy = Vector.of(column.type(), rows);
    for (int row = 0; row < rows; row++) {
      if (dictionary != null && copy instanceof TextVector text && !vector.isNull(row)) {
        int code = ((TextVector) vector).codes()[row];
        while (text.entryCount() <= code) {
          text.addEntry(dictionary.entry(text.entryCount()));
        }
        text.codes()[row] = code;
      } else {
        copy.copy(row, vector, row);
      }
    }
    return copy;
  }

  /** What a reader of the values so far should be told, if anything. */
  @Nullable String roundingWarning() {
    return rounded
        ? "Values of column " + column.name() + " were rounded to " + column.type() + "."
        : null;
  }

  private long storeText(TextVector into, String text, int at) {
    int known = into.entryCount();
    int code =
        coding && dictionary != null
            ? dictionary.code(text, into)
            : into.addEntry(Text.wellFormed(text));
    into.codes()[at] = code;
    return code < known ? 0 : 2L * text.length();
  }

  private long integer(Object value) {
    try {
      if (value instanceof Number number) {
        return number.longValue();
      } else if (value instanceof Instant instant) {
        return instant.toEpochMilli();
      } else if (value instanceof LocalDateTime utc) {
        return utc.toInstant(ZoneOffset.UTC).toEpochMilli();
      } else if (value instanceof LocalDate date) {
        return Math.toIntExact(date.toEpochDay());
      }
      return (Boolean) value ? 1 : 0;
    } catch (ArithmeticException e) {
      throw ErrorCode.DATETIME_OVERFLOW
          .error("%s is out of range for %s.", value, column.type())
          .causedBy(e);
    }
  }
}
