package io.rollcall.internal.engines.jdbc;

import io.rollcall.internal.executor.expression.ValueText;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.protocol.LongVector;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.protocol.Vector;
import java.math.BigDecimal;
import java.math.MathContext;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;
import java.util.function.Consumer;

/**
 * Converts what a driver gives to our types. A value that does not fit is never changed quietly.
 */
final class Cells {
  private static final DateTimeFormatter TIMESTAMP =
      new DateTimeFormatterBuilder()
          .append(DateTimeFormatter.ISO_LOCAL_DATE)
          .optionalStart()
          .appendPattern("['T'][' ']")
          .append(DateTimeFormatter.ISO_LOCAL_TIME)
          .appendPattern("[' '][XXX][X]")
          .toFormatter(Locale.ROOT)
          .withResolverStyle(ResolverStyle.STRICT);

  /** As many digits as SQLite shows of a number that it keeps as a double. */
  private static final MathContext SHOWN_DIGITS = new MathContext(15);

  private final Consumer<String> warnings;

  /** A warning is a clause, such as "column c has more than 9 places, and was rounded". */
  Cells(Consumer<String> warnings) {
    this.warnings = warnings;
  }

  static SQLException misfit(String name, Object value, DataType type) {
    String shown = value instanceof byte[] ? "binary data" : String.format("'%.60s'", value);
    return new SQLException(
        name + " holds " + shown + ", which is no " + type, ErrorCode.INVALID_CAST.sqlState());
  }

  /**
   * Whether its values come as text in a spelling that may not be the one in which we hold them.
   */
  static boolean isRespelled(DataType type) {
    return type.isStructured() && !type.isJson();
  }

  void set(Vector vector, int row, String name, Object value) throws SQLException {
    try {
      if (isRespelled(vector.type())) {
        ValueText.parse(value.toString(), vector, row);
      } else {
        vector.set(row, convert(name, value, vector.type()));
      }
    } catch (ArithmeticException
        | IllegalArgumentException
        | DateTimeException
        | RollcallException e) {
      throw misfit(name, value, vector.type());
    }
  }

  private Object convert(String name, Object value, DataType type) {
    Kind kind = type.kind();
    return switch (kind) {
      case BOOLEAN -> value instanceof Boolean ? value : integer(value, kind) == 1;
      case TINYINT, SMALLINT, INTEGER, BIGINT -> integer(value, kind);
      case REAL, DOUBLE -> value instanceof Number ? value : number(value);
      case DECIMAL -> decimal(name, number(value), type);
      case VARCHAR, VARBINARY -> value;
      case DATE -> value instanceof LocalDate ? value : date(timestamp(name, value));
      case TIME -> value instanceof LocalTime ? value : LocalTime.parse(value.toString());
      case TIMESTAMP -> timestamp(name, value);
    };
  }

  private static long integer(Object value, Kind kind) {
    long whole =
        value instanceof Long || value instanceof Integer
            ? ((Number) value).longValue()
            : number(value).longValueExact();
    if (whole < kind.minimum() || whole > kind.maximum()) {
      throw new ArithmeticException();
    }
    return whole;
  }

  static BigDecimal number(Object value) {
    if (value instanceof BigDecimal exact) {
      return exact;
    }
    return value instanceof Double approximate
        ? new BigDecimal(approximate, SHOWN_DIGITS)
        : new BigDecimal(value.toString());
  }

  private BigDecimal decimal(String name, BigDecimal value, DataType type) {
    if (value.scale() > type.scale() && value.stripTrailingZeros().scale() > type.scale()) {
      warnings.accept(name + " has more than " + type.scale() + " decimal places, and was rounded");
    }
    return value;
  }

  private static LocalDate date(LocalDateTime midnight) {
    if (!midnight.toLocalTime().equals(LocalTime.MIDNIGHT)) {
      throw new IllegalArgumentException();
    }
    return midnight.toLocalDate();
  }

  /** In UTC. */
  private LocalDateTime timestamp(String name, Object value) {
    if (value instanceof LocalDateTime utc) {
      return utc;
    }
    if (value instanceof Long || value instanceof Integer) {
      return sinceEpoch(name, ((Number) value).longValue());
    }
    TemporalAccessor time =
        value instanceof OffsetDateTime zoned
            ? zoned
            : TIMESTAMP.parseBest(
                value.toString(), OffsetDateTime::from, LocalDateTime::from, LocalDate::from);
    if (time instanceof OffsetDateTime zoned) {
      return zoned.withOffsetSameInstant(ZoneOffset.UTC).toLocalDateTime();
    }
    return time instanceof LocalDate date ? date.atStartOfDay() : (LocalDateTime) time;
  }

  /** Programs store either unit in SQLite. From 1973 to 2286 their sizes tell them apart. */
  private LocalDateTime sinceEpoch(String name, long count) {
    boolean seconds = count < 10_000_000_000L;
    long millis = seconds ? Math.multiplyExact(count, 1000) : count;
    if (millis < 100_000_000_000L || millis >= 10_000_000_000_000L) {
      throw new IllegalArgumentException();
    }
    warnings.accept(
        name
            + " holds numbers, which were read as "
            + (seconds ? "" : "milli")
            + "seconds since 1970");
    return LongVector.timestamp(millis);
  }
}
