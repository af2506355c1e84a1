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
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Date;
import org.jspecify.annotations.Nullable;

/** Fills one vector from the host's objects. */
final class ColumnWriter {
  private final Column column;
  private final Vector vector;
  private final long[] longs;
  private final double[] doubles;
  private final @Nullable Dictionary dictionary;
  private boolean coding = true;
  private volatile boolean rounded;

  ColumnWriter(Field field, int rows) {
    column = field.column();
    vector = Vector.of(column.type(), rows);
    longs = vector instanceof LongVector integers ? integers.values() : new long[0];
    doubles = vector instanceof DoubleVector numbers ? numbers.values() : new double[0];
    dictionary = vector instanceof TextVector ? new Dictionary(rows) : null;
  }

  Column column() {
    return column;
  }

  Vector vector() {
    return vector;
  }

  void storeLong(long value, int at) {
    longs[at] = value;
  }

  void storeDouble(double value, int at) {
    doubles[at] = value;
  }

  /**
   * Returns roughly how many bytes the vector grew by.
   *
   * @throws RollcallException if the value is beyond the range of the column's type
   */
  long storeObject(@Nullable Object value, int at) {
    // The commonest case stands apart, so that it is small enough to inline.
    return value instanceof String string && vector instanceof TextVector text
        ? storeText(text, string, at)
        : storeOther(value, at);
  }

  private long storeOther(@Nullable Object value, int at) {
    if (value == null) {
      vector.setNull(at);
    } else if (vector instanceof TextVector text) {
      return storeText(text, value instanceof Enum<?> named ? named.name() : value.toString(), at);
    } else if (vector instanceof LongVector) {
      longs[at] = integer(value);
    } else if (vector instanceof DoubleVector) {
      doubles[at] =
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

  @SuppressWarnings("JavaUtilDate") // the host's choice
  private long integer(Object value) {
    try {
      if (value instanceof Number number) {
        return number.longValue();
      } else if (value instanceof Instant instant) {
        return instant.toEpochMilli();
      } else if (value instanceof LocalDateTime digits) {
        return digits.toInstant(ZoneOffset.UTC).toEpochMilli();
      } else if (value instanceof OffsetDateTime moment) {
        return moment.toInstant().toEpochMilli();
      } else if (value instanceof ZonedDateTime moment) {
        return moment.toInstant().toEpochMilli();
      } else if (value instanceof Date moment) {
        return moment.getTime();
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
