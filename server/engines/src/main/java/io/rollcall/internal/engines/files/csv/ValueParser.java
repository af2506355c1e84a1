package io.rollcall.internal.engines.files.csv;

import io.rollcall.internal.executor.expression.ValueText;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.protocol.TextVector;
import io.rollcall.internal.protocol.Vector;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.HexFormat;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns a field into a value of its column's type. Nothing is rounded or cut to fit. */
public final class ValueParser {
  /** For text that follows no country's habits. */
  public static final ValueParser PLAIN = new ValueParser(new CsvOptions(Map.of()));

  private final @Nullable Character decimal;
  private final DateText.@Nullable Order order;

  ValueParser(CsvOptions options) {
    decimal = options.decimal().orElse(null);
    order = options.dateOrder().orElse(null);
  }

  /** False if the text is no such value. Blank text is NULL, except as text or binary data. */
  public boolean set(Vector vector, int row, String text) {
    Kind kind = vector.type().kind();
    if (vector instanceof TextVector texts && texts.type().isText()) {
      texts.setText(row, text);
      return true;
    }
    String bare = Row.BLANK.trimFrom(text);
    if (bare.isEmpty() && kind != Kind.VARBINARY) {
      vector.setNull(row);
      return true;
    }
    try {
      if (kind == Kind.VARCHAR || kind == Kind.BOOLEAN) {
        ValueText.parse(bare, vector, row);
        return true;
      }
      Object value = parse(bare, vector.type());
      vector.set(row, value);
      return value != null;
    } catch (ArithmeticException | IllegalArgumentException | RollcallException outOfRange) {
      return false;
    }
  }

  private @Nullable Object parse(String text, DataType type) {
    Kind kind = type.kind();
    return switch (kind) {
      case BOOLEAN, VARCHAR -> throw new IllegalStateException(type + " is read as in SQL.");
      case TINYINT, SMALLINT, INTEGER, BIGINT -> integer(text, kind);
      case REAL, DOUBLE -> floating(text, kind);
      case DECIMAL -> {
        BigDecimal number = exact(text);
        yield number == null ? null : number.setScale(type.scale(), RoundingMode.UNNECESSARY);
      }
      case VARBINARY -> HexFormat.of().parseHex(text);
      case TIME -> DateText.parseTime(text);
      case TIMESTAMP -> timestamp(text);
      case DATE -> {
        LocalDateTime time = timestamp(text);
        yield time != null && time.toLocalTime().equals(LocalTime.MIDNIGHT)
            ? time.toLocalDate()
            : null;
      }
    };
  }

  private @Nullable Long integer(String text, Kind kind) {
    long value;
    if (NumberText.isSmallInteger(text)) {
      value = Long.parseLong(text);
    } else {
      BigDecimal number = exact(text);
      if (number == null) {
        return null;
      }
      value = number.longValueExact();
    }
    return value >= kind.minimum() && value <= kind.maximum() ? value : null;
  }

  private @Nullable Double floating(String text, Kind kind) {
    String plain = plain(text);
    if (plain == null) {
      return NumberText.special(text);
    }
    double value = kind == Kind.REAL ? Float.parseFloat(plain) : Double.parseDouble(plain);
    return Double.isFinite(value) ? value : null;
  }

  private @Nullable BigDecimal exact(String text) {
    String plain = plain(text);
    return plain == null ? null : new BigDecimal(plain);
  }

  /** Unless the table says what a comma means, 1,234 is no number. */
  private @Nullable String plain(String text) {
    if (decimal == null) {
      return text.indexOf(',') >= 0 ? null : NumberText.plain(text, '.');
    }
    return NumberText.plain(text, decimal);
  }

  private @Nullable LocalDateTime timestamp(String text) {
    DateText date = DateText.parse(text);
    if (date == null) {
      return null;
    }
    return order == null ? date.inAnyOrder() : date.in(order);
  }

  /** What would make the text readable, as the end of a sentence. */
  static String remedy(String text, Kind kind) {
    String bare = Row.BLANK.trimFrom(text);
    if (kind.isNumeric() && bare.matches("[-0-9.]*,[0-9,.]*|[-0-9,]*\\.[0-9,.]*")) {
      return "; the option 'decimal' names the decimal mark";
    }
    if (kind.isTemporal() && DateText.parse(bare) != null) {
      return "; the option 'date_order' names the order of day, month and year";
    }
    return bare.matches("(?i)n/?a|#n/a|null|none|nil|\\\\N|-+")
        ? "; if it stands for NULL, add " + CsvOptions.spell(CsvOptions.NULL, bare)
        : "";
  }
}
