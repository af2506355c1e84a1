package io.rollcall.jdbc.internal;

import com.google.protobuf.ByteString;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.protocol.wire.client.Parameter;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Array;
import java.sql.Date;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Types;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.util.Calendar;
import java.util.Collection;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Turns what a program binds into parameters. The server converts them to the types it needs. */
final class Bindings {
  /**
   * A java.sql.Timestamp: a moment, or where the statement needs none, the digits that it shows.
   */
  record Reading(OffsetDateTime moment, LocalDateTime digits) {}

  private Bindings() {}

  /** A value as {@link Conversions} knows them. */
  static Object normalize(Object bound) throws SQLException {
    if (bound instanceof Boolean
        || bound instanceof String
        || bound instanceof Double
        || bound instanceof Float
        || bound instanceof Long
        || bound instanceof byte[]
        || bound instanceof LocalDate
        || bound instanceof LocalTime
        || bound instanceof LocalDateTime
        || bound instanceof JdbcArray) {
      return bound;
    } else if (bound instanceof Integer || bound instanceof Short || bound instanceof Byte) {
      return ((Number) bound).longValue();
    } else if (bound instanceof BigDecimal decimal) {
      return Conversions.checkExponent(decimal);
    } else if (bound instanceof BigInteger integer) {
      return new BigDecimal(integer);
    } else if (bound instanceof CharSequence
        || bound instanceof Character
        || bound instanceof UUID) {
      return bound.toString();
    } else if (bound instanceof Enum<?> constant) {
      return constant.name();
    } else if (bound instanceof Duration duration) {
      // A node publishes a Duration as milliseconds.
      return duration.toSeconds() * 1e3 + duration.toNanosPart() / 1e6;
    } else if (bound instanceof java.util.Date legacy) {
      return wallClock(legacy, null);
    } else if (bound instanceof Calendar calendar) {
      return wallClock(calendar.getTime(), calendar);
    } else if (bound instanceof Array foreign) {
      return JdbcArray.of(foreign.getBaseTypeName(), foreign.getArray());
    } else if (bound instanceof Collection<?> elements) {
      return JdbcArray.of(null, elements.toArray());
    } else if (bound.getClass().isArray()) {
      return JdbcArray.of(null, bound);
    }
    return inUtc(bound);
  }

  @SuppressWarnings("JavaUtilDate")
  static Object wallClock(java.util.Date bound, @Nullable Calendar zone) {
    LocalDateTime digits = WallClock.fromMillis(bound.getTime(), zone);
    if (bound instanceof Date) {
      return digits.toLocalDate();
    }
    if (bound instanceof Time) {
      return digits.toLocalTime();
    }
    OffsetDateTime moment = bound.toInstant().atOffset(ZoneOffset.UTC);
    return new Reading(moment, digits.withNano(moment.getNano()));
  }

  /** The value as one of the {@link Types}. */
  static Object convert(Object bound, int type) throws SQLException {
    boolean keepsMoment =
        type == Types.TIMESTAMP
            || type == Types.TIMESTAMP_WITH_TIMEZONE
            || type == Types.OTHER
            || type == Types.JAVA_OBJECT;
    if (keepsMoment && (bound instanceof Reading || bound instanceof OffsetDateTime)) {
      return bound;
    }
    Object value = bound instanceof Reading both ? both.digits() : bound;
    return switch (type) {
      case Types.BOOLEAN, Types.BIT -> Boolean.valueOf(Conversions.toBoolean(value));
      case Types.TINYINT -> Long.valueOf(Conversions.toInteger(value, Kind.TINYINT));
      case Types.SMALLINT -> Long.valueOf(Conversions.toInteger(value, Kind.SMALLINT));
      case Types.INTEGER -> Long.valueOf(Conversions.toInteger(value, Kind.INTEGER));
      case Types.BIGINT -> Long.valueOf(Conversions.toInteger(value, Kind.BIGINT));
      case Types.REAL -> Float.valueOf(Conversions.toFloat(value));
      case Types.FLOAT, Types.DOUBLE -> Double.valueOf(Conversions.toDouble(value));
      case Types.DECIMAL, Types.NUMERIC -> Conversions.toDecimal(value);
      case Types.CHAR,
          Types.VARCHAR,
          Types.LONGVARCHAR,
          Types.NCHAR,
          Types.NVARCHAR,
          Types.LONGNVARCHAR ->
          Conversions.toText(value);
      case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY -> Conversions.toBytes(value);
      case Types.DATE -> Conversions.toDate(value);
      case Types.TIME, Types.TIME_WITH_TIMEZONE -> Conversions.toTime(value);
      case Types.TIMESTAMP, Types.TIMESTAMP_WITH_TIMEZONE ->
          value instanceof String text
              ? Conversions.parseTimestamp(text)
              : Conversions.toTimestamp(value);
      case Types.OTHER, Types.JAVA_OBJECT, Types.ARRAY -> value;
      default -> throw Errors.unsupported("parameters of JDBC type " + type);
    };
  }

  static Parameter encode(@Nullable Object value) throws SQLException {
    Parameter.Builder out = Parameter.newBuilder();
    if (value instanceof Boolean flag) {
      out.setBooleanValue(flag);
    } else if (value instanceof Long integer) {
      out.setIntegerValue(integer);
    } else if (value instanceof BigDecimal decimal) {
      out.setDecimalValue(decimal.toString());
    } else if (value instanceof Number floating) {
      out.setDoubleValue(floating.doubleValue());
    } else if (value instanceof String text) {
      out.setTextValue(Conversions.checkText(text, "A parameter"));
    } else if (value instanceof byte[] bytes) {
      out.setBinaryValue(ByteString.copyFrom(bytes));
    } else if (value instanceof LocalDate date) {
      out.setDateValue(date.toEpochDay());
    } else if (value instanceof LocalTime time) {
      out.setTimeValue(TimeUnit.NANOSECONDS.toMillis(time.toNanoOfDay()));
    } else if (value instanceof LocalDateTime digits) {
      out.setLocalTimestampValue(millis(digits.atOffset(ZoneOffset.UTC)));
    } else if (value instanceof OffsetDateTime moment) {
      out.setTimestampValue(millis(moment));
    } else if (value instanceof Reading both) {
      return encode(both.moment()).toBuilder()
          .setWallClock(millis(both.digits().atOffset(ZoneOffset.UTC)))
          .build();
    } else if (value instanceof JdbcArray array) {
      out.setTextValue(array.toString()).setDeclared(array.type().toWire());
    }
    if (value instanceof Temporal time && time.isSupported(ChronoField.NANO_OF_SECOND)) {
      out.setFloored(time.get(ChronoField.NANO_OF_SECOND) % 1_000_000 != 0);
    }
    return out.build();
  }

  private static long millis(OffsetDateTime moment) throws SQLException {
    try {
      return moment.toInstant().toEpochMilli();
    } catch (ArithmeticException e) {
      throw overflow(moment);
    }
  }

  /** Reads to the end, or up to the length if that is not negative. */
  static byte @Nullable [] read(@Nullable InputStream stream, long length) throws SQLException {
    try {
      if (stream == null) {
        return null;
      }
      return length < 0 ? stream.readAllBytes() : stream.readNBytes(Math.toIntExact(length));
    } catch (IOException | ArithmeticException e) {
      throw unreadable(e);
    }
  }

  static @Nullable String read(@Nullable Reader reader, long length) throws SQLException {
    if (reader == null) {
      return null;
    }
    StringBuilder text = new StringBuilder();
    char[] buffer = new char[8192];
    long left = length < 0 ? Long.MAX_VALUE : length;
    try {
      while (left > 0) {
        int count = reader.read(buffer, 0, (int) Math.min(buffer.length, left));
        if (count < 0) {
          break;
        }
        text.append(buffer, 0, count);
        left -= count;
      }
    } catch (IOException e) {
      throw unreadable(e);
    }
    return text.toString();
  }

  private static Object inUtc(Object bound) throws SQLException {
    try {
      if (bound instanceof Instant
          || bound instanceof OffsetDateTime
          || bound instanceof ZonedDateTime) {
        return Instant.from((Temporal) bound).atOffset(ZoneOffset.UTC);
      } else if (bound instanceof OffsetTime time) {
        return time.withOffsetSameInstant(ZoneOffset.UTC).toLocalTime();
      }
    } catch (DateTimeException e) {
      throw overflow(bound);
    }
    throw Errors.unsupported("parameters of class " + bound.getClass().getName());
  }

  private static SQLException overflow(Object value) {
    return Errors.of(ErrorCode.DATETIME_OVERFLOW, value + " is out of range for TIMESTAMP.");
  }

  private static SQLException unreadable(Exception cause) {
    return Errors.of(
        ErrorCode.DATA.sqlState(),
        "A parameter's stream cannot be read: " + cause.getMessage(),
        cause);
  }
}
