package io.rollcall.internal.executor.expression;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.protocol.Vector;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Values as text and back, the same on every JVM and in every locale. */
public final class ValueText {
  private static final Pattern NUMBER =
      Pattern.compile(
          "[+-]?(?:[0-9]{1,400}(?:\\.[0-9]{0,400})?|\\.[0-9]{1,400})(?:[eE][+-]?[0-9]{1,9})?");
  private static final String CLOCK = "([0-9]{1,2}):([0-9]{2})(?::([0-9]{2})(?:\\.([0-9]+))?)?";
  private static final Pattern TIME = Pattern.compile(CLOCK);
  private static final Pattern TIMESTAMP =
      Pattern.compile(
          "([+-]?[0-9]{4,9})-([0-9]{1,2})-([0-9]{1,2})(?:[ Tt]"
              + CLOCK
              + " ?([Zz]|UTC|[+-][0-9]{2}(?::?[0-9]{2})?)?)?");

  private ValueText() {}

  /** The text of a value that is not NULL. */
  public static String format(Vector column, int row) {
    Object value = requireNonNull(column.get(row));
    return switch (column.type().kind()) {
      case REAL, DOUBLE -> floating((Double) value, column.type().kind());
      case DECIMAL -> ((BigDecimal) value).toPlainString();
      case VARBINARY -> HexFormat.of().formatHex((byte[]) value);
      case TIME -> clock((LocalTime) value);
      case TIMESTAMP ->
          ((LocalDateTime) value).toLocalDate()
              + " "
              + clock(((LocalDateTime) value).toLocalTime());
      case BOOLEAN, TINYINT, SMALLINT, INTEGER, BIGINT, VARCHAR, DATE -> value.toString();
    };
  }

  static void parse(String text, Vector out, int row) {
    String bare = text.strip();
    Kind kind = out.type().kind();
    if (kind == Kind.VARBINARY) {
      out.set(row, text.getBytes(StandardCharsets.UTF_8));
    } else if (kind.isNumeric() && NUMBER.matcher(bare).matches()) {
      BigDecimal number = new BigDecimal(bare);
      // Rounding here would let id = '1.5' find the row whose id is 2.
      if (kind.isInteger() && number.stripTrailingZeros().scale() > 0) {
        throw ErrorCode.INVALID_CAST.error("'%.60s' is not a valid %s.", text, kind);
      }
      Casts.setNumber(out, row, number);
    } else {
      Object value = kind.isTemporal() ? temporal(bare, kind) : word(bare, kind);
      if (value == null) {
        ErrorCode code = kind.isTemporal() ? ErrorCode.INVALID_DATETIME : ErrorCode.INVALID_CAST;
        throw code.error("'%.60s' is not a valid %s.", text, kind);
      }
      out.set(row, value);
    }
  }

  /** The fewest digits that read back as this number. Double.toString varies by Java version. */
  static BigDecimal shortestDigits(double value, Kind kind) {
    BigDecimal exact = new BigDecimal(value);
    for (int digits = kind == Kind.REAL ? 6 : 15; ; digits++) {
      BigDecimal rounded = exact.round(new MathContext(digits, RoundingMode.HALF_EVEN));
      String text = rounded.toString();
      if ((kind == Kind.REAL ? Float.parseFloat(text) : Double.parseDouble(text)) == value) {
        return rounded.stripTrailingZeros();
      }
    }
  }

  private static String floating(double value, Kind kind) {
    if (!Double.isFinite(value)) {
      return Double.toString(value);
    }
    BigDecimal digits = shortestDigits(value, kind);
    int exponent = digits.precision() - digits.scale() - 1;
    if (exponent >= -4 && exponent < 16) {
      return digits.toPlainString() + (digits.scale() <= 0 ? ".0" : "");
    }
    String mantissa = digits.scaleByPowerOfTen(-exponent).toPlainString();
    return String.format(Locale.ROOT, "%se%+03d", mantissa, exponent);
  }

  private static String clock(LocalTime time) {
    String text = time.toString();
    return text.length() == "00:00".length() ? text + ":00" : text;
  }

  private static @Nullable Object word(String text, Kind kind) {
    String word = text.toLowerCase(Locale.ROOT);
    if (kind == Kind.BOOLEAN) {
      return switch (word) {
        case "true", "t", "yes", "y", "on", "1" -> true;
        case "false", "f", "no", "n", "off", "0" -> false;
        default -> null;
      };
    }
    return switch (kind.isFloating() ? word : "") {
      case "nan" -> Double.NaN;
      case "infinity", "+infinity", "inf", "+inf" -> Double.POSITIVE_INFINITY;
      case "-infinity", "-inf" -> Double.NEGATIVE_INFINITY;
      default -> null;
    };
  }

  private static @Nullable Object temporal(String text, Kind kind) {
    Matcher parts = (kind == Kind.TIME ? TIME : TIMESTAMP).matcher(text);
    if (!parts.matches()) {
      return null;
    }
    try {
      if (kind == Kind.TIME) {
        return timeOfDay(parts, 1);
      }
      LocalDate date = LocalDate.of(number(parts, 1), number(parts, 2), number(parts, 3));
      String zone = Objects.requireNonNullElse(parts.group(8), "Z");
      ZoneOffset offset = Character.isLetter(zone.charAt(0)) ? ZoneOffset.UTC : ZoneOffset.of(zone);
      Instant instant = date.atTime(timeOfDay(parts, 4)).toInstant(offset);
      if (kind == Kind.TIMESTAMP) {
        return instant;
      }
      LocalDate day = LocalDate.ofInstant(instant, ZoneOffset.UTC);
      return Math.abs(day.toEpochDay()) <= Kind.DATE.maximum() ? day : null;
    } catch (DateTimeException e) {
      return null;
    }
  }

  private static LocalTime timeOfDay(Matcher parts, int hour) {
    String fraction = Objects.requireNonNullElse(parts.group(hour + 3), "") + "000";
    int nanos = Integer.parseInt(fraction.substring(0, 3)) * 1_000_000;
    return LocalTime.of(
        number(parts, hour), number(parts, hour + 1), number(parts, hour + 2), nanos);
  }

  private static int number(Matcher parts, int group) {
    return parts.group(group) == null ? 0 : Integer.parseInt(parts.group(group));
  }
}
