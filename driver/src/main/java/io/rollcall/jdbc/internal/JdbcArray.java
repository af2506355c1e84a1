package io.rollcall.jdbc.internal;

import static java.util.Objects.requireNonNullElse;

import io.rollcall.internal.protocol.ArrayText;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.JdbcType;
import io.rollcall.internal.protocol.Kind;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An array of one dimension, held as PostgreSQL prints it. */
final class JdbcArray implements Array {
  /** The names of elements' types that {@code createArrayOf} takes, beside our own. */
  private static final Map<String, String> ALIASES =
      Map.ofEntries(
          Map.entry("BOOL", "BOOLEAN"),
          Map.entry("INT2", "SMALLINT"),
          Map.entry("INT", "INTEGER"),
          Map.entry("INT4", "INTEGER"),
          Map.entry("INT8", "BIGINT"),
          Map.entry("FLOAT4", "REAL"),
          Map.entry("FLOAT8", "DOUBLE"),
          Map.entry("DOUBLE PRECISION", "DOUBLE"),
          Map.entry("NUMERIC", "DECIMAL"),
          Map.entry("TEXT", "VARCHAR"),
          Map.entry("UUID", "VARCHAR"),
          Map.entry("BYTEA", "VARBINARY"),
          Map.entry("TIMESTAMPTZ", "TIMESTAMP WITH TIME ZONE"));

  private static final Map<Class<?>, String> NAMES_BY_CLASS =
      Map.of(
          Boolean.class, "BOOLEAN",
          Long.class, "BIGINT",
          Float.class, "REAL",
          Double.class, "DOUBLE",
          BigDecimal.class, "DECIMAL",
          byte[].class, "VARBINARY",
          LocalDate.class, "DATE",
          LocalTime.class, "TIME",
          LocalDateTime.class, "TIMESTAMP",
          OffsetDateTime.class, "TIMESTAMPTZ");

  private final DataType element;
  private final String text;

  JdbcArray(DataType element, String text) {
    this.element = element;
    this.text = text;
  }

  /** Of a Java array's elements, whose class gives the type if there is no name. */
  static JdbcArray of(@Nullable String typeName, Object array) throws SQLException {
    List<@Nullable Object> values = new ArrayList<>();
    for (int i = 0; i < java.lang.reflect.Array.getLength(array); i++) {
      Object value = java.lang.reflect.Array.get(array, i);
      values.add(value == null ? null : Bindings.normalize(value));
    }
    Class<?> first =
        values.stream()
            .filter(Objects::nonNull)
            .<Class<?>>map(Object::getClass)
            .findFirst()
            .orElse(String.class);
    DataType element =
        named(
            requireNonNullElse(
                typeName,
                first == Bindings.Reading.class
                    ? "TIMESTAMPTZ"
                    : NAMES_BY_CLASS.getOrDefault(first, "VARCHAR")));
    List<@Nullable String> texts = new ArrayList<>();
    int scale = 0;
    for (Object value : values) {
      if (value instanceof JdbcArray) {
        throw Errors.unsupported("arrays of more than one dimension");
      }
      Object typed = value == null ? null : Bindings.convert(value, JdbcType.of(element).code());
      scale = Math.max(scale, typed instanceof BigDecimal decimal ? decimal.scale() : 0);
      texts.add(typed == null ? null : spelled(typed, element));
    }
    return new JdbcArray(
        element.kind() == Kind.DECIMAL
            ? DataType.decimal(DataType.MAX_PRECISION, Math.min(scale, DataType.MAX_PRECISION))
            : element,
        ArrayText.of(texts));
  }

  private static DataType named(String name) throws SQLException {
    String capitals = name.strip().toUpperCase(Locale.ROOT);
    String ours = ALIASES.getOrDefault(capitals, capitals);
    return Stream.concat(
            Arrays.stream(Kind.values())
                .map(kind -> kind == Kind.DECIMAL ? DataType.decimal(1, 0) : DataType.of(kind)),
            Stream.of(DataType.LOCAL_TIMESTAMP, DataType.INTERVAL, DataType.JSON, DataType.JSONB))
        .filter(type -> type.sqlName().equals(ours.equals("DECIMAL") ? "DECIMAL(1, 0)" : ours))
        .findFirst()
        .orElseThrow(() -> Errors.unsupported("arrays of " + name));
  }

  private static String spelled(Object value, DataType type) throws SQLException {
    if (value instanceof Bindings.Reading both) {
      return spelled(type.isMoment() ? both.moment() : both.digits(), type);
    } else if (value instanceof OffsetDateTime utc) {
      return Conversions.toText(utc.toLocalDateTime()) + "+00";
    }
    return (value instanceof byte[] ? "\\x" : "")
        + Conversions.checkText(Conversions.toText(value), "An element");
  }

  DataType type() {
    return DataType.arrayOf(element);
  }

  /** An element as {@link Conversions} knows it. */
  private Object value(String printed) throws SQLException {
    return switch (element.kind()) {
      case BOOLEAN -> printed.startsWith("t");
      case TINYINT, SMALLINT, INTEGER, BIGINT -> Long.valueOf(printed);
      case REAL -> Float.valueOf(printed);
      case DOUBLE -> Double.valueOf(printed);
      case DECIMAL -> new BigDecimal(printed);
      case VARCHAR -> printed;
      case VARBINARY -> HexFormat.of().parseHex(printed.substring(2));
      case DATE -> Conversions.toDate(printed);
      case TIME -> Conversions.toTime(printed);
      case TIMESTAMP ->
          element.isMoment()
              ? Conversions.toTimestamp(printed).atOffset(ZoneOffset.UTC)
              : Conversions.toTimestamp(printed);
    };
  }

  /** The elements as objects of that class. */
  Object toArray(Class<?> type) throws SQLException {
    List<@Nullable String> printed = ArrayText.elements(text);
    Object array = java.lang.reflect.Array.newInstance(type, printed.size());
    for (int i = 0; i < printed.size(); i++) {
      String each = printed.get(i);
      if (each != null) {
        java.lang.reflect.Array.set(
            array, i, Conversions.toClass(value(each), element.kind(), type));
      } else if (type.isPrimitive()) {
        throw Errors.of(
            ErrorCode.INVALID_CAST, "The array holds a NULL, which is no " + type + ".");
      }
    }
    return array;
  }

  @Override
  public Object getArray() throws SQLException {
    try {
      return toArray(Class.forName(JdbcType.of(element).className()));
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public Object getArray(long index, int count) throws SQLException {
    Object[] all = (Object[]) getArray();
    int from = Errors.index((int) Math.min(index, Integer.MAX_VALUE), all.length, "element");
    Errors.checkNotNegative(count, "The count");
    return Arrays.copyOfRange(all, from, from + Math.min(count, all.length - from));
  }

  @Override
  public Object getArray(Map<String, Class<?>> userTypes) throws SQLException {
    return getArray();
  }

  @Override
  public Object getArray(long index, int count, Map<String, Class<?>> userTypes)
      throws SQLException {
    return getArray(index, count);
  }

  @Override
  public String getBaseTypeName() {
    return Columns.typeName(element);
  }

  @Override
  public int getBaseType() {
    return JdbcType.of(element).code();
  }

  @Override
  public ResultSet getResultSet() throws SQLException {
    throw Errors.unsupported("an array as a result set");
  }

  @Override
  public ResultSet getResultSet(Map<String, Class<?>> userTypes) throws SQLException {
    return getResultSet();
  }

  @Override
  public ResultSet getResultSet(long index, int count) throws SQLException {
    return getResultSet();
  }

  @Override
  public ResultSet getResultSet(long index, int count, Map<String, Class<?>> userTypes)
      throws SQLException {
    return getResultSet();
  }

  @Override
  public void free() {}

  @Override
  public String toString() {
    return text;
  }
}
