package io.rollcall.adapter;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** Calcite's values and types in the server's SQL. */
final class Literals {
  private Literals() {}

  static String type(RelDataType type) {
    SqlTypeName name = type.getSqlTypeName();
    return switch (name) {
      case BOOLEAN, TINYINT, SMALLINT, INTEGER, BIGINT, DOUBLE, DATE, TIME, TIMESTAMP ->
          name.name();
      case CHAR, VARCHAR -> "VARCHAR";
      case DECIMAL -> "DECIMAL(38, " + type.getScale() + ")";
      default -> throw new NotAlike();
    };
  }

  static String of(RexLiteral literal) {
    RelDataType type = literal.getType();
    type(type);
    Class<?> form =
        switch (type.getSqlTypeName()) {
          case BOOLEAN -> Boolean.class;
          case CHAR, VARCHAR -> String.class;
          case DOUBLE -> Double.class;
          case DATE, TIME -> Integer.class;
          case TIMESTAMP -> Long.class;
          default -> BigDecimal.class;
        };
    return of(literal.getValueAs(form), type);
  }

  /** The value is as Calcite's generated code holds it. */
  static String of(@Nullable Object value, RelDataType type) {
    if (value == null) {
      return cast("NULL", type);
    }
    return switch (type.getSqlTypeName()) {
      case CHAR, VARCHAR -> text(value.toString());
      case DOUBLE -> cast(text(value.toString()), type);
      case DATE -> cast(text(LocalDate.ofEpochDay(((Number) value).longValue()).toString()), type);
      case TIME ->
          cast(
              text(LocalTime.ofNanoOfDay(((Number) value).longValue() * 1_000_000).toString()),
              type);
      case TIMESTAMP ->
          cast(text(Instant.ofEpochMilli(((Number) value).longValue()).toString()), type);
      default -> value instanceof BigDecimal exact ? exact.toPlainString() : value.toString();
    };
  }

  static String text(String value) {
    return "'" + value.replace("'", "''") + "'";
  }

  static String cast(String sql, RelDataType type) {
    return "CAST(" + sql + " AS " + type(type) + ")";
  }

  /** The text of a literal that is not NULL. */
  static String textOf(RexNode node) {
    String text =
        node instanceof RexLiteral literal && SqlTypeUtil.isCharacter(node.getType())
            ? literal.getValueAs(String.class)
            : null;
    if (text == null) {
      throw new NotAlike();
    }
    return text;
  }

  /** The value of a literal that is a number, or an interval's milliseconds or months. */
  static BigDecimal numberOf(RexNode node) {
    BigDecimal number =
        node instanceof RexLiteral literal ? literal.getValueAs(BigDecimal.class) : null;
    if (number == null) {
      throw new NotAlike();
    }
    return number;
  }
}
