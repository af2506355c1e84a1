package io.rollcall.node.internal.inspect.objects;

import io.rollcall.internal.protocol.Column;
import io.rollcall.node.internal.inspect.values.Packages;
import io.rollcall.node.internal.inspect.values.PlainValues;
import io.rollcall.node.internal.inspect.values.Renderer;
import io.rollcall.node.internal.reach.Fields;
import io.rollcall.node.internal.secret.Secrets;
import io.rollcall.node.internal.table.Field;
import io.rollcall.node.internal.table.ScanContext;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One column of one scan: finds its value in each element, in the type that the fleet agreed on.
 */
final class Cell implements Field.ObjectGetter {
  private static final int MAX_TEXT = 32_000;

  /** Applications take the greatest instant for "never". */
  private static final int MAX_YEAR = 9999;

  private static final long MAX_SECONDS = 253_402_300_799L;

  private final Column column;
  private final boolean isKey;
  private final Fields fields;
  private final Packages packages;
  private final Renderer renderer;
  private final ScanContext context;
  private final Map<Class<?>, Function<ObjectRows, @Nullable Object>> readers = new HashMap<>();
  private @Nullable Class<?> lastClass;
  private Function<ObjectRows, @Nullable Object> lastReader = row -> null;
  private @Nullable Object lastValue;
  private @Nullable String lastText;

  Cell(Column column, Fields fields, Packages packages, Renderer renderer, ScanContext context) {
    this.column = column;
    this.fields = fields;
    this.packages = packages;
    this.renderer = renderer;
    this.context = context;
    isKey = column.name().equals(ObjectColumns.KEY);
  }

  @Override
  public @Nullable Object get(Object each) {
    ObjectRows row = (ObjectRows) each;
    Object value = PlainValues.unboxed(isKey && row.hasKey() ? row.key() : fromElement(row));
    if (value == null) {
      return null;
    }
    Object fitted = fitted(value);
    if (fitted == null) {
      context.warn(
          "Values of column "
              + column.name()
              + " do not fit "
              + column.type()
              + ", and read as NULL.");
    }
    return fitted;
  }

  private @Nullable Object fromElement(ObjectRows row) {
    Object element = row.value();
    if (element == null) {
      return null;
    }
    if (element.getClass() != lastClass) {
      lastClass = element.getClass();
      lastReader = readers.computeIfAbsent(lastClass, type -> readerOf(type, row.hasKey()));
    }
    return lastReader.apply(row);
  }

  private Function<ObjectRows, @Nullable Object> readerOf(Class<?> type, boolean besideKey) {
    if (column.name().equals(ObjectColumns.CLASS)) {
      return row -> type.getTypeName();
    }
    if (!ObjectColumns.hasFields(type, packages)) {
      return column.name().equals(ObjectColumns.VALUE)
          ? row -> Renderer.namesASecret(row.key(), row.value()) ? Secrets.MASK : row.value()
          : row -> null;
    }
    Renderer.Shown field =
        renderer.fieldsOf(type).stream()
            .filter(f -> ObjectColumns.nameOf(f.slot().name(), besideKey).equals(column.name()))
            .reduce((hidden, hiding) -> hiding)
            .orElse(null);
    return field == null
        ? row -> null
        : row ->
            Renderer.masked(
                fields.read(Objects.requireNonNull(row.value()), field.slot()), field.secret());
  }

  /** Null if it does not fit. */
  private @Nullable Object fitted(Object value) {
    if (column.type().isText()) {
      return text(value);
    }
    Object plain = PlainValues.of(value);
    return switch (column.type().kind()) {
      case BOOLEAN -> plain instanceof Boolean ? plain : null;
      case TINYINT -> integer(plain, Byte.MAX_VALUE);
      case SMALLINT -> integer(plain, Short.MAX_VALUE);
      case INTEGER -> integer(plain, Integer.MAX_VALUE);
      case BIGINT -> integer(plain, Long.MAX_VALUE);
      case REAL, DOUBLE -> plain instanceof Number || plain instanceof Duration ? plain : null;
      case DECIMAL -> decimal(plain);
      case DATE ->
          plain instanceof LocalDate day && Math.abs(day.getYear()) <= MAX_YEAR ? day : null;
      case TIMESTAMP -> isTime(plain) ? plain : null;
      default -> null;
    };
  }

  @SuppressWarnings("ReferenceEquality") // many rows share one string
  private @Nullable String text(Object value) {
    if (value != lastValue || !(value instanceof String)) {
      if (value instanceof String text && text.length() > MAX_TEXT) {
        context.warn("Texts of column " + column.name() + " are cut after 32,000 characters.");
      }
      lastValue = value;
      lastText = renderer.text(value, MAX_TEXT);
    }
    return lastText;
  }

  private static @Nullable Object integer(@Nullable Object plain, long most) {
    boolean whole =
        plain instanceof Long
            || plain instanceof Integer
            || plain instanceof Short
            || plain instanceof Byte;
    return plain instanceof Number number
            && whole
            && number.longValue() <= most
            && number.longValue() >= -most - 1
        ? plain
        : null;
  }

  private @Nullable Object decimal(@Nullable Object plain) {
    Object number =
        integer(plain, Long.MAX_VALUE) instanceof Number whole
            ? BigDecimal.valueOf(whole.longValue())
            : plain;
    return number instanceof BigDecimal exact
            && exact.precision() - exact.scale()
                <= column.type().precision() - column.type().scale()
        ? exact
        : null;
  }

  private static boolean isTime(@Nullable Object plain) {
    return (plain instanceof Instant moment && Math.abs(moment.getEpochSecond()) <= MAX_SECONDS)
        || (plain instanceof LocalDateTime digits && Math.abs(digits.getYear()) <= MAX_YEAR);
  }
}
