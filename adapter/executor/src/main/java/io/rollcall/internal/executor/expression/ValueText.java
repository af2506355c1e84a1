package io.rollcall.internal.executor.expression;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.rollcall.internal.executor.json.Json;
import io.rollcall.internal.executor.memory.Workspace;
import io.rollcall.internal.executor.time.TimeText;
import io.rollcall.internal.executor.time.Zone;
import io.rollcall.internal.protocol.ArrayText;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Interval;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.protocol.Vector;
import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.ZoneId;
import java.util.HexFormat;
import java.util.Locale;
import java.util.function.IntConsumer;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Values as PostgreSQL prints and reads them, the same on every JVM and in every locale. */
public final class ValueText {
  private static final Pattern NUMBER =
      Pattern.compile(
          "[+-]?(?:[0-9]{1,400}(?:\\.[0-9]{0,400})?|\\.[0-9]{1,400})(?:[eE][+-]?[0-9]{1,9})?");
  private static final Pattern BYTES =
      Pattern.compile("\\G(?:([^\\\\]+)|\\\\(\\\\)|\\\\([0-3][0-7]{2}))");

  private ValueText() {}

  /** The text of a value that is not NULL, with moments in UTC. */
  public static String format(Vector column, int row) {
    return format(column, row, Zone.UTC);
  }

  public static String format(Vector column, int row, ZoneId zone) {
    return format(column, row, Zone.of(zone));
  }

  public static String format(Vector column, int row, Zone zone) {
    DataType type = column.type();
    if (type.kind().isTemporal()) {
      return TimeText.write(Kernel.longs(column)[row], type, zone);
    }
    Object value = requireNonNull(column.get(row));
    if (type.isArray() && type.elementType().isMoment() && !zone.isUtc()) {
      Vector moment = Vector.of(type.elementType(), 1);
      return mapElements(
          (String) value,
          element -> {
            parse(element, moment, 0);
            return format(moment, 0, zone);
          },
          length -> {});
    }
    return switch (type.kind()) {
      case REAL, DOUBLE -> floating((Double) value, type.kind());
      case DECIMAL -> ((BigDecimal) value).toPlainString();
      case VARBINARY -> "\\x" + HexFormat.of().formatHex((byte[]) value);
      default -> value.toString();
    };
  }

  /** How an array holds a value that is not NULL. */
  public static String element(Vector column, int row) {
    String text = format(column, row);
    return column.type().kind() == Kind.BOOLEAN ? text.substring(0, 1) : text;
  }

  /** Reads a value of the vector's type, in UTC. */
  public static void parse(String text, Vector out, int row) {
    parse(text, out, row, Zone.UTC, null);
  }

  /** The workspace counts what JSON and arrays need, which can grow as they are read. */
  static void parse(String text, Vector out, int row, Zone zone, @Nullable Workspace workspace) {
    DataType type = out.type();
    out.clearNull(row);
    if (type.kind().isTemporal()) {
      Kernel.longs(out)[row] = TimeText.read(text, type, zone, null);
    } else if (type.kind().isNumeric()) {
      parseNumber(text, out, row);
    } else if (type.kind() == Kind.BOOLEAN) {
      out.set(row, truth(text));
    } else if (type.kind() == Kind.VARBINARY) {
      out.set(row, bytes(text));
    } else {
      out.set(
          row,
          type.isText()
              ? text
              : structured(
                  text, type, zone, workspace == null ? Workspace.unshared(() -> {}) : workspace));
    }
  }

  private static String structured(String text, DataType type, Zone zone, Workspace workspace) {
    if (type.isArray()) {
      Vector value = Vector.of(type.elementType(), 1);
      return mapElements(
          text,
          element -> {
            value.reset(1);
            parse(element, value, 0, zone, workspace);
            return element(value, 0);
          },
          workspace::reserveBuilder);
    }
    if (type.isJson()) {
      return type.equals(DataType.JSON) ? Json.checked(text) : Json.canonical(text, workspace);
    }
    return Interval.parse(text).toString();
  }

  /**
   * Changes each element of an array that is not NULL, and tells the length that it has reached.
   */
  static String mapElements(String array, UnaryOperator<String> change, IntConsumer length) {
    StringBuilder result = new StringBuilder("{");
    for (ArrayText.Cursor cursor = new ArrayText.Cursor(array); cursor.hasNext(); ) {
      String element = cursor.next();
      ArrayText.append(result, element == null ? null : change.apply(element));
      length.accept(result.length());
    }
    return result.append('}').toString();
  }

  private static void parseNumber(String text, Vector out, int row) {
    String bare = text.strip();
    Kind kind = out.type().kind();
    if (NUMBER.matcher(bare).matches()) {
      BigDecimal number = new BigDecimal(bare);
      // Rounding here would let id = '1.5' find the row whose id is 2.
      if (kind.isInteger() && number.stripTrailingZeros().scale() > 0) {
        throw invalid(text, kind);
      }
      Casts.setNumber(out, row, number);
      if (kind.isFloating() && number.signum() == 0 && bare.startsWith("-")) {
        out.set(row, -0.0);
      }
      return;
    }
    double special =
        switch (bare.toLowerCase(Locale.ROOT)) {
          case "nan" -> Double.NaN;
          case "infinity", "+infinity", "inf", "+inf" -> Double.POSITIVE_INFINITY;
          case "-infinity", "-inf" -> Double.NEGATIVE_INFINITY;
          default -> throw invalid(text, kind);
        };
    if (kind == Kind.DECIMAL) {
      throw ErrorCode.UNSUPPORTED.error("Rollcall has no DECIMAL for %s.", special);
    } else if (kind.isInteger()) {
      throw invalid(text, kind);
    }
    out.set(row, special);
  }

  /** The fewest digits that read back as this number. Double.toString varies by Java version. */
  static BigDecimal shortestDigits(double value, Kind kind) {
    BigDecimal exact = new BigDecimal(value);
    boolean subnormal =
        Math.abs(value) < (kind == Kind.REAL ? Float.MIN_NORMAL : Double.MIN_NORMAL);
    for (int digits = subnormal ? 1 : sureDigits(kind); ; digits++) {
      BigDecimal rounded = exact.round(new MathContext(digits, RoundingMode.HALF_EVEN));
      String text = rounded.toString();
      if ((kind == Kind.REAL ? Float.parseFloat(text) : Double.parseDouble(text)) == value) {
        return rounded.stripTrailingZeros();
      }
    }
  }

  /** So many digits survive the way to a floating-point number and back. */
  static int sureDigits(Kind kind) {
    return kind == Kind.REAL ? 6 : 15;
  }

  private static String floating(double value, Kind kind) {
    if (!Double.isFinite(value) || value == 0) {
      return Double.toString(value).replace(".0", "");
    }
    BigDecimal digits = shortestDigits(value, kind);
    int exponent = digits.precision() - digits.scale() - 1;
    if (exponent >= -4 && exponent < sureDigits(kind)) {
      return digits.toPlainString();
    }
    String mantissa = digits.scaleByPowerOfTen(-exponent).toPlainString();
    return String.format(Locale.ROOT, "%se%+03d", mantissa, exponent);
  }

  private static boolean truth(String text) {
    return switch (text.strip().toLowerCase(Locale.ROOT)) {
      case "true", "tru", "tr", "t", "yes", "ye", "y", "on", "1" -> true;
      case "false", "fals", "fal", "fa", "f", "no", "n", "off", "of", "0" -> false;
      default -> throw invalid(text, Kind.BOOLEAN);
    };
  }

  /** Hex digits after a backslash and an x; or else text, with octal escapes. */
  private static byte[] bytes(String text) {
    if (text.startsWith("\\x")) {
      try {
        return HexFormat.of().parseHex(text.substring(2).replaceAll("\\s", ""));
      } catch (IllegalArgumentException e) {
        throw invalid(text, Kind.VARBINARY).causedBy(e);
      }
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    int end = 0;
    for (Matcher part = BYTES.matcher(text); part.find(); end = part.end()) {
      if (part.group(3) == null) {
        bytes.writeBytes(part.group(part.group(1) == null ? 2 : 1).getBytes(UTF_8));
      } else {
        bytes.write(Integer.parseInt(part.group(3), 8));
      }
    }
    if (end < text.length()) {
      throw invalid(text, Kind.VARBINARY);
    }
    return bytes.toByteArray();
  }

  private static RollcallException invalid(String text, Kind kind) {
    return ErrorCode.INVALID_CAST.error("'%.60s' is not a valid %s.", text, kind);
  }
}
