package io.rollcall.jdbc.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.protocol.ZoneNames;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Date;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.Calendar;
import java.util.HexFormat;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Converts a value to what a getter or a typed setter asks for. A value is a Boolean, Long, Float,
 * Double, BigDecimal, String, byte[], LocalDate, LocalTime, LocalDateTime, {@link JdbcArray}, or
 * for a moment an OffsetDateTime in the session's zone.
 */
final class Conversions {
  private static final int MAX_EXPONENT = 1000;
  private static final DateTimeFormatter SECONDS =
      DateTimeFormatter.ofPattern("HH:mm:ss", Locale.ROOT);
  private static final DateTimeFormatter MILLIS =
      DateTimeFormatter.ofPattern("HH:mm:ss.SSS", Locale.ROOT);
  private static final DateTimeFormatter TIMESTAMP_TEXT =
      new DateTimeFormatterBuilder()
          .append(DateTimeFormatter.ISO_LOCAL_DATE)
          .optionalStart()
          .appendLiteral('T')
          .append(DateTimeFormatter.ISO_LOCAL_TIME)
          .optionalStart()
          .appendOffset("+HH:mm", "Z")
          .toFormatter(Locale.ROOT)
          .withResolverStyle(ResolverStyle.STRICT);

  private Conversions() {}

  static String toText(Object value) {
    if (value instanceof BigDecimal decimal) {
      return decimal.toPlainString();
    } else if (value instanceof byte[] bytes) {
      return HexFormat.of().formatHex(bytes);
    } else if (value instanceof LocalTime time) {
      return time.format(time.get(ChronoField.NANO_OF_SECOND) == 0 ? SECONDS : MILLIS);
    } else if (value instanceof LocalDateTime timestamp) {
      return timestamp.toLocalDate() + " " + toText(timestamp.toLocalTime());
    } else if (value instanceof OffsetDateTime moment) {
      int east = moment.getOffset().getTotalSeconds();
      return toText(moment.toLocalDateTime()) + (east == 0 ? "" : ZoneNames.offsetText(east));
    }
    return value.toString();
  }

  static boolean toBoolean(Object value) throws SQLException {
    if (value instanceof Boolean flag) {
      return flag;
    } else if (value instanceof Number number) {
      return number.doubleValue() != 0;
    }
    return switch (value instanceof String text ? text.strip().toLowerCase(Locale.ROOT) : "") {
      case "true", "1" -> true;
      case "false", "0" -> false;
      default -> throw mismatch(value, Kind.BOOLEAN);
    };
  }

  /** Drops a fraction, as Java's casts do, but never wraps around. */
  static long toInteger(Object value, Kind kind) throws SQLException {
    BigInteger whole = toDecimal(value, kind).toBigInteger();
    if (whole.bitLength() >= Long.SIZE) {
      throw outOfRange(value, kind);
    }
    return checkRange(whole.longValue(), kind);
  }

  static long checkRange(long value, Kind kind) throws SQLException {
    if (value < kind.minimum() || value > kind.maximum()) {
      throw outOfRange(value, kind);
    }
    return value;
  }

  static double toDouble(Object value) throws SQLException {
    if (value instanceof Number number) {
      return number.doubleValue();
    } else if (value instanceof String text && text.strip().matches("NaN|[+-]?Infinity")) {
      return Double.parseDouble(text);
    }
    double converted = toDecimal(value, Kind.DOUBLE).doubleValue();
    if (Double.isInfinite(converted)) {
      throw outOfRange(value, Kind.DOUBLE);
    }
    return converted;
  }

  static float toFloat(Object value) throws SQLException {
    double wide = toDouble(value);
    if (Double.isFinite(wide) && Float.isInfinite((float) wide)) {
      throw outOfRange(value, Kind.REAL);
    }
    return (float) wide;
  }

  static BigDecimal toDecimal(Object value) throws SQLException {
    return toDecimal(value, Kind.DECIMAL);
  }

  static byte[] toBytes(Object value) throws SQLException {
    if (value instanceof byte[] bytes) {
      return bytes.clone();
    } else if (value instanceof String text) {
      return checkText(text, "The value").getBytes(UTF_8);
    }
    throw mismatch(value, Kind.VARBINARY);
  }

  static LocalDateTime toTimestamp(Object value) throws SQLException {
    if (value instanceof LocalDateTime timestamp) {
      return timestamp;
    } else if (value instanceof OffsetDateTime moment) {
      return moment.toLocalDateTime();
    } else if (value instanceof LocalDate date) {
      return date.atStartOfDay();
    } else if (value instanceof LocalTime time) {
      return time.atDate(LocalDate.EPOCH);
    } else if (value instanceof String text) {
      return toTimestamp(parseTimestamp(text));
    }
    throw mismatch(value, Kind.TIMESTAMP);
  }

  /** Digits without a zone count as UTC's. */
  private static OffsetDateTime toMoment(Object value) throws SQLException {
    return value instanceof OffsetDateTime moment
        ? moment
        : toTimestamp(value).atOffset(ZoneOffset.UTC);
  }

  static LocalDate toDate(Object value) throws SQLException {
    if (value instanceof LocalTime || value instanceof Number) {
      throw mismatch(value, Kind.DATE);
    }
    return toTimestamp(value).toLocalDate();
  }

  static LocalTime toTime(Object value) throws SQLException {
    if (value instanceof LocalDate || value instanceof Number) {
      throw mismatch(value, Kind.TIME);
    }
    if (value instanceof String text && text.strip().indexOf(':') == 2) {
      try {
        return LocalTime.parse(text.strip());
      } catch (DateTimeException e) {
        throw Errors.of(ErrorCode.INVALID_DATETIME, show(text) + " is no TIME.");
      }
    }
    return toTimestamp(value).toLocalTime();
  }

  static Timestamp toSqlTimestamp(Object value, @Nullable Calendar zone) throws SQLException {
    if (value instanceof OffsetDateTime moment) {
      return Timestamp.from(moment.toInstant());
    }
    LocalDateTime digits = toTimestamp(value);
    // Making a Calendar for each cell would cost more than fetching it.
    return zone == null && digits.getYear() > 0
        ? Timestamp.valueOf(digits)
        : new Timestamp(WallClock.toMillis(digits, zone));
  }

  static Date toSqlDate(Object value, @Nullable Calendar zone) throws SQLException {
    return new Date(WallClock.toMillis(toDate(value).atStartOfDay(), zone));
  }

  static Time toSqlTime(Object value, @Nullable Calendar zone) throws SQLException {
    return new Time(WallClock.toMillis(toTime(value).atDate(LocalDate.EPOCH), zone));
  }

  /** An object of the class that JDBC maps the kind to. */
  static Object toDefault(Object value, Kind kind) throws SQLException {
    return switch (kind) {
      case TINYINT, SMALLINT, INTEGER -> Integer.valueOf(((Long) value).intValue());
      case VARBINARY -> toBytes(value);
      case DATE -> toSqlDate(value, null);
      case TIME -> toSqlTime(value, null);
      case TIMESTAMP -> toSqlTimestamp(value, null);
      case BOOLEAN, BIGINT, REAL, DOUBLE, DECIMAL, VARCHAR -> value;
    };
  }

  /** An object of the class, or of its box if it is primitive. */
  static Object toClass(Object value, Kind kind, Class<?> type) throws SQLException {
    if (value instanceof JdbcArray array && type.isArray()) {
      return array.toArray(type.getComponentType());
    }
    return switch (type.getName()) {
      case "java.lang.String" -> toText(value);
      case "java.lang.Boolean", "boolean" -> Boolean.valueOf(toBoolean(value));
      case "java.lang.Byte", "byte" -> Byte.valueOf((byte) toInteger(value, Kind.TINYINT));
      case "java.lang.Short", "short" -> Short.valueOf((short) toInteger(value, Kind.SMALLINT));
      case "java.lang.Integer", "int" -> Integer.valueOf((int) toInteger(value, Kind.INTEGER));
      case "java.lang.Long", "long" -> Long.valueOf(toInteger(value, Kind.BIGINT));
      case "java.lang.Float", "float" -> Float.valueOf(toFloat(value));
      case "java.lang.Double", "double" -> Double.valueOf(toDouble(value));
      case "java.math.BigDecimal" -> toDecimal(value);
      case "java.math.BigInteger" -> toDecimal(value).toBigInteger();
      case "[B" -> toBytes(value);
      case "java.sql.Date" -> toSqlDate(value, null);
      case "java.sql.Time" -> toSqlTime(value, null);
      case "java.sql.Timestamp", "java.util.Date" -> toSqlTimestamp(value, null);
      case "java.time.LocalDate" -> toDate(value);
      case "java.time.LocalTime" -> toTime(value);
      case "java.time.LocalDateTime" -> toTimestamp(value);
      case "java.time.Instant" -> toMoment(value).toInstant();
      case "java.time.OffsetDateTime" -> toMoment(value);
      case "java.time.ZonedDateTime" -> toMoment(value).toZonedDateTime();
      case "java.time.OffsetTime" ->
          value instanceof OffsetDateTime moment
              ? moment.toOffsetTime()
              : toTime(value).atOffset(ZoneOffset.UTC);
      case "java.util.UUID" -> toUuid(value);
      default -> {
        Object usual = toDefault(value, kind);
        if (!type.isInstance(usual)) {
          throw Errors.unsupported("reading " + kind + " as " + type.getName());
        }
        yield usual;
      }
    };
  }

  private static UUID toUuid(Object value) throws SQLException {
    try {
      return UUID.fromString(toText(value));
    } catch (IllegalArgumentException e) {
      throw mismatch(value, "UUID");
    }
  }

  private static BigDecimal toDecimal(Object value, Kind wanted) throws SQLException {
    if (value instanceof BigDecimal decimal) {
      return decimal;
    } else if (value instanceof Long integer) {
      return BigDecimal.valueOf(integer);
    } else if (value instanceof Boolean flag) {
      return flag ? BigDecimal.ONE : BigDecimal.ZERO;
    } else if (value instanceof Number number) {
      if (!Double.isFinite(number.doubleValue())) {
        throw outOfRange(value, wanted);
      }
      // A double's shortest digits are not its integer: 2^62 prints as 4.6116860184273879E18.
      return wanted.isInteger()
          ? new BigDecimal(number.doubleValue())
          : new BigDecimal(number.toString());
    } else if (value instanceof String text) {
      try {
        return checkExponent(new BigDecimal(text.strip()));
      } catch (NumberFormatException e) {
        throw mismatch(value, wanted);
      }
    }
    throw mismatch(value, wanted);
  }

  /** UTF-8 has no form for half of a surrogate pair, and Java would send a question mark. */
  static String checkText(String text, String what) throws SQLException {
    if (text.codePoints().anyMatch(point -> Character.getType(point) == Character.SURROGATE)) {
      throw Errors.of(ErrorCode.DATA, what + " holds half of a surrogate pair, which is not text.");
    }
    return text;
  }

  /** Writing out 1e999999999 would take all of the heap. */
  static BigDecimal checkExponent(BigDecimal value) throws SQLException {
    if (Math.abs((long) value.scale()) > MAX_EXPONENT) {
      throw outOfRange(value.toString(), Kind.DECIMAL);
    }
    return value;
  }

  /** A moment in UTC if the text has an offset, and else its digits. */
  static Object parseTimestamp(String text) throws SQLException {
    try {
      Object parsed =
          TIMESTAMP_TEXT.parseBest(
              text.strip().replace(' ', 'T'),
              OffsetDateTime::from,
              LocalDateTime::from,
              LocalDate::from);
      return parsed instanceof OffsetDateTime zoned
          ? zoned.withOffsetSameInstant(ZoneOffset.UTC)
          : toTimestamp(parsed);
    } catch (DateTimeException e) {
      throw Errors.of(ErrorCode.INVALID_DATETIME, show(text) + " is no DATE or TIMESTAMP.");
    }
  }

  private static SQLException mismatch(Object value, Object wanted) {
    return Errors.of(
        ErrorCode.INVALID_CAST, show(value) + " cannot be converted to " + wanted + ".");
  }

  private static SQLException outOfRange(Object value, Kind kind) {
    return Errors.of(ErrorCode.OUT_OF_RANGE, show(value) + " is out of range for " + kind + ".");
  }

  private static String show(Object value) {
    return String.format("'%.60s'", toText(value));
  }
}
