package io.rollcall.node.internal.table;

import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.Names;
import io.rollcall.internal.protocol.RollcallException;
import java.lang.invoke.MethodType;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.Date;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A column, and how its value is taken from one of the host's objects. */
public record Field(Column column, Getter getter) {
  private static final DataType DEFAULT_DECIMAL = DataType.decimal(38, 9);
  private static final Map<Class<?>, DataType> TYPES =
      Map.ofEntries(
          Map.entry(Boolean.class, DataType.BOOLEAN),
          Map.entry(Byte.class, DataType.TINYINT),
          Map.entry(Short.class, DataType.SMALLINT),
          Map.entry(Integer.class, DataType.INTEGER),
          Map.entry(Long.class, DataType.BIGINT),
          Map.entry(Float.class, DataType.REAL),
          Map.entry(Double.class, DataType.DOUBLE),
          Map.entry(Character.class, DataType.VARCHAR),
          Map.entry(String.class, DataType.VARCHAR),
          Map.entry(UUID.class, DataType.VARCHAR),
          Map.entry(BigDecimal.class, DEFAULT_DECIMAL),
          Map.entry(byte[].class, DataType.VARBINARY),
          Map.entry(Instant.class, DataType.TIMESTAMPTZ),
          Map.entry(OffsetDateTime.class, DataType.TIMESTAMPTZ),
          Map.entry(ZonedDateTime.class, DataType.TIMESTAMPTZ),
          Map.entry(Date.class, DataType.TIMESTAMPTZ),
          Map.entry(LocalDateTime.class, DataType.LOCAL_TIMESTAMP),
          Map.entry(LocalDate.class, DataType.DATE),
          Map.entry(Duration.class, DataType.DOUBLE));

  /** Host code, which may throw anything. */
  public sealed interface Getter {}

  /** For the primitives that a batch holds as integers. */
  public non-sealed interface LongGetter extends Getter {
    long get(Object row) throws Throwable;
  }

  /** For float and double. */
  public non-sealed interface DoubleGetter extends Getter {
    double get(Object row) throws Throwable;
  }

  /** For values that are objects already. */
  public non-sealed interface ObjectGetter extends Getter {
    @Nullable Object get(Object row) throws Throwable;
  }

  public Field {
    Text.checkName("A column's name", column.name());
    if (Names.fold(column.name()).startsWith(Names.NODE_PREFIX)) {
      throw new IllegalArgumentException(
          "Column "
              + column.name()
              + " cannot be published: names that start with node_ are reserved.");
    }
  }

  public static Field ofLong(String name, DataType type, LongGetter getter) {
    return new Field(new Column(name, type), getter);
  }

  public static Field ofDouble(String name, DataType type, DoubleGetter getter) {
    return new Field(new Column(name, type), getter);
  }

  public static Field ofObject(String name, Class<?> type, ObjectGetter getter) {
    return new Field(new Column(name, sqlType(name, type)), getter);
  }

  public static Field ofDecimal(String name, int precision, int scale, ObjectGetter getter) {
    try {
      return new Field(new Column(name, DataType.decimal(precision, scale)), getter);
    } catch (RollcallException e) {
      throw new IllegalArgumentException(
          "Column "
              + name
              + " cannot be DECIMAL("
              + precision
              + ", "
              + scale
              + "): the precision is 1 to 38, and the scale 0 to the precision.",
          e);
    }
  }

  /** A column of a built-in table. */
  public static <T, V> Field builtIn(
      Class<T> rows, String name, Class<V> type, Function<T, @Nullable V> getter, String remark) {
    ObjectGetter untyped = row -> getter.apply(rows.cast(row));
    return new Field(new Column(name, sqlType(name, type), remark), untyped);
  }

  static boolean isValue(Class<?> type) {
    return TYPES.containsKey(type);
  }

  public static DataType sqlType(String column, Class<?> type) {
    DataType found =
        Enum.class.isAssignableFrom(type)
            ? DataType.VARCHAR
            : TYPES.get(MethodType.methodType(type).wrap().returnType());
    if (found == null) {
      throw new IllegalArgumentException(
          "Column "
              + column
              + " cannot be published: "
              + type.getTypeName()
              + " has no SQL type; to convert it or leave it out, list the columns with Columns.");
    }
    return found;
  }
}
