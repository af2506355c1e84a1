package io.rollcall.internal.protocol;

import java.sql.Types;

/** How JDBC describes a type, so that the driver and the server's listings agree. */
public record JdbcType(int code, String className, int precision, int scale, int displaySize) {
  private static final int UNBOUNDED = Integer.MAX_VALUE;

  public static JdbcType of(DataType type) {
    if (type.isArray()) {
      return new JdbcType(Types.ARRAY, "java.sql.Array", UNBOUNDED, 0, UNBOUNDED);
    }
    int digits = type.integerDigits() + type.scale();
    return switch (type.kind()) {
      case BOOLEAN -> new JdbcType(Types.BOOLEAN, "java.lang.Boolean", 1, 0, 5);
      case TINYINT -> new JdbcType(Types.TINYINT, "java.lang.Integer", digits, 0, digits + 1);
      case SMALLINT -> new JdbcType(Types.SMALLINT, "java.lang.Integer", digits, 0, digits + 1);
      case INTEGER -> new JdbcType(Types.INTEGER, "java.lang.Integer", digits, 0, digits + 1);
      case BIGINT -> new JdbcType(Types.BIGINT, "java.lang.Long", digits, 0, digits + 1);
      case REAL -> new JdbcType(Types.REAL, "java.lang.Float", 9, 0, 15);
      case DOUBLE -> new JdbcType(Types.DOUBLE, "java.lang.Double", 17, 0, 24);
      case DECIMAL ->
          new JdbcType(Types.DECIMAL, "java.math.BigDecimal", digits, type.scale(), digits + 3);
      case VARCHAR -> new JdbcType(Types.VARCHAR, "java.lang.String", UNBOUNDED, 0, UNBOUNDED);
      case VARBINARY -> new JdbcType(Types.VARBINARY, "[B", UNBOUNDED, 0, UNBOUNDED);
      case DATE -> new JdbcType(Types.DATE, "java.sql.Date", 10, 0, 10);
      case TIME -> new JdbcType(Types.TIME, "java.sql.Time", 12, 3, 12);
      case TIMESTAMP -> new JdbcType(Types.TIMESTAMP, "java.sql.Timestamp", 23, 3, 23);
    };
  }
}
