package io.rollcall.internal.engines.jdbc;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.JdbcType;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import org.jspecify.annotations.Nullable;

/** How each kind of database is told our types and values. What it would alter is refused. */
final class TargetTypes {
  /** SQLite keeps a DECIMAL as an integer or a double. */
  private static final int SQLITE_DIGITS = 15;

  private TargetTypes() {}

  static String name(DataType type, Product product) {
    boolean mysql = product == Product.MYSQL;
    if (product == Product.POSTGRESQL && type.isStructured()) {
      return type.isArray() ? name(type.elementType(), product) + "[]" : type.sqlName();
    }
    return switch (type.kind()) {
      case BOOLEAN -> mysql ? "BIT(1)" : "BOOLEAN";
      case TINYINT -> mysql ? "TINYINT" : "SMALLINT";
      case REAL -> mysql ? "FLOAT" : "REAL";
      case DOUBLE -> "DOUBLE PRECISION";
      case VARCHAR ->
          switch (product) {
            case MYSQL -> "LONGTEXT CHARACTER SET utf8mb4 COLLATE utf8mb4_bin";
            case OTHER -> "VARCHAR(4000)";
            default -> "TEXT";
          };
      case VARBINARY -> product == Product.POSTGRESQL ? "BYTEA" : mysql ? "LONGBLOB" : "BLOB";
      case TIME -> "TIME(3)";
      case TIMESTAMP -> {
        String moment =
            switch (product) {
              case MYSQL -> "DATETIME(3) COMMENT '" + MySqlDialect.MOMENT_REMARK + "'";
              case SQLITE -> "TIMESTAMPTZ";
              case POSTGRESQL, OTHER -> "TIMESTAMP(3) WITH TIME ZONE";
            };
        yield type.isMoment() ? moment : mysql ? "DATETIME(3)" : "TIMESTAMP(3)";
      }
      default -> type.toString();
    };
  }

  /**
   * What stands for a value in an INSERT. MySQL takes a moment only as digits in the session's
   * zone, so one in the hour that autumn repeats may come back as another. The text then fails the
   * write.
   */
  static String placeholder(TableDescriptor table, Column column, Product product) {
    return isMySqlMoment(table, column, product)
        ? "IF(UNIX_TIMESTAMP(FROM_UNIXTIME(?)) <=> ?, FROM_UNIXTIME(?), 'a moment that this time zone cannot name')"
        : "?";
  }

  private static boolean isMySqlMoment(TableDescriptor table, Column column, Product product) {
    return product == Product.MYSQL
        && table
            .options()
            .getOrDefault("column." + column.name(), "")
            .matches("\\w+ \\w+ timestamp.*");
  }

  /** The value is as a vector boxes it. */
  static void bind(
      PreparedStatement insert,
      int index,
      @Nullable Object value,
      TableDescriptor table,
      Column column,
      Product product)
      throws SQLException {
    if (value == null) {
      insert.setNull(
          index,
          product == Product.OTHER
              ? JdbcType.of(column.type().isStructured() ? DataType.VARCHAR : column.type()).code()
              : Types.NULL);
      return;
    }
    if (!keeps(value, product)) {
      throw ErrorCode.OUT_OF_RANGE.error(
          "The database cannot keep the value %s of column %s exactly.", value, column.name());
    }
    Object bound = product == Product.OTHER ? value : zoneless(value);
    if (value instanceof LocalDateTime utc && column.type().isMoment()) {
      if (product == Product.POSTGRESQL || product == Product.SQLITE) {
        bound += "+00:00";
      } else if (product == Product.OTHER) {
        bound = utc.atOffset(ZoneOffset.UTC);
      } else if (isMySqlMoment(table, column, product)) {
        bound = BigDecimal.valueOf(utc.toInstant(ZoneOffset.UTC).toEpochMilli(), 3);
      }
    }
    if (bound instanceof String text && product == Product.POSTGRESQL) {
      // Untyped, so that it also suits the uuid, json and enum columns that we read as text.
      insert.setObject(index, text, Types.OTHER);
    } else {
      insert.setObject(index, bound);
    }
  }

  private static Object zoneless(Object value) {
    return value instanceof LocalTime time
        ? DateTimeFormatter.ISO_LOCAL_TIME.format(time)
        : requireNonNull(Dialect.timeAsText(value));
  }

  private static boolean keeps(Object value, Product product) {
    if (value instanceof Double number) {
      return product == Product.MYSQL
          ? Double.isFinite(number)
          : product != Product.SQLITE || !number.isNaN();
    }
    if (value instanceof BigDecimal decimal) {
      return product != Product.SQLITE || decimal.stripTrailingZeros().precision() <= SQLITE_DIGITS;
    }
    if (value instanceof LocalDate || value instanceof LocalDateTime) {
      int year = ((TemporalAccessor) value).get(ChronoField.YEAR);
      return year >= 1 && year <= 9999;
    }
    return true;
  }
}
